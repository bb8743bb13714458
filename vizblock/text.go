package vizblock

import (
	"math"
	"slices"
	"strings"
)

const (
	textWidth  = 76 // columns
	candleRows = 12
	candleCell = 5 // columns for each candle
)

// Text draws b for a terminal, in lines of at most 76 columns that each end
// with a line break. It holds no escape sequence and no other control or bidi
// character. A chart says "illustrative, not market data" in lang, which is
// read as for [Block.SVG].
func (b *Block) Text(lang string) string {
	if b == nil {
		b = &Block{}
	}
	p := phrasesFor(lang)
	var t terminal
	t.paragraph("", b.Title)
	if b.Type == TypeChart {
		t.line("[" + p.notice + "]")
	}
	switch {
	case b.check() != nil:
		t.line(p.invalid)
	case b.Type == TypeSteps:
		t.steps(b.Steps)
	case b.Type == TypeCompare:
		t.compare(b)
	default:
		t.chart(newChart(b), p)
	}
	t.paragraph("", b.Caption)
	return t.String()
}

// A terminal collects the lines of a text drawing.
type terminal struct{ strings.Builder }

func (t *terminal) line(s string) {
	t.WriteString(strings.TrimRight(s, " "))
	t.WriteByte('\n')
}

// paragraph wraps text, with lead before its first line and blanks before the others.
func (t *terminal) paragraph(lead, text string) {
	n := columns(lead)
	for _, line := range ruler(cells).wrap(text, textWidth-n) {
		t.line(lead + line)
		lead = blanks(n)
	}
}

func (t *terminal) steps(steps []Step) {
	for i, step := range steps {
		t.paragraph(" "+ordinal(i)+". ", step.Title)
		t.paragraph("    ", step.Text)
	}
}

func (t *terminal) compare(b *Block) {
	rows := [][]string{append([]string{""}, b.Columns...)}
	for _, row := range b.Rows {
		rows = append(rows, append([]string{row.Label}, row.Cells...))
	}
	t.table(rows, " │ ", "─┼─", padRight)
}

// table draws rows under a header, and wraps the widest columns until it fits.
// The first column is set left, and align sets the others.
func (t *terminal) table(rows [][]string, gap, cross string, align func(string, int) string) {
	widths := make([]int, len(rows[0]))
	total := columns(gap) * (len(widths) - 1)
	for i := range widths {
		for _, row := range rows {
			widths[i] = max(widths[i], min(textWidth, columns(clean(row[i]))))
		}
		total += widths[i]
	}
	for ; total > textWidth; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}

	var rules []string
	for _, w := range widths {
		rules = append(rules, strings.Repeat("─", w))
	}
	tall := false
	for r, row := range rows {
		wrapped := make([][]string, len(row))
		height := 1
		for i, cell := range row {
			wrapped[i] = ruler(cells).wrap(cell, widths[i])
			height = max(height, len(wrapped[i]))
		}
		if r == 1 || r > 1 && (tall || height > 1) {
			t.line(strings.Join(rules, cross))
		}
		tall = height > 1
		for n := range height {
			parts := []string{padRight(lineAt(wrapped[0], n), widths[0])}
			for i := 1; i < len(row); i++ {
				parts = append(parts, align(lineAt(wrapped[i], n), widths[i]))
			}
			t.line(strings.Join(parts, gap))
		}
	}
}

func (t *terminal) chart(c *chart, p phrases) {
	if c.candles {
		t.candles(c, p)
	} else {
		t.valueBars(c)
	}
	for _, m := range c.strays {
		t.paragraph("", m.text)
	}
}

// candles draws numbered candles, pale when they rise, above a table of their prices.
func (t *terminal) candles(c *chart, p phrases) {
	rowOf := func(price float64) int { return int(math.Round((1 - c.axis.at(price)) * (candleRows - 1))) }
	plotWidth := candleCell * len(c.bars)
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
		var plot strings.Builder
		for _, bar := range c.bars {
			plot.WriteString(fill + candleSlice(bar, row, rowOf, fill) + fill)
		}
		// A long note goes on below the plot, which more lines here would stretch.
		lines := ruler(cells).wrap(strings.Join(notes, ", "), textWidth-plotWidth-3)
		if len(lines) > 1 {
			lines[0] += " …"
		}
		t.line(plot.String() + " " + lineAt(lines, 0))
	}

	var numbers strings.Builder
	rows := [][]string{{"", p.open, p.high, p.low, p.close}}
	if c.hasDelta {
		rows[0] = append(rows[0], "delta")
	}
	for i, bar := range c.bars {
		numbers.WriteString("  " + ordinal(i) + "  ")
		f := c.axis.format
		row := []string{ordinal(i) + ". " + bar.Label, f(*bar.Open), f(*bar.High), f(*bar.Low), f(*bar.Close), delta(bar)}
		rows = append(rows, row[:len(rows[0])])
	}
	t.line(numbers.String())
	t.table(rows, "  ", "──", padLeft)
	for _, m := range c.levels {
		t.paragraph("┄┄ ", m.text)
	}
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

// valueBars draws one row for each bar, negative ones to the left of the axis.
func (t *terminal) valueBars(c *chart) {
	const maxLabel, maxTrack = 20, 36
	labelWidth, valueWidth := 0, 0
	for _, bar := range c.bars {
		labelWidth = max(labelWidth, min(maxLabel, columns(clean(bar.Label))))
		valueWidth = max(valueWidth, len(c.value(bar)))
	}
	track := min(maxTrack, textWidth-labelWidth-valueWidth-3)
	column := func(v float64) int { return int(math.Round(c.axis.at(v) * float64(track))) }
	zero := column(0)

	pending := c.priceLevels
	levelsAbove := func(row float64) {
		for ; len(pending) > 0; pending = pending[1:] {
			if at, _ := c.row(pending[0].value); at >= row {
				return
			}
			t.paragraph(blanks(labelWidth)+" ┄┄ ", pending[0].text)
		}
	}
	for i, bar := range c.bars {
		levelsAbove(float64(i))
		end := column(*bar.Value)
		left, right := strings.Repeat("█", max(0, zero-end)), strings.Repeat("█", max(0, end-zero))
		label := ruler(cells).wrap(bar.Label, labelWidth)
		line := padLeft(lineAt(label, 0), labelWidth) + " " + padLeft(left, zero) + "│" +
			padRight(right, track-zero) + " " + padLeft(c.value(bar), valueWidth)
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
			t.line(padLeft(label[n], labelWidth) + " " + blanks(zero) + "│")
		}
		t.paragraph(blanks(labelWidth)+" └ ", names)
	}
	levelsAbove(math.Inf(1))
	for _, m := range c.levels {
		at := column(m.value)
		if m.value < 0 {
			at = max(0, at-1)
		}
		t.paragraph(blanks(labelWidth+1+at)+"▴ ", m.text)
	}
}

func columns(s string) int { return ruler(cells).width(s) }

func blanks(n int) string { return strings.Repeat(" ", max(0, n)) }

func padLeft(s string, width int) string { return blanks(width-columns(s)) + s }

func padRight(s string, width int) string { return s + blanks(width-columns(s)) }

func lineAt(lines []string, n int) string {
	if n < len(lines) {
		return lines[n]
	}
	return ""
}
