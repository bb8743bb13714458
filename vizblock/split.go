package vizblock

import "strings"

// A Segment is a run of prose or one diagram. At most one of Block, Open and
// Problem is set; with none, Text is prose. The zero value is empty prose.
type Segment struct {
	Text    string `json:"text"`              // as written; for a diagram, its whole lines, fences included
	Block   *Block `json:"block,omitempty"`   // a valid diagram
	Open    bool   `json:"open,omitempty"`    // a diagram whose fence has not closed yet: do not show Text
	Problem string `json:"problem,omitempty"` // why a closed one is not valid, in English; it stays text
}

// Split cuts text into prose and diagrams. The segments' Texts, joined, are
// the input, and none is empty.
//
// The text may be any prefix of an answer. A diagram that is still being
// written is the last segment and is Open, from the first letter of its info
// string on. In a finished answer, an Open segment was cut off or lacks only
// its last fence; [Stream.End] tells which, and draws the latter.
//
// Split is safe for concurrent use, and takes time linear in the length of
// text. To follow an answer piece by piece, use a [Stream].
func Split(text string) []Segment {
	var (
		segments []Segment
		c        cursor
		done     int
	)
	proseUpTo := func(end int) {
		if end > done {
			segments = append(segments, Segment{Text: text[done:end]})
		}
	}
	for line := range strings.Lines(text) {
		if !c.fence.diagram && !strings.HasSuffix(line, "\n") {
			if _, named := c.mayOpen(line); named {
				proseUpTo(c.pos)
				return append(segments, Segment{Text: line, Open: true})
			}
		}
		if d, ok := c.advance(line); ok {
			proseUpTo(d.start)
			segments = append(segments, closed(text[d.start:d.end]))
			done = d.end
		}
	}
	if !c.fence.diagram {
		proseUpTo(len(text))
		return segments
	}
	proseUpTo(c.opened)
	return append(segments, Segment{Text: text[c.opened:], Open: true})
}

// A cursor is a scanner that knows its place in the text.
type cursor struct {
	scanner
	pos    int // where the next line starts
	opened int // where the open diagram starts, if there is one
}

type span struct{ start, end int }

// advance takes the next line, and reports the diagram that it ends, if any.
func (c *cursor) advance(line string) (diagram span, ended bool) {
	role := c.scan(line)
	switch role {
	case roleCloser:
		diagram, ended = span{c.opened, c.pos + len(line)}, true
	case roleAfter:
		diagram, ended = span{c.opened, c.pos}, true
		role = c.scan(line)
	}
	if role == roleOpener {
		c.opened = c.pos
	}
	c.pos += len(line)
	return diagram, ended
}

// closed makes the segment of a diagram that will not grow.
func closed(text string) Segment {
	block, err := parse(body(text))
	if err != nil {
		return Segment{Text: text, Problem: err.Error()}
	}
	return Segment{Text: text, Block: block}
}

// body strips the fences, and the marks of a quote, from a diagram's lines.
func body(text string) string {
	opener, rest, _ := strings.Cut(text, "\n")
	at := strings.IndexAny(opener, "`~")
	if strings.Contains(opener[:at], ">") {
		var unquoted strings.Builder
		for line := range strings.Lines(rest) {
			unquoted.WriteString(strings.TrimLeft(line, " \t>"))
		}
		rest = unquoted.String()
	}
	// The object may start on the fence's own line, where {.wide} is only an attribute.
	if _, after, ok := strings.Cut(opener, "{"); ok {
		if start := strings.TrimSpace(after); start == "" || start[0] == '"' {
			rest = "{" + after + "\n" + rest
		}
	}
	return strings.TrimSpace(strings.TrimRight(strings.TrimSpace(rest), opener[at:at+1]))
}
