package figures

import (
	"regexp"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/numeral"
)

// A passage is an answer, a question or a result, read for its figures. All
// three are read alike, as Markdown.
type passage struct {
	topic
	mentions []*mention
	drawn    map[float64]bool // the numbers of an answer's diagrams
}

// A topic is what a passage, a line or a sentence speaks of.
type topic struct {
	roles     role // of all its words
	names     []string
	contracts []*contract
	zones     []*zone
}

const maxNames = 24

func (t *topic) note(ts tokens) {
	for i := range ts {
		word := &ts[i]
		t.roles |= word.roles
		if word.name != "" {
			t.names = addFew(t.names, maxNames, word.name)
		}
		if word.contract != nil {
			t.contracts = addFew(t.contracts, maxContracts, word.contract)
		}
		if word.zone != nil {
			t.zones = addFew(t.zones, maxZones, word.zone)
		}
	}
}

type line struct {
	topic
	text    string
	start   int // in the passage
	number  int // from 0
	depth   int
	parent  *line    // the heading, or the item or sentence that leads in to it
	heads   []string // the names that it gives to the lines under it
	loose   []string // its names that belong to no one figure
	objects []string // the names that it compares with: "20 points below entry"
	opening []string // the names of its first figure that is no time
	quoted  bool     // it begins with >
	item    bool     // of a list
	row     bool     // of a table
	timed   bool     // it gives a time of day
	figures int
}

func (l *line) speaksOf(name string) bool {
	return slices.Contains(l.names, name) || l.parent != nil && slices.Contains(l.parent.names, name)
}

// parallels reports whether two lines are records of one kind, such as two
// accounts or two runs.
func (l *line) parallels(other *line) bool {
	listed := func(l *line) bool { return l.item || l.row || l.parent != nil && l.parent.item }
	return listed(l) && listed(other) || slices.Equal(l.opening, other.opening)
}

type sentence struct {
	topic
	number  int // in the passage, from 0
	fillers int // words such as "the" and "is"
}

// A mention is a figure with the words around it.
type mention struct {
	*quantity
	naming
	zoneName  string
	inQuotes  bool
	afterStop bool // its line, the heading or the question speaks of the stop
	line      *line
	sentence  *sentence
}

// A reader builds a passage line by line.
type reader struct {
	passage
	lines, sentences int
	above            []*line  // those that can be the next line's parent
	header, lastRow  []tokens // of the table that is being read
	buffer           tokens
	offsets          map[string]*zone
}

func readSource(text string) *passage {
	var r reader
	start := 0
	for l := range strings.Lines(text) {
		r.readLine(text[:start+len(l)], start)
		start += len(l)
	}
	return &r.passage
}

// readAnswer is like readSource, but passes over code and diagrams.
func readAnswer(text string) *passage {
	r := reader{passage: passage{drawn: map[float64]bool{}}}
	start, fenced, code := 0, false, false
	for l := range strings.Lines(text) {
		bare := strings.TrimSpace(strings.TrimLeft(l, " \t>-"))
		switch {
		case strings.HasPrefix(bare, "```") || strings.HasPrefix(bare, "~~~"):
			language := strings.TrimLeft(bare, "`~ ")
			fenced = !fenced && !strings.HasSuffix(language, "```")
			code = fenced && !slices.Contains([]string{"", "text", "txt", "markdown"}, language)
		case code || strings.HasPrefix(bare, `{"type"`):
			for n := range numeral.All(l) {
				r.drawn[n.Readings[0].Value] = true
			}
		default:
			r.readLine(text[:start+len(l)], start)
		}
		start += len(l)
	}
	return &r.passage
}

// lineStart matches a quote's mark, the indent, a heading's mark, a bullet and a list number.
var lineStart = regexp.MustCompile(`^(>+ ?)?([ \t]*)(#+ )?([-*+•] +)?((?:\*\*)?\d\d?[.)](?:\*\*)? )?`)

// readLine reads text[start:].
func (r *reader) readLine(text string, start int) {
	l := &line{text: strings.TrimSpace(text[start:]), number: r.lines}
	if l.text == "" {
		r.header = nil
		return
	}
	r.lines++
	l.text, l.start = strings.TrimRight(text[start:], "\r\n"), start
	m := lineStart.FindStringSubmatch(l.text[:min(len(l.text), 64)])
	ts := scan(r.buffer, text, start+len(m[0]))
	r.buffer = ts
	l.quoted, l.item, l.row = m[1] != "", m[4]+m[5] != "", strings.Contains(l.text, "|")
	l.note(ts)
	r.note(ts)
	l.objects = objectsOf(ts)

	l.depth = len(m[2])
	switch {
	case m[3] != "":
		l.depth = -1
	case l.item || l.row:
		l.depth++
	}
	for n := len(r.above); n > 0 && r.above[n-1].depth >= l.depth; n-- {
		r.above = r.above[:n-1]
	}
	if n := len(r.above); n > 0 {
		l.parent = r.above[n-1]
		l.roles |= l.parent.roles & (past | example | condition)
		l.zones = addFew(l.zones, maxZones, l.parent.zones...)
	}
	r.above = append(r.above, l)

	first := len(r.mentions)
	if l.row {
		r.readRow(l, ts)
	} else {
		r.header = nil
		r.readProse(l, ts)
	}
	l.figures = len(r.mentions) - first
	l.shareNames(r.mentions[first:])
	if l.figures == 0 || len(l.loose) == len(l.names) {
		l.heads = qualifiers(ts)
	}
}

// shareNames finds the names that hold for the whole line.
func (l *line) shareNames(mentions []*mention) {
	l.loose = slices.Clone(l.names)
	for _, m := range mentions {
		if m.unit.isTime() {
			l.timed = l.timed || m.unit == clock
			continue
		}
		if l.opening == nil {
			l.opening = m.own
		}
		l.loose = slices.DeleteFunc(l.loose, func(name string) bool {
			return slices.Contains(m.own, name) || slices.Contains(m.nearby, name) && !l.row
		})
		// In "Daily loss room 869, limit 1000", the limit is daily too.
		if first := mentions[0].own; hasUnit(first) && !slices.ContainsFunc(first, m.calls) {
			m.inherited = slices.DeleteFunc(slices.Clone(first), func(name string) bool { return unitOf(name) != none })
		}
	}
}

func (r *reader) readProse(l *line, ts tokens) {
	var supposing role
	for part := range ts.split(".!?") {
		s := r.newSentence(part)
		s.roles |= supposing
		supposing = s.roles & example // an example runs to the end of its paragraph
		lead := leadOf(part)
		if l.parent != nil {
			lead = append(lead, l.parent.heads...)
		}
		for _, m := range r.addMentions(part, l, s) {
			m.qualifiers = lead
		}
	}
}

func (r *reader) newSentence(ts tokens) *sentence {
	s := &sentence{number: r.sentences}
	s.note(ts)
	for _, t := range ts {
		if t.is(filler) {
			s.fillers++
		}
	}
	r.sentences++
	return s
}

// addMentions adds the figures of a sentence or a cell, and returns them.
func (r *reader) addMentions(ts tokens, l *line, s *sentence) []*mention {
	first := len(r.mentions)
	for i, n := range nameFigures(ts) {
		m := &mention{quantity: ts[i].figure, naming: n, inQuotes: ts[i].quoted, line: l, sentence: s}
		if m.unit == clock && m.zone == nil {
			r.findZone(m, ts[i+1:])
		}
		r.mentions = append(r.mentions, m)
	}
	return r.mentions[first:]
}
