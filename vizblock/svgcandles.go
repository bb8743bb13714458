package vizblock

import (
	"fmt"
	"html"
	"slices"
	"strings"
)

// slots divide the width of a plot among its candles.
type slots struct {
	left, right float64
	count       int
}

func (s slots) width() float64 { return (s.right - s.left) / float64(s.count) }

func (s slots) middle(i int) float64 { return s.left + (float64(i)+0.5)*s.width() }

// room returns how wide a text under a candle may be, when the texts stand in
// one tier, or take turns between two.
func (s slots) room(tiers int) float64 {
	const overhang = 10 // how far a text may reach beyond the plot
	if tiers == 1 {
		return s.width() - 2
	}
	return min(2*s.width()-6, s.width()+2*overhang)
}

// tiers returns how many tiers it takes to set texts of at most maxLines lines
// under the candles, or 0 if two will not do.
func (s slots) tiers(texts []string, maxLines int) int {
	for _, tiers := range []int{1, 2} {
		if !slices.ContainsFunc(texts, func(text string) bool { return !fontBody.fits(text, s.room(tiers), maxLines) }) {
			return tiers
		}
	}
	return 0
}

// candles draws the plot with prices and levels on its right, as a trading
// platform does, and under it the delta, the CVD and the labels.
func (c *canvas) candles(ch *chart) {
	const height, inset = 190.0, 9.0
	s := slots{margin, rightEdge - leaderWidth - priceAxisWidth(ch), len(ch.bars)}
	plot := box{s.left, c.y, s.right, c.y + height}
	y := func(price float64) float64 { return plot.bottom - inset - ch.axis.at(price)*(height-2*inset) }
	c.y = plot.bottom

	for _, v := range ch.axis.ticks() {
		c.line(penRule, s.left, y(v), s.right, y(v))
	}
	if b := ch.band; b.place == onAxis {
		c.rect(colourRange, s.left, y(b.high)-1, s.right-s.left, y(b.low)-y(b.high)+2, 0)
	}
	names := c.levelLines(ch.levels, plot, func(price float64) (float64, bool) { return y(price), true })
	for _, v := range ch.axis.ticks() {
		half := fontMuted.leading() / 2
		if !slices.ContainsFunc(names, func(name extent) bool { return name.top < y(v)+half && y(v)-half < name.bottom }) {
			c.textAround(fontMuted, s.right+leaderWidth, y(v), ch.axis.format(v))
		}
	}
	for i, bar := range ch.bars {
		x, half := s.middle(i), min(14, s.width()*0.28)
		fill := signColour(*bar.Close - *bar.Open)
		bodyTop, bodyEnd := y(max(*bar.Open, *bar.Close)), y(min(*bar.Open, *bar.Close))
		fmt.Fprintf(&c.out, "<g><title>%s</title>\n", html.EscapeString(clean(ch.describeBar(bar))))
		c.line(pen{colour: fill, width: 2}, x, y(*bar.High), x, y(*bar.Low))
		c.rect(fill, x-half, bodyTop-1, 2*half, bodyEnd-bodyTop+2, 2)
		c.out.WriteString("</g>\n")
	}

	numbersFit := true
	for _, f := range ch.flows() {
		numbersFit = numbersFit && s.tiers(ch.each(f.text), 1) > 0
	}
	for _, f := range ch.flows() {
		c.flowRow(ch, f, s, numbersFit)
	}
	c.y += 4
	if !numbersFit || !c.candleLabels(ch.labels(), s) {
		c.candleKey(ch, s, !numbersFit)
	}
}

// priceAxisWidth returns the room for the prices and the names of levels. A name
// may wrap, and a price may not.
func priceAxisWidth(ch *chart) float64 {
	const maxName = 76
	width := fontMuted.width("delta") + 4
	for _, v := range ch.axis.ticks() {
		width = max(width, fontMuted.width(ch.axis.format(v)))
	}
	for _, m := range ch.levels {
		width = max(width, fontLevel.width(ch.axis.format(m.value)), min(maxName, fontLevel.width(m.label)))
	}
	return width
}

// flowRow draws the delta or the CVD in a strip under the candles.
func (c *canvas) flowRow(ch *chart, f flow, s slots, withNumbers bool) {
	const pad = 3
	lines, traceHeight := 0, 0.0
	if withNumbers {
		lines = s.tiers(ch.each(f.text), 1)
	}
	if f.traced {
		traceHeight = 44
	}
	height := traceHeight + float64(lines)*fontBody.leading()
	if height == 0 {
		return
	}
	top := c.y + 4 + pad
	c.y = top + height + pad
	c.rect(colourPanel, s.left, top-pad, rightEdge-s.left, height+2*pad, 4)
	c.textAround(fontMuted, s.right+leaderWidth, top+height/2, f.name)
	if f.traced {
		c.trace(ch.bars, f, s, extent{top + 6, top + traceHeight - 6})
	}
	for i, bar := range ch.bars {
		if v := f.number(bar); v != nil && withNumbers {
			y := top + traceHeight + float64(i%lines)*fontBody.leading()
			c.text(fontBody.coloured(signColour(*v)).anchored("middle"), s.middle(i), y, signed(v))
		}
	}
}

// trace joins a flow's numbers with a line, which breaks where one is absent.
func (c *canvas) trace(bars []Bar, f flow, s slots, room extent) {
	var numbers []float64
	for _, bar := range bars {
		if v := f.number(bar); v != nil {
			numbers = append(numbers, *v)
		}
	}
	axis := newScale(numbers)
	y := func(i int) float64 { return room.bottom - axis.at(*f.number(bars[i]))*(room.bottom-room.top) }
	for i, bar := range bars {
		if f.number(bar) == nil {
			continue
		}
		if i > 0 && f.number(bars[i-1]) != nil {
			c.line(pen{colour: colourAccent, width: 2}, s.middle(i-1), y(i-1), s.middle(i), y(i))
		}
		c.dot(colourAccent, s.middle(i), y(i), 3)
	}
}

// candleLabels sets each label under its candle, and reports whether they fit there.
func (c *canvas) candleLabels(labels []string, s slots) bool {
	const maxLines = 2
	f, tiers := fontBody.anchored("middle"), s.tiers(labels, maxLines)
	for tier := range tiers {
		top := c.y
		for i := tier; i < len(labels); i += tiers {
			lines := f.wrap(labels[i], s.room(tiers))
			c.text(f, s.middle(i), top, lines...)
			c.y = max(c.y, top+f.height(lines))
		}
	}
	return tiers > 0
}

// candleKey numbers the candles, and lists below them what had no room under each.
func (c *canvas) candleKey(ch *chart, s slots, withNumbers bool) {
	for i := range ch.bars {
		c.text(fontBody.anchored("middle"), s.middle(i), c.y, ordinal(i))
	}
	c.y += fontBody.leading() + 4
	for i, bar := range ch.bars {
		text := clean(bar.Label)
		if withNumbers {
			text = labelled(text, strings.Join(describeFlow(bar), ", "))
		}
		if text != "" {
			c.y += 2
			c.text(fontStrong.coloured(colourMuted), margin, c.y, ordinal(i))
			c.paragraph(fontBody, margin+16, text)
		}
	}
}
