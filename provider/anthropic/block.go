package anthropic

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// A block is a content block that is still streaming.
type block struct {
	kind     provider.Kind
	id, name string
	members  wire.Object // as content_block_start had them, and as deltas have changed them

	text      strings.Builder // or thinking
	arguments wire.Arguments
	citations []json.RawMessage
	announced bool // the loop has been told that it is complete
}

func newBlock(members wire.Object) *block {
	b := &block{kind: provider.KindOther, id: cmp.Or(members.Text("tool_use_id"), members.Text("id")), name: members.Text("name"), members: members}
	switch kind := members.Text("type"); {
	case kind == "text":
		b.kind = provider.KindText
		_ = json.Unmarshal(members["citations"], &b.citations) // most have none
	case kind == "thinking", kind == "redacted_thinking":
		b.kind = provider.KindThinking
	case kind == "tool_use":
		b.kind = provider.KindToolUse
	case strings.HasSuffix(kind, "_tool_use"):
		b.kind = provider.KindServerToolUse
	case strings.HasSuffix(kind, "_tool_result") && b.id != "":
		b.kind, b.name = provider.KindServerToolResult, strings.TrimSuffix(kind, "_tool_result")
	}
	return b
}

// apply adds a content_block_delta to the block.
func (b *block) apply(d *delta, emit func(provider.Delta)) wire.Status {
	if len(d.text)+len(d.thinking)+len(d.arguments)+len(d.citation)+len(d.other) == 0 {
		return wire.Idle
	}
	switch b.kind {
	case provider.KindText:
		b.write(provider.DeltaText, d.text, emit)
		if len(d.citation) > 0 {
			b.citations = append(b.citations, slices.Clone(d.citation))
		}
	case provider.KindThinking:
		b.write(provider.DeltaThinking, d.thinking, emit)
		if signature := d.other["signature"]; signature != nil {
			b.members.Extend("signature", signature)
		}
		return wire.Thinking
	case provider.KindToolUse, provider.KindServerToolUse:
		if b.arguments.Write(d.arguments) { // some servers hold every stop event to the end
			b.announce(emit)
		}
	default: // a kind of block that is newer than this package
		if len(d.text) > 0 {
			b.members.Extend("text", wire.JSON(string(d.text)))
		}
		b.arguments.Write(d.arguments)
		for name, value := range d.other {
			b.members.Extend(name, value)
		}
	}
	return wire.Progress
}

func (b *block) write(kind provider.DeltaKind, text []byte, emit func(provider.Delta)) {
	if start := b.text.Len(); len(text) > 0 {
		b.text.Write(text)
		emit(provider.Delta{Kind: kind, Text: b.text.String()[start:]})
	}
}

// announce reports a call or a server result, once.
func (b *block) announce(emit func(provider.Delta)) {
	if !b.announced && b.kind != provider.KindText && b.kind != provider.KindThinking && b.kind != provider.KindOther {
		b.announced = true
		emit(provider.Delta{Kind: provider.DeltaBlock, Block: new(b.finish())})
	}
}

// finish returns the block. It has a Raw only if its other fields are not
// enough to send it back.
func (b *block) finish() provider.Block {
	out := provider.Block{Kind: b.kind, Text: b.text.String()}
	switch b.kind {
	case provider.KindText:
		if len(b.citations) > 0 {
			b.members["citations"] = wire.JSON(b.citations)
		}
		if !b.hasOnly("type", "text") {
			b.members["text"] = wire.JSON(out.Text)
			out.Raw = wire.JSON(b.members)
		}
	case provider.KindThinking:
		if out.Text != "" {
			b.members["thinking"] = wire.JSON(out.Text)
		}
		if b.members.Text("signature") != "" || b.members.Text("data") != "" { // else Claude would refuse it
			out.Raw = wire.JSON(b.members)
		}
	case provider.KindToolUse, provider.KindServerToolUse:
		arguments := b.arguments
		if arguments.Empty() { // they came whole with the start, or there are none
			arguments = wire.Arguments{}
			arguments.Write(b.members["input"])
		}
		out.ID, out.Name, out.Input = b.id, b.name, arguments.Input()
		if !b.hasOnly("type", "id", "name", "input") || b.kind != provider.KindToolUse && b.members.Text("type") != "server_tool_use" {
			out.Raw = wire.JSON(b.members)
		}
	case provider.KindServerToolResult:
		out.ID, out.Name, out.Raw = b.id, b.name, wire.JSON(b.members)
		readResult(&out)
	default:
		if !b.arguments.Empty() {
			b.members["input"] = b.arguments.Input()
		}
		out.Raw = wire.JSON(b.members)
	}
	return out
}

// hasOnly reports whether the block has no members but those named.
func (b *block) hasOnly(names ...string) bool {
	for name := range b.members {
		if !slices.Contains(names, name) {
			return false
		}
	}
	return true
}
