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
	fence         = "```"
	harmonyBare   = "commentary to="
)

// What opens a tool's result.
const (
	hermesResult  = "<tool_response>"
	plainResult   = "<tool_result>"
	mistralResult = "[TOOL_RESULTS]"
	llamaResult   = "<|start_header_id|>ipython"
	chatMLResult  = "<|im_start|>user"
)

// A piece is what a stretch of content turned out to be. The zero value is prose.
type piece struct {
	markup       bool
	calls        []Call
	thinkUntil   string // it opens reasoning, which this ends
	endsThinking bool   // it closes reasoning that was never opened
	madeUp       bool   // it opens a result, which only a tool can give
	lostOpener   bool   // it is a call with only its closing tag
}

// tag moves past the tag that comes next and returns it. If the content ends
// inside what may be one, it reports that instead.
func (c *cursor) tag() (tag string, cut bool) {
	for _, tag := range [...]string{
		hermesOpen, functionOpen, mistralCalls, pythonTag, harmonyStart, harmonyChan,
		"<think>", "<thinking>", "[THINK]", "</think>", "</thinking>", "[/THINK]",
		hermesClose, functionClose,
		hermesResult, plainResult, mistralResult, llamaResult, chatMLResult,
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
		if cut && !at.quoted && f.isCutTag(at) {
			c.pos = len(c.src)
			return piece{markup: true}
		}
		if at.first && c.at(fence) {
			return c.fenced()
		}
		return c.untagged(at)
	case "<think>", "<thinking>", "[THINK]":
		return piece{markup: at.first, thinkUntil: tag[:1] + "/" + tag[1:]}
	case "</think>", "</thinking>", "[/THINK]":
		return piece{markup: !f.namedThink && !c.mentioned(at), endsThinking: true}
	case hermesOpen, functionOpen, mistralCalls, pythonTag, harmonyStart, harmonyChan:
		p := c.tagged(tag, at)
		if at.quoted || len(p.calls) > 0 && c.explained(at) {
			return piece{}
		}
		return p
	case hermesResult, plainResult, mistralResult, llamaResult, chatMLResult:
		afterCall := len(f.calls) > 0 && !f.inProse && !at.quoted
		inSentence := at.midSentence && at.afterSpace && !at.afterColon && c.lineGoesOn()
		return piece{markup: afterCall || !inSentence && !c.mentioned(at), madeUp: true}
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
	return at.quoted || at.afterSpace && (c.sentenceGoesOn() || at.midSentence && c.atEnd())
}

// explained reports whether the call just read is an example in the prose around it.
func (c *cursor) explained(at place) bool {
	return at.midSentence && c.lineGoesOn() || at.afterColon && c.proseFollows()
}

// tagged reads what follows a tag that opens calls.
func (c *cursor) tagged(tag string, at place) piece {
	if at.midSentence && !at.quoted && c.mentioned(at) && !c.atCall() {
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
	if at.quoted || at.midSentence || c.sentenceGoesOn() {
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
	if at.opensLine && !at.quoted && c.eat(harmonyBare) {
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
	if at.quoted || l.notCalls {
		return piece{}
	}
	if end := c.pos; c.eatAfter(space, hermesClose) {
		if !at.midSentence || !at.afterSpace || !c.lineGoesOn() {
			return piece{markup: true, calls: l.calls, lostOpener: true}
		}
		c.pos = end
	}
	if at.midSentence || !c.offers(l.calls) {
		return piece{}
	}
	return piece{markup: at.first && !c.lineGoesOn() || !c.proseFollows(), calls: l.calls}
}

// fenced reads a block of code that holds calls in JSON and is all of the reply.
func (c *cursor) fenced() piece {
	start := c.pos
	c.eat(fence)
	c.eat("json")
	c.skip(space)
	l := c.list(false, "")
	if len(l.calls) > 0 && !l.notCalls && c.offers(l.calls) {
		if c.eatAfter("", fence); !c.proseFollows() {
			return piece{markup: true, calls: l.calls}
		}
	}
	c.pos = start
	return piece{}
}

// offers reports whether there are tools on offer, and each call is to one.
func (c *cursor) offers(calls []Call) bool {
	for _, call := range calls {
		if c.tool(call.Name) == nil {
			return false
		}
	}
	return len(c.tools) > 0
}
