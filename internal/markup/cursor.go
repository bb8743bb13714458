package markup

import (
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
)

const (
	space   = " \t\r\n"
	fence   = "```"
	maxName = 128 // bytes in the name of a tool, an argument or a tag
)

func isSpace(b byte) bool  { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }
func isLower(b byte) bool  { return 'a' <= b && b <= 'z' }
func isLetter(b byte) bool { return isLower(b) || 'A' <= b && b <= 'Z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }

// A cursor reads content as if it were complete, and notes whether it looked at
// the end. If it did not, more content cannot change what it read. If it did,
// the Filter waits and reads again. That is why chunking cannot matter.
type cursor struct {
	src    string
	pos    int
	sawEnd bool
	tools  []provider.ToolSpec // on offer
}

func (c *cursor) atEnd() bool {
	c.sawEnd = c.sawEnd || c.pos == len(c.src)
	return c.pos == len(c.src)
}

// peek returns the next byte, or 0 at the end.
func (c *cursor) peek() byte {
	if c.atEnd() {
		return 0
	}
	return c.src[c.pos]
}

// rewind is deferred by methods that only look ahead.
func (c *cursor) rewind(pos int) { c.pos = pos }

// at reports whether s comes next.
func (c *cursor) at(s string) bool {
	return !c.endsIn(s) && strings.HasPrefix(c.src[c.pos:], s)
}

// endsIn reports whether the content ends before or inside what would be s.
func (c *cursor) endsIn(s string) bool {
	rest := c.src[c.pos:]
	ends := len(rest) < len(s) && strings.HasPrefix(s, rest)
	c.sawEnd = c.sawEnd || ends
	return ends
}

// eat moves past s if it comes next.
func (c *cursor) eat(s string) bool {
	if !c.at(s) {
		return false
	}
	c.pos += len(s)
	return true
}

// eatAfter moves past any bytes of set and then s, which may be cut off. If
// something else comes it does not move.
func (c *cursor) eatAfter(set, s string) {
	start := c.pos
	if c.skip(set); c.endsIn(s) {
		c.pos = len(c.src)
	} else if !c.eat(s) {
		c.pos = start
	}
}

// skip moves past any bytes of set.
func (c *cursor) skip(set string) {
	for !c.atEnd() && strings.IndexByte(set, c.src[c.pos]) >= 0 {
		c.pos++
	}
}

// toAny moves to the next byte of set, or to the end, and returns what it passed.
func (c *cursor) toAny(set string) string {
	start := c.pos
	for !c.atEnd() && strings.IndexByte(set, c.src[c.pos]) < 0 {
		c.pos++
	}
	return c.src[start:c.pos]
}

// until moves to the next s, or to the end, and returns what it passed.
func (c *cursor) until(s string) string {
	passed, _, found := strings.Cut(c.src[c.pos:], s)
	c.sawEnd = c.sawEnd || !found
	c.pos += len(passed)
	return passed
}

// run moves past up to maxName bytes that ok accepts, and returns them.
func (c *cursor) run(ok func(byte) bool) string {
	start := c.pos
	for c.pos-start < maxName && ok(c.peek()) {
		c.pos++
	}
	return c.src[start:c.pos]
}

func (c *cursor) name() string {
	return c.run(func(b byte) bool { return isLetter(b) || isDigit(b) || b == '_' || b == '-' || b == '.' })
}

// tool returns the tool on offer that has the given name, or nil.
func (c *cursor) tool(name string) *provider.ToolSpec {
	if i := slices.IndexFunc(c.tools, func(t provider.ToolSpec) bool { return t.Name == name }); i >= 0 {
		return &c.tools[i]
	}
	return nil
}

// offers reports whether there are calls, each to a tool on offer.
func (c *cursor) offers(calls []Call) bool {
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(call Call) bool { return c.tool(call.Name) == nil })
}
