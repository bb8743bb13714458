package vizblock

import (
	"math"
	"slices"
)

// Value bars and ladders are both rows: a label on the left, the row's own
// content, and on the right the names of price levels.

const labelGap = 10.0 // after a row's label

// rowsBox returns the room for the rows' content. Labels wrap rather than leave
// it less than the width that it needs.
func (c *canvas) rowsBox(ch *chart, needs float64) box {
	const minLabel, maxLabel, maxName = 20, 120, 104
	right := rightEdge
	for _, m := range ch.priceLevels {
		right = min(right, rightEdge-leaderWidth-min(maxName, fontLevel.width(m.text)))
	}
	left := margin + 4 + labelGap
	label := min(fontMuted.widest(ch.labels()), maxLabel, max(minLabel, right-left-needs))
	return box{left: left + label, top: c.y, right: right}
}

// rows sets the labels of rows that are at least so high, shades those in the
// range, and returns their middles.
func (c *canvas) rows(ch *chart, plot box, minHeight float64) []float64 {
	f := fontMuted.anchored("end")
	var middles []float64
	var shaded []extent
	for i, bar := range ch.bars {
		label := f.wrap(bar.Label, plot.left-labelGap-4-margin)
		height := max(minHeight, f.height(label)+4)
		if ch.prices != nil && ch.shades(ch.prices[i]) {
			shaded = append(shaded, extent{c.y, c.y + height})
		}
		middles = append(middles, c.y+height/2)
		c.textAround(f, plot.left-labelGap, middles[i], label...)
		c.y += height
	}
	if len(shaded) > 0 {
		c.rect(colourRange, margin, shaded[0].top, plot.right-margin, shaded[len(shaded)-1].bottom-shaded[0].top, 4)
	}
	return middles
}

// priceLevels draws the levels among rows, from left to the plot's right edge.
func (c *canvas) priceLevels(ch *chart, plot box, middles []float64) {
	c.levelLines(ch.priceLevels, plot, func(price float64) (float64, bool) {
		row, inside := ch.row(price)
		i := max(0, min(int(row), len(middles)-2))
		return middles[i] + (row-float64(i))*(middles[i+1]-middles[i]), inside
	})
}

// valueBars draws one horizontal bar for each value, as a profile does. The eye
// compares bars by their length, so where they do not start at zero, each value
// is a dot on a thin stem instead.
func (c *canvas) valueBars(ch *chart) {
	const rowHeight, minTrack, inset = 24.0, 80.0, 7.0
	valueWidth := fontStrong.widest(ch.each(ch.value))
	plot := c.rowsBox(ch, valueWidth+minTrack)
	middles := c.rows(ch, plot, rowHeight)
	// The values stand in a column of their own, where no line crosses them.
	valuesEnd := plot.left + valueWidth
	plot.left, plot.bottom = valuesEnd+labelGap, c.y
	x := func(v float64) float64 { return plot.left + ch.axis.at(v)*(plot.right-inset-plot.left) }

	if b := ch.band; b.place == onAxis {
		c.rect(colourRange, x(b.low)-1, plot.top, x(b.high)-x(b.low)+2, plot.bottom-plot.top, 0)
	}
	for i, bar := range ch.bars {
		v, f, fill := *bar.Value, fontStrong.anchored("end"), colourAccent
		if ch.axis.low < 0 {
			f, fill = f.coloured(signColour(v)), signColour(v)
		}
		c.textAround(f, valuesEnd, middles[i], ch.value(bar))
		left, length := min(x(ch.origin), x(v)), max(1, math.Abs(x(v)-x(ch.origin)))
		switch {
		case ch.origin != 0:
			c.rect(colourLine, left, middles[i]-1, length, 2, 0)
			c.dot(fill, x(v), middles[i], 6)
		case v != 0:
			c.rect(fill, left, middles[i]-9, length, 18, 2)
		}
	}
	if ch.origin != 0 {
		c.zigzag(x(ch.origin), extent{plot.top, plot.bottom})
	} else {
		c.line(penAxis, x(0), plot.top, x(0), plot.bottom)
	}
	c.priceLevels(ch, plot, middles)
	c.valueLevels(ch.levels, plot, x)
}

// zigzag draws the usual sign of an axis that is cut short.
func (c *canvas) zigzag(x float64, room extent) {
	const teeth = 24
	step, swing := (room.bottom-room.top)/teeth, 2.0
	for i := range teeth {
		y := room.top + float64(i)*step
		c.line(penAxis, x-swing, y, x+swing, y+step)
		swing = -swing
	}
}

// valueLevels draws upright lines, and names each below the plot, in line with it.
func (c *canvas) valueLevels(levels []mark, plot box, x func(float64) float64) {
	const room = 150
	for _, m := range levels {
		at := x(m.value)
		f, textX, width := fontLevel, at+6, rightEdge-at-6
		if width < min(room, fontLevel.width(m.text)) {
			f, textX, width = fontLevel.anchored("end"), at-6, at-6-margin
		}
		lines := f.wrap(m.text, width)
		c.y += 4
		c.line(penLevel, at, plot.top, at, plot.bottom)
		c.line(penLeader, at, c.y, at, c.y+f.height(lines))
		c.text(f, textX, c.y, lines...)
		c.y += f.height(lines)
	}
}

// ladder draws the bid and the ask at each price. The larger side of an
// imbalance is filled, and a line joins it to the cell that it was set against.
func (c *canvas) ladder(ch *chart) {
	const gap, pad, minCell, maxCell = 30.0, 6.0, 72.0, 110.0
	bids, asks := ch.cells()
	plot := c.rowsBox(ch, 2*minCell+gap)
	width := min(maxCell, (plot.right-plot.left-gap-4)/2)
	bidEnd := plot.left + width
	askStart := bidEnd + gap
	plot.right = askStart + width + 4

	c.text(fontMuted.anchored("end"), bidEnd-pad, c.y, "bid")
	c.text(fontMuted, askStart+pad, c.y, "ask")
	c.y += fontMuted.leading()
	height := 0.0
	for _, text := range slices.Concat(bids, asks) {
		height = max(height, fontStrong.height(fontStrong.wrap(text, width-2*pad))+pad)
	}
	plot.top = c.y
	middles := c.rows(ch, plot, height+4)

	cell := func(text string, left, middle float64, anchor string, im imbalance) {
		f, fill, x := fontBody, colourPanel, left+pad
		if slices.Contains(ch.imbalances, im) {
			f, fill = fontStrong.coloured(colourBack), im.colour()
		}
		if anchor == "end" {
			x = left + width - pad
		}
		c.rect(fill, left, middle-height/2, width, height, 4)
		c.textAround(f.anchored(anchor), x, middle, fontStrong.wrap(text, width-2*pad)...)
	}
	for i, middle := range middles {
		cell(bids[i], plot.left, middle, "end", sellAt(i))
		cell(asks[i], askStart, middle, "", buyAt(i))
	}
	for _, im := range ch.imbalances {
		askY, bidY := middles[im.askRow], middles[im.askRow+1]
		c.line(pen{colour: im.colour(), width: 2.5}, bidEnd, bidY, askStart, askY)
		c.dot(im.colour(), bidEnd, bidY, 3)
		c.dot(im.colour(), askStart, askY, 3)
	}
	// A level's line stays out of the cells, where it would strike through their numbers.
	c.priceLevels(ch, box{plot.right - 4, plot.top, plot.right, c.y}, middles)
}
