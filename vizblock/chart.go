package vizblock

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A chart is a valid chart block, arranged for either kind of drawing.
type chart struct {
	bars     []Bar // candles from the left, value bars from the top
	candles  bool
	hasDelta bool

	axis   scale  // the prices of candles, or the values of bars
	levels []mark // those on that axis, highest first

	// When value bars are a profile, their labels are prices.
	prices      []float64
	priceLevels []mark // highest first

	// Levels that belong on no axis are named under the plot, without a line.
	strays []mark
}

// A mark is a level with its caption.
type mark struct {
	value       float64
	label, text string // text is the label and the value
}

// nearPrice is how far from a profile's labels, as a part of its value, a level
// is still taken for a price.
const nearPrice = 0.05

func newChart(b *Block) *chart {
	c := &chart{bars: slices.Clone(b.Bars), candles: b.Bars[0].isCandle()}
	var values []float64
	if c.candles {
		for _, bar := range c.bars {
			values = append(values, *bar.Open, *bar.High, *bar.Low, *bar.Close)
			c.hasDelta = c.hasDelta || bar.Delta != nil
		}
	} else {
		values = []float64{0}
		for _, bar := range c.bars {
			values = append(values, *bar.Value)
		}
		c.orderProfile()
	}

	levels := slices.Clone(b.Levels)
	slices.SortStableFunc(levels, func(a, b Level) int { return cmp.Compare(*b.Value, *a.Value) })
	valueAxis, priceAxis := newScale(values), newScale(c.prices)
	var onValues []Level
	for _, level := range levels {
		// In a profile, "POC 6001" is a price and "average 40" a volume. Volumes
		// often span the prices, so a number near the labels is always a price.
		switch v := *level.Value; {
		case c.prices != nil && priceAxis.distance(v) <= max(nearPrice*math.Abs(v), valueAxis.distance(v)):
			c.priceLevels = append(c.priceLevels, priceAxis.mark(level))
		case valueAxis.distance(v) > c.reach()*(valueAxis.high-valueAxis.low):
			c.strays = append(c.strays, scale{}.mark(level))
		default:
			onValues, values = append(onValues, level), append(values, v)
		}
	}
	c.axis = newScale(values)
	c.axis.decimals = valueAxis.decimals // a VWAP between ticks must not add digits to every price
	for _, level := range onValues {
		c.levels = append(c.levels, c.axis.mark(level))
	}
	return c
}

// reach is how far from the bars a level may lie, in multiples of their range.
// One beyond would flatten them, and is most likely in another unit.
func (c *chart) reach() float64 {
	if c.candles {
		return 4
	}
	return 1
}

// orderProfile puts the highest price on top, if the labels are distinct
// prices. Small whole numbers are taken for a count, an hour or a day.
func (c *chart) orderProfile() {
	const largestCount = 31
	var prices []float64
	counting, bare := true, false
	for _, bar := range c.bars {
		price, ok := priceIn(bar.Label)
		if !ok || !inRange(&price) || slices.Contains(prices, price) {
			return
		}
		prices = append(prices, price)
		counting = counting && price == math.Trunc(price) && price <= largestCount
		if _, ok := readNumber(bar.Label); ok {
			bare = true // "6001 POC" may stand among prices, but "5 min" and "60 min" are none
		}
	}
	if counting || !bare {
		return
	}
	slices.SortFunc(c.bars, func(a, b Bar) int {
		priceA, _ := priceIn(a.Label)
		priceB, _ := priceIn(b.Label)
		return cmp.Compare(priceB, priceA)
	})
	slices.Sort(prices)
	slices.Reverse(prices)
	c.prices = prices
}

// priceIn returns the number in a label that has exactly one.
func priceIn(label string) (price float64, ok bool) {
	found := 0
	for word := range strings.FieldsSeq(label) {
		if v, ok := readNumber(word); ok {
			price = v
			found++
		}
	}
	return price, found == 1
}

// row returns where a price falls among a profile's bars, counted from the top.
// Outside them, it returns half a row beyond the nearest, and false.
func (c *chart) row(price float64) (float64, bool) {
	if price > c.prices[0] {
		return -0.5, false
	}
	for i, below := range c.prices[1:] {
		if above := c.prices[i]; price >= below {
			return float64(i) + (above-price)/(above-below), true
		}
	}
	return float64(len(c.prices)) - 0.5, false
}

func (c *chart) describe(p phrases) []string {
	parts := []string{p.notice}
	for _, bar := range c.bars {
		parts = append(parts, c.describeBar(bar, p))
	}
	for _, m := range slices.Concat(c.priceLevels, c.levels, c.strays) {
		parts = append(parts, m.text)
	}
	return parts
}

func (c *chart) describeBar(bar Bar, p phrases) string {
	if !c.candles {
		return labelled(bar.Label, c.value(bar))
	}
	f := c.axis.format
	text := fmt.Sprintf("%s %s, %s %s, %s %s, %s %s",
		p.open, f(*bar.Open), p.high, f(*bar.High), p.low, f(*bar.Low), p.close, f(*bar.Close))
	if bar.Delta != nil {
		text += ", delta " + delta(bar)
	}
	return labelled(bar.Label, text)
}

// value prints a bar's value, with a plus sign if the chart has negative ones.
func (c *chart) value(bar Bar) string {
	if c.axis.low < 0 && *bar.Value > 0 {
		return "+" + c.axis.format(*bar.Value)
	}
	return c.axis.format(*bar.Value)
}

// delta prints a candle's delta. An absent one is not zero, and prints nothing.
func delta(bar Bar) string {
	switch {
	case bar.Delta == nil:
		return ""
	case *bar.Delta > 0:
		return "+" + scale{}.format(*bar.Delta)
	}
	return scale{}.format(*bar.Delta)
}

// A scale is a range of numbers, and the decimals that they are printed with.
type scale struct {
	low, high float64
	decimals  int
}

const maxDecimals = 8

func newScale(values []float64) scale {
	if len(values) == 0 {
		return scale{}
	}
	s := scale{low: slices.Min(values), high: slices.Max(values)}
	for _, v := range values {
		s.decimals = max(s.decimals, decimals(v))
	}
	return s
}

func decimals(v float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', maxDecimals, 64), ".")
	return len(strings.TrimRight(fraction, "0"))
}

// format prints all of v's digits, with no exponent and no negative zero.
func (s scale) format(v float64) string {
	text := strconv.FormatFloat(v, 'f', max(s.decimals, decimals(v)), 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func (s scale) mark(level Level) mark {
	label := clean(level.Label)
	last := strings.LastIndexByte(label, ' ') + 1
	if v, ok := readNumber(label[last:]); ok && v == *level.Value {
		label = strings.TrimSpace(label[:last]) // the value is not printed twice
	}
	return mark{*level.Value, label, strings.TrimSpace(label + " " + s.format(*level.Value))}
}

// at returns where v lies, from 0 at the low end to 1 at the high end.
func (s scale) at(v float64) float64 {
	if s.high == s.low {
		return 0.5
	}
	return (v - s.low) / (s.high - s.low)
}

func (s scale) distance(v float64) float64 { return max(0, s.low-v, v-s.high) }

// ticks returns a few round numbers within the scale, none finer than its decimals.
func (s scale) ticks() []float64 {
	const most = 6
	finest := math.Pow10(-s.decimals)
	rough := max((s.high-s.low)/most, finest)
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	step := 10 * power
	for _, multiple := range []float64{5, 2.5, 2, 1} {
		if try := multiple * power; try >= rough && decimals(try) <= s.decimals {
			step = try
		}
	}
	var ticks []float64
	for i := range most + 1 {
		if v := (math.Ceil(s.low/step) + float64(i)) * step; v <= s.high && !slices.Contains(ticks, v) {
			ticks = append(ticks, v)
		}
	}
	return ticks
}

func ordinal(i int) string { return strconv.Itoa(i + 1) }
