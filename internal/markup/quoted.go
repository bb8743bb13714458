package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// codeSpans follows Markdown's inline code and fenced blocks a byte at a time,
// so that no backtick has to be held back.
type codeSpans struct {
	open     run  // what opened the code; empty outside code
	last     run  // the run being read
	pastLine bool // the code has gone past its first line
	done     int  // bytes already counted
}

// A run is a row of backticks or of tildes.
type run struct {
	mark     byte
	n        int
	opensRow bool
}

const minFence = 3

// next counts src[i] and reports whether it is part of code.
func (s *codeSpans) next(src string, i int) bool {
	if i >= s.done {
		s.done = i + 1
		b := src[i]
		if s.last.n > 0 && b != s.last.mark {
			s.endRun()
		}
		switch {
		case s.last.n > 0:
			s.last.n++
		case b == '`', b == '~':
			before := strings.TrimRight(src[:i], " \t>")
			s.last = run{mark: b, n: 1, opensRow: before == "" || before[len(before)-1] == '\n'}
		case b == '\n' && s.open.n < minFence:
			s.open = run{} // a stray backtick hides no more than its line
		case b == '\n':
			s.pastLine = true
		}
	}
	return s.open.n > 0 || s.last.n > 0
}

func (s *codeSpans) endRun() {
	r := s.last
	s.last = run{}
	switch {
	case s.open.n == 0:
		if r.mark == '`' || r.opensRow && r.n >= minFence {
			s.open, s.pastLine = r, false
		}
	case r.mark != s.open.mark:
	case s.pastLine && r.opensRow && r.n >= s.open.n, !s.pastLine && r.n == s.open.n:
		s.open = run{}
	}
}

// lineQuotes follows what quotes the rest of a line: the mark of a block quote,
// the indent of a code block, or an open quotation.
type lineQuotes struct {
	indent     int
	begun      bool // more than space has come
	block      bool
	mark       rune // opened the quotation
	depth      int  // of quotations with that mark
	last       rune
	apostrophe bool // last closed a quotation, unless a letter follows
	done       int  // bytes already counted
}

const codeIndent = 4

// next counts src[i]. An indent means code only after prose: before it, it is
// the space that models leave around a call.
func (l *lineQuotes) next(src string, i int, afterProse bool) {
	if i < l.done {
		return
	}
	r, size := utf8.DecodeRuneInString(src[i:])
	switch {
	case r == '\n':
		*l = lineQuotes{}
	case l.begun:
		l.quote(r)
	case r == ' ':
		l.indent++
	case r == '\t':
		l.indent += codeIndent
	default:
		l.begun, l.block = true, r == '>' || afterProse && l.indent >= codeIndent
		l.quote(r)
	}
	l.done = i + size
}

func (l *lineQuotes) quote(r rune) {
	if l.apostrophe && unicode.IsLetter(r) {
		l.depth++
	}
	last := l.last
	l.last, l.apostrophe = r, false
	opens, mark := false, r
	switch r {
	case '"', '\'':
		opens = last == 0 || strings.ContainsRune(" \t([", last) ||
			r == '"' && l.depth == 0 && strings.ContainsRune(":*_", last)
	case '«', '“', '‘':
		opens = true
	case '»':
		mark = '«'
	case '”':
		mark = '“'
	case '’':
		mark = '‘'
	default:
		return
	}
	switch {
	case opens && (l.depth == 0 || mark == l.mark):
		l.mark = mark
		l.depth++
	case l.depth > 0 && mark == l.mark:
		l.depth--
		l.apostrophe = r == '\'' || r == '’'
	}
}

// A place is where in the prose a piece of markup starts.
type place struct {
	first       bool // no text comes before it
	opensLine   bool
	afterSpace  bool
	afterColon  bool // on its line or on one before
	midSentence bool
	quoted      bool
}

func (f *Filter) place() place {
	before := f.src[f.start:f.pos]
	trimmed := strings.TrimRight(before, space)
	last, _ := utf8.DecodeLastRuneInString(trimmed)
	return place{
		first:       !f.inProse && f.earlier.Len() == 0,
		opensLine:   !f.inLine,
		afterSpace:  !f.inLine || len(trimmed) < len(before),
		afterColon:  last == ':' || strings.HasSuffix(trimmed, ":**"),
		midSentence: f.inLine && !endsSentence(last),
		quoted:      f.line.block || f.line.depth > 0,
	}
}

func endsSentence(r rune) bool { return strings.ContainsRune(".!?…。", r) }

// mentioned reports whether the tag just read is a word of a sentence.
func (c *cursor) mentioned(at place) bool {
	return at.quoted || at.afterSpace && (c.sentenceGoesOn() || at.midSentence && c.atEnd())
}

// explained reports whether the call just read is an example in the prose around it.
func (c *cursor) explained(at place) bool {
	return at.midSentence && c.lineGoesOn() || at.afterColon && c.proseFollows()
}

// lineGoesOn reports whether prose follows on the same line.
func (c *cursor) lineGoesOn() bool {
	defer c.rewind(c.pos)
	c.skip(" \t\r")
	return c.peek() != '\n' && c.peek() != '<' && c.proseFollows()
}

// proseFollows reports whether the reply goes on, and not with markup.
func (c *cursor) proseFollows() bool {
	defer c.rewind(c.pos)
	c.skip(space)
	t := c.tag()
	return !t.standsAlone() && !t.token && (!t.cut || !t.mayBeKnown())
}

// sentenceGoesOn reports whether punctuation or a lower-case word follows.
func (c *cursor) sentenceGoesOn() bool {
	if !c.eat(" ") {
		return strings.IndexByte(".,;:?)", c.peek()) >= 0
	}
	c.peek()
	next, _ := utf8.DecodeRuneInString(c.src[c.pos:])
	c.pos--
	return unicode.IsLower(next)
}

// junkToken returns the end of text if that is one word on a line of its own,
// which some models write in place of an opening tag.
func junkToken(text string) string {
	const maxToken = 32
	trimmed := strings.TrimRight(text, space)
	start := strings.LastIndexByte(trimmed, '\n') + 1
	word := strings.TrimLeft(trimmed[start:], space)
	last, _ := utf8.DecodeLastRuneInString(word)
	if len(word) > maxToken || strings.ContainsAny(word, space) || endsSentence(last) {
		return ""
	}
	if strings.TrimSpace(text[:start]) == "" {
		return text
	}
	return text[start:]
}
