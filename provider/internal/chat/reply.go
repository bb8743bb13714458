package chat

import (
	"bytes"
	"strings"

	"github.com/senzoukria/sen/internal/jsonio"
	"github.com/senzoukria/sen/internal/markup"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// A Reply is a reply being put together from the pieces that stream in.
type Reply struct {
	JSON  jsonio.Decoder
	Usage provider.Usage
	Stop  provider.Stop // empty until the engine says

	head          head
	emit          func(provider.Delta)
	content       markup.Filter
	thinking      strings.Builder
	thinkingField string
	calls         []*call
	byID          map[string]*call
	byIndex       map[int]*call
	grew          bool
}

type call struct {
	id, name  string
	arguments wire.Arguments
	unknown   jsonio.Buffer // the open object of members that only its engine knows
	whole     bool          // the arguments are an object
	announced bool
}

// A fragment is one element of a delta's tool_calls.
type fragment struct {
	id, name, arguments []byte
	index               int // negative if absent
	unknown             jsonio.Buffer
}

// NewReply returns an empty reply to a request that offers tools.
func NewReply(tools []provider.ToolSpec, emit func(provider.Delta)) *Reply {
	return &Reply{emit: emit, content: markup.Filter{Tools: tools, Emit: emit}, byID: map[string]*call{}, byIndex: map[int]*call{}}
}

// ReadDelta reads from r.JSON the object that OpenAI calls delta and Ollama message.
func (r *Reply) ReadDelta() {
	d := &r.JSON
	for name := range d.Members() {
		switch string(name) {
		case "content", "refusal":
			if text := d.Text(); len(text) > 0 {
				r.grew = true
				r.content.Write(text)
			}
		case "reasoning":
			r.think("reasoning", d.Text())
		case "reasoning_content":
			r.think("reasoning_content", d.Text())
		case "thinking":
			r.think("thinking", d.Text())
		case "tool_calls":
			for range d.Elements() {
				r.addFragment(readFragment(d))
			}
		}
	}
}

// Status says what the event just read did for the reply.
func (r *Reply) Status() (wire.Status, error) {
	grew := r.grew
	r.grew = false
	switch {
	case len(r.calls) > wire.MaxBlocks:
		return wire.Idle, wire.ErrTooManyBlocks
	case !grew:
		return wire.Idle, nil
	case r.Stop != "":
		return wire.Stopped, nil
	}
	return wire.Progress, nil
}

func (r *Reply) think(field string, text []byte) {
	// Some servers send the same reasoning under two names.
	if len(text) == 0 || r.thinkingField != "" && r.thinkingField != field {
		return
	}
	r.thinkingField, r.grew = field, true
	start := r.thinking.Len()
	r.thinking.Write(text)
	r.emit(provider.Delta{Kind: provider.DeltaThinking, Text: r.thinking.String()[start:]})
}

func readFragment(d *jsonio.Decoder) fragment {
	f := fragment{index: -1}
	for name := range d.Members() {
		switch string(name) {
		case "id":
			f.id = d.Text()
		case "index":
			d.Int(&f.index)
		case "type":
		case "function":
			for name := range d.Members() {
				switch string(name) {
				case "name":
					f.name = d.Text()
				case "arguments": // a string of JSON, or the JSON itself
					if f.arguments = d.Raw(); string(f.arguments) == "null" || bytes.HasPrefix(f.arguments, []byte(`"`)) {
						f.arguments = d.Unquote(f.arguments)
					}
				}
			}
		default:
			if v := d.Raw(); len(v) > 0 && string(v) != "null" {
				f.unknown.Bytes(",", name)
				f.unknown.Raw(":", v)
			}
		}
	}
	return f
}

func (r *Reply) addFragment(f fragment) {
	if len(f.id)+len(f.name)+len(f.arguments)+len(f.unknown) == 0 || len(r.calls) > wire.MaxBlocks {
		return
	}
	r.grew = true
	c := r.continued(f)
	if c == nil {
		c = &call{}
		r.calls = append(r.calls, c)
	}
	if c.id == "" && len(f.id) > 0 {
		c.id = string(f.id)
		r.byID[c.id] = c
	}
	if c.name == "" {
		c.name = string(f.name)
	}
	if f.index >= 0 {
		r.byIndex[f.index] = c
	}
	if c.unknown == nil {
		c.unknown = f.unknown
	}
	if c.arguments.Write(f.arguments) {
		c.whole = true
	}
	if c.whole && c.name != "" {
		r.announce(c)
	}
}

// continued returns the call that f goes on with, or nil if f opens one.
// Servers leave out ids and indexes, repeat them, and use them again.
func (r *Reply) continued(f fragment) *call {
	var c *call
	switch {
	case f.index >= 0:
		c = r.byIndex[f.index]
		if c != nil && len(f.id) > 0 && c.id != string(f.id) && r.byID[string(f.id)] != nil {
			c = r.byID[string(f.id)]
		}
	case len(f.id) > 0 && r.byID[string(f.id)] != nil:
		c = r.byID[string(f.id)]
	case len(r.calls) > 0:
		c = r.calls[len(r.calls)-1]
	}
	switch {
	case c == nil:
	case len(f.id) > 0 && c.id != "" && c.id != string(f.id) && (len(f.name) > 0 || f.index < 0 || c.whole):
		return nil
	case len(f.name) > 0 && c.name != "" && (c.name != string(f.name) || c.whole && (len(f.arguments) > 0 || len(f.id) == 0)):
		return nil
	}
	return c
}

func (r *Reply) announce(c *call) {
	if !c.announced {
		c.announced = true
		r.emit(provider.Delta{Kind: provider.DeltaBlock, Block: new(c.block())})
	}
}

func (c *call) block() provider.Block {
	b := provider.Block{Kind: provider.KindToolUse, ID: c.id, Name: markup.ToolName(c.name), Input: c.arguments.Input()}
	if c.unknown != nil {
		b.Raw = []byte("{" + string(c.unknown[1:]) + "}")
	}
	return b
}

// Finish returns the reply. Whole says that its stream did not fail.
func (r *Reply) Finish(origin string, whole bool) provider.Reply {
	content := r.content.Close()
	if len(r.calls) == 0 { // else the text repeats calls that the server has parsed
		r.addWritten(content.Calls)
	}
	blocks := make([]provider.Block, 0, 2+len(r.calls))
	if r.thinking.Len() > 0 {
		blocks = append(blocks, provider.Block{Kind: provider.KindThinking, Name: r.thinkingField, Text: r.thinking.String()})
	}
	if content.Thinking != "" {
		blocks = append(blocks, provider.Block{Kind: provider.KindThinking, Text: content.Thinking})
	}
	if content.Text != "" {
		blocks = append(blocks, provider.Block{Kind: provider.KindText, Text: content.Text})
	}
	stop := r.Stop
	switch {
	case !whole:
		stop = ""
	case stop == provider.StopMaxTokens || stop == provider.StopRefusal:
	case len(r.calls) > 0:
		stop = provider.StopToolUse
	default:
		stop = provider.StopEnd
	}
	for _, c := range r.calls {
		if stop == provider.StopToolUse {
			r.announce(c)
		}
		blocks = append(blocks, c.block())
	}
	return provider.Reply{Message: provider.Message{Role: provider.RoleAssistant, Blocks: blocks, Origin: origin}, Stop: stop, Usage: r.Usage}
}

func (r *Reply) addWritten(calls []markup.Call) {
	for _, written := range calls {
		c := &call{name: written.Name}
		c.arguments.Write([]byte(written.Arguments))
		r.calls = append(r.calls, c)
	}
}

// StopOf translates a finish_reason or a done_reason. Whether the reply asks
// for tools is decided from its calls.
func StopOf(reason []byte) provider.Stop {
	switch string(reason) {
	case "":
		return ""
	case "length":
		return provider.StopMaxTokens
	case "content_filter":
		return provider.StopRefusal
	}
	return provider.StopEnd
}
