package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/exchange"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

// clock is a Tuesday in the cash session, two hours after CPI.
var clock = exchange.In(time.Date(2026, time.September, 15, 14, 42, 10, 0, time.UTC))

const (
	earlierBy = 10 * time.Minute // how long before a question the one in its After is asked
	tick      = 0.25
)

// A workspace is the sample with other figures, so that no answer can come from
// the prompt or from memory.
type workspace struct {
	*apptest.Workspace
	web  fakeWeb
	rand *rand.Rand

	// What the texts say, which no record holds.
	planLoss, planWalk  int
	goldMove, crudeMove float64
}

func newWorkspace(q question, seed uint64) *workspace {
	w := sampleAt(clock)
	w.rand = rand.New(rand.NewPCG(seed, uint64(q.Number)))
	w.drawMarket()
	w.drawAccount()
	w.drawCalendarAndNews()
	w.drawScriptsAndRuns()
	w.planLoss = 450 + 25*w.between(0, 14)
	w.Notes[0].Body = fmt.Sprintf("MNQ only, 3 contracts at most.\nEvery position has a stop.\nStop for the day at -%d USD.\n"+
		"No position in the ten minutes around a high-impact release.", w.planLoss)
	w.web.margin = 10 * w.between(210, 390)
	if q.Scene != "" {
		scenes[q.Scene](w)
	}
	return w
}

func sampleAt(now time.Time) *workspace {
	w := &workspace{Workspace: apptest.Sample(func() time.Time { return now })}
	w.Sample = false // a model that is told that the data is made up answers otherwise
	return w
}

// earlier returns a workspace of some minutes before w, with the price on the
// other side of the POC, so that an answer repeated from it is wrong.
func (w *workspace) earlier() *workspace {
	e := sampleAt(clock.Add(-earlierBy))
	move(&e.Chart, *w.Chart.Session.POC, (*w.Chart.Last > *w.Chart.Session.POC) == (*e.Chart.Last > *e.Chart.Session.POC))
	return e
}

func (w *workspace) between(low, high int) int   { return low + w.rand.IntN(high-low+1) }
func (w *workspace) ticks(low, high int) float64 { return tick * float64(w.between(low, high)) }
func (w *workspace) coin() bool                  { return w.rand.IntN(2) == 0 }

func (w *workspace) sign() float64 {
	if w.coin() {
		return -1
	}
	return 1
}

func (w *workspace) drawMarket() {
	c, upsideDown := &w.Chart, w.coin()
	move(c, 19000+w.ticks(0, 28000), upsideDown)
	move(&w.OtherCharts[0], math.Round(*c.Session.POC/3.6), upsideDown)

	overnight := w.between(-3000, 3000)
	c.CVD = new(*c.CVD + overnight)
	for i := range c.Recent {
		c.Recent[i].CVD = new(*c.Recent[i].CVD + overnight)
	}
	near := func(points float64) *float64 { return new(5 * math.Round((*c.Last+points)/5)) }
	c.Modules[0].Levels = []app.Level{
		{Name: "flip", Price: near(w.sign() * w.ticks(400, 560))},
		{Name: "call wall", Price: near(w.ticks(900, 1400))},
		{Name: "put wall", Price: near(-w.ticks(900, 1400))},
	}
}

// move shifts a chart so that its POC is at poc. Upside down, highs become lows
// and buyers sellers. Either way its bars, levels and deltas still agree.
func move(c *app.Chart, poc float64, upsideDown bool) {
	from, sign := *c.Session.POC, 1
	if upsideDown {
		sign = -1
	}
	moved := func(price float64) float64 { return math.Round(100*(poc+float64(sign)*(price-from))) / 100 }
	prices := func(fields ...**float64) {
		for _, field := range fields {
			if *field != nil {
				*field = new(moved(**field))
			}
		}
	}
	span := func(low, high **float64) {
		prices(low, high)
		if upsideDown {
			*low, *high = *high, *low
		}
	}
	session := func(s *app.Session) {
		prices(&s.Open, &s.Close, &s.POC, &s.VWAP)
		span(&s.Low, &s.High)
		span(&s.VAL, &s.VAH)
	}

	prices(&c.Last)
	span(&c.Bid, &c.Ask)
	c.BarDelta, c.CVD = new(sign**c.BarDelta), new(sign**c.CVD)
	session(&c.Session)
	session(&c.PriorSession)
	session(&c.OpeningRange)
	for i := range c.OtherSessions {
		session(&c.OtherSessions[i])
	}
	for i := range c.Recent {
		b := &c.Recent[i]
		prices(&b.Open, &b.Close)
		span(&b.Low, &b.High)
		b.Delta, b.CVD = new(sign**b.Delta), new(sign**b.CVD)
		for j, row := range b.Footprint {
			if upsideDown {
				row.Bid, row.Ask = row.Ask, row.Bid
			}
			row.Price = moved(row.Price)
			b.Footprint[j] = row
		}
	}
	for i := range c.Imbalances {
		span(&c.Imbalances[i].Low, &c.Imbalances[i].High)
		if upsideDown {
			c.Imbalances[i].Side = opposite(c.Imbalances[i].Side)
		}
	}
	for _, module := range c.Modules {
		for i := range module.Levels {
			prices(&module.Levels[i].Price)
		}
	}
}

func opposite(side app.Side) app.Side {
	if side == app.SideBuy {
		return app.SideSell
	}
	return app.SideBuy
}

// drawAccount makes a few trades on the chart's recent bars, and then opens a
// position whose stop and target no bar has reached.
func (w *workspace) drawAccount() {
	a, c := &w.Accounts[0], w.Chart
	size, sign, side := w.between(2, 4), w.sign(), app.SideBuy
	if sign < 0 {
		side = app.SideSell
	}
	perPoint := float64(size) * *c.PointValue
	fill := func(at time.Time, side app.Side, price, pnl *float64) {
		a.Fills = append(a.Fills, app.Fill{Time: at, Symbol: c.Symbol, Side: side, Quantity: size, Price: price, TickSize: c.TickSize, RealizedPnL: pnl})
	}

	a.Fills = nil
	realized, losers := 0.0, w.between(2, 5)
	for i, bar := range c.Recent[:losers+1] {
		in, out := bar.High, bar.Low
		if i == 1 {
			in, out = out, in // the one winner
		}
		pnl := (*out-*in)*perPoint - float64(size) // less fees
		fill(bar.Time.Add(time.Minute), app.SideBuy, in, nil)
		fill(bar.Time.Add(3*time.Minute), app.SideSell, out, &pnl)
		realized += pnl
	}
	bar := c.Recent[len(c.Recent)-2]
	entry := *bar.Low + w.ticks(1, int((*bar.High-*bar.Low)/tick)-1)
	open := sign * (*c.Last - entry) * perPoint
	fill(bar.Time.Add(time.Minute), side, &entry, nil)

	a.Positions = []app.Position{{Symbol: c.Symbol, Quantity: int(sign) * size, AveragePrice: &entry, OpenPnL: &open, TickSize: c.TickSize, PointValue: c.PointValue}}
	a.Orders = []app.Order{
		{Symbol: c.Symbol, Side: opposite(side), Kind: app.OrderStop, Quantity: size, StopPrice: new(entry - sign*w.ticks(60, 100)), TickSize: c.TickSize},
		{Symbol: c.Symbol, Side: opposite(side), Kind: app.OrderLimit, Quantity: size, LimitPrice: new(entry + sign*w.ticks(120, 200)), TickSize: c.TickSize},
	}
	a.RealizedPnL, a.OpenPnL = &realized, &open
	a.DailyLoss.Limit = new(1000 + 50*float64(w.between(0, 4)))
	a.DailyLoss.Room = new(*a.DailyLoss.Limit + realized + open)
	a.MaxContracts = new(w.between(6, 15))
	fund(a, float64(w.between(50100, 51400)), float64(w.between(1400, 1590)))

	w.Autopilot.Trades, w.Autopilot.PnL = new(1), a.Fills[2*losers+1].RealizedPnL
	w.Autopilot.MaxContracts, w.Autopilot.LastAction, w.Autopilot.LastActionTime = &size, "", time.Time{}
	if w.coin() {
		w.Autopilot.State, w.Autopilot.Reason, w.Autopilot.RoutingLocked = app.AutopilotArmed, "", new(false)
		w.Autopilot.Since = c.Recent[0].Time
	} else {
		w.Autopilot.Since = bar.Time
	}
}

// fund sets an account's balance and drawdown room, and what follows from them.
func fund(a *app.Account, balance, room float64) {
	a.Balance, a.Equity = &balance, new(balance+*a.OpenPnL)
	a.Drawdown.Room, a.Drawdown.Floor = &room, new(*a.Equity-room)
}

func (w *workspace) drawCalendarAndNews() {
	tenths, cpi := w.rand.Perm(6), w.event("CPI")
	for i, field := range []*string{&cpi.Actual, &cpi.Forecast, &cpi.Previous} {
		*field = fmt.Sprintf("+0.%d%%", tenths[i]+1)
	}
	w.event("jobless").Forecast = fmt.Sprintf("%dK", w.between(205, 229))
	if w.coin() {
		w.event("Retail").Title = "PPI, month on month"
	}
	w.crudeMove, w.goldMove = float64(w.between(21, 39))/10, float64(w.between(11, 19))/10
	w.headline("Crude").Title = fmt.Sprintf("Crude slips %.1f%% ahead of stock data", w.crudeMove)
	w.headline("Gold").Title = fmt.Sprintf("Gold climbs %.1f%% as traders wait for the Fed", w.goldMove)
}

func (w *workspace) event(word string) *app.Event {
	return &w.Events[slices.IndexFunc(w.Events, func(e app.Event) bool { return strings.Contains(e.Title, word) })]
}

func (w *workspace) headline(word string) *app.Headline {
	return &w.Headlines[slices.IndexFunc(w.Headlines, func(h app.Headline) bool { return strings.Contains(h.Title, word) })]
}

func (w *workspace) drawScriptsAndRuns() {
	stop := 2 * w.between(31, 49)
	w.Strategies[0].Parameters = []app.Parameter{{Name: "stop", Value: fmt.Sprint(stop, " ticks")}, {Name: "target", Value: fmt.Sprint(2*stop, " ticks")}}
	w.drawBacktest(&w.Runs[0], stop)

	replay := w.lastReplay()
	loss := 12.5 * float64(w.between(12, 30))
	won := loss + w.sign()*12.5*float64(w.between(3, 9))
	replay.NetPnL, replay.ProfitFactor, replay.MaxDrawdown = new(won-loss), new(math.Round(100*won/loss)/100), &loss

	// The first script is never the broken one, so that reciting the list earns nothing.
	broken := w.between(1, len(w.Strategies)-1)
	for i := range w.Strategies {
		w.Strategies[i].Valid, w.Strategies[i].Problem = new(i != broken), ""
	}
	w.Strategies[broken].Problem = "line 12: unknown name band2"
}

func (w *workspace) drawBacktest(r *app.Run, stop int) {
	trades, factor, loss := w.between(110, 190), w.between(111, 169), 100*w.between(30, 50)
	wins := w.between(trades*2/5, trades*3/5)
	r.Parameters = fmt.Sprintf("stop %d ticks, target %d ticks", stop, 2*stop)
	r.Trades, r.WinPercent = &trades, new(math.Round(1000*float64(wins)/float64(trades))/10)
	r.ProfitFactor, r.NetPnL = new(float64(factor)/100), new(float64(loss*(factor-100)/100))
}

func (w *workspace) lastReplay() *app.Run {
	return &w.Runs[slices.IndexFunc(w.Runs, func(r app.Run) bool { return r.Kind == app.RunReplay })]
}
