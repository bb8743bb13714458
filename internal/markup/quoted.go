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

// A place is where in the prose a piece of markup starts.
type place struct {
	first       bool // no text comes before it
	opensLine   bool
	afterSpace  bool
	midSentence bool
	afterQuote  bool // it follows an opening quotation mark
}

func (f *Filter) place() place {
	if !f.inLine {
		return place{first: !f.inProse && f.earlier.Len() == 0, opensLine: true, afterSpace: true}
	}
	before := f.src[f.start:f.pos]
	trimmed := strings.TrimRight(before, space)
	last, size := utf8.DecodeLastRuneInString(trimmed)
	p := place{afterSpace: len(trimmed) < len(before), midSentence: !endsSentence(last)}
	switch last {
	case '«', '“', '‘':
		p.afterQuote = true
	case '"', '\'':
		rest := trimmed[:len(trimmed)-size]
		p.afterQuote = !p.afterSpace && (rest == "" || strings.IndexByte(space+"(", rest[len(rest)-1]) >= 0)
	}
	return p
}

func endsSentence(r rune) bool { return strings.ContainsRune(".!?…。", r) }

// lineGoesOn reports whether prose follows on the same line.
func (c *cursor) lineGoesOn() bool {
	start := c.pos
	c.skip(" \t\r")
	goesOn := !c.atEnd() && c.peek() != '\n' && c.peek() != '<' && !c.at(mistralCalls)
	c.pos = start
	return goesOn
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
	return text[start:]
}
