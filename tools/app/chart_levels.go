package app

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/exchange"
	"github.com/senzoukria/sen/internal/plain"
	"github.com/senzoukria/sen/tools/app/internal/contract"
)

const (
	maxOtherSessions = 4
	maxModules       = 12

	openingRangeLength = 15 * time.Minute
)

// levels writes the levels of the current session, and where the price stands.
func (w chartReport) levels() {
	s := w.chart.Session
	w.add(
		sentence("Value area", optional("VAL", w.price(s.VAL)), optional("VAH", w.price(s.VAH))),
		sentence(cmp.Or(w.word(s.Name), "Session"), optional("POC", w.price(s.POC)), optional("VWAP", w.average(s.VWAP)),
			optional("session high", w.price(s.High)), optional("session low", w.price(s.Low))),
		w.standing(s),
	)
}

// standing compares the last price with a session's levels, since a small model
// gets such comparisons wrong.
func (w chartReport) standing(s Session) string {
	return line(optional("Last is", plain.Join(", ", w.againstRange("the value area", s.VAL, s.VAH), w.against("the POC", s.POC), w.against("VWAP", s.VWAP))))
}

// against writes "above VWAP by 25.45 points".
func (w chartReport) against(name string, level *float64) string {
	gap := value(w.chart.Last) - value(level)
	by := " " + name + " by " + w.points(gap)
	return w.direction(gap, "above"+by, "below"+by, "at "+name)
}

// againstRange is like against for a range, whose edges are inside it.
func (w chartReport) againstRange(name string, low, high *float64) string {
	price := value(w.chart.Last)
	switch {
	case value(low) > value(high):
		return ""
	case w.sign(price-value(high)) > 0:
		return w.against(name, high)
	case w.sign(price-value(low)) < 0:
		return w.against(name, low)
	}
	return when(known(w.chart.Last) && known(low) && known(high), "inside "+name)
}

// openingRange writes the range's high and low. In detail, it also says when the
// range began and where the price stands.
func (w chartReport) openingRange(detail bool) string {
	c := w.chart
	opening := c.OpeningRange
	fromBars := !known(opening.High) || !known(opening.Low)
	if fromBars {
		opening = c.rangeFromBars()
	}
	if !known(opening.High) || !known(opening.Low) {
		return w.beforeTheOpen()
	}
	length := opening.End.Sub(opening.Start)
	forming := dated(opening.End) && dated(c.pricesTime()) && c.pricesTime().Before(opening.End)
	earlier := opening.Start.Before(w.now.Add(-12 * time.Hour)) // it must not pass for today's
	about := plain.Join(", ",
		plain.Join(" ", when(dated(opening.Start) && length > 0, span(length)), when(detail || earlier || fromBars, optional("from", w.scheduled(opening.Start)))),
		when(forming, "still forming"+when(w.gonePast(opening.End), " at that time")))
	return sentence(plain.Join(" ", "Opening range", when(about != "", "("+about+")")),
		"high "+w.price(opening.High), "low "+w.price(opening.Low), when(detail, optional("last is", w.againstRange("it", opening.Low, opening.High))))
}

// beforeTheOpen explains why prices from before the open have no opening range.
func (w chartReport) beforeTheOpen() string {
	opens, at := w.chart.cashOpen(), w.chart.pricesTime()
	switch {
	case !dated(at) || !at.Before(opens):
		return ""
	case w.gonePast(opens):
		return "Opening range unknown: these prices are from before the cash session opened, " + w.scheduled(opens) + "."
	}
	return "No opening range yet: the cash session opens " + w.scheduled(opens) + "."
}

// gonePast reports whether t has come for the trader, which in a replay only the
// market's clock can say.
func (w chartReport) gonePast(t time.Time) bool {
	return w.chart.Feed != FeedReplay && !w.now.Before(t)
}

// usIndexes are the roots whose cash session is the US stock market's.
var usIndexes = []string{"ES", "MES", "NQ", "MNQ", "YM", "MYM", "RTY", "M2K", "EMD"}

// cashOpen returns the start of the chart's RTH session, or else, for a US stock
// index, that of the cash session on the chart's trade date. It is zero if unknown.
func (c Chart) cashOpen() time.Time {
	for _, s := range append([]Session{c.Session}, c.OtherSessions...) {
		if strings.EqualFold(s.Name, "RTH") && dated(s.Start) && !s.Start.Before(knownTime(c.Session.Start)) {
			return s.Start
		}
	}
	if !dated(c.pricesTime()) || !slices.Contains(usIndexes, contract.Parse(c.Symbol).Root) {
		return time.Time{}
	}
	opens, _ := exchange.CashSession(c.pricesTime())
	return opens
}

// rangeFromBars returns the opening range if one recent bar begins at its start
// and another at its end. Otherwise a bar would bring in prices from outside it.
func (c Chart) rangeFromBars() Session {
	start := c.cashOpen()
	end := start.Add(openingRangeLength)
	first := slices.IndexFunc(c.Recent, func(b Bar) bool { return b.Time.Equal(start) })
	after := slices.IndexFunc(c.Recent, func(b Bar) bool { return b.Time.Equal(end) })
	if start.IsZero() || first < 0 || after < first {
		return Session{}
	}
	high, low := math.Inf(-1), math.Inf(1)
	for _, b := range c.Recent[first:after] {
		high, low = max(high, value(b.High)), min(low, value(b.Low))
	}
	return Session{Start: start, End: end, High: &high, Low: &low}
}

// sessions writes what levels leaves out of the current session, and the others.
func (w chartReport) sessions() {
	c := w.chart
	current := Session{Name: c.Session.Name, Start: c.Session.Start, Open: c.Session.Open, Close: c.Session.Close, Volume: c.Session.Volume}
	w.add(w.session("Session", "", current))
	for _, s := range c.OtherSessions[:min(len(c.OtherSessions), maxOtherSessions)] {
		w.add(w.session("Session", "", s))
	}
	w.add(
		when(len(c.OtherSessions) > maxOtherSessions, "Other sessions cut: "+tally{total: len(c.OtherSessions)}.describe(maxOtherSessions)+" shown."),
		w.session("Prior session", "prior ", c.PriorSession),
		line(optional("Last is", plain.Join(", ",
			plain.Join(" ", w.against("the prior close", c.PriorSession.Close), percentChange(c.PriorSession.Close, c.Last)),
			w.againstRange("the prior range", c.PriorSession.Low, c.PriorSession.High)))),
	)
}

// percentChange lets two markets be compared. It has no meaning from a price of
// zero or less.
func percentChange(from, to *float64) string {
	change := decimal(new((value(to)/value(from)-1)*100), 2, 2)
	return when(change != "" && value(from) > 0, "("+signed(change)+"%)")
}

// session writes a session on one line, with prefix before each level's name. A
// small model finds a figure by the word before it, and not by its line.
func (w chartReport) session(label, prefix string, s Session) string {
	return sentence(plain.Join(" ", label, w.word(s.Name), optional("from", w.scheduled(s.Start)), optional("to", w.scheduled(s.End))),
		optional(prefix+"open", w.price(s.Open)),
		optional(prefix+"high", w.price(s.High)),
		optional(prefix+"low", w.price(s.Low)),
		optional(prefix+"close", w.price(s.Close)),
		optional(prefix+"POC", w.price(s.POC)),
		optional(prefix+"VAH", w.price(s.VAH)),
		optional(prefix+"VAL", w.price(s.VAL)),
		optional(prefix+"VWAP", w.average(s.VWAP)),
		optional(prefix+"volume", integer(s.Volume)),
	)
}

func (w chartReport) modules() {
	modules := w.chart.Modules
	lines := fitting(modules, maxModules, listRoom/3, w.module)
	w.add(lines...)
	w.add(when(len(lines) < len(modules), "Modules cut: "+tally{total: len(modules)}.describe(len(lines))+" shown."))
}

func (w chartReport) module(m Module) string {
	name := "Module " + cmp.Or(w.quote(m.Name, maxName), "with no name")
	if m.Off {
		return name + ": switched off."
	}
	basis := "basis unknown (futures, index or ETF prices)"
	switch m.Basis {
	case BasisFutures:
		basis = "in futures prices"
	case BasisIndex:
		basis = "in index prices, not the chart's"
	case BasisETF:
		basis = "in ETF prices, not the chart's"
	}
	levels := series(m.Levels, 1000, func(l Level) string {
		label := cmp.Or(w.quote(l.Name, maxWord), "level")
		if m.Basis != BasisFutures { // neither the chart's tick nor its price applies
			return required(label, digits(l.Price))
		}
		side := w.direction(value(w.chart.Last)-value(l.Price), "(last is above)", "(last is below)", "(last is at it)")
		return plain.Join(" ", required(label, w.price(l.Price)), side)
	})
	about := plain.Join(", ", name, optional("from", w.quote(m.DataFrom, maxName)),
		cmp.Or(optional("as of", w.moduleTime(m.AsOf)), "time unknown"), when(levels != "", basis))
	return sentence(about, cmp.Or(levels, "on, no levels given"))
}

// moduleTime gives a module's age by the market's clock in a replay, where the
// real clock would make fresh levels look weeks old.
func (w chartReport) moduleTime(t time.Time) string {
	market := clock{w.chart.MarketTime}
	switch {
	case w.chart.Feed != FeedReplay || !dated(t):
		return w.past(t)
	case !dated(market.now):
		return w.minute(t) + " (age in market time unknown)"
	case market.future(t):
		return w.minute(t) + " (AFTER the replay's market time, so not of that moment)"
	}
	return w.minute(t) + when(market.old(t), " ("+market.age(t)+" old in market time)")
}
