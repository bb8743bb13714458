package app

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen/tools/app/internal/contract"
)

// This file works out what an account's stops would cost. An unknown number is
// NaN here, so that a figure is unknown whenever one of its inputs is.

// An exposure is a position with the working orders that bear on it.
type exposure struct {
	Position
	side float64 // +1 long, -1 short
	size int     // 0 if unknown

	stops     []Order // in the order that they would fill, each cut to what it closes
	targets   []Order // limit orders that would close it
	uncovered int     // contracts that stops does not close
	surplus   int     // contracts of stop orders beyond those held
	growing   bool    // an order would add to it
	doubtful  bool    // there may be a stop that is not in stops
}

// An outcome is where an account would stand after some stops.
type outcome struct {
	pnl    float64 // of the positions, from their entries
	change float64 // in equity, from now

	drawdownRoom, dailyRoom float64

	// worstDrawdownRoom is known even if it is not known whether the room counts open P&L.
	worstDrawdownRoom float64
}

// A risk is an account's positions and where their stops would leave it.
type risk struct {
	exposures []exposure
	each      []outcome // of one position's stops, with the others where they are
	all       outcome
}

func riskOf(a Account, now time.Time) risk {
	r := risk{exposures: exposuresOf(a)}
	var pnl, open float64
	for _, e := range r.exposures {
		pnl, open = pnl+e.pnlAtStops(), open+value(e.OpenPnL)
	}
	for _, e := range r.exposures {
		r.each = append(r.each, a.after(e.pnlAtStops(), value(e.OpenPnL), open, now))
	}
	r.all = a.after(pnl, open, open, now)
	return r
}

// exposuresOf shares out an account's orders among its positions. Two positions
// in one contract cannot both count on the same stop.
func exposuresOf(a Account) []exposure {
	orders := slices.Clone(a.Orders)
	ordersKnown := !a.disconnected() && (len(orders) > 0 || a.NoOrders)
	exposures := make([]exposure, len(a.Positions))
	for i, p := range a.Positions {
		if len(a.Positions) == 1 && !known(p.OpenPnL) {
			p.OpenPnL = a.OpenPnL
		}
		e := exposure{Position: p, side: math.Copysign(1, float64(p.Quantity)), size: max(p.Quantity, -p.Quantity, 0)}
		e.uncovered, e.doubtful = e.size, !ordersKnown || e.size == 0
		if !e.doubtful {
			e.takeOrders(orders, a.Orders)
		}
		exposures[i] = e
	}
	// What is left over counts once, for the first position in its contract.
	for i := range exposures {
		for j, o := range orders {
			if e := &exposures[i]; len(e.stops) > 0 && e.roleOf(o) == stopsIt {
				e.surplus += o.Quantity
				orders[j].Quantity = 0
			}
		}
	}
	return exposures
}

// takeOrders finds the orders that bear on e. It takes the contracts that its
// stops close out of left, which is otherwise the same as orders.
func (e *exposure) takeOrders(left, orders []Order) {
	nearestFirst := func(i, j int) int { // an unknown price sorts last
		return cmp.Compare(e.side*value(orders[j].StopPrice), e.side*value(orders[i].StopPrice))
	}
	for _, i := range sortedIndexes(len(orders), nearestFirst) {
		switch o := orders[i]; e.roleOf(o) {
		case stopsIt:
			if o.Quantity = min(left[i].Quantity, e.uncovered); o.Quantity > 0 {
				e.stops = append(e.stops, o)
				e.uncovered -= o.Quantity
				left[i].Quantity -= o.Quantity
			}
			e.doubtful = e.doubtful || o.Quantity == 0 && !known(o.StopPrice) // it may be the nearest
			e.TickSize = cmp.Or(e.TickSize, o.TickSize)
		case takesProfit:
			e.targets = append(e.targets, o)
		case addsToIt:
			e.growing = true
		case mayStopIt:
			e.doubtful = true
		case unrelated:
		}
	}
}

// A role is what an order would do to a position.
type role int

const (
	unrelated role = iota
	stopsIt
	mayStopIt // too little is known of the order to say
	takesProfit
	addsToIt
)

func (e exposure) roleOf(o Order) role {
	closing, opening := SideSell, SideBuy
	if e.side < 0 {
		closing, opening = opening, closing
	}
	same, maybe := sameContract(e.Symbol, o.Symbol)
	switch {
	case !maybe:
		return unrelated
	case same && o.Side == opening:
		return addsToIt
	case same && o.Side == closing && o.Kind == OrderLimit:
		return takesProfit
	case o.Side == opening || o.Kind == OrderLimit || o.Kind == OrderMarket:
		return unrelated
	case same && o.Side == closing && o.Kind.stops() && o.Quantity > 0:
		return stopsIt
	}
	return mayStopIt
}

func (k OrderKind) stops() bool {
	return k == OrderStop || k == OrderStopLimit || k == OrderTrailingStop
}

// sameContract reports whether two symbols surely name one contract, and whether
// they may. MNQ may be MNQZ6, but a stop in March does not close December.
func sameContract(a, b string) (surely, maybe bool) {
	a, b = oneLine(a), oneLine(b)
	if a == "" || b == "" {
		return false, true
	}
	x, y := contract.Parse(a), contract.Parse(b)
	surely = strings.EqualFold(a, b) || x == y && x.Month != ""
	return surely, surely || x.MayBe(y)
}

// pnlAt returns the P&L of n of the position's contracts at a price.
func (e exposure) pnlAt(price *float64, n int) float64 {
	return (value(price) - value(e.AveragePrice)) * e.side * float64(n) * e.pointValue()
}

func (e exposure) pointValue() float64 {
	if value(e.PointValue) > 0 {
		return *e.PointValue
	}
	return math.NaN()
}

// currentPrice returns the price that the open P&L implies. The chart's would
// not do, since it may be of another contract or of a replay.
func (e exposure) currentPrice() float64 {
	return value(e.AveragePrice) + value(e.OpenPnL)/(e.side*float64(e.size)*e.pointValue())
}

// passed reports whether the price is over a tick beyond the nearest stop, which
// should then have filled already and will not fill at its price.
func (e exposure) passed() bool {
	return len(e.stops) > 0 && (value(e.stops[0].StopPrice)-e.currentPrice())*e.side > scaleOf(e.TickSize).tick+1e-9
}

// pnlAtStops returns the position's P&L when its last stop fills. Contracts with
// no stop have come as far by then, so they count at that price too.
func (e exposure) pnlAtStops() float64 {
	if len(e.stops) == 0 || e.doubtful || e.passed() {
		return math.NaN()
	}
	pnl := e.pnlAt(e.stops[len(e.stops)-1].StopPrice, e.uncovered)
	for _, o := range e.stops {
		pnl += e.pnlAt(o.StopPrice, o.Quantity)
	}
	return pnl
}

// after returns where the account stands once an open P&L has become pnl.
// allOpen is the open P&L of all its positions.
//
// A room that counts open P&L moves by the difference, and one that does not by
// all of pnl. So with 49 open and a stop at -80, a room of 869 that counts the
// 49 becomes 740, not 789.
func (a Account) after(pnl, open, allOpen float64, now time.Time) outcome {
	roomAfter := func(room *float64, countsOpen *bool) float64 {
		switch {
		case countsOpen == nil && open != 0:
			return math.NaN()
		case countsOpen != nil && *countsOpen:
			return cents(value(room) + pnl - open)
		}
		return cents(value(room) + pnl)
	}
	o := outcome{pnl: pnl, change: pnl - open, dailyRoom: roomAfter(a.DailyLoss.Room, a.DailyLoss.CountsOpenPnL)}
	counted, uncounted := roomAfter(a.Drawdown.Room, new(true)), roomAfter(a.Drawdown.Room, new(false))
	if others := allOpen - open; known(&others) {
		uncounted = cents(uncounted + others)
	}
	switch counts := a.drawdownCountsOpenPnL(); {
	case counts == nil && counted != uncounted:
		o.drawdownRoom, o.worstDrawdownRoom = math.NaN(), least(counted, uncounted)
	case counts != nil && *counts:
		o.drawdownRoom, o.worstDrawdownRoom = counted, counted
	default:
		o.drawdownRoom, o.worstDrawdownRoom = uncounted, uncounted
	}
	if a.DailyLoss.outOfDate(now) {
		o.dailyRoom = math.NaN()
	}
	return o
}

// drawdownCountsOpenPnL returns nil if nothing shows whether the room does.
func (a Account) drawdownCountsOpenPnL() *bool {
	switch measuredFrom := cents(value(a.Drawdown.Floor) + value(a.Drawdown.Room)); {
	case measuredFrom == cents(value(a.Equity)), measuredFrom == cents(value(a.Balance)+a.openPnL()):
		return new(true)
	case measuredFrom == cents(value(a.Balance)):
		return new(false)
	case a.Drawdown.Kind == DrawdownIntradayTrailing:
		return new(true)
	}
	return nil
}

// openPnL returns the account's open P&L, from whichever figures give it.
func (a Account) openPnL() float64 {
	if known(a.OpenPnL) {
		return *a.OpenPnL
	}
	if len(a.Positions) == 0 || known(a.Equity) && known(a.Balance) {
		return value(a.Equity) - value(a.Balance)
	}
	var sum float64
	for _, p := range a.Positions {
		sum += value(p.OpenPnL)
	}
	return sum
}

// roomWithOpenPnL returns the drawdown room with the open P&L that it is known
// to leave out, and NaN if there is none.
func (a Account) roomWithOpenPnL() float64 {
	if counts := a.drawdownCountsOpenPnL(); counts == nil || *counts {
		return math.NaN()
	}
	return cents(value(a.Drawdown.Room) + a.openPnL())
}

// unprotected reports whether some contracts have no stop that could still fill.
func (r risk) unprotected() bool {
	return slices.ContainsFunc(r.exposures, func(e exposure) bool { return e.uncovered > 0 && !e.doubtful || e.passed() })
}

// worstDrawdownRoom returns the least room that the stops may leave.
func (r risk) worstDrawdownRoom() float64 {
	room := r.all.worstDrawdownRoom
	for _, o := range r.each {
		room = least(room, o.worstDrawdownRoom)
	}
	return room
}

func (a Account) disconnected() bool { return a.Connected != nil && !*a.Connected }

func (d DailyLoss) outOfDate(now time.Time) bool { return dated(d.Resets) && d.Resets.Before(now) }

// lowestRooms returns the least room that one position's stops, or all of them,
// would leave. A room is NaN only if it is unknown in every case.
func (r risk) lowestRooms() (drawdown, daily float64) {
	drawdown, daily = r.all.drawdownRoom, r.all.dailyRoom
	for _, o := range r.each {
		drawdown, daily = least(drawdown, o.drawdownRoom), least(daily, o.dailyRoom)
	}
	return drawdown, daily
}

// least is min, except that it passes over an unknown number.
func least(a, b float64) float64 {
	if math.IsNaN(a) || b < a {
		return b
	}
	return a
}
