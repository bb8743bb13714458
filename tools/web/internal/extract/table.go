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
	covering := make([]*cell, len(starts)) // by column, the latest cell
	ruled := false
	for y, r := range g.rows {
		if y > 0 && r.group != g.rows[y-1].group {
			clear(covering)
		}
		for i := range r.cells {
			c := &r.cells[i]
			c.text = w.cellText(c.node)
			for x := c.column; x < min(c.column+c.width, len(covering)); x++ {
				covering[x] = c
			}
		}
		if *w.room -= len(starts); w.full() {
			return
		}
		filled := slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return c.text == "" })
		if len(filled) == 0 {
			continue
		}
		texts := rowTexts(covering, starts, y)
		w.row(texts)
		if !ruled && !w.inCell && !slices.ContainsFunc(filled, func(c cell) bool { return !isHeaderCell(c.node) }) {
			w.row(slices.Repeat([]string{"---"}, len(texts)))
		}
		ruled = true
	}
	// A calendar that scripts fill must not read as one with no events.
	if slices.ContainsFunc(n.Children, func(c *dom.Node) bool { return c.Tag == atom.Tbody && w.of(c).chars == 0 }) &&
		len(g.rows) > 0 && g.rows[0].group.Tag == atom.Thead && w.of(g.rows[0].group).chars == w.of(n).chars {
		w.put("(No rows were sent with this table. A script may add them.)")
	}
	w.leave(paragraphGap)
}

// rowTexts returns what stands in each column of row y.
func rowTexts(covering []*cell, starts []bool, y int) []string {
	var texts []string
	for x, c := range covering {
		switch {
		case !starts[x]:
		case c == nil || c.lastRow < y:
			texts = append(texts, "")
		case x > 0 && c.column == 0 && c.width >= len(covering): // a heading across the whole table
			texts = append(texts, "")
		case len(c.text) <= maxRepeated:
			texts = append(texts, c.text)
		case x > c.column:
			texts = append(texts, "(same as left)")
		case c.firstRow == y:
			texts = append(texts, c.text)
		default:
			texts = append(texts, "(same as above)")
		}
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
