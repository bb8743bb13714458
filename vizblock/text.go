package vizblock

import (
	"slices"
	"strings"
)

const textWidth = 76 // columns

// Text draws b for a terminal, in lines of at most 76 columns that each end
// with a line break. It holds no escape sequence and no other control or bidi
// character. Every form says "illustrative, not market data" in lang, which is
// read as for [Block.SVG].
func (b *Block) Text(lang string) string {
	if b == nil {
		b = &Block{}
	}
	p := phrasesFor(lang)
	var t terminal
	t.paragraph("", b.Title)
	t.line("[" + p.notice + "]")
	switch {
	case b.check() != nil:
		t.line(p.invalid)
	case b.Type == TypeSteps:
		t.steps(b.Steps)
	case b.Type == TypeCompare:
		t.compare(b)
	default:
		t.chart(newChart(b, p))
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
