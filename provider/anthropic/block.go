package anthropic

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/jsonio"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// A block is a content block that is still streaming.
type block struct {
	kind     provider.Kind
	id, name string
	start    []byte // as its first event had it
	plain    bool   // a provider.Block's fields hold all of start
	signed   bool

	text       strings.Builder // or thinking
	startInput []byte          // stands unless fragments follow
	arguments  wire.Arguments
	citations  [][]byte
	grown      map[string][]byte // every member as JSON, once a delta has changed one
	announced  bool
}

// newBlock reads a block's start, and returns as a delta the content that
// came with it.
func newBlock(j *jsonio.Decoder, start []byte) (*block, delta) {
	b, first := &block{start: start, plain: true}, delta{}
	var kind []byte
	j.Reset(start)
	for name := range j.Members() {
		switch string(name) {
		case "type":
			kind = j.Text()
		case "id":
			b.id = cmp.Or(b.id, string(j.Text()))
		case "tool_use_id":
			b.id = string(j.Text())
		case "name":
			b.name = string(j.Text())
		case "input":
			b.startInput = j.Raw()
		case "text":
			first.text = j.Text()
		case "thinking":
			first.thinking = j.Text()
		case "signature", "data":
			b.signed, b.plain = len(j.Text()) > 0, false
		case "citations":
			b.plain = false
			for range j.Elements() {
				b.citations = append(b.citations, j.Raw())
			}
		default:
			b.plain = false
		}
	}
	switch string(kind) {
	case "text":
		b.kind = provider.KindText
	case "thinking", "redacted_thinking":
		b.kind = provider.KindThinking
	case "tool_use":
		b.kind = provider.KindToolUse
	case "server_tool_use":
		b.kind = provider.KindServerToolUse
	default:
		b.kind, first = provider.KindOther, delta{}
		if tool, ok := bytes.CutSuffix(kind, []byte("_tool_result")); ok && b.id != "" {
			b.kind, b.name = provider.KindServerToolResult, string(tool)
		} else if bytes.HasSuffix(kind, []byte("_tool_use")) {
			b.kind, b.plain = provider.KindServerToolUse, false
		}
	}
	return b, first
}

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
		for _, m := range d.other {
			if string(m.name) == "signature" && len(m.value) > len(`""`) && m.value[0] == '"' {
				b.grow(m)
				b.signed = true
			}
		}
		return wire.Thinking
	case provider.KindToolUse, provider.KindServerToolUse:
		if b.arguments.Write(d.arguments) { // some servers hold every stop event to the end
			b.announce(emit)
		}
	default:
		if len(d.text) > 0 {
			var quoted jsonio.Buffer
			quoted.Bytes("", d.text)
			b.grow(member{[]byte("text"), quoted})
		}
		b.arguments.Write(d.arguments)
		for _, m := range d.other {
			b.grow(m)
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

// grow appends a delta's string to the member of the same name. Any other
// value replaces it.
func (b *block) grow(m member) {
	members := b.members()
	if old := members[string(m.name)]; len(old) > 0 && old[0] == '"' && m.value[0] == '"' {
		members[string(m.name)] = append(old[:len(old)-1], m.value[1:]...)
		return
	}
	members[string(m.name)] = slices.Clone(m.value)
}

// members returns b.grown, which starts as a copy of b.start.
func (b *block) members() map[string][]byte {
	if b.grown == nil {
		b.grown = map[string][]byte{}
		var j jsonio.Decoder
		j.Reset(b.start)
		for name := range j.Members() {
			b.grown[string(name)] = slices.Clone(j.Raw())
		}
	}
	return b.grown
}

// announce reports a call or a server result, once.
func (b *block) announce(emit func(provider.Delta)) {
	if !b.announced && b.kind != provider.KindText && b.kind != provider.KindThinking && b.kind != provider.KindOther {
		b.announced = true
		emit(provider.Delta{Kind: provider.DeltaBlock, Block: new(b.finish())})
	}
}

func (b *block) finish() provider.Block {
	out := provider.Block{Kind: b.kind, Text: b.text.String()}
	switch b.kind {
	case provider.KindText:
		if len(b.citations) > 0 {
			b.members()["citations"] = slices.Concat([]byte("["), bytes.Join(b.citations, []byte(",")), []byte("]"))
		}
		if !b.plain || len(b.citations) > 0 {
			out.Raw = b.raw("text")
		}
	case provider.KindThinking:
		switch {
		case !b.signed: // Claude would refuse it
		case out.Text == "":
			out.Raw = b.raw("")
		default:
			out.Raw = b.raw("thinking")
		}
	case provider.KindToolUse, provider.KindServerToolUse:
		arguments := b.arguments
		if arguments.Empty() {
			arguments = wire.Arguments{}
			arguments.Write(b.startInput)
		}
		if out.ID, out.Name, out.Input = b.id, b.name, arguments.Input(); !b.plain {
			out.Raw = b.start
		}
	case provider.KindServerToolResult:
		out.ID, out.Name, out.Raw = b.id, b.name, b.raw("")
		readResult(&out)
	default:
		if !b.arguments.Empty() {
			b.members()["input"] = b.arguments.Input()
		}
		out.Raw = b.raw("")
	}
	return out
}

// raw returns the whole block, with its text in the member named textMember.
func (b *block) raw(textMember string) json.RawMessage {
	if textMember == "" && len(b.grown) == 0 {
		return b.start
	}
	if textMember != "" {
		var text jsonio.Buffer
		text.Text("", b.text.String())
		b.members()[textMember] = text
	}
	j := jsonio.Buffer("{")
	for _, name := range slices.Sorted(maps.Keys(b.grown)) {
		j.Member(name, b.grown[name])
	}
	j.Put("}")
	return json.RawMessage(j)
}
