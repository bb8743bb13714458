package app_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

// A holding is a position in whole ticks and cents, so that the test's own
// arithmetic is exact.
type holding struct {
	symbol            string
	tick              float64
	tickCents         int
	side, size        int
	entry, price      int
	stopAt, stopSizes []int
}

func randomHolding(rng *rand.Rand, market int) holding {
	h := []holding{
		{symbol: "MNQZ6", tick: 0.25, tickCents: 50, entry: 85800},
		{symbol: "CLX6", tick: 0.01, tickCents: 1000, entry: -40},
		{symbol: "6EZ6", tick: 0.00005, tickCents: 625, entry: 21691},
		{symbol: "GCZ6", tick: 0.1, tickCents: 1000, entry: 26500},
	}[market]
	h.side, h.size = 1-2*rng.IntN(2), 1+rng.IntN(6)
	h.price = h.entry + rng.IntN(81) - 40
	for range 1 + rng.IntN(3) {
		h.stopAt = append(h.stopAt, h.price-h.side*(1+rng.IntN(60)))
		h.stopSizes = append(h.stopSizes, 1+rng.IntN(4))
	}
	return h
}

func (h holding) openCents() int { return (h.price - h.entry) * h.side * h.size * h.tickCents }

// walk moves the price against the position a tick at a time, until its stops
// have closed it or none is left. It returns the change in equity.
func (h holding) walk() (cents, stillHeld int) {
	held, waiting := h.size, len(h.stopAt)
	for price := h.price; held > 0 && waiting > 0; {
		price -= h.side
		cents -= held * h.tickCents
		for i, at := range h.stopAt {
			if at == price {
				held, waiting = max(held-h.stopSizes[i], 0), waiting-1
			}
		}
	}
	return cents, held
}

func (h holding) addTo(a *app.Account) {
	price := func(ticks int) *float64 { return new(float64(ticks) * h.tick) }
	a.Positions = append(a.Positions, app.Position{
		Symbol: h.symbol, Quantity: h.side * h.size, AveragePrice: price(h.entry), OpenPnL: dollars(h.openCents()),
		TickSize: &h.tick, PointValue: new(*dollars(h.tickCents) / h.tick),
	})
	closing, opening := app.SideSell, app.SideBuy
	if h.side < 0 {
		closing, opening = opening, closing
	}
	for i, at := range h.stopAt {
		kind := []app.OrderKind{app.OrderStop, app.OrderStopLimit, app.OrderTrailingStop}[i]
		a.Orders = append(a.Orders, app.Order{Symbol: h.symbol, Side: closing, Kind: kind, Quantity: h.stopSizes[i], StopPrice: price(at)})
	}
	a.Orders = append(a.Orders, // none of these is its stop
		app.Order{Symbol: h.symbol, Side: closing, Kind: app.OrderLimit, Quantity: h.size, LimitPrice: price(h.price + 9*h.side)},
		app.Order{Symbol: h.symbol, Side: opening, Kind: app.OrderStop, Quantity: 1, StopPrice: price(h.price + 5*h.side)},
		app.Order{Symbol: h.symbol[:len(h.symbol)-2] + "H7", Side: closing, Kind: app.OrderStop, Quantity: 9, StopPrice: price(h.price - h.side)})
}

func dollars(cents int) *float64 { return new(float64(cents) / 100) }

func TestRiskAgreesWithAWalkToTheStops(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 740))
	for i := 0; i < 1500 && !t.Failed(); i++ {
		drawdown, daily, countsOpen := 1+rng.IntN(300000), 1+rng.IntN(150000), rng.IntN(2) == 0
		a := app.Account{
			Currency: "USD", Drawdown: app.Drawdown{Kind: app.DrawdownIntradayTrailing, Room: dollars(drawdown)},
			DailyLoss: app.DailyLoss{Room: dollars(daily), CountsOpenPnL: &countsOpen},
		}
		var want []string
		var fails, failsDay, uncovered bool
		expect := func(change, open int) {
			dailyLeft := daily + change
			if !countsOpen {
				dailyLeft += open
			}
			fails, failsDay = fails || drawdown+change <= 0, failsDay || dailyLeft <= 0
			pnl := strings.Replace(fmt.Sprintf("%+.2f", *dollars(open + change)), "+0.00", "0.00", 1)
			want = append(want, fmt.Sprintf(": drawdown room %.2f USD, daily loss room %.2f USD, P&L from entry %s USD, further loss %.2f USD.",
				*dollars(drawdown + change), *dollars(dailyLeft), pnl, *dollars(-change)))
		}
		var allChange, allOpen int
		for _, market := range rng.Perm(4)[:1+rng.IntN(2)] {
			h := randomHolding(rng, market)
			h.addTo(&a)
			change, held := h.walk()
			cover, nearest := "The whole position has a stop", 60
			if held > 0 {
				cover, uncovered = fmt.Sprintf("NO STOP on %d of %d contract", held, h.size), true
			}
			for _, at := range h.stopAt {
				nearest = min(nearest, (h.price-at)*h.side)
			}
			want = append(want, cover, fmt.Sprintf(" points (%d tick", nearest))
			expect(change, h.openCents())
			allChange, allOpen = allChange+change, allOpen+h.openCents()
		}
		if len(a.Positions) > 1 {
			expect(allChange, allOpen)
		}
		rng.Shuffle(len(a.Orders), func(i, j int) { a.Orders[i], a.Orders[j] = a.Orders[j], a.Orders[i] })

		text := accountText(a)
		has(t, text, want...)
		for words, wanted := range map[string]bool{"FAIL on drawdown": fails, "FAIL its daily": failsDay, "NO STOP": uncovered} {
			if strings.Contains(text, words) != wanted {
				t.Errorf("want %q to be there: %v\n%s", words, wanted, text)
			}
		}
	}
}

// sampleAccountWith returns what the model reads of the sample's account after a change.
func sampleAccountWith(change func(a *app.Account)) string {
	a := sampleAt(now).Accounts[0]
	change(&a)
	return accountText(a)
}

func TestRiskIsUnknownIfAnInputIs(t *testing.T) {
	const neither, cover = "drawdown room unknown, daily loss room unknown", "has a stop is unknown"
	for name, tt := range map[string]struct {
		change func(a *app.Account)
		want   string
	}{
		"point value":    {func(a *app.Account) { a.Positions[0].PointValue = nil }, neither},
		"point value 0":  {func(a *app.Account) { a.Positions[0].PointValue = new(0.0) }, neither},
		"average price":  {func(a *app.Account) { a.Positions[0].AveragePrice = nil }, neither},
		"open P&L":       {func(a *app.Account) { a.Positions[0].OpenPnL, a.OpenPnL = nil, nil }, neither},
		"stop price":     {func(a *app.Account) { a.Orders[0].StopPrice = nil }, neither},
		"price past it":  {func(a *app.Account) { a.Orders[0].StopPrice = new(21470.0) }, neither},
		"another order":  {func(a *app.Account) { a.Orders = append(a.Orders, app.Order{}) }, neither},
		"what counts":    {func(a *app.Account) { a.DailyLoss.CountsOpenPnL = nil }, "room 1440.00 USD, daily loss room unknown"},
		"a past reset":   {func(a *app.Account) { a.DailyLoss.Resets = now.Add(-time.Hour) }, "room 1440.00 USD, daily loss room unknown"},
		"orders":         {func(a *app.Account) { a.Orders = nil }, cover},
		"connection":     {func(a *app.Account) { a.Connected = new(false) }, cover},
		"order's side":   {func(a *app.Account) { a.Orders[0].Side = "" }, cover},
		"order's kind":   {func(a *app.Account) { a.Orders[0].Kind = "bracket" }, cover},
		"order's size":   {func(a *app.Account) { a.Orders[0].Quantity = 0 }, cover},
		"order's month":  {func(a *app.Account) { a.Orders[0].Symbol = "MNQ" }, cover},
		"order's symbol": {func(a *app.Account) { a.Orders[0].Symbol = "" }, cover},
		"size":           {func(a *app.Account) { a.Positions[0].Quantity = 0 }, cover},
	} {
		t.Run(name, func(t *testing.T) {
			text := sampleAccountWith(tt.change)
			has(t, text, tt.want)
			lacks(t, text, "740", "789", "NO STOP", "FAIL", "NaN")
		})
	}
}

func TestRiskSaysWhatCouldGoWrong(t *testing.T) {
	for name, tt := range map[string]struct {
		change func(a *app.Account)
		want   []string
	}{
		"no orders":        {func(a *app.Account) { a.Orders, a.NoOrders = nil, true }, []string{"WARNING: NO STOP on 2 of 2 MNQZ6"}},
		"the full NQ":      {func(a *app.Account) { a.Orders[0].Symbol = "NQZ6" }, []string{"NO STOP on 2 of 2"}},
		"another spelling": {func(a *app.Account) { a.Orders[0].Symbol = "/mnqz26" }, []string{"whole position has a stop", "740.00"}},
		"a partial stop":   {func(a *app.Account) { a.Orders[0].Quantity = 1 }, []string{"NO STOP on 1 of 2", "they can lose more"}},
		"a large stop":     {func(a *app.Account) { a.Orders[0].Quantity = 5 }, []string{"exceed it by 3 contracts", "740.00"}},
		"a stop limit":     {func(a *app.Account) { a.Orders[0].Kind = app.OrderStopLimit }, []string{"may not fill"}},
		"an added entry":   {func(a *app.Account) { a.Orders[1].Side = app.SideBuy }, []string{"not counted"}},
		"too little room":  {func(a *app.Account) { a.Drawdown.Room, a.Drawdown.Floor = new(100.0), new(*a.Equity-100) }, []string{"FAIL on drawdown before the stop", "room -29.00"}},
		"just enough":      {func(a *app.Account) { a.Drawdown.Room, a.Drawdown.Floor = new(129.0), new(*a.Equity-129) }, []string{"FAIL on drawdown at the stop", "room 0.00"}},
		"room by balance":  {func(a *app.Account) { a.Drawdown.Room = new(1520.0) }, []string{"hits: drawdown room 1440.00"}},
		"one stop, two lots": {
			func(a *app.Account) { a.Positions = append(a.Positions, a.Positions[0]) },
			[]string{"NO STOP on 2 of 2", "whole position has a stop", "all positions hit: drawdown room unknown"},
		},
	} {
		t.Run(name, func(t *testing.T) { has(t, sampleAccountWith(tt.change), tt.want...) })
	}
}

// losing returns an account that is 100 down, with a stop at 500 down.
func losing(d app.Drawdown) app.Account {
	a := app.Account{Balance: new(50000.0), Equity: new(49900.0), Drawdown: d}
	holding{symbol: "MNQZ6", tick: 0.25, tickCents: 50, side: 1, size: 1, entry: 85800, price: 85600, stopAt: []int{84800}, stopSizes: []int{1}}.addTo(&a)
	return a
}

func TestDrawdownRoomSaysWhetherItCountsOpenPnL(t *testing.T) {
	has(t, accountText(losing(app.Drawdown{Kind: app.DrawdownEndOfDayTrailing, Room: new(450.0)})), "may FAIL", "hits: drawdown room unknown")
	has(t, accountText(losing(app.Drawdown{Kind: app.DrawdownIntradayTrailing, Room: new(450.0)})), "hits: drawdown room 50.00")

	under, other := losing(app.Drawdown{Floor: new(49920.0), Room: new(80.0)}), app.Account{Drawdown: app.Drawdown{Room: new(40.0)}}
	under.Name = "under"
	has(t, accountText(under), "LIMIT REACHED", "Drawdown room 80.00, open P&L not counted, room with it -20.00")
	has(t, read(serve(apptest.Workspace{Accounts: []app.Account{other, under}}), app.ReadAccount, ""), `Closest to failing: Account (id unknown)`, `"under", drawdown room 80.00`)
}

func TestAccountWithNoStopGetsDetailAmongMany(t *testing.T) {
	var accounts []app.Account
	for i := range 30 {
		accounts = append(accounts, losing(app.Drawdown{Kind: app.DrawdownIntradayTrailing, Room: new(2000.0)}))
		accounts[i].ID = fmt.Sprint("APEX-", 770000+i)
	}
	accounts[20].Orders, accounts[20].NoOrders = nil, true
	has(t, read(serve(apptest.Workspace{Accounts: accounts}), app.ReadAccount, ""), "****0020", "so the loss has no limit", "****0001")
}

func TestFillOfAnEarlierTradeDateIsSkipped(t *testing.T) {
	fills := []app.Fill{{Time: now.Add(-20 * time.Hour), RealizedPnL: new(-50.0)}, {Time: now.Add(-15 * time.Hour), RealizedPnL: new(20.0)}}
	has(t, accountText(app.Account{Fills: fills}), "losers 0, winners 1", "Skipped 1 fill from an earlier trade date")
}
