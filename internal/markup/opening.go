package markup

import (
	"slices"
	"strings"
)

// opening reads the markup that counts only before a reply's first word.
func (c *cursor) opening() piece {
	switch {
	case c.eat("[Now:"): // an echo of the library's date, unlike "[Now: 21450.25]"
		text := c.toAny("]\n")
		isDate := c.atEnd() || strings.Contains(text, "day") || strings.ContainsAny(text, ":-…")
		c.eat("]")
		return piece{markup: isDate}
	case c.eat("[Notice from the app"):
		c.toAny("]\n")
		c.eat("]")
		return piece{markup: true}
	case c.eat("thought\n"): // Gemma's channel, from a server that takes out the tags
		return piece{markup: true}
	case c.eat("Action:"):
		return c.action()
	case c.eat(fence):
		return c.fenced()
	}
	return c.unknown()
}

// action reads the rest of a call in the ReAct style, if it is all of the reply.
func (c *cursor) action() piece {
	c.skip(space)
	name := c.name()
	if c.skip(space); name == "" || !c.eat("Action Input:") {
		return piece{}
	}
	c.skip(space)
	arguments, ok := c.arguments(name, true)
	if !ok {
		arguments = c.toAny("\n")
	}
	c.skip(space)
	observes := c.at("Observation:")
	return piece{markup: observes || !c.proseFollows(), madeUp: observes, calls: []Call{newCall(name, arguments)}}
}

// fenced reads a block of code that is all of the reply, and that holds calls
// in JSON or is labelled as a call.
func (c *cursor) fenced() piece {
	label := c.name()
	c.skip(space)
	var l list
	switch {
	case strings.HasPrefix(label, "tool_"):
		if l = c.list(untagged); l.notCall || !c.offers(l.calls) {
			l.calls = nil
		}
		c.until(fence)
	case label == "", label == "json":
		if l = c.list(onlyJSON); l.notCall || !c.offers(l.calls) {
			return piece{}
		}
	default:
		return piece{}
	}
	c.eatAfter(space, fence)
	return piece{markup: !c.proseFollows(), calls: l.calls}
}

// textTags are those that an answer may be written in.
var textTags = strings.Fields(`a answer article b blockquote body br center code details div dl em figure font
	h1 h2 h3 h4 h5 h6 hr html i img kbd li mark math ol p pre script section small span strong style sub summary sup svg table u ul`)

// unknown reads markup that is not in the table, if no prose stands around it:
// it starts with a tag, and ends with one or with what looks like a call. It
// keeps the calls in it that can be read.
func (c *cursor) unknown() piece {
	first := c.tag()
	if first.word == "" || slices.Contains(textTags, strings.ToLower(first.word)) {
		return piece{}
	}
	if first.isLabel() && (!first.whole || strings.IndexByte(" :(", c.peek()) >= 0 && !c.atCall()) {
		return piece{} // at once, so that "[SIM] Your balance…" is not held back
	}
	if !first.whole && (strings.Contains(c.toAny(">\n"), "@") || !c.eat(">")) {
		return piece{}
	}
	var calls []Call
	for last := first; ; last = c.tag() {
		c.skip(space)
		isJSON, isCall := c.at("{"), c.atCall()
		if l := c.list(untagged); !l.notCall && c.offers(l.calls) {
			calls = append(calls, l.calls...)
		}
		if last.closing && last.word == first.word && !isCall && c.proseFollows() && !c.peekTag().whole {
			return piece{}
		}
		text := c.toTag(func(t tag) bool { return t.whole })
		if c.atEnd() || c.peekTag().standsAlone() {
			return piece{markup: isJSON || !last.isLabel() && (isCall || text == ""), calls: calls}
		}
	}
}

// isLabel reports whether t may be a word of prose, as [NQ] and <VAH> are.
func (t tag) isLabel() bool {
	return !t.token && !t.closing && t.word == strings.ToUpper(t.word) && !strings.Contains(t.word, "_")
}

// atCall reports whether what comes next looks more like a call than like prose.
func (c *cursor) atCall() bool {
	defer c.rewind(c.pos)
	c.skip(space + "[")
	name := c.name()
	return c.at("{") || c.tool(ToolName(name)) != nil || strings.Contains(name, "_") && c.at("(")
}
