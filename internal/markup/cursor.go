package markup

import (
	"strings"

	"github.com/senzoukria/sen/provider"
)

const (
	space   = " \t\r\n"
	maxName = 128 // bytes of a tool's or a parameter's name
)

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }

func isNameByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' ||
		b == '_' || b == '-' || b == '.'
}

// A cursor reads content as if it were complete, and notes when it has looked
// at the end. A reading that never did holds whatever comes next, and any
// other is done again with more content. That is why chunking cannot matter.
type cursor struct {
	src    string
	pos    int
	sawEnd bool
	tools  []provider.ToolSpec
}

func (c *cursor) atEnd() bool {
	if c.pos < len(c.src) {
		return false
	}
	c.sawEnd = true
	return true
}

// peek returns the next byte, or 0 at the end.
func (c *cursor) peek() byte {
	if c.atEnd() {
		return 0
	}
	return c.src[c.pos]
}

// at reports whether s comes next.
func (c *cursor) at(s string) bool {
	return !c.endsIn(s) && strings.HasPrefix(c.src[c.pos:], s)
}

// endsIn reports whether the content ends before or inside what would be s.
func (c *cursor) endsIn(s string) bool {
	rest := c.src[c.pos:]
	if len(rest) >= len(s) || !strings.HasPrefix(s, rest) {
		return false
	}
	c.sawEnd = true
	return true
}

// eat moves past s if it comes next.
func (c *cursor) eat(s string) bool {
	if !c.at(s) {
		return false
	}
	c.pos += len(s)
	return true
}

// eatCut moves to the end if the content ends before or inside s.
func (c *cursor) eatCut(s string) bool {
	if !c.endsIn(s) {
		return false
	}
	c.pos = len(c.src)
	return true
}

// eatAfter moves past space, any bytes of filler and then tag, which may be cut
// off. If something else comes it does not move.
func (c *cursor) eatAfter(filler, tag string) bool {
	start := c.pos
	c.skip(space)
	onlySpace := c.atEnd()
	c.skip(filler)
	if c.eat(tag) || !onlySpace && c.eatCut(tag) {
		return true
	}
	c.pos = start
	return false
}

// skip moves past any bytes of set.
func (c *cursor) skip(set string) {
	for !c.atEnd() && strings.IndexByte(set, c.src[c.pos]) >= 0 {
		c.pos++
	}
}

// until moves to the next s, or to the end, and returns what it passed.
func (c *cursor) until(s string) string {
	passed, _, found := strings.Cut(c.src[c.pos:], s)
	c.sawEnd = c.sawEnd || !found
	c.pos += len(passed)
	return passed
}

// name moves past a name and returns it.
func (c *cursor) name() string {
	start := c.pos
	for c.pos-start < maxName && isNameByte(c.peek()) {
		c.pos++
	}
	return c.src[start:c.pos]
}

// group moves past the bracket that comes next and what it encloses, and
// reports whether it closed. It only finds the extent, so that broken
// arguments have one too: it gives up where they run into a tag or prose.
func (c *cursor) group() bool {
	var quote byte
	for depth := 0; !c.atEnd(); c.pos++ {
		switch b := c.src[c.pos]; {
		case b == '\n' && (quote != 0 || c.at("\n\n")):
			return false
		case quote != 0 && b == '\\':
			if c.pos++; c.atEnd() {
				return false
			}
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '"', b == '\'':
			quote = b
		case b == '<', b == '`', c.at(mistralCalls):
			return false
		case b == '{', b == '[', b == '(':
			depth++
		case b == '}', b == ']', b == ')':
			if depth--; depth == 0 {
				c.pos++
				return true
			}
		}
	}
	return false
}

// tool returns the tool on offer that has the given name, or nil.
func (c *cursor) tool(name string) *provider.ToolSpec {
	for i := range c.tools {
		if c.tools[i].Name == name {
			return &c.tools[i]
		}
	}
	return nil
}
