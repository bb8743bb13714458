package vizblock

import (
	"math"
	"slices"
	"strings"
)

const (
	candleRows = 12
	candleCell = 5  // columns for each candle
	maxLabel   = 20 // columns for a row's label
	shadeSign  = "▒"
)

// chart draws the plot, and under it the key to what is marked in it.
func (t *terminal) chart(c *chart) {
	switch c.kind {
	case kindCandle:
		t.candles(c)
		t.candleTable(c)
	case kindFootprint:
		t.ladder(c)
	default:
		t.valueBars(c)
	}
	for _, im := range c.imbalances {
		t.paragraph(im.sign()+" ", c.describeImbalance(im))
	}
	if c.band.place != unplaced {
		t.paragraph(shadeSign+" ", c.band.text)
	}
	for _, text := range slices.Concat(c.unplaced, c.footnotes()) {
		t.paragraph("", text)
	}
}

// strip returns the left margin of a line, in which a range of prices is
// shaded. A chart with no such range has no margin.
func (c *chart) strip(shaded bool) string {
	switch {
	case c.band.place == unplaced || c.kind == kindValue && c.band.place == onAxis:
		return ""
	case shaded:
		return shadeSign + " "
	}
	return "  "
}

// candles draws numbered candles, pale when they rise.
func (t *terminal) candles(c *chart) {
	rowOf := func(price float64) int { return int(math.Round((1 - c.axis.at(price)) * (candleRows - 1))) }
	for row := range candleRows {
		var notes []string
		for _, m := range c.levels {
			if rowOf(m.value) == row {
				notes = append(notes, m.text)
			}
		}
		fill := " "
		switch {
		case len(notes) > 0:
			fill = "┄"
		case row == rowOf(c.axis.high):
			notes = []string{c.axis.format(c.axis.high)}
		case row == rowOf(c.axis.low):
			notes = []string{c.axis.format(c.axis.low)}
		}
		plot := c.strip(c.band.place == onAxis && rowOf(c.band.high) <= row && row <= rowOf(c.band.low)) +
			strings.Join(c.each(func(bar Bar) string { return fill + candleSlice(bar, row, rowOf, fill) + fill }), "")
		// A long note goes on below the plot, which more lines here would stretch.
		lines := ruler(cells).wrap(strings.Join(notes, ", "), textWidth-columns(plot)-3)
		if len(lines) > 1 {
			lines[0] += " …"
		}
		t.line(plot + " " + lineAt(lines, 0))
	}
	t.WriteString(c.strip(false))
	var numbers []string
	for i := range c.bars {
		numbers = append(numbers, ordinal(i))
	}
	t.line(blanks(candleCell/2) + strings.Join(numbers, blanks(candleCell-1)))
}

// candleSlice returns the three columns of a candle in one row.
func candleSlice(bar Bar, row int, rowOf func(float64) int, fill string) string {
	switch {
	case row < rowOf(*bar.High) || row > rowOf(*bar.Low):
		return fill + fill + fill
	case row < rowOf(max(*bar.Open, *bar.Close)) || row > rowOf(min(*bar.Open, *bar.Close)):
		return fill + "│" + fill
	case *bar.Close > *bar.Open:
		return "░░░"
	case *bar.Close < *bar.Open:
		return "███"
	}
	return "─┼─"
}

// candleTable lists the candles' numbers, and the levels' names in full.
func (t *terminal) candleTable(c *chart) {
	p, price := c.phrases, c.axis.format
	rows := [][]string{{"", p.open, p.high, p.low, p.close}}
	for i, bar := range c.bars {
		rows = append(rows, []string{ordinal(i) + ". " + bar.Label, price(*bar.Open), price(*bar.High), price(*bar.Low), price(*bar.Close)})
	}
	for _, f := range c.flows() {
		for i, text := range append([]string{f.name}, c.each(f.text)...) {
			rows[i] = append(rows[i], text)
		}
	}
	t.table(rows, "  ", "──", padLeft)
	for _, m := range c.levels {
		t.paragraph("┄┄ ", m.text)
	}
}

// valueBars draws one row for each bar, negative ones to the left of the axis.
// An axis that does not stand at zero is drawn broken.
func (t *terminal) valueBars(c *chart) {
	const maxTrack = 36
	values := c.each(c.value)
	labelWidth, valueWidth := min(maxLabel, widest(c.labels())), widest(values)
	indent := columns(c.strip(false)) + labelWidth + 1
	track := min(maxTrack, textWidth-indent-valueWidth-2)
	column := func(v float64) int { return int(math.Round(c.axis.at(v) * float64(track))) }
	origin, axis := column(c.origin), "│"
	if c.origin != 0 {
		axis = "≈"
	}

	rows := make([]textRow, len(c.bars))
	for i, bar := range c.bars {
		end := column(*bar.Value)
		left, right := strings.Repeat("█", max(0, origin-end)), strings.Repeat("█", max(0, end-origin))
		rows[i].content = padLeft(left, origin) + axis + padRight(right, track-origin) + " " + padLeft(values[i], valueWidth)
		rows[i].beside = blanks(origin) + axis
	}
	t.rows(c, labelWidth, rows)

	// under returns the column in which a bar of value v would end.
	under := func(v float64) int {
		if v < c.origin {
			return indent + max(0, column(v)-1)
		}
		return indent + column(v)
	}
	if b := c.band; b.place == onAxis {
		t.line(blanks(under(b.low)) + strings.Repeat(shadeSign, under(b.high)-under(b.low)+1))
	}
	for _, m := range c.levels {
		t.paragraph(blanks(under(m.value))+"▴ ", m.text)
	}
}

// ladder draws the bid and the ask at each price, and a stroke along the
// diagonal of each imbalance.
func (t *terminal) ladder(c *chart) {
	const between = " × "
	bids, asks := c.cells()
	bidWidth, askWidth := max(widest(bids), len("bid")), widest(asks)
	strip := columns(c.strip(false))
	labelWidth := min(maxLabel, widest(c.labels()), textWidth-strip-2-bidWidth-columns(between)-askWidth)

	t.line(blanks(strip+labelWidth+1) + padLeft("bid", bidWidth+1) + between + "ask")
	rows := make([]textRow, len(c.bars))
	for i := range rows {
		rows[i].content = padLeft(bids[i], bidWidth+1) + between + padRight(asks[i], askWidth)
	}
	for _, im := range c.imbalances {
		rows[im.askRow].below = blanks(bidWidth+2) + "╱"
	}
	t.rows(c, labelWidth, rows)
}

// A textRow is what stands to the right of a bar's label.
type textRow struct {
	content string
	beside  string // on the further lines of a long label
	below   string // on a line between this row and the next, if not empty
}

// rows draws the bars' labels and rows, with the price levels at or between them.
func (t *terminal) rows(c *chart, labelWidth int, rows []textRow) {
	shaded := func(i int) bool { return i < len(c.prices) && c.shades(c.prices[i]) }
	pending := c.priceLevels
	levelsAbove := func(row float64) {
		for ; len(pending) > 0; pending = pending[1:] {
			if at, _ := c.row(pending[0].value); at >= row {
				return
			}
			t.paragraph(c.strip(c.shades(pending[0].value))+blanks(labelWidth)+" ┄┄ ", pending[0].text)
		}
	}
	for i, row := range rows {
		levelsAbove(float64(i))
		strip, label := c.strip(shaded(i)), ruler(cells).wrap(c.bars[i].Label, labelWidth)
		line := strip + padLeft(lineAt(label, 0), labelWidth) + " " + row.content
		var names string // of the levels at this very price
		for ; len(pending) > 0 && pending[0].value == c.prices[i]; pending = pending[1:] {
			if len(pending) > 1 && pending[1].value == c.prices[i] {
				names += pending[0].label + ", "
			} else {
				names += pending[0].text
			}
		}
		if names != "" && columns(line+" ◂ "+names) <= textWidth {
			line, names = line+" ◂ "+names, ""
		}
		t.line(line)
		for n := 1; n < len(label); n++ {
			t.line(strip + padLeft(label[n], labelWidth) + " " + row.beside)
		}
		t.paragraph(strip+blanks(labelWidth)+" └ ", names)
		if row.below != "" {
			t.line(c.strip(shaded(i) && shaded(i+1)) + blanks(labelWidth+1) + row.below)
		}
	}
	levelsAbove(math.Inf(1))
}

// widest returns the columns that the widest of texts takes.
func widest(texts []string) int {
	width := 0
	for _, s := range texts {
		width = max(width, columns(s))
	}
	return width
}
