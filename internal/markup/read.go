package markup

import "strings"

const (
	controlToken  = "<|"
	hermesOpen    = "<tool_call>"
	hermesClose   = "</tool_call>"
	functionOpen  = "<function="
	functionClose = "</function>"
	mistralCalls  = "[TOOL_CALLS]"
	pythonTag     = "<|python_tag|>"
	harmonyStart  = "<|start|>"
	harmonyChan   = "<|channel|>"
	harmonyBare   = "commentary to="
)

// A piece is what a stretch of content turned out to be. The zero value is prose.
type piece struct {
	markup       bool
	calls        []Call
	thinkUntil   string // it opens reasoning, which this ends
	endsThinking bool   // it closes reasoning that was never opened
	lostOpener   bool   // it is a call with only its closing tag
}

// tag moves past the tag that comes next and returns it. If the content ends
// inside what may be one, it reports that instead.
func (c *cursor) tag() (tag string, cut bool) {
	for _, tag := range [...]string{
		hermesOpen, functionOpen, mistralCalls, pythonTag, harmonyStart, harmonyChan,
		"<think>", "<thinking>", "[THINK]", "</think>", "</thinking>", "[/THINK]",
		hermesClose, functionClose,
		"<|end|>", "<|call|>", "<|return|>", "<|eom_id|>", "<|eot_id|>", "<|im_end|>",
	} {
		if c.eat(tag) {
			return tag, false
		}
		cut = cut || c.endsIn(tag)
	}
	return "", cut
}

// read sorts the content at c and moves past it. It takes whatever it has
// scanned, as markup or as prose, so nothing long is scanned over and over.
func (f *Filter) read(c *cursor) piece {
	at := f.place()
	tag, cut := c.tag()
	switch tag {
	case "":
		if cut && f.isCutTag(at) {
			c.pos = len(c.src)
			return piece{markup: true}
		}
		return c.untagged(at)
	case "<think>", "<thinking>", "[THINK]":
		return piece{markup: at.first, thinkUntil: tag[:1] + "/" + tag[1:]}
	case "</think>", "</thinking>", "[/THINK]":
		return piece{markup: !f.namedThink && !c.mentioned(at), endsThinking: true}
	case hermesOpen, functionOpen, mistralCalls, pythonTag, harmonyStart, harmonyChan:
		p := c.tagged(tag, at)
		if at.afterQuote || p.markup && at.midSentence && len(p.calls) > 0 && c.lineGoesOn() {
			return piece{}
		}
		return p
	default: // it ends a turn or a call
		return piece{markup: !c.mentioned(at)}
	}
}

// isCutTag reports whether the rest of the content, which is the start of a
// tag, is more likely that than the end of some prose.
func (f *Filter) isCutTag(at place) bool {
	const telling = len("<too")
	rest := f.src[f.pos:]
	if f.sawMarkup && !f.inProse {
		return true
	}
	return (len(rest) >= telling || strings.HasPrefix(rest, controlToken)) && (!at.midSentence || !at.afterSpace)
}

// mentioned reports whether the tag just read is a word of a sentence.
func (c *cursor) mentioned(at place) bool {
	return at.afterQuote || at.afterSpace && (c.sentenceGoesOn() || at.midSentence && c.atEnd())
}

// tagged reads what follows a tag that opens calls.
func (c *cursor) tagged(tag string, at place) piece {
	if at.midSentence && !at.afterQuote && c.mentioned(at) && !c.atCall() {
		return piece{}
	}
	start := c.pos
	var calls []Call
	var ok bool
	switch tag {
	case harmonyStart, harmonyChan:
		return c.harmony()
	case functionOpen:
		calls, ok = c.function()
	case hermesOpen:
		calls, ok = c.body(hermesClose)
	case mistralCalls:
		calls, ok = c.body(mistralCalls)
	case pythonTag:
		calls, ok = c.body(controlToken)
	}
	if ok {
		if tag == hermesOpen {
			c.eatAfter(space+"}]", hermesClose)
		}
		return piece{markup: true, calls: calls}
	}

	// No notation fits. Unless a sentence is about the tag, it is a call all
	// the same, and the model is better told so than left waiting.
	c.pos = start
	if at.midSentence || c.sentenceGoesOn() {
		return piece{}
	}
	closer := hermesClose
	if tag == functionOpen {
		closer = functionClose
	}
	c.skip(space)
	name := c.name()
	calls = appendCall(nil, name, "{"+c.until(closer))
	c.eat(closer)
	return piece{markup: true, calls: calls}
}

// atCall reports whether a call in Python's or Mistral's notation comes next.
func (c *cursor) atCall() bool {
	start := c.pos
	c.skip(space)
	ok := c.name() != "" && (c.peek() == '(' || c.peek() == '[' || c.peek() == '{')
	c.pos = start
	return ok
}

// untagged reads calls that no tag announces.
func (c *cursor) untagged(at place) piece {
	start := c.pos
	if at.opensLine && c.eat(harmonyBare) {
		if calls, ok := c.strippedHarmony(); ok {
			return piece{markup: true, calls: calls}
		}
		c.pos = start
		return piece{}
	}

	l := c.list(at.opensLine, "")
	if l.items == 0 {
		c.pos = start
		return piece{}
	}
	if at.afterQuote || l.notCalls {
		return piece{}
	}
	if end := c.pos; c.eatAfter(space, hermesClose) {
		if !at.midSentence || !at.afterSpace || !c.lineGoesOn() {
			return piece{markup: true, calls: l.calls, lostOpener: true}
		}
		c.pos = end
	}
	if at.midSentence || len(c.tools) == 0 {
		return piece{}
	}
	for _, call := range l.calls {
		if c.tool(call.Name) == nil {
			return piece{}
		}
	}
	end := c.pos
	opensReply := at.first && !c.lineGoesOn()
	if !opensReply {
		c.skip(space)
	}
	ok := opensReply || c.atEnd() || c.at(controlToken)
	c.pos = end
	return piece{markup: ok, calls: l.calls}
}
