package app

import (
	"cmp"
	"context"
	"time"

	"github.com/senzoukria/sen/provider"
)

// A ChartSource feeds read_chart.
type ChartSource interface {
	// Chart returns a snapshot of the chart that the trader is looking at.
	Chart(ctx context.Context, q ChartQuery) (Chart, error)
}

// A ChartQuery has no fields yet.
type ChartQuery struct{}

// A Chart is a snapshot of a chart. In the zero value all is unknown.
type Chart struct {
	Symbol   string    `json:"symbol,omitempty"` // with its month: "MNQZ6"
	AsOf     time.Time `json:"as_of,omitzero"`   // when it was last known to be right, by the real clock, in a replay too
	TickSize *float64  `json:"tick_size,omitempty"`
	Bars     string    `json:"bars,omitempty"` // their type and size: "5-minute footprint", "2000-tick"

	Feed         Feed          `json:"feed,omitempty"`
	Delay        time.Duration `json:"-"`                    // of the feed, "delay_ms" in JSON; from a second up it is not called live
	MarketTime   time.Time     `json:"market_time,omitzero"` // the time of the prices, where that is not AsOf
	MarketClosed bool          `json:"market_closed,omitempty"`

	Last *float64 `json:"last,omitempty"`
	Bid  *float64 `json:"bid,omitempty"`
	Ask  *float64 `json:"ask,omitempty"`

	Session      Session `json:"session,omitzero"`
	PriorSession Session `json:"prior_session,omitzero"`

	BarDelta   *int        `json:"bar_delta,omitempty"` // of the last bar
	BarForming *bool       `json:"bar_forming,omitempty"`
	CVD        *int        `json:"cvd,omitempty"`
	CVDSince   time.Time   `json:"cvd_since,omitzero"` // where the sum really begins; after Session.Start it is called partial
	Imbalances []Imbalance `json:"imbalances,omitempty"`

	Modules []Module `json:"modules,omitempty"`
	Sample  bool     `json:"sample,omitempty"` // made-up data, which the result then says
}

// A Feed says where a chart's prices come from. The zero value is unknown.
type Feed string

// The feeds.
const (
	FeedLive         Feed = "live"
	FeedDelayed      Feed = "delayed"
	FeedReplay       Feed = "replay"
	FeedDisconnected Feed = "disconnected"
)

// A Session holds the levels of one trading session. The zero value is left
// out.
type Session struct {
	Name   string    `json:"name,omitempty"` // "ETH" or "RTH"
	Start  time.Time `json:"start,omitzero"`
	Open   *float64  `json:"open,omitempty"`
	High   *float64  `json:"high,omitempty"`
	Low    *float64  `json:"low,omitempty"`
	Close  *float64  `json:"close,omitempty"`
	Volume *int      `json:"volume,omitempty"`
	POC    *float64  `json:"poc,omitempty"`
	VAH    *float64  `json:"vah,omitempty"`
	VAL    *float64  `json:"val,omitempty"`
	VWAP   *float64  `json:"vwap,omitempty"`
}

// A Side is the direction of an order or an imbalance. The zero value is
// unknown.
type Side string

// The sides.
const (
	SideBuy  Side = "buy"
	SideSell Side = "sell"
)

// An Imbalance is a diagonal imbalance, or a stack of them. In the zero value
// all is unknown.
type Imbalance struct {
	Side    Side     `json:"side,omitempty"`
	Low     *float64 `json:"low,omitempty"`
	High    *float64 `json:"high,omitempty"`
	Stacked *int     `json:"stacked,omitempty"` // how many prices in a row
	Ratio   *float64 `json:"ratio,omitempty"`   // the setting: 3 for 3:1
	Minimum *int     `json:"minimum,omitempty"` // the setting, in contracts
}

// A Module is a study on the chart, such as gamma levels. In the zero value it
// is on and all else is unknown.
type Module struct {
	Name     string    `json:"name,omitempty"`
	Off      bool      `json:"off,omitempty"`       // switched off: its levels are not shown
	DataFrom string    `json:"data_from,omitempty"` // "NDX options"
	AsOf     time.Time `json:"as_of,omitzero"`      // its own; the chart's does not stand in
	Basis    Basis     `json:"basis,omitempty"`
	Levels   []Level   `json:"levels,omitempty"`
}

// A Basis says what a module's levels are prices of. The zero value is unknown.
type Basis string

// The bases.
const (
	BasisFutures Basis = "futures" // the chart's own contract
	BasisIndex   Basis = "index"
	BasisETF     Basis = "etf"
)

// A Level is a named price. In the zero value both are unknown.
type Level struct {
	Name  string   `json:"name,omitempty"`
	Price *float64 `json:"price,omitempty"`
}

const maxModules = 12

func readChart(ctx context.Context, source ChartSource, _ struct{}, r *report) error {
	c, err := source.Chart(ctx, ChartQuery{})
	if err != nil {
		return r.unavailable(err)
	}
	if c.Delay >= time.Second && c.Feed != FeedReplay && c.Feed != FeedDisconnected {
		c.Feed = FeedDelayed
	}
	if c.Feed == FeedDelayed && c.Delay > 0 && !dated(c.MarketTime) && dated(c.AsOf) {
		c.MarketTime = c.AsOf.Add(-c.Delay)
	}
	s := scaleOf(c.TickSize)
	r.open(r.feedWarning(c), c.AsOf, c.Sample)
	r.add(
		join(", ", required("Symbol", word(c.Symbol)), optional("bars", quote(c.Bars, maxWord)), optional("tick size", s.tickSize()), r.feedState(c))+".",
		when(inThirtySeconds(s.tick), "Prices are decimal, not in 32nds."),
		join(", ", required("Last", s.price(c.Last)), optional("bid", s.price(c.Bid)), optional("ask", s.price(c.Ask)))+".",
		r.session("Session", c.Session, s),
		r.session("Prior session", c.PriorSession, s),
		sentence("Order flow, in contracts", barDelta(c), r.cvd(c)),
		sentence("Imbalances", series(c.Imbalances, 1000, s.imbalance)),
	)
	r.modules(c.Modules, s)
	r.citeChart(c)
	return nil
}

func inThirtySeconds(tick float64) bool {
	parts := 1 / (32 * tick)
	return parts == 1 || parts == 2 || parts == 4 || parts == 8
}

// feedWarning says that the prices are not those of this moment, and gives the
// market's clock.
func (r *report) feedWarning(c Chart) string {
	marketTime := required("market time", r.stamp(c.MarketTime))
	switch {
	case c.Feed == FeedReplay:
		return "REPLAY of a past session, " + marketTime + "."
	case c.Feed == FeedDisconnected:
		return join(", ", "Feed DISCONNECTED: these are the last values received", optional("market time", r.stamp(c.MarketTime))) + "."
	case c.Feed == FeedDelayed && c.Delay >= time.Second:
		return "DELAYED by " + span(c.Delay) + ", " + marketTime + "."
	case c.Feed == FeedDelayed:
		return "DELAYED feed, " + marketTime + "."
	}
	return ""
}

func (r *report) feedState(c Chart) string {
	state := required("feed", oneOf(c.Feed, FeedLive, FeedDelayed, FeedReplay, FeedDisconnected))
	if r.feedWarning(c) == "" {
		state = join(", ", state, optional("market time", r.past(c.MarketTime)))
	}
	switch {
	case c.MarketClosed:
		return state + ". The market is closed; this is the last session"
	case c.Feed == FeedLive && r.stale(c.AsOf):
		return state + " at that time. The snapshot is stale; prices may have moved"
	}
	return state
}

func (r *report) session(label string, n Session, s scale) string {
	return sentence(join(" ", label, word(n.Name), optional("from", r.minute(n.Start))),
		optional("open", s.price(n.Open)),
		optional("high", s.price(n.High)),
		optional("low", s.price(n.Low)),
		optional("close", s.price(n.Close)),
		optional("POC", s.price(n.POC)),
		optional("VAH", s.price(n.VAH)),
		optional("VAL", s.price(n.VAL)),
		optional("VWAP", s.average(n.VWAP)),
		optional("volume", count(n.Volume, "contract")),
	)
}

func barDelta(c Chart) string {
	state := either(c.BarForming, "(still forming)", "(bar complete)", "")
	return when(c.BarDelta != nil, join(" ", "bar delta", signed(integer(c.BarDelta)), state))
}

func (r *report) cvd(c Chart) string {
	if c.CVD == nil {
		return ""
	}
	partial := dated(c.CVDSince) && dated(c.Session.Start) && c.CVDSince.After(c.Session.Start)
	return join(" ", "CVD", signed(integer(c.CVD)),
		cmp.Or(optional("since", r.minute(c.CVDSince)), "(anchor unknown)"),
		when(partial, "(partial: it begins after the session did)"))
}

func (s scale) imbalance(i Imbalance) string {
	low, high := s.price(i.Low), s.price(i.High)
	prices := cmp.Or(join(" to ", low, when(high != low, high)), "price unknown")
	ratio := decimal(i.Ratio, 0, 2)
	detail := join(", ", count(i.Stacked, "level"), when(ratio != "", ratio+":1"), optional("minimum", integer(i.Minimum)))
	return join(" ", cmp.Or(oneOf(i.Side, SideBuy, SideSell), "side unknown,"), prices, when(detail != "", "("+detail+")"))
}

func (r *report) modules(modules []Module, s scale) {
	lines := fitting(modules, maxModules, listRoom-3<<10, func(m Module) string { return r.module(m, s) })
	r.add(lines...)
	if len(lines) < len(modules) {
		r.add("Modules cut: " + tally{total: len(modules)}.describe(len(lines)) + " shown.")
	}
}

func (r *report) module(m Module, s scale) string {
	name := "Module " + cmp.Or(quote(m.Name, maxName), "with no name")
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
	if m.Basis != BasisFutures {
		s = scale{}
	}
	levels := series(m.Levels, 1000, func(l Level) string {
		return required(cmp.Or(quote(l.Name, maxWord), "level"), s.price(l.Price))
	})
	about := join(", ", name, optional("from", quote(m.DataFrom, maxName)),
		cmp.Or(optional("as of", r.past(m.AsOf)), "time unknown"), when(levels != "", basis))
	return sentence(about, cmp.Or(levels, "on, no levels given"))
}

// citeChart dates the chart by its prices, so that a host does not show a
// replay or a delayed feed as being of this moment.
func (r *report) citeChart(c Chart) {
	symbol := shorten(oneLine(c.Symbol), maxWord)
	feed := oneOf(c.Feed, FeedDelayed, FeedReplay, FeedDisconnected)
	asOf := knownTime(c.MarketTime)
	if asOf.IsZero() && c.Feed != FeedReplay && c.Feed != FeedDelayed {
		asOf = c.AsOf
	}
	r.cite(provider.Source{ID: symbol, Title: join(", ", join(" ", "Chart", symbol), feed), AsOf: asOf}, c.Sample)
}
