package markup

import (
	"strconv"
	"strings"
)

// python reads one call such as read_calendar(hours=24) into l, and reports
// whether there was one.
func (c *cursor) python(l *list, closer string) bool {
	if closer == "" && !c.atOffered() {
		return false
	}
	start := c.pos
	name := c.name()
	if name == "" || c.peek() != '(' {
		c.pos = start
		return false
	}
	open := c.pos
	if c.group() {
		l.calls = appendCall(l.calls, name, pythonToJSON(c.src[open+1:c.pos-1]))
		return true
	}
	if closer != "" {
		c.until(closer)
	}
	l.calls = appendCall(l.calls, name, cutOff+c.src[open+1:c.pos])
	return true
}

// atOffered reports whether the name of a tool on offer comes next. Unlike
// reading a name, it holds back no word that cannot become one.
func (c *cursor) atOffered() bool {
	for i := range c.tools {
		if c.at(c.tools[i].Name) {
			return true
		}
	}
	return false
}

// pythonToJSON respells keyword arguments as a JSON object. What is neither a
// keyword nor a literal is left as it is, and so does not parse.
func pythonToJSON(arguments string) string {
	c := cursor{src: strings.TrimRight(arguments, space+",")}
	out := []byte{'{'}
	for c.skip(space); !c.atEnd(); c.skip(space) {
		if b := c.peek(); b == '"' || b == '\'' {
			out = appendString(out, c.pythonString())
			continue
		}
		word := c.name()
		if word == "" {
			out = append(out, c.peek())
			c.pos++
			continue
		}
		switch c.skip(space); {
		case c.eat("="):
			out = append(appendString(out, word), ':')
		case word == "True", word == "False":
			out = append(out, strings.ToLower(word)...)
		case word == "None":
			out = append(out, "null"...)
		default:
			out = append(out, word...)
			if isNameByte(c.peek()) {
				out = append(out, ' ') // 2 4 is not 24
			}
		}
	}
	return string(append(out, '}'))
}

// pythonString moves past a string literal and returns its value.
func (c *cursor) pythonString() string {
	quote := c.peek()
	c.pos++
	var value strings.Builder
	for !c.atEnd() && !c.eat(string(quote)) {
		if c.eat(`\"`) || c.eat(`\'`) {
			value.WriteByte(c.src[c.pos-1])
			continue
		}
		r, _, rest, err := strconv.UnquoteChar(c.src[c.pos:], quote)
		if err != nil { // Python keeps the backslash of an unknown escape
			r, rest = '\\', c.src[c.pos+1:]
		}
		value.WriteRune(r)
		c.pos = len(c.src) - len(rest)
	}
	return value.String()
}
