package extract

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A column is one column as a reader sees it. Financial filings spread each over
// several of the grid's, to line up currency signs, digits and brackets.
type column struct{ first, last int }

// cellIn returns the cell with text that stands in c, or nil.
func (c column) cellIn(covering []*cell) *cell {
	for _, cell := range covering[c.first : c.last+1] {
		if cell != nil {
			return cell
		}
	}
	return nil
}

// coverings yields, for each row, the cell with text that covers each of the
// grid's columns, or nil. The slice is reused.
func (g *grid) coverings(width int) iter.Seq2[int, []*cell] {
	return func(yield func(int, []*cell) bool) {
		covering := make([]*cell, width)
		for y, r := range g.rows {
			for x, c := range covering {
				if c != nil && (c.lastRow < y || r.group != g.rows[y-1].group) {
					covering[x] = nil
				}
			}
			for i := range r.cells {
				c := &r.cells[i]
				for x := c.column; x <= min(c.lastColumn(), width-1) && c.text != ""; x++ {
					covering[x] = c
				}
			}
			if !yield(y, covering) {
				return
			}
		}
	}
}

// columns returns the columns to write. starts is what place returned.
func (g *grid) columns(starts []bool) (columns []column) {
	joined := g.joinSigns(len(starts))
	hasSpans := slices.ContainsFunc(g.rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(c cell) bool { return c.width > 1 })
	})
	if joined || hasSpans {
		return g.visibleColumns(len(starts))
	}
	for x, isStart := range starts {
		if isStart {
			columns = append(columns, column{x, x})
		}
	}
	return columns
}

// visibleColumns leaves out the grid's empty columns, and joins neighbours that
// a cell spans and that no row uses for two different things. So a figure never
// moves under another heading, and a cell that spans two true columns, such as
// "Closed" under both "Opens" and "Closes", still stands in each.
func (g *grid) visibleColumns(width int) (columns []column) {
	// Where a cell starts at x, no column may reach from leftEnd[x] or before to x.
	leftEnd := slices.Repeat([]int{-1}, width)
	for _, covering := range g.coverings(width) {
		last := -1
		for x, c := range covering {
			if c == nil {
				continue
			}
			if last >= 0 && covering[last] != c {
				leftEnd[x] = max(leftEnd[x], last)
			}
			last = x
		}
	}

	used, spanned := make([]bool, width), make([]bool, width) // spanned: together with the one before
	for _, r := range g.rows {
		for _, c := range r.cells {
			end := min(c.lastColumn()+1, width)
			// A heading over several columns says nothing about the gaps between them.
			if c.text == "" || slices.Max(leftEnd[c.column:end]) >= c.column {
				continue
			}
			for x := c.column; x < end; x++ {
				used[x], spanned[x] = true, spanned[x] || x > c.column
			}
		}
	}

	for x := range width {
		switch last := len(columns) - 1; {
		case spanned[x] && leftEnd[x] < columns[last].first:
			columns[last].last = x
		case used[x]:
			columns = append(columns, column{x, x})
		}
	}
	return columns
}

// joinSigns moves a sign such as "$" or "%" into the figure beside it, where one
// of the grid's columns has nothing else of its own, not even a heading. It
// reports whether it moved any.
func (g *grid) joinSigns(width int) (joined bool) {
	hasOtherThanPrefix, hasOtherThanSuffix := make([]bool, width), make([]bool, width)
	for _, r := range g.rows {
		for _, c := range r.cells {
			if c.text != "" && c.width == 1 {
				hasOtherThanPrefix[c.column] = hasOtherThanPrefix[c.column] || !isPrefix(c.text)
				hasOtherThanSuffix[c.column] = hasOtherThanSuffix[c.column] || !isSuffix(c.text)
			}
		}
	}
	for _, r := range g.rows {
		for i := 1; i < len(r.cells); i++ {
			left, right := &r.cells[i-1], &r.cells[i]
			switch {
			case left.lastColumn()+1 != right.column || left.lastRow != right.lastRow:
			case isPrefix(left.text) && !hasOtherThanPrefix[left.column] && isFigure(right.text):
				left.text, right.text, joined = "", left.text+right.text, true
			case isSuffix(right.text) && !hasOtherThanSuffix[right.column] && isFigure(left.text):
				left.text, right.text, joined = left.text+right.text, "", true
			}
		}
	}
	return joined
}

// isPrefix reports whether text is a currency sign, such as "$" or "HK$", or an
// opening bracket.
func isPrefix(text string) bool {
	sign := strings.TrimRight(text, "( ")
	last, _ := utf8.DecodeLastRuneInString(sign)
	return text == "(" || unicode.Is(unicode.Sc, last) && len(sign) <= len("HK$") && !isDigit(sign[0])
}

func isSuffix(text string) bool { return text != "" && strings.Trim(text, ")% ") == "" }

// isFigure also accepts the dash that stands for zero.
func isFigure(text string) bool {
	return text != "" && strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsDigit(r) || unicode.Is(unicode.Sc, r) || strings.ContainsRune(".,() +-−–—", r)
	}) == ""
}
