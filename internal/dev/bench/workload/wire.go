package workload

import (
	"encoding/json"
	"fmt"
	"time"
)

// Dialect selects the wire format of a streamed reply.
type Dialect int

// The dialects a Player speaks.
const (
	Anthropic Dialect = iota // Messages API events
	OpenAI                   // chat-completions chunks
)

// Dialects returns them all.
func Dialects() []Dialect { return []Dialect{Anthropic, OpenAI} }

func (d Dialect) String() string {
	if d == Anthropic {
		return "anthropic"
	}
	return "openai"
}

// argumentDeltas is how many pieces a call's arguments arrive in.
const argumentDeltas = 5

// Call is one tool call made by the model.
type Call struct {
	ID, Name string
	Args     string // a JSON object
}

// Reply is one assistant message: text, then tool calls.
type Reply struct {
	Text  []string // one element per delta
	Calls []Call
	Gap   time.Duration // stream time between one call's end and the next's
}

// Event is one server-sent event and the wait that precedes it.
type Event struct {
	Wait time.Duration
	Data []byte
}

// Events encodes r as the n-th reply of a conversation.
func (r Reply) Events(d Dialect, n int) []Event {
	if d == Anthropic {
		return r.anthropic(n)
	}
	return r.openAI(n)
}

func (r Reply) anthropic(n int) []Event {
	var events []Event
	emit := func(kind, format string, args ...any) {
		data := fmt.Appendf(nil, "event: %s\ndata: {\"type\":%q%s}\n\n", kind, kind, fmt.Sprintf(format, args...))
		events = append(events, Event{Data: data})
	}
	emit("message_start", `,"message":{"id":"msg_%024d","type":"message","role":"assistant","model":%q,"content":[],"stop_reason":null,"stop_sequence":null,"usage":{"input_tokens":2000,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1}}`, n, Model)
	emit("ping", "")
	index := 0
	if len(r.Text) > 0 {
		emit("content_block_start", `,"index":0,"content_block":{"type":"text","text":""}`)
		for _, text := range r.Text {
			emit("content_block_delta", `,"index":0,"delta":{"type":"text_delta","text":%s}`, quote(text))
		}
		emit("content_block_stop", `,"index":0`)
		index++
	}
	for i, call := range r.Calls {
		emit("content_block_start", `,"index":%d,"content_block":{"type":"tool_use","id":%s,"name":%s,"input":{}}`, index+i, quote(call.ID), quote(call.Name))
		first := len(events)
		for _, piece := range split(call.Args) {
			emit("content_block_delta", `,"index":%d,"delta":{"type":"input_json_delta","partial_json":%s}`, index+i, quote(piece))
		}
		if i > 0 {
			events[first].Wait = r.Gap
		}
		emit("content_block_stop", `,"index":%d`, index+i)
	}
	emit("message_delta", `,"delta":{"stop_reason":%q,"stop_sequence":null},"usage":{"output_tokens":200}`, r.stop("end_turn", "tool_use"))
	emit("message_stop", "")
	return events
}

func (r Reply) openAI(n int) []Event {
	var events []Event
	emit := func(rest string) {
		data := fmt.Appendf(nil, `data: {"id":"chatcmpl-%024d","object":"chat.completion.chunk","created":1700000000,"model":%q,%s}`+"\n\n", n, Model, rest)
		events = append(events, Event{Data: data})
	}
	delta := func(format string, args ...any) {
		emit(`"choices":[{"index":0,"delta":{` + fmt.Sprintf(format, args...) + `},"finish_reason":null}]`)
	}
	delta(`"role":"assistant","content":""`)
	for _, text := range r.Text {
		delta(`"content":%s`, quote(text))
	}
	for i, call := range r.Calls {
		delta(`"tool_calls":[{"index":%d,"id":%s,"type":"function","function":{"name":%s,"arguments":""}}]`, i, quote(call.ID), quote(call.Name))
		first := len(events)
		for _, piece := range split(call.Args) {
			delta(`"tool_calls":[{"index":%d,"function":{"arguments":%s}}]`, i, quote(piece))
		}
		if i > 0 {
			events[first].Wait = r.Gap
		}
	}
	emit(fmt.Sprintf(`"choices":[{"index":0,"delta":{},"finish_reason":%q}]`, r.stop("stop", "tool_calls")))
	emit(`"choices":[],"usage":{"prompt_tokens":2000,"completion_tokens":200,"total_tokens":2200}`)
	return append(events, Event{Data: []byte("data: [DONE]\n\n")})
}

// stop picks r's stop reason from a dialect's names for the two outcomes.
func (r Reply) stop(done, calls string) string {
	if len(r.Calls) > 0 {
		return calls
	}
	return done
}

// split cuts ASCII arguments into deltas. Short ones travel in a single delta.
func split(args string) []string {
	if len(args) < argumentDeltas {
		return []string{args}
	}
	pieces := make([]string, argumentDeltas)
	for i := range pieces {
		pieces[i] = args[i*len(args)/argumentDeltas : (i+1)*len(args)/argumentDeltas]
	}
	return pieces
}

func quote(s string) []byte {
	data, _ := json.Marshal(s) // a string always encodes
	return data
}
