package markup

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// This file reads values as JSON, Python and Gemma write them, and gives JSON.
// One reader serves all three, since they differ only in how they quote.

const maxDepth = 32

// rawQuotes are Gemma's. Nothing is escaped between them.
var rawQuotes = []string{`<|"|>`, "<escape>"}

// A member is a name and its value in JSON.
type member struct{ name, value string }

func objectOf(members []member) string {
	pairs := make([]string, len(members))
	for i, m := range members {
		pairs[i] = quote(m.name) + ":" + m.value
	}
	return "{" + strings.Join(pairs, ",") + "}"
}

func quote(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s) // the error is about invalid UTF-8, which it has replaced
	return string(quoted)
}

// value reads one value, inside brackets that end closes. JSON is returned as
// it was written, and so is a value that cannot be read.
func (c *cursor) value(end string, depth int) (text string, ok bool) {
	c.skip(space)
	start := c.pos
	switch {
	case depth > maxDepth:
	case c.eat("{"), depth == 0 && c.eat("("):
		var members []member
		members, ok = c.members(closerOf(c.src[start]), depth+1)
		text = objectOf(members)
	case c.eat("["), c.eat("("):
		text, ok = c.elements(closerOf(c.src[start]), depth+1)
	case c.atQuote():
		text, ok = c.nameOrString()
		text = quote(text)
	default:
		text, ok = c.bare(end)
	}
	if written := strings.TrimSpace(c.src[start:c.pos]); !ok || json.Valid([]byte(written)) {
		return written, ok
	}
	return text, true
}

func closerOf(bracket byte) string { return string(")]}"[strings.IndexByte("([{", bracket)]) }

// members reads name: value or name=value, up to and past end. If it fails, it
// returns those that it has, the last perhaps broken.
func (c *cursor) members(end string, depth int) (members []member, closed bool) {
	for c.skip(space); !c.eat(end); c.skip(space + ",") {
		name, ok := c.nameOrString()
		if c.skip(space); !ok || !c.eat(":") && !c.eat("=") {
			return members, false
		}
		value, ok := c.value(end, depth)
		if members = append(members, member{name, value}); !ok {
			return members, false
		}
	}
	return members, true
}

func (c *cursor) elements(end string, depth int) (string, bool) {
	var values []string
	for c.skip(space); !c.eat(end); c.skip(space + ",") {
		value, ok := c.value(end, depth)
		if !ok {
			return "", false
		}
		values = append(values, value)
	}
	return "[" + strings.Join(values, ",") + "]", true
}

// bare reads a value without quotes: a number, a constant, or a string of
// Gemma's whose quotes the server took out, which may hold commas.
func (c *cursor) bare(end string) (string, bool) {
	start := c.pos
	for c.toAny(end + ",\"<\n"); end == "}" && c.eat(",") && !c.atMember(); {
		c.toAny(end + ",\"<\n")
	}
	switch word := strings.TrimRight(c.src[start:c.pos], space+","); word {
	case "True", "False":
		return strings.ToLower(word), true
	case "None":
		return "null", true
	default:
		if !json.Valid([]byte(word)) {
			return quote(word), word != "" && !c.atEnd()
		}
		return word, !c.atEnd()
	}
}

// atMember reports whether the next member of an object, or its end, comes next.
func (c *cursor) atMember() bool {
	defer c.rewind(c.pos)
	c.skip(space)
	return c.atQuote() || c.at("}") || c.name() != "" && c.peek() == ':'
}

func (c *cursor) atQuote() bool {
	return c.at(`"`) || c.at("'") || slices.ContainsFunc(rawQuotes, c.at)
}

// nameOrString reads a name, or a string in any quotes, and returns its content.
func (c *cursor) nameOrString() (string, bool) {
	if !c.atQuote() {
		name := c.name()
		return name, name != ""
	}
	if i := slices.IndexFunc(rawQuotes, c.eat); i >= 0 {
		return c.until(rawQuotes[i]), c.eat(rawQuotes[i])
	}
	mark := c.src[c.pos : c.pos+1]
	c.pos++
	var s strings.Builder
	for s.WriteString(c.toAny(mark + "\\\n")); c.at(`\`); s.WriteString(c.toAny(mark + "\\\n")) {
		if c.eat(`\"`) || c.eat(`\'`) {
			s.WriteByte(c.src[c.pos-1])
			continue
		}
		r, _, rest, err := strconv.UnquoteChar(c.src[c.pos:], 0)
		if err != nil { // Python keeps the backslash of an unknown escape
			r, rest = '\\', c.src[c.pos+1:]
		}
		s.WriteRune(r)
		c.pos = len(c.src) - len(rest)
	}
	return s.String(), c.eat(mark)
}

// skipBroken moves to the end of the brackets that open at start, whose content
// could not be read. If they never close, a tag or a blank line ends them.
func (c *cursor) skipBroken(start int) {
	open, end := c.src[start:start+1], closerOf(c.src[start])
	depth := strings.Count(c.src[start:c.pos], open) - strings.Count(c.src[start:c.pos], end)
	for ; depth > 0 && !c.atEnd() && !c.at("\n\n") && !c.at(fence) && !c.peekTag().standsAlone(); c.pos++ {
		if c.at(open) {
			depth++
		} else if c.at(end) {
			depth--
		}
	}
}
