package app

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/senzoukria/sen/internal/exchange"
	"github.com/senzoukria/sen/internal/plain"
)

const (
	// How many of the last bars are checked for each pattern.
	divergenceBars = 10
	absorptionBars = 3

	// A delta of this share of its bar's volume is expected to move the price.
	strongDelta = 0.1
)

// orderFlow writes delta and CVD, and what they show beside the price.
func (w chartReport) orderFlow() {
	w.add(
		sentence("Order flow", w.barDelta(), w.cvd()),
		cmp.Or(w.divergence(), w.sessionDivergence()),
		w.absorption(),
		sentence("Imbalances", series(w.chart.Imbalances, 1000, w.imbalance)),
	)
}

func (w chartReport) barDelta() string {
	state := either(w.chart.BarForming, "(still forming)", "(bar complete)", "")
	return when(w.chart.BarDelta != nil, plain.Join(" ", "bar delta", signed(integer(w.chart.BarDelta)), state))
}

func (w chartReport) cvd() string {
	c := w.chart
	partial := dated(c.CVDSince) && dated(c.Session.Start) && c.CVDSince.After(c.Session.Start)
	return when(c.CVD != nil, plain.Join(" ", "CVD", signed(integer(c.CVD)),
		cmp.Or(optional("since", w.scheduled(c.CVDSince)), "(anchor unknown)"),
		when(partial, "(partial: it begins after the session did)")))
}

// divergence compares price and CVD over the last bars, in the two ways that
// traders do: from end to end, and from one high or low to the next.
func (w chartReport) divergence() string {
	bars := w.sinceAnchor(last(w.chart.Recent, divergenceBars))
	if len(bars) < 2 {
		return ""
	}
	cvd := cvdOf(bars)
	end := len(bars) - 1
	return w.compareMoves(fmt.Sprintf("over the last %d bars", len(bars)),
		value(bars[end].Close)-value(bars[0].Close), cvd[end]-cvd[0],
		plain.Join(", ",
			when(unconfirmed(bars, cvd, +1), "a higher high in price on a lower CVD"),
			when(unconfirmed(bars, cvd, -1), "a lower low in price on a higher CVD")))
}

// sessionDivergence is what can be said of a chart that has no bars.
func (w chartReport) sessionDivergence() string {
	c := w.chart
	return when(dated(c.CVDSince) && c.CVDSince.Equal(c.Session.Start),
		w.compareMoves("since the session opened", value(c.Last)-value(c.Session.Open), wholeValue(c.CVD), ""))
}

// compareMoves says whether price and CVD went opposite ways. A swing, if there
// is one, is a divergence too.
func (w chartReport) compareMoves(period string, price, cvd float64, swing string) string {
	if !known(&price) || !known(&cvd) {
		return ""
	}
	verdict := "no"
	if w.sign(price)*cvd < 0 || swing != "" {
		verdict = "YES"
	}
	contracts := digits(new(math.Abs(cvd)))
	return sentence("CVD divergence "+period, verdict,
		"price "+w.move(price),
		"CVD "+scale{}.direction(cvd, "up "+contracts, "down "+contracts, "flat"), swing)
}

// sinceAnchor drops the bars from before CVD last restarted, since the restart
// would look like a move.
func (w chartReport) sinceAnchor(bars []Bar) []Bar {
	anchor := knownTime(w.chart.CVDSince)
	if anchor.IsZero() && len(bars) > 0 && dated(bars[len(bars)-1].Time) {
		anchor, _ = exchange.Session(bars[len(bars)-1].Time)
	}
	for len(bars) > 0 && dated(bars[0].Time) && bars[0].Time.Before(anchor) {
		bars = bars[1:]
	}
	return bars
}

// cvdOf returns the CVD at each bar. If a bar lacks it, the deltas are summed
// instead, which gives the same moves.
func cvdOf(bars []Bar) []float64 {
	given := !slices.ContainsFunc(bars, func(b Bar) bool { return b.CVD == nil })
	cvd := make([]float64, len(bars))
	for i, b := range bars {
		if given {
			cvd[i] = wholeValue(b.CVD)
		} else if i > 0 {
			cvd[i] = cvd[i-1] + wholeValue(b.Delta)
		}
	}
	return cvd
}

// unconfirmed reports whether the later half of the bars went beyond the high of
// the earlier half on a lower CVD. With a side of -1 it is the same for lows.
func unconfirmed(bars []Bar, cvd []float64, side float64) bool {
	reach := make([]float64, len(bars))
	for i, b := range bars {
		if reach[i] = value(b.High); side < 0 {
			reach[i] = -value(b.Low)
		}
	}
	half := len(bars) / 2
	earlier := slices.Index(reach[:half], slices.Max(reach[:half])) // -1 if one is unknown
	later := slices.Index(reach[half:], slices.Max(reach[half:]))
	return earlier >= 0 && later >= 0 && reach[half+later] > reach[earlier] && side*cvd[half+later] < side*cvd[earlier]
}

// absorption looks for bars whose strong delta did not move the price its way.
// That is a sign and no proof, since resting orders cannot be seen here.
func (w chartReport) absorption() string {
	bars := last(w.chart.Recent, absorptionBars)
	if len(bars) == 0 {
		return ""
	}
	var signs string
	verdict := "no sign, as no strong delta failed to move the price"
	for i, b := range bars {
		delta, move := wholeValue(b.Delta), value(b.Close)-value(b.Open)
		switch {
		case math.IsNaN(delta + move + wholeValue(b.Volume)):
			verdict = "unknown"
		case delta != 0 && math.Abs(delta) >= strongDelta*wholeValue(b.Volume) && w.sign(move)*delta <= 0:
			signs = plain.Join("; ", signs, plain.Join(", ",
				scale{}.direction(delta, "buyers", "sellers", "")+" may have been absorbed in "+w.barName(bars, i),
				"delta "+signed(integer(b.Delta))+" but it closed "+w.move(move)))
		}
	}
	return sentence("Absorption in the last "+count(new(len(bars)), "bar"), cmp.Or(signs, verdict))
}

func (w chartReport) imbalance(i Imbalance) string {
	low, high := w.price(i.Low), w.price(i.High)
	prices := cmp.Or(plain.Join(" to ", low, when(high != low, high)), "price unknown")
	ratio := decimal(i.Ratio, 0, 2)
	detail := plain.Join(", ", count(i.Stacked, "level"), when(ratio != "", ratio+":1"), optional("minimum", integer(i.Minimum)))
	return plain.Join(" ", cmp.Or(oneOf(i.Side, SideBuy, SideSell), "side unknown,"), prices, when(detail != "", "("+detail+")"))
}

// bars writes the last n bars.
func (w chartReport) bars(n int) {
	bars := last(w.chart.Recent, n)
	if len(bars) == 0 {
		w.add(sentence("Bars", w.quote(w.chart.Bars, maxWord), "none given"))
		return
	}
	w.add(plain.Join(", ", "Last "+count(new(len(bars)), "bar"), w.quote(w.chart.Bars, maxWord),
		optional("the newest from", w.scheduled(bars[len(bars)-1].Time))) + ":")
	for i, b := range bars {
		w.add(sentence(w.barName(bars, i), cmp.Or(plain.Join(" ",
			optional("open", w.price(b.Open)), optional("high", w.price(b.High)), optional("low", w.price(b.Low)), optional("close", w.price(b.Close)),
			optional("volume", integer(b.Volume)), optional("delta", signed(integer(b.Delta))), optional("CVD", signed(integer(b.CVD)))), "unknown")))
	}
}

// barName names one of the last bars by as much of its time as tells it from
// the newest, whose time a result gives in full.
func (w chartReport) barName(bars []Bar, i int) string {
	t, newest := bars[i].Time, len(bars)-1
	layout := "15:04"
	if t.Second() != 0 {
		layout = time.TimeOnly
	}
	if w.daysAhead(t) != w.daysAhead(bars[newest].Time) {
		layout = time.DateOnly + " " + layout
	}
	name := cmp.Or(format(w.local(t), layout), fmt.Sprintf("%d before the newest", newest-i))
	return "bar " + name + when(i == newest, either(w.chart.BarForming, " (forming)", "", ""))
}

// footprints writes up to so many rows of each of the last bars' footprints.
func (w chartReport) footprints(rows int) {
	bars := last(w.chart.Recent, absorptionBars)
	for i, b := range bars {
		all := b.pricedRows()
		if len(all) == 0 {
			continue
		}
		busiest := slices.MinFunc(all, busiestFirst)
		shown := keyRows(all, rows)
		cells := series(shown, 600, func(row FootprintRow) string {
			return fmt.Sprintf("%s %d x %d", w.price(&row.Price), row.Bid, row.Ask) + when(row == busiest, " (busiest)")
		})
		cut := when(len(shown) < len(all), fmt.Sprintf("%d of %d prices", len(shown), len(all)))
		w.add(sentence(plain.Join(", ", "Footprint of "+w.barName(bars, i), "bid x ask", cut), cells))
	}
}

// pricedRows returns a copy of b's footprint without the rows of unknown price.
func (b Bar) pricedRows() []FootprintRow {
	return slices.DeleteFunc(slices.Clone(b.Footprint), func(row FootprintRow) bool { return !known(&row.Price) })
}

func highestFirst(a, b FootprintRow) int { return cmp.Compare(b.Price, a.Price) }

// busiestFirst breaks a tie as the POC does, for the lowest price.
func busiestFirst(a, b FootprintRow) int {
	return cmp.Or(cmp.Compare(b.Bid+b.Ask, a.Bid+a.Ask), cmp.Compare(a.Price, b.Price))
}

// keyRows sorts rows and returns n of them, highest price first: the top, the
// bottom and the busiest between. A whole ladder can take a minute to read on a
// CPU, and these are where absorption shows.
func keyRows(rows []FootprintRow, n int) []FootprintRow {
	sortStable(rows, highestFirst)
	if len(rows) <= n {
		return rows
	}
	between := rows[1 : len(rows)-1]
	sortStable(between, busiestFirst)
	kept := append(slices.Clone(rows[:n-1]), rows[len(rows)-1])
	sortStable(kept, highestFirst)
	return kept
}
