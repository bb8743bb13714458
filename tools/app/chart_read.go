package app

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/plain"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app/internal/contract"
)

type chartInput struct {
	Part   string `json:"part" jsonschema:"enum=levels,enum=sessions,enum=gamma,enum=orderflow,enum=bars,enum=footprint" jsonschema_description:"Omit for all. sessions: RTH, prior day. orderflow: delta, CVD, absorption"`
	Symbol string `json:"symbol" jsonschema_description:"Only for another chart, such as ES"`
}

// A chartReport writes one chart.
type chartReport struct {
	*report
	scale
	chart Chart
}

func readChart(ctx context.Context, source ChartSource, in chartInput, r *report) error {
	asked := oneLine(in.Symbol)
	c, err := source.Chart(ctx, ChartQuery{Symbol: asked})
	if asked != "" && errors.Is(err, ErrNotFound) {
		return r.fail(err, "the app has no chart of "+r.word(asked)+", so it is unknown. Omit the symbol for the trader's own chart.")
	}
	if err != nil {
		return r.unavailable(err)
	}
	w := chartReport{r, scaleOf(c.TickSize), normalized(c)}
	w.heading(asked)
	w.part(in.Part)
	w.citeChart()
	return nil
}

// normalized fills in what follows from a chart's other fields.
func normalized(c Chart) Chart {
	if c.Delay >= time.Second && c.Feed != FeedReplay && c.Feed != FeedDisconnected {
		c.Feed = FeedDelayed
	}
	if c.Feed == FeedDelayed && c.Delay > 0 && !dated(c.MarketTime) && dated(c.AsOf) {
		c.MarketTime = c.AsOf.Add(-c.Delay)
	}
	c.Recent = oldestFirst(c.Recent, func(b Bar) time.Time { return b.Time })
	return c
}

// part writes the named part, or all of the chart. The parts overlap, so that a
// model that picks a neighbour of the right one still finds its answer.
func (w chartReport) part(name string) {
	switch name {
	case "levels":
		w.levels()
		w.add(w.openingRange(false), "Other parts: sessions, gamma.")
	case "sessions":
		w.levels()
		w.add(w.openingRange(true))
		w.sessions()
	case "gamma":
		w.add(when(len(w.chart.Modules) == 0, "The app gives no gamma or other modules."))
		w.modules() // alone: beside the POC, a small model takes one "below" for the other
		w.add(when(len(w.chart.Modules) > 0, "These levels are a state, not a forecast: they do not say where price will go."))
	case "orderflow":
		w.orderFlow()
		w.bars(absorptionBars)
	case "bars":
		w.orderFlow()
		w.bars(divergenceBars)
		w.add(w.openingRange(true))
	case "footprint":
		w.orderFlow()
		w.bars(absorptionBars)
		w.footprints(8)
	default:
		w.levels()
		w.add(w.openingRange(true))
		w.orderFlow()
		w.sessions()
		w.modules()
		w.add(w.details())
		w.fillWithBars()
	}
}

// fillWithBars ends a whole chart with as many bars and footprint rows as keep
// it of a size that a local model reads in about a minute.
func (w chartReport) fillWithBars() {
	const budget = 2400
	written := len(w.lines)
	for _, most := range []struct{ bars, rows int }{{divergenceBars, 6}, {6, 4}, {absorptionBars, 3}} {
		w.lines = w.lines[:written]
		w.bars(most.bars)
		w.footprints(most.rows)
		if len(w.result().Text) <= budget {
			return
		}
	}
	w.lines = w.lines[:written]
	w.bars(absorptionBars)
	w.add(when(len(w.chart.Recent) > 0, "More is in the parts bars and footprint."))
}

// heading writes what every part has: the date, the warnings, the feed's state
// and the last price.
func (w chartReport) heading(asked string) {
	c := w.chart
	w.open(w.feedWarning(), c.AsOf, c.Sample)
	w.add(
		w.otherSymbol(asked),
		line(required("Symbol", w.word(c.Symbol)), w.feedState()),
		when(inThirtySeconds(w.tick), "Prices are decimal, not in 32nds."),
		line(required("Last", w.price(c.Last))),
	)
}

func (w chartReport) details() string {
	c := w.chart
	return sentence("Contract", optional("bid", w.price(c.Bid)), optional("ask", w.price(c.Ask)), optional("tick size", w.tickSize()),
		optional("point value", when(known(c.PointValue), plain.Join(" ", digits(c.PointValue), w.word(c.Currency)))))
}

// otherSymbol warns that the source gave another chart than the one asked for.
func (w chartReport) otherSymbol(asked string) string {
	want, got := contract.Parse(asked), contract.Parse(w.chart.Symbol)
	notice := "You asked for " + w.word(asked) + ", but the app gave " + cmp.Or(w.word(w.chart.Symbol), "a chart with no symbol")
	switch {
	case asked == "" || got.Root != "" && want.MayBe(got):
		return ""
	case want.Root != got.Root && contract.SameMarket(asked, w.chart.Symbol):
		return notice + ", a contract of the same market."
	}
	return "WARNING: " + notice + ". Do not take these figures for those of " + w.word(asked) + "."
}

func inThirtySeconds(tick float64) bool {
	parts := 1 / (32 * tick)
	return parts == 1 || parts == 2 || parts == 4 || parts == 8
}

// feedWarning says that the prices are not those of this moment, and gives the
// market's clock.
func (w chartReport) feedWarning() string {
	c := w.chart
	marketTime := required("market time", w.stamp(c.MarketTime))
	switch {
	case c.Feed == FeedReplay:
		return line("REPLAY of a past session", marketTime)
	case c.Feed == FeedDisconnected:
		return line("Feed DISCONNECTED: these are the last values received", optional("market time", w.stamp(c.MarketTime)))
	case c.Feed == FeedDelayed && c.Delay >= time.Second:
		return line("DELAYED by "+span(c.Delay), marketTime)
	case c.Feed == FeedDelayed:
		return line("DELAYED feed", marketTime)
	}
	return ""
}

func (w chartReport) feedState() string {
	c := w.chart
	state := required("feed", oneOf(c.Feed, FeedLive, FeedDelayed, FeedReplay, FeedDisconnected))
	marketTime := when(w.feedWarning() == "", optional("market time", w.past(c.MarketTime)))
	switch {
	case c.MarketClosed:
		return plain.Join(", ", state, marketTime) + ". The market is closed; this is the last session"
	case c.Feed == FeedLive && w.stale(c.AsOf):
		return plain.Join(", ", state+" at that time", marketTime) + ". The snapshot is stale; prices may have moved"
	}
	return plain.Join(", ", state, marketTime)
}

// pricesTime returns when the chart's prices were the market's, or zero.
func (c Chart) pricesTime() time.Time {
	if dated(c.MarketTime) || c.Feed == FeedReplay || c.Feed == FeedDelayed {
		return knownTime(c.MarketTime)
	}
	return knownTime(c.AsOf)
}

// citeChart dates the chart by its prices, so that a host does not show a
// replay or a delayed feed as being of this moment.
func (w chartReport) citeChart() {
	c := w.chart
	symbol := shorten(w.clean(c.Symbol), maxWord)
	title := plain.Join(", ", strings.TrimSpace("Chart "+symbol), oneOf(c.Feed, FeedDelayed, FeedReplay, FeedDisconnected))
	w.cite(provider.Source{ID: symbol, Title: title, AsOf: c.pricesTime()}, c.Sample)
}
