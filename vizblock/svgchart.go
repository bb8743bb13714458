package vizblock

import "slices"

// leaderWidth is the room between a plot and the names of its levels.
const leaderWidth = 14.0

type box struct{ left, top, right, bottom float64 }

// chart draws the plot, and under it the key to what is marked in it.
func (c *canvas) chart(ch *chart) {
	const keyText = margin + 18
	switch ch.kind {
	case kindCandle:
		c.candles(ch)
	case kindFootprint:
		c.ladder(ch)
	default:
		c.valueBars(ch)
	}
	if len(ch.imbalances) > 0 || ch.band.place != unplaced {
		c.y += 4
	}
	for _, im := range ch.imbalances {
		c.y += 2
		c.text(fontBody.coloured(im.colour()), margin, c.y, im.sign())
		c.paragraph(fontBody, keyText, ch.describeImbalance(im))
	}
	if ch.band.place != unplaced {
		c.y += 2
		c.rect(colourRange, margin, c.y+3, 13, 13, 2)
		c.paragraph(fontBody, keyText, ch.band.text)
	}
	for _, text := range ch.unplaced {
		c.y += 4
		c.paragraph(fontLevel, margin, text)
	}
	for _, text := range ch.footnotes() {
		c.y += 4
		c.paragraph(fontMuted, margin, text)
	}
}

// An extent is the vertical room that something takes.
type extent struct{ top, bottom float64 }

// levelLines draws levels across a plot, and names them on its right, moved
// apart where they would overlap. It returns where the names stand, and moves
// c.y past them. A level for which place reports false is off the plot, and
// gets an arrow for a line.
func (c *canvas) levelLines(levels []mark, plot box, place func(float64) (float64, bool)) []extent {
	const gap = 6
	x := plot.right + leaderWidth
	names := make([][]string, len(levels))
	extents := make([]extent, len(levels))
	limit := plot.bottom
	for i, m := range slices.Backward(levels) { // first make room from below
		names[i] = fontLevel.wrap(m.text, rightEdge-x)
		y, _ := place(m.value)
		height := fontLevel.height(names[i])
		extents[i].top = min(y-height/2, limit-height)
		limit = extents[i].top - gap
	}
	limit = plot.top
	for i, m := range levels {
		top := max(extents[i].top, limit)
		bottom := top + fontLevel.height(names[i])
		extents[i], limit = extent{top, bottom}, bottom+gap
		switch y, inside := place(m.value); {
		case !inside && y < (plot.top+plot.bottom)/2:
			c.text(fontLevel, plot.right+3, top, "↑")
		case !inside:
			c.text(fontLevel, plot.right+3, top, "↓")
		default:
			c.line(penLevel, plot.left, y, plot.right, y)
			c.line(penLeader, plot.right, y, x-3, (top+bottom)/2)
		}
		c.text(fontLevel, x, top, names[i]...)
		c.y = max(c.y, bottom)
	}
	return extents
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

func (im imbalance) colour() colour {
	if im.buy {
		return colourUp
	}
	return colourDown
}
