package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/plain"
)

// maxExits is how many stops, and how many targets, are written for a position.
// The others still count.
const maxExits = 4

// dangers lists what the trader must hear of, whichever part was asked for, in
// about room bytes.
func (w *accountReport) dangers(room int) string {
	var dangers []string
	drawdown, daily := w.risk.lowestRooms()
	switch {
	case value(w.account.Drawdown.Room) <= 0:
		dangers = append(dangers, "drawdown LIMIT REACHED")
	case w.drawdownRoom() <= 0:
		dangers = append(dangers, "drawdown LIMIT REACHED with open P&L")
	case drawdown < 0:
		dangers = append(dangers, "the account would FAIL on drawdown before the stop")
	case drawdown == 0:
		dangers = append(dangers, "the account would FAIL on drawdown at the stop")
	case w.risk.worstDrawdownRoom() <= 0:
		dangers = append(dangers, "the account may FAIL on drawdown by the stop, as it is unknown whether its room counts open P&L")
	}
	switch countsOpen := w.account.DailyLoss.CountsOpenPnL; {
	case w.dailyRoom() <= 0:
		dangers = append(dangers, "daily loss LIMIT REACHED")
	case daily < 0 && countsOpen != nil && *countsOpen:
		dangers = append(dangers, "the account would FAIL its daily loss limit before the stop")
	case daily <= 0:
		dangers = append(dangers, "the account would FAIL its daily loss limit at the stop")
	}
	for _, e := range w.risk.exposures {
		if e.uncovered > 0 && !e.doubtful {
			dangers = append(dangers, fmt.Sprintf("NO STOP on %d of %d %s", e.uncovered, e.size, w.symbol(e.Symbol)))
		}
		if e.passed() {
			dangers = append(dangers, "the price is already past the stop on "+w.symbol(e.Symbol))
		}
	}
	return series(dangers, room, func(s string) string { return s })
}

// A detail says how much is written of a position.
type detail int

const (
	briefly detail = iota // beside the room now, which a small model mixes up with the room after a stop
	withRisk
	withExits // and the distance to each order
)

// positions writes each position with its risk, in about room bytes. With exits,
// it also says how far each stop and target is.
func (w *accountReport) positions(room int, d detail) []string {
	exposures := w.risk.exposures
	if len(exposures) == 0 {
		return []string{sentence("Positions"+w.then, cmp.Or(when(w.flat(), "flat"), "unknown"))}
	}
	var lines []string
	for i, e := range exposures {
		block := w.position(e, w.risk.each[i], d)
		if room -= len(strings.Join(block, "\n  ")); room < 0 && i > 0 {
			lines = append(lines, "Positions cut: "+tally{total: len(exposures)}.describe(i)+" shown.")
			break
		}
		lines = append(lines, block...)
	}
	if len(exposures) > 1 && d >= withRisk {
		lines = append(lines, w.outcome("If the stops of all positions hit", w.risk.all, exposures...))
	}
	return lines
}

func (w *accountReport) position(e exposure, o outcome, d detail) []string {
	s, exits := scaleOf(e.TickSize), d >= withExits
	specification := plain.Join(", ", optional("tick size", s.tickSize()), required("point value", when(known(e.PointValue), plain.Join(" ", digits(e.PointValue), string(w.money)))))
	lines := []string{
		sentence("Position"+w.then, w.holding(e), required("average price", s.average(e.AveragePrice)),
			required("open P&L", w.money.pnl(e.OpenPnL)), when(exits, specification)),
		cover(e),
	}
	if len(e.stops) > 0 {
		lines = append(lines, w.exits(e, "Stop", e.stops, exits)...)
	}
	if len(e.stops) > 0 && d >= withRisk {
		label := "If the stop hits"
		if len(e.stops) > 1 {
			label = "If its stops hit"
		}
		lines = append(lines, w.outcome(label+when(len(w.risk.exposures) > 1, " and other positions stay as they are"), o, e))
	}
	if exits {
		lines = append(lines, w.exits(e, "Target order", e.targets, true)...)
	}
	return lines
}

// holding writes "long 2 MNQZ6".
func (w *accountReport) holding(e exposure) string {
	if e.size == 0 {
		return "side and size unknown, " + w.symbol(e.Symbol)
	}
	return fmt.Sprintf("%s %d %s", scale{}.direction(e.side, "long", "short", ""), e.size, w.symbol(e.Symbol))
}

// cover says how much of a position its stops would close.
func cover(e exposure) string {
	switch {
	case e.doubtful && (e.uncovered > 0 || e.size == 0):
		return "Whether the whole position has a stop is unknown, and so is its risk."
	case e.uncovered > 0:
		return fmt.Sprintf("NO STOP on %d of %s, so the loss has no limit.", e.uncovered, count(&e.size, "contract"))
	}
	return "The whole position has a stop." + when(e.surplus > 0, " Stops exceed it by "+count(&e.surplus, "contract")+", which could open the opposite position.")
}

// exits writes the orders that would close a position, and with distances, how
// far each is from the price and from the entry.
func (w *accountReport) exits(e exposure, name string, orders []Order, distances bool) []string {
	s := scaleOf(e.TickSize)
	distance := func(gap float64, from string) string {
		size := plain.Join(" ", s.points(gap), when(s.ticks(gap) != "", "("+s.ticks(gap)+")"))
		return s.direction(gap, size+" above "+from, size+" below "+from, "at "+from)
	}
	var lines []string
	for _, o := range orders[:min(len(orders), maxExits)] {
		price, gain := o.StopPrice, ""
		if o.Kind == OrderLimit {
			price = o.LimitPrice
			gain = when(o.Quantity > 0, optional("P&L there", w.money.pnl(new(e.pnlAt(price, min(o.Quantity, e.size))))))
		}
		details := plain.Join(", ", distance(value(price)-e.currentPrice(), "the price"+cmp.Or(w.then, " now")), distance(value(price)-value(e.AveragePrice), "entry"), gain)
		lines = append(lines, line(plain.Join(" ", required(name, s.price(price)), when(o.Quantity > 0, "for "+count(&o.Quantity, "contract"))), when(distances, details)))
	}
	return append(lines, when(len(orders) > maxExits, fmt.Sprintf("%ss cut: %d of %d shown.", name, maxExits, len(orders))))
}

// outcome writes where the stops of some positions would leave the account, and
// what that assumes.
func (w *accountReport) outcome(label string, o outcome, exposures ...exposure) string {
	a := w.account
	change := required("further loss", w.money.size(&o.change))
	if cents(o.change) > 0 {
		change = "gain " + w.money.size(&o.change)
	}
	figures := sentence(label,
		when(!a.Drawdown.none(), required("drawdown room", w.money.amount(&o.drawdownRoom))),
		when(!a.DailyLoss.none(), required("daily loss room", w.money.amount(&o.dailyRoom))),
		required("P&L from entry", w.money.pnl(&o.pnl)), change)
	if !known(&o.pnl) {
		return figures
	}
	some := func(is func(exposure) bool) bool { return slices.ContainsFunc(exposures, is) }
	stopLimit := func(e exposure) bool {
		return slices.ContainsFunc(e.stops, func(o Order) bool { return o.Kind == OrderStopLimit })
	}
	trails := a.Drawdown.Kind == DrawdownIntradayTrailing && (a.Drawdown.Locked == nil || !*a.Drawdown.Locked)
	return plain.Join(" ", figures,
		"That is before fees and slippage"+when(trails, ", if the floor stays")+".",
		when(some(func(e exposure) bool { return e.uncovered > 0 }), "It counts the contracts with no stop at the last stop's price; they can lose more."),
		when(some(stopLimit), "A stop limit may not fill."),
		when(some(func(e exposure) bool { return e.growing }), "Orders that would add to the position are not counted."))
}
