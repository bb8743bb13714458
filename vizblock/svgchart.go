package vizblock

import (
	"fmt"
	"html"
	"math"
)

const (
	plotHeight   = 230.0
	labelRoom    = 22.0 // beside the labels under a plot, which the names of levels may use
	leaderWidth  = 14.0 // between a plot and the names of its levels
	maxLevelName = 130.0
)

func (c *canvas) chart(ch *chart, p phrases) {
	if ch.candles {
		c.candles(ch, p)
	} else {
		c.valueBars(ch)
	}
	for _, m := range ch.strays {
		c.y += 6
		c.paragraph(fontLevel, margin, m.text)
	}
}

// candles draws prices on the left, levels on the right, and deltas and labels below.
func (c *canvas) candles(ch *chart, p phrases) {
	ticks := ch.axis.ticks()
	axisWidth := fontAxis.width("Delta")
	for _, v := range ticks {
		axisWidth = max(axisWidth, fontAxis.width(ch.axis.format(v)))
	}
	left, right := margin+axisWidth+8, rightEdge-gutter(ch.levels)
	top := c.y
	y := func(price float64) float64 { return top + 8 + (1-ch.axis.at(price))*(plotHeight-16) }
	slot := (right - left) / float64(len(ch.bars))

	for _, v := range ticks {
		c.line(penRule, left, y(v), right, y(v))
		c.textAround(fontAxis.anchored("end"), left-8, y(v), ch.axis.format(v))
	}
	namesEnd := c.levelLines(ch.levels, box{left, top, right, top + plotHeight + labelRoom},
		func(price float64) (float64, bool) { return y(price), true })
	for i, bar := range ch.bars {
		x, half := left+(float64(i)+0.5)*slot, min(16, slot*0.27)
		fill := signColour(*bar.Close - *bar.Open)
		bodyTop, bodyEnd := y(max(*bar.Open, *bar.Close)), y(min(*bar.Open, *bar.Close))
		fmt.Fprintf(&c.out, "<g><title>%s</title>\n", html.EscapeString(clean(ch.describeBar(bar, p))))
		c.line(pen{colour: fill, width: 2}, x, y(*bar.High), x, y(*bar.Low))
		c.rect(fill, x-half, bodyTop-1, 2*half, bodyEnd-bodyTop+2, 2)
		c.out.WriteString("</g>\n")
	}

	c.y += plotHeight + 6
	if ch.hasDelta {
		c.deltas(ch.bars, left, slot)
	}
	c.candleLabels(ch.bars, left, slot, namesEnd)
}

func (c *canvas) deltas(bars []Bar, left, slot float64) {
	f := font{size: 12, bold: true, anchor: "middle"}
	widest := 1.0
	for _, bar := range bars {
		widest = max(widest, f.width(delta(bar)))
	}
	f.size = min(f.size, math.Floor(f.size*(slot-6)/widest)) // a number must not wrap
	const height = 24
	c.textAround(fontAxis.anchored("end"), left-8, c.y+height/2, "Delta")
	for i, bar := range bars {
		if bar.Delta != nil {
			x := left + float64(i)*slot
			f.colour = signColour(*bar.Delta)
			c.rect(colourPanel, x+2, c.y, slot-4, height, 4)
			c.textAround(f, x+slot/2, c.y+height/2, delta(bar))
		}
	}
	c.y += height + 6
}

// candleLabels sets each label under its candle. If one would not read well in
// so narrow a column, the candles get numbers, and the labels a key below floor.
func (c *canvas) candleLabels(bars []Bar, left, slot, floor float64) {
	const maxLines = 3
	f := fontLabel.anchored("middle")
	labels := make([][]string, len(bars))
	keyed := false
	for i, bar := range bars {
		labels[i] = f.wrap(bar.Label, slot-4)
		keyed = keyed || len(labels[i]) > maxLines || !f.fitsWords(bar.Label, slot-4)
	}
	height := 0.0
	for i, lines := range labels {
		if keyed {
			lines = []string{ordinal(i)}
		}
		c.text(f, left+(float64(i)+0.5)*slot, c.y, lines...)
		height = max(height, f.height(lines))
	}
	c.y = max(c.y+height, floor)
	if !keyed {
		return
	}
	c.y += 8
	for i, bar := range bars {
		if clean(bar.Label) != "" {
			c.text(font{size: fontLabel.size, colour: colourMuted, bold: true}, margin, c.y, ordinal(i))
			c.paragraph(fontLabel, margin+16, bar.Label)
			c.y += 2
		}
	}
}

// valueBars draws one horizontal bar for each value, as a profile does.
func (c *canvas) valueBars(ch *chart) {
	const maxLabel, barHeight = 160.0, 20.0
	labelWidth, valueWidth := 0.0, 0.0
	for _, bar := range ch.bars {
		labelWidth = max(labelWidth, min(maxLabel, fontLabel.width(clean(bar.Label))))
		valueWidth = max(valueWidth, fontLabel.width(ch.value(bar))*1.1)
	}
	left, right := margin+labelWidth+10, rightEdge-gutter(ch.priceLevels)
	// The values stand in a column of their own, where no line crosses them.
	start := left + valueWidth + 12
	x := func(v float64) float64 { return start + ch.axis.at(v)*(right-start-6) }

	top := c.y
	var middles []float64
	for _, bar := range ch.bars {
		label := fontLabel.wrap(bar.Label, labelWidth)
		height := max(barHeight, fontLabel.height(label)) + 6
		middle := c.y + height/2
		middles = append(middles, middle)
		c.y += height

		value, fill := font{size: fontLabel.size, colour: colourText, bold: true, anchor: "end"}, colourAccent
		if ch.axis.low < 0 {
			fill = signColour(*bar.Value)
			value.colour = fill
		}
		c.textAround(font{size: fontLabel.size, colour: colourMuted, anchor: "end"}, left-10, middle, label...)
		c.textAround(value, start-10, middle, ch.value(bar))
		c.rect(colourPanel, start, middle-barHeight/2, right-start-6, barHeight, 2)
		if v := *bar.Value; v != 0 {
			c.rect(fill, min(x(0), x(v)), middle-barHeight/2, max(1, math.Abs(x(v)-x(0))), barHeight, 2)
		}
	}
	c.line(pen{colour: colourMuted, width: 1}, x(0), top, x(0), c.y)

	c.y = max(c.y, c.levelLines(ch.priceLevels, box{start, top, right, c.y}, func(price float64) (float64, bool) {
		row, inside := ch.row(price)
		i := max(0, min(int(row), len(middles)-2))
		return middles[i] + (row-float64(i))*(middles[i+1]-middles[i]), inside
	}))
	c.valueLevels(ch.levels, top, x)
}

// valueLevels draws upright lines, and names each below the plot, in line with it.
func (c *canvas) valueLevels(levels []mark, top float64, x func(float64) float64) {
	const room = 150
	bottom := c.y
	for _, m := range levels {
		at := x(m.value)
		f, textX, width := fontLevel, at+6, rightEdge-at-6
		if width < min(room, fontLevel.width(m.text)) {
			f, textX, width = fontLevel.anchored("end"), at-6, at-6-margin
		}
		lines := f.wrap(m.text, width)
		c.y += 4
		c.line(penLevel, at, top, at, bottom)
		c.line(penLeader, at, c.y, at, c.y+f.height(lines))
		c.text(f, textX, c.y, lines...)
		c.y += f.height(lines)
	}
}

// gutter returns the room that the names of levels need beside a plot.
func gutter(levels []mark) float64 {
	width := 0.0
	for _, m := range levels {
		width = max(width, leaderWidth+4+min(maxLevelName, fontLevel.width(m.text)))
	}
	return width
}

type box struct{ left, top, right, bottom float64 }

// levelLines draws levels across a plot, and names them on its right, moved
// apart where they would overlap. It returns where the last name ends. A level
// for which place reports false is off the plot, and gets an arrow for a line.
func (c *canvas) levelLines(levels []mark, plot box, place func(float64) (float64, bool)) float64 {
	const gap = 4
	names := make([][]string, len(levels))
	tops := make([]float64, len(levels))
	limit := plot.bottom
	for i := len(levels) - 1; i >= 0; i-- { // first make room from below
		names[i] = fontLevel.wrap(levels[i].text, maxLevelName)
		y, _ := place(levels[i].value)
		tops[i] = min(y-fontLevel.leading()/2, limit-fontLevel.height(names[i]))
		limit = tops[i] - gap
	}
	end := plot.top - gap
	for i, m := range levels {
		nameTop := max(tops[i], end+gap)
		end = nameTop + fontLevel.height(names[i])
		switch y, inside := place(m.value); {
		case !inside && y < (plot.top+plot.bottom)/2:
			c.text(fontLevel, plot.right+4, nameTop, "↑")
		case !inside:
			c.text(fontLevel, plot.right+4, nameTop, "↓")
		default:
			c.line(penLevel, plot.left, y, plot.right, y)
			c.line(penLeader, plot.right, y, plot.right+leaderWidth, nameTop+fontLevel.leading()/2)
		}
		c.text(fontLevel, plot.right+leaderWidth+4, nameTop, names[i]...)
	}
	return end
}

func signColour(v float64) colour {
	switch {
	case v > 0:
		return colourUp
	case v < 0:
		return colourDown
	}
	return colourMuted
}
