package markup

import "strings"

// cutOff stands for arguments that never came. Empty ones would mean "none",
// and the call would run.
const cutOff = "{"

// Unnamed is the name of a call whose own cannot be read.
const Unnamed = "unnamed"

func appendCall(calls []Call, name, arguments string) []Call {
	if name = ToolName(name); name == "" {
		name = Unnamed
	}
	return append(calls, Call{Name: name, Arguments: strings.TrimSpace(arguments)})
}

// body reads the calls after an opening tag, in any notation. Broken ones
// reach as far as closer.
func (c *cursor) body(closer string) ([]Call, bool) {
	c.skip(space)
	switch {
	case c.eat(functionOpen):
		return c.function()
	case c.eatCut(functionOpen), c.at(closer):
		return nil, true
	}
	start := c.pos
	if l := c.list(true, closer); l.items > 0 {
		return l.calls, true
	}

	// Mistral: name[ARGS]{…}, in some versions with an id or without [ARGS].
	c.pos = start
	name := c.name()
	if c.atEnd() {
		return nil, true
	}
	if c.eat("[CALL_ID]") {
		c.name()
	}
	if c.eatCut("[ARGS]") {
		return appendCall(nil, name, cutOff), true
	}
	marked := c.eat("[ARGS]")
	if c.skip(space); name == "" || !marked && c.peek() != '{' {
		return nil, false
	}
	return appendCall(nil, name, c.arguments(closer)), true
}

// arguments reads a JSON object. A broken one reaches as far as closer.
func (c *cursor) arguments(closer string) string {
	if c.atEnd() {
		return cutOff
	}
	start := c.pos
	if c.peek() != '{' || !c.group() {
		c.until(closer)
	}
	return c.src[start:c.pos]
}

// A list is a row of calls in JSON or in Python's notation.
type list struct {
	calls    []Call
	items    int  // read, including one that was cut off before its name
	notCalls bool // an item is some other JSON
}

// list reads calls that are joined by commas, semicolons or space, perhaps in
// square brackets. An empty closer means that no tag announced them, so that
// each has to look like a call.
func (c *cursor) list(python bool, closer string) list {
	var l list
	end := c.pos
	bracketed := c.eat("[")
	if bracketed {
		c.skip(space)
	}
	for !l.notCalls {
		if c.peek() == '{' && (closer != "" || c.atCallObject()) {
			c.object(&l, closer)
		} else if !python || !c.python(&l, closer) {
			break
		}
		l.items++
		end = c.pos
		c.skip(space + ",;")
		c.eatCutItem()
	}
	if c.atEnd() && (l.items > 0 || closer != "") {
		l.items = max(l.items, 1)
		return l
	}
	c.pos = end
	if bracketed && l.items > 0 {
		c.eatAfter(space+",", "]")
	}
	return l
}

// eatCutItem moves to the end if the content ends where another call starts.
func (c *cursor) eatCutItem() {
	start := c.pos
	if c.eat("{") {
		if c.skip(space); !c.atEnd() {
			c.pos = start
		}
		return
	}
	for i := range c.tools {
		c.eatCut(c.tools[i].Name + "(")
	}
}

// function reads what follows "<function=": a name, then Llama's JSON or
// Qwen3-Coder's parameters.
func (c *cursor) function() ([]Call, bool) {
	name := c.name()
	if c.atEnd() {
		return nil, true
	}
	c.skip(space + `>=(,"`) // Llama often gets this part wrong
	var arguments string
	switch {
	case name == "":
		return nil, false
	case c.peek() == '{':
		arguments = c.arguments(functionClose)
	case c.at(parameterOpen), c.endsIn(parameterOpen):
		arguments = c.parameters(c.tool(ToolName(name)))
	case !c.at(functionClose) && !c.endsIn(functionClose) && !c.at(hermesClose):
		return nil, false
	}
	c.eatAfter(space+")}>;", functionClose)
	c.eatAfter(space, hermesClose)
	return appendCall(nil, name, arguments), true
}

// harmony reads the header of a gpt-oss message, and the arguments if it is
// addressed to a tool.
func (c *cursor) harmony() piece {
	const maxHeader, message = 256, "<|message|>"
	start := c.pos
	for !c.at(message) && !c.atEnd() {
		if c.pos-start > maxHeader || c.peek() == '\n' {
			c.pos = start
			return piece{}
		}
		c.pos++
	}
	header := cursor{src: c.src[start:c.pos]}
	c.eat(message)
	if header.until("to="); header.eat("to=") {
		name := header.name()
		if header.atEnd() && c.pos == start+len(header.src) {
			return piece{markup: true} // cut off inside the name
		}
		if name == "assistant" {
			return piece{markup: true, madeUp: true}
		}
		c.skip(space)
		calls := appendCall(nil, name, c.arguments(controlToken))
		c.eatAfter(space, "<|call|>")
		return piece{markup: true, calls: calls}
	}
	if strings.Contains(header.src, "analysis") {
		return piece{markup: true, thinkUntil: controlToken}
	}
	return piece{markup: true}
}

// strippedHarmony reads a gpt-oss call whose control tokens the server took out.
func (c *cursor) strippedHarmony() ([]Call, bool) {
	name := c.name()
	if c.atEnd() {
		return nil, true
	}
	c.skip(" ")
	for _, filler := range [...]string{"<|constrain|>", "json", "code", " ", "<|message|>"} {
		_ = c.eat(filler) || c.eatCut(filler)
	}
	if !c.atEnd() && c.peek() != '{' {
		return nil, false
	}
	return appendCall(nil, name, c.arguments(controlToken)), true
}
