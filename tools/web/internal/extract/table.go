package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/senzoukria/sen/tools/web/internal/dom"
)

const (
	maxSpan     = 1000 // columns; no cell spans past this one
	maxRepeated = 120  // bytes; a longer spanning cell is referred to, not repeated
	maxCellText = 600  // characters; a longer cell suggests a table used for layout
)

// A row is one line of a table.
type row struct {
	group *dom.Node // what holds it; no cell spans out of that
	cells []cell
}

type cell struct {
	node              *dom.Node
	column, width     int
	firstRow, lastRow int
	text              string
}

func isTableElement(n *dom.Node) bool {
	role := n.Attr("role")
	return n.Tag == atom.Table || role == "table" || role == "grid" || role == "treegrid"
}

func isRow(n *dom.Node) bool { return n.Tag == atom.Tr || n.Attr("role") == "row" }

func isHeaderCell(n *dom.Node) bool { return n.Tag == atom.Th || n.Attr("role") == "columnheader" }

func isCell(n *dom.Node) bool {
	role := n.Attr("role")
	return n.Tag == atom.Td || isHeaderCell(n) || role == "cell" || role == "gridcell" || role == "rowheader"
}

// A grid is the contents of a table.
type grid struct {
	rows  []row
	loose []*dom.Node // the caption, and whatever else stands outside the cells
}

func (g *grid) collect(parent *dom.Node, inRow bool) {
	for _, n := range parent.Children {
		switch {
		case n.Text != "" || n.Tag == atom.Caption || n.Tag == atom.Template || isTableElement(n):
			g.loose = append(g.loose, n)
		case inRow && isCell(n):
			if r := &g.rows[len(g.rows)-1]; !isUndisplayed(n) { // it takes up no column
				r.cells = append(r.cells, cell{node: n})
			}
		case isRow(n):
			g.rows = append(g.rows, row{group: parent})
			g.collect(n, true)
		default:
			g.collect(n, inRow)
		}
	}
}

// holdsData tells a table of data from one that lays out a page.
func (p *page) holdsData(table *dom.Node) bool {
	var g grid
	g.collect(table, false)
	var columns, headers, cells, long int
	for _, r := range g.rows {
		columns = max(columns, len(r.cells))
		for _, c := range r.cells {
			cells++
			if isHeaderCell(c.node) {
				headers++
			}
			if p.of(c.node).chars > maxCellText {
				long++
			}
		}
	}
	if len(g.rows) == 1 {
		return columns > 1 && long == 0 && p.of(table).tables == 0
	}
	return columns > 1 && (headers > 1 || long*10 < cells && (long == 0 || p.of(table).tables == 0))
}

// place gives every cell its column, and returns the columns where one starts.
// Any other column, such as most of a colspan of 100, says nothing.
func (g *grid) place() (starts []bool) {
	var busyUntil [maxSpan]int32 // by column, the first row that no cell above covers
	for y, r := range g.rows {
		if y > 0 && r.group != g.rows[y-1].group {
			clear(busyUntil[:])
		}
		x := 0
		for i := range r.cells {
			c := &r.cells[i]
			for x < maxSpan && int(busyUntil[x]) > y {
				x++
			}
			height := span(c.node, "rowspan", "aria-rowspan")
			if height == 0 { // to the end of the group
				height = len(g.rows)
			}
			c.column, c.firstRow, c.lastRow = x, y, y+min(height, len(g.rows))-1
			c.width = max(1, min(span(c.node, "colspan", "aria-colspan"), maxSpan-x))
			for len(starts) <= x {
				starts = append(starts, false)
			}
			starts[x] = true
			for end := x + c.width; x < end; x++ {
				if x < maxSpan {
					busyUntil[x] = max(busyUntil[x], int32(c.lastRow+1))
				}
			}
		}
	}
	return starts
}

func span(n *dom.Node, attribute, ariaAttribute string) int {
	return integer(cmp.Or(n.Attr(attribute), n.Attr(ariaAttribute)), 1)
}

// table writes a table of data, one line for each row.
func (w *writer) table(n *dom.Node) {
	var g grid
	g.collect(n, false)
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
		inner.text(cmp.Or(c.Attr("alt"), c.Attr("aria-label"), c.Attr("title")))
	}
	return string(inner.out)
}
