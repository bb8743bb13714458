package chat

import (
	"bytes"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/markup"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/jsonio"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// A call is a tool call that is still streaming.
type call struct {
	id, name  string
	arguments wire.Arguments
	unknown   wire.Object // members that only its engine knows, and wants back
	announced bool        // the loop has been told of it, and may have started its tool
}

// A fragment is one element of a delta's tool_calls.
type fragment struct {
	id, name, arguments []byte
	index               int  // negative if absent
	quoted              bool // the arguments came in a string, so more may follow
	unknown             wire.Object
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
			f.readFunction(d)
		default:
			if value := d.Raw(); value != nil {
				if f.unknown == nil {
					f.unknown = wire.Object{}
				}
				f.unknown[string(name)] = slices.Clone(value)
			}
		}
	}
	return f
}

func (f *fragment) readFunction(d *jsonio.Decoder) {
	for name := range d.Members() {
		switch string(name) {
		case "name":
			f.name = d.Text()
		case "arguments": // a string of JSON, or the JSON itself
			if f.arguments = d.Raw(); bytes.HasPrefix(f.arguments, []byte(`"`)) {
				f.arguments, f.quoted = d.Unquote(f.arguments), true
			}
		}
	}
}

func (r *Reply) addFragment(f fragment) {
	if len(f.id)+len(f.name)+len(f.arguments)+len(f.unknown) == 0 || len(r.calls) > wire.MaxBlocks {
		return
	}
	r.grew = true
	c := r.addressedBy(f)
	if name, ok := r.longerName(c, f); ok {
		c.name, f.name = name, nil
	}
	if c == nil || c.isFollowedBy(f) {
		if n := len(r.calls); n > 0 && r.calls[n-1].isReady() {
			r.announce(r.calls[n-1])
		}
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
	// {} may be a placeholder, so that call waits for the next one or for the end.
	if c.arguments.Write(f.arguments) && c.isReady() && (!f.quoted || len(bytes.Trim(c.arguments.Input(), "{ }")) > 0) {
		r.announce(c)
	}
}

func (c *call) isReady() bool { return c.name != "" && c.arguments.Whole() }

// addressedBy returns the call that f's index or id points to, or the latest if
// it has neither. Servers leave out ids and indexes, repeat them, and use them
// again, so f may still turn out to open a call of its own.
func (r *Reply) addressedBy(f fragment) *call {
	indexed, named := r.byIndex[f.index], r.byID[string(f.id)]
	switch {
	case f.index >= 0 && (indexed == nil || named == nil || indexed.id == named.id):
		return indexed
	case named != nil:
		return named
	case len(r.calls) > 0:
		return r.calls[len(r.calls)-1]
	}
	return nil
}

// longerName returns c's name with f's, if f brings more of a name that comes in
// pieces. A whole name followed by another is two calls with no arguments.
func (r *Reply) longerName(c *call, f fragment) (name string, ok bool) {
	const maxLength = 256
	if c == nil || c.name == "" || len(c.name) > maxLength || !c.arguments.Empty() ||
		len(f.name) == 0 || c.name == string(f.name) || len(f.id) > 0 && c.id != string(f.id) {
		return "", false
	}
	joined, wasWhole := c.name+string(f.name), false
	for _, tool := range r.content.Tools {
		if strings.HasPrefix(tool.Name, joined) {
			return joined, true
		}
		wasWhole = wasWhole || tool.Name == c.name
	}
	if strings.HasPrefix(string(f.name), c.name) { // all of it so far, over again
		joined = string(f.name)
	}
	return joined, f.index >= 0 && !wasWhole
}

// isFollowedBy reports whether f opens another call rather than go on with c.
func (c *call) isFollowedBy(f fragment) bool {
	hasID, hasName, whole := len(f.id) > 0, len(f.name) > 0, c.arguments.Whole()
	switch {
	case hasID && c.id != "" && c.id != string(f.id): // some servers give each fragment a new id
		return hasName || f.index < 0 || whole
	case !hasName || c.name == "":
		return false
	case c.name != string(f.name):
		return true
	case hasID && f.index >= 0: // all three are the same, so only other arguments can tell
		return whole && bytes.HasPrefix(f.arguments, []byte("{")) && !c.arguments.Restates(f.arguments)
	}
	return whole && (len(f.arguments) > 0 || !hasID)
}

// addWritten adds calls that the model wrote as text.
func (r *Reply) addWritten(calls []markup.Call) {
	for _, written := range calls {
		c := &call{name: written.Name}
		c.arguments.Write([]byte(written.Arguments))
		r.calls = append(r.calls, c)
	}
}

// announce reports a complete call, once.
func (r *Reply) announce(c *call) {
	if !c.announced {
		c.announced = true
		r.emit(provider.Delta{Kind: provider.DeltaBlock, Block: new(c.block())})
	}
}

func (c *call) block() provider.Block {
	b := provider.Block{Kind: provider.KindToolUse, ID: c.id, Name: markup.ToolName(c.name), Input: c.arguments.Input()}
	if c.unknown != nil {
		b.Raw = wire.JSON(c.unknown)
	}
	return b
}
