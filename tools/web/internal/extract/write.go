package extract

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/senzoukria/sen/tools/web/internal/dom"
)

// A gap is what parts two pieces of text. Of two gaps in a row, the wider wins.
type gap int

const (
	noGap gap = iota
	seam      // two elements touch, and a style sheet may part them
	wordGap
	lineGap
	paragraphGap
)

const (
	maxIndent   = 8 // levels of lists
	maxDecimals = 8
	digits      = "0123456789"
)

// A writer writes the chosen parts of a page in the manner of Markdown.
type writer struct {
	*page
	out  []byte
	room *int // bytes left, shared with the writers of cells

	gap      gap    // owed before the next text
	marker   string // likewise: a bullet or a heading's marks
	lists    int    // how many lists are open
	numbered bool   // the innermost one
	number   int    // of its next item
	inCell   bool   // all goes on one line
	inPre    bool   // spaces are kept
}

func (w *writer) full() bool { return *w.room <= 0 }

func (w *writer) leave(g gap) { w.gap = max(w.gap, g) }

// put writes s as it is, after what is owed.
func (w *writer) put(s string) {
	if w.full() {
		return
	}
	switch {
	case len(w.out) == 0 || w.gap == noGap:
	case w.gap == seam:
		if !w.inPre && startsWord(w.out, s) {
			w.out = append(w.out, ' ')
		}
	case w.gap == wordGap:
		w.out = append(w.out, ' ')
	case w.inCell: // two lines of figures must not read as one figure
		if last, _ := utf8.DecodeLastRune(w.out); unicode.IsDigit(last) && isDigit(s[0]) {
			w.out = append(w.out, ';')
		}
		w.out = append(w.out, ' ')
	case w.gap == lineGap:
		w.out = append(w.out, '\n')
	default:
		w.out = append(w.out, "\n\n"...)
	}
	if w.inCell {
		s = strings.ReplaceAll(s, "|", `\|`)
	}
	w.out = append(append(w.out, w.marker...), s...)
	*w.room -= len(w.marker) + len(s) + 1
	w.gap, w.marker = noGap, ""
}

// text writes s with its spaces collapsed.
func (w *writer) text(s string) {
	if w.inPre && !w.inCell {
		w.put(s)
		return
	}
	for s != "" {
		end := strings.IndexFunc(s, unicode.IsSpace)
		if end < 0 {
			w.put(s)
			return
		}
		if end > 0 {
			w.put(s[:end])
		}
		w.leave(wordGap)
		s = strings.TrimLeftFunc(s[end:], unicode.IsSpace)
	}
}

func (w *writer) children(n *dom.Node) {
	for i, c := range n.Children {
		if i > 0 && c.Text == "" && n.Children[i-1].Text == "" {
			w.leave(seam)
		}
		w.node(c)
	}
}

func (w *writer) node(n *dom.Node) {
	f := w.of(n)
	switch {
	case w.full():
	case n.Text != "" && !f.dropped:
		w.text(n.Text)
	case f.dropped, w.inCell && isUndisplayed(n): // such as a key to sort by
		if dom.IsBlock(n.Tag) {
			w.leave(lineGap)
		}
		if n.Tag == atom.Li && f.hint != hidden {
			w.number++ // later items keep the numbers that a reader sees
		}
	case f.isTable:
		w.table(n)
	case n.Tag == atom.Br:
		if w.gap == lineGap && w.lists == 0 {
			w.leave(paragraphGap)
		}
		w.leave(lineGap)
	case dom.IsBlock(n.Tag):
		w.block(n)
	case f.hint == hidden: // for screen readers, and so a word of its own
		w.leave(wordGap)
		w.children(n)
		w.leave(wordGap)
	default:
		w.inline(n)
	}
}

func (w *writer) inline(n *dom.Node) {
	switch {
	case isStruck(n) && w.of(n).chars > 0: // an old price must not read as the price
		w.marker += "~~"
		before := len(w.out)
		if w.children(n); len(w.out) > before {
			w.out = append(w.out, "~~"...)
		}
		w.marker = strings.TrimSuffix(w.marker, "~~")
		return
	case n.Tag == atom.Sup || n.Tag == atom.Sub: // nor 10² as 102
		last, _ := utf8.DecodeLastRune(w.out)
		if w.gap <= seam && unicode.IsDigit(last) && startsWithNumber(n) {
			mark := "^"
			if n.Tag == atom.Sub {
				mark = "_"
			}
			w.gap = noGap
			w.put(mark)
		}
	}
	w.children(n)
}

func isStruck(n *dom.Node) bool {
	return n.Tag == atom.Del || n.Tag == atom.S || n.Tag == atom.Strike || hasStyle(n, "text-decoration", "line-through")
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func startsWithNumber(n *dom.Node) bool {
	for c := range n.All() {
		if text := strings.TrimLeft(c.Text, "-−"); text != "" {
			return isDigit(text[0])
		}
	}
	return false
}

func (w *writer) block(n *dom.Node) {
	around := paragraphGap
	if w.lists > 0 || w.inPre || n.Tag == atom.Div || n.Tag == atom.Dd || n.Tag == atom.Li {
		around = lineGap
	}
	w.leave(around)
	switch level := dom.HeadingLevel(n.Tag); {
	case w.inCell:
		w.children(n)
	case level > 0:
		w.marked(strings.Repeat("#", level)+" ", n)
	case n.Tag == atom.Ul || n.Tag == atom.Ol:
		w.list(n)
	case n.Tag == atom.Li:
		w.item(n)
	case n.Tag == atom.Pre && !w.inPre:
		w.inPre = true
		w.children(n)
		w.inPre = false
		for len(w.out) > 0 && w.out[len(w.out)-1] == '\n' {
			w.out = w.out[:len(w.out)-1]
		}
	default:
		w.children(n)
	}
	if n.Tag == atom.Dt {
		around = lineGap
	}
	w.leave(around)
}

// marked writes n with marker before its first word, if it has one.
func (w *writer) marked(marker string, n *dom.Node) {
	w.marker = marker
	w.children(n)
	w.marker = ""
}

func (w *writer) list(n *dom.Node) {
	number, numbered := w.number, w.numbered
	w.number, w.numbered = integer(n.Attr("start"), 1), n.Tag == atom.Ol
	w.lists++
	w.children(n)
	w.lists--
	w.number, w.numbered = number, numbered
}

func (w *writer) item(n *dom.Node) {
	bullet := "- "
	if w.numbered {
		w.number = integer(n.Attr("value"), w.number)
		bullet = strconv.Itoa(w.number) + ". "
		w.number++
	}
	w.marked(strings.Repeat("  ", min(max(w.lists-1, 0), maxIndent))+bullet, n)
}

// integer reads the digits that an attribute starts with, as browsers do.
func integer(s string, otherwise int) int {
	s = strings.TrimLeft(s, " \t\n+")
	s = s[:len(s)-len(strings.TrimLeft(s, digits))]
	if s == "" {
		return otherwise
	}
	n, _ := strconv.ParseInt(s, 10, 31) // on overflow, the largest
	return int(n)
}

// startsWord reports whether next looks like a new word after before, as in
// "Dec" "21" or "5012.25" "12.50".
func startsWord(before []byte, next string) bool {
	a, _ := utf8.DecodeLastRune(before)
	b, _ := utf8.DecodeRuneInString(next)
	if unicode.IsDigit(a) && unicode.IsDigit(b) {
		// More decimals, as in "1.08" "45", are one price in two sizes.
		whole := bytes.TrimRight(before[max(0, len(before)-maxDecimals-1):], digits)
		hasPoint := bytes.HasSuffix(whole, []byte(".")) || bytes.HasSuffix(whole, []byte(","))
		return !hasPoint || len(next) > 3 || strings.Trim(next, digits) != ""
	}
	return unicode.IsLetter(a) && unicode.IsDigit(b) || (unicode.IsLower(a) || unicode.IsDigit(a)) && unicode.IsUpper(b)
}
