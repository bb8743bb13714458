package anthropic

import (
	"cmp"
	"errors"
	"slices"

	"github.com/senzoukria/sen/internal/jsonio"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// A decoder reads the events of one reply.
type decoder struct {
	json     jsonio.Decoder
	emit     func(provider.Delta)
	blocks   []*block
	byIndex  map[int]*block
	stop     provider.Stop
	usage    provider.Usage
	uncached int // input_tokens
}

// A delta is the member "delta" of a block's or of the message's event.
type delta struct {
	text, thinking, arguments, citation, stopReason []byte
	other                                           []member
}

type member struct{ name, value []byte }

func (d *decoder) event(data []byte) (wire.Status, error) {
	var (
		j           = &d.json
		kind, start []byte
		index       int
		change      delta
		failed      bool
	)
	j.Reset(data)
	for name := range j.Members() {
		switch string(name) {
		case "type":
			kind = j.Text()
		case "index":
			j.Int(&index)
		case "content_block":
			start = j.Raw()
		case "delta":
			d.readDelta(&change)
		case "usage":
			d.readUsage()
		case "message":
			for name := range j.Members() {
				if string(name) == "usage" {
					d.readUsage()
				}
			}
		case "error":
			failed = j.Present()
		}
	}
	if err := j.Err(); err != nil {
		return wire.Idle, err
	}
	switch b := d.byIndex[index]; string(kind) {
	case "message_start":
		return wire.Progress, nil
	case "content_block_start":
		if len(start) == 0 || start[0] != '{' {
			return wire.Idle, errors.New("a block starts with no content_block")
		}
		if len(d.blocks) == wire.MaxBlocks {
			return wire.Idle, wire.ErrTooManyBlocks
		}
		return d.open(index, slices.Clone(start)), nil
	case "content_block_delta":
		if b == nil {
			return wire.Idle, errors.New("a delta is for a block that never started")
		}
		return b.apply(&change, d.emit), nil
	case "content_block_stop":
		if b != nil {
			b.announce(d.emit)
		}
		return wire.Progress, nil
	case "message_delta":
		if len(change.stopReason) > 0 {
			d.stop = stopOf(change.stopReason)
			return wire.Stopped, nil
		}
	case "message_stop":
		return wire.Ended, nil
	case "error", "":
		if failed || len(kind) > 0 {
			return wire.Failed, nil
		}
	}
	return wire.Idle, nil
}

func (d *decoder) readDelta(change *delta) {
	j := &d.json
	for name := range j.Members() {
		switch string(name) {
		case "type", "stop_sequence", "stop_details":
		case "text":
			change.text = j.Text()
		case "thinking":
			change.thinking = j.Text()
		case "partial_json":
			change.arguments = j.Text()
		case "citation":
			change.citation = j.Raw()
		case "stop_reason":
			change.stopReason = j.Text()
		default:
			change.other = append(change.other, member{name, j.Raw()})
		}
	}
}

// readUsage overwrites the counts that are present: they are cumulative.
func (d *decoder) readUsage() {
	j := &d.json
	for name := range j.Members() {
		switch string(name) {
		case "input_tokens":
			j.Int(&d.uncached)
		case "output_tokens":
			j.Int(&d.usage.Output)
		case "cache_read_input_tokens":
			j.Int(&d.usage.CacheRead)
		case "cache_creation_input_tokens":
			j.Int(&d.usage.CacheWrite)
		}
	}
	d.usage.Input = d.uncached + d.usage.CacheRead + d.usage.CacheWrite
}

func (d *decoder) open(index int, start []byte) wire.Status {
	b, first := newBlock(&d.json, start)
	d.blocks, d.byIndex[index] = append(d.blocks, b), b
	if b.kind == provider.KindServerToolResult {
		b.announce(d.emit)
	}
	if b.apply(&first, d.emit); b.kind == provider.KindThinking {
		return wire.Thinking
	}
	return wire.Progress
}

func stopOf(reason []byte) provider.Stop {
	switch string(reason) {
	case "tool_use":
		return provider.StopToolUse
	case "pause_turn", "compaction":
		return provider.StopPause
	case "max_tokens", "model_context_window_exceeded":
		return provider.StopMaxTokens
	case "refusal":
		return provider.StopRefusal
	}
	return provider.StopEnd
}

// reply returns what has arrived. Whole says that the stream did not fail.
func (d *decoder) reply(whole bool) provider.Reply {
	blocks := make([]provider.Block, 0, len(d.blocks))
	for _, b := range d.blocks {
		if b.kind != provider.KindText || b.text.Len() > 0 {
			blocks = append(blocks, b.finish())
		}
	}
	reply := provider.Reply{Message: provider.Message{Role: provider.RoleAssistant, Blocks: blocks}, Usage: d.usage}
	if whole {
		reply.Stop = cmp.Or(d.stop, provider.StopEnd)
	}
	return reply
}
