package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/senzoukria/sen/tools/web/internal/dom"
)

const maxRepeated = 120 // bytes; a longer spanning cell is referred to, not repeated

// table writes a table of data, one line for each row.
func (w *writer) table(n *dom.Node) {
	g := w.gridOf(n)
	w.leave(paragraphGap)
	for _, loose := range g.loose {
		w.node(loose)
	}
	w.leave(paragraphGap)

	starts := g.place()
	// A row costs its width. With one more than the room holds, the writer ends up full.
	g.rows = g.rows[:min(len(g.rows), max(*w.room, 0)/max(len(starts), 1)+1)]
	for _, r := range g.rows {
		for i := range r.cells {
			r.cells[i].text = w.cellText(r.cells[i].node)
		}
	}
	columns := g.columns(starts)
	ruled := false
	for y, covering := range g.coverings(len(starts)) {
		filled := slices.DeleteFunc(slices.Clone(g.rows[y].cells), func(c cell) bool { return c.text == "" })
		if *w.room -= len(starts); len(filled) == 0 || w.full() {
			continue
		}
		texts := rowTexts(covering, columns, y)
		w.row(texts)
		if !ruled && !w.inCell && !slices.ContainsFunc(filled, func(c cell) bool { return !isHeaderCell(c.node) }) {
			w.row(slices.Repeat([]string{"---"}, len(texts)))
		}
		ruled = true
	}
	for _, note := range g.notes {
		w.leave(lineGap)
		w.node(note)
	}
	// A calendar that scripts fill must not read as one with no events.
	if slices.ContainsFunc(n.Children, func(c *dom.Node) bool { return c.Tag == atom.Tbody && w.of(c).chars == 0 }) &&
		len(g.rows) > 0 && g.rows[0].group.Tag == atom.Thead && w.of(g.rows[0].group).chars == w.of(n).chars {
		w.put("(No rows were sent with this table. A script may add them.)")
	}
	w.leave(paragraphGap)
}

// rowTexts returns what stands in each column of row y.
func rowTexts(covering []*cell, columns []column, y int) []string {
	texts := make([]string, len(columns))
	var left *cell
	for i, column := range columns {
		c := column.cellIn(covering)
		switch {
		case c == nil:
		case c == left && c.column <= columns[0].last && c.lastColumn() >= columns[len(columns)-1].first: // a heading across the table
		case len(c.text) <= maxRepeated:
			texts[i] = c.text
		case c == left:
			texts[i] = "(same as left)"
		case c.firstRow == y:
			texts[i] = c.text
		default:
			texts[i] = "(same as above)"
		}
		left = c
	}
	return texts
}

func (w *writer) row(texts []string) {
	if w.inCell { // a table in a cell must add no column to the outer one
		w.put("[" + strings.ReplaceAll(strings.Join(texts, "; "), `\|`, "|") + "]")
	} else {
		w.put("| " + strings.Join(texts, " | ") + " |")
	}
	w.leave(lineGap)
}

// cellText returns a cell as one line. A cell with only an icon, as calendars
// use for impact, gives the icon's label.
func (w *writer) cellText(n *dom.Node) string {
	inner := writer{page: w.page, room: w.room, inCell: true}
	inner.children(n)
	for c := range n.All() {
		if len(inner.out) > 0 {
			break
		}
		if c.Tag == atom.Title && len(c.Children) > 0 { // of a drawing
			inner.text(c.Children[0].Text)
		}
		inner.text(cmp.Or(c.Attr("alt"), c.Attr("aria-label"), c.Attr("title")))
	}
	return string(inner.out)
}
