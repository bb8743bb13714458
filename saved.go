package sen

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
)

const savedVersion = 1

// The saved form is the public types' JSON, except that JSON by an engine is
// kept inside strings, where no editor or formatter changes its bytes.
// docs/saved-chats.md describes it.
type (
	savedChat struct {
		Version float64     `json:"version"`
		Turns   []savedTurn `json:"turns"`
	}
	savedTurn struct {
		Turn
		Answer   savedAnswer    `json:"answer"`
		Messages []savedMessage `json:"messages"`
	}
	savedAnswer struct {
		Answer
		Calls []savedCall `json:"calls,omitempty"`
	}
	savedCall struct {
		Call
		Input verbatim `json:"input"`
	}
	savedMessage struct {
		provider.Message
		Blocks []savedBlock `json:"blocks"`
		State  verbatim     `json:"state,omitempty"`
	}
	savedBlock struct {
		provider.Block
		Input verbatim `json:"input,omitempty"`
		Raw   verbatim `json:"raw,omitempty"`
	}
)

// A verbatim is JSON that is saved as a string.
type verbatim []byte

func (v verbatim) MarshalText() ([]byte, error) { return v, nil }

func (v *verbatim) UnmarshalText(text []byte) error {
	if !json.Valid(text) {
		return fmt.Errorf("%.40q should be JSON, and is not", text)
	}
	*v = slices.Clone(text)
	return nil
}

// MarshalJSON saves the conversation as {"version":1, …}. It holds the
// trader's data as the tools read it, and no key. Every later release opens it.
func (c *Conversation) MarshalJSON() ([]byte, error) {
	// Turn by turn, so that a long chat is not held twice over while it is saved.
	records := c.snapshot().records
	size := 0
	for i := range records {
		size += 3 * records[i].bytes
	}
	out := bytes.NewBuffer(make([]byte, 0, size))
	fmt.Fprintf(out, `{"version":%d,"turns":[`, savedVersion)
	encoder := json.NewEncoder(out)
	for i, r := range records {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(saveTurn(r)); err != nil {
			return nil, err
		}
		out.Truncate(out.Len() - len("\n"))
	}
	return append(out.Bytes(), "]}"...), nil
}

// UnmarshalJSON replaces the conversation with a saved one. It loads all of it,
// or changes nothing and returns an error that names the cause; that is
// [ErrNewerVersion] for a format that this release does not know.
//
// To load a file, call it directly: it accepts the byte order mark that some
// editors add, which [json.Unmarshal] refuses first.
func (c *Conversation) UnmarshalJSON(data []byte) error {
	records, err := load(bytes.TrimPrefix(data, []byte("\uFEFF")))
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.live != nil:
		return ErrBusy
	case errors.Is(err, ErrNewerVersion):
		return err
	case err != nil:
		return fmt.Errorf("sen: cannot load the conversation: %w", err)
	}
	c.past = past{records: records}
	return nil
}

func load(data []byte) ([]record, error) {
	if !utf8.Valid(data) {
		return nil, errors.New("it is not UTF-8 text; save it again as UTF-8")
	}
	// The version is read alone, since a newer format may have any shape.
	var head struct{ Version float64 }
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return nil, located(err, data)
	case head.Version > savedVersion:
		return nil, fmt.Errorf("%w: its version is %v, and this one reads up to %d", ErrNewerVersion, head.Version, savedVersion)
	case head.Version != savedVersion:
		return nil, errors.New(`it has no valid "version"`)
	}
	var chat savedChat
	if err := json.Unmarshal(data, &chat); err != nil {
		return nil, located(err, data)
	}
	if chat.Turns == nil { // some other file, which a save would then overwrite
		return nil, errors.New(`it has no "turns"`)
	}
	records := convert(chat.Turns, loadTurn)
	for i := range records {
		if err := records[i].check(); err != nil {
			return nil, fmt.Errorf("turn %d: %w", i+1, err)
		}
	}
	return records, history.Check(slices.Concat(past{records: records}.messages()...))
}

// located adds to a JSON error the line of data that it is about.
func located(err error, data []byte) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := cmp.Or(e.Field[strings.LastIndex(e.Field, ".")+1:], "the chat")
		return fmt.Errorf("line %d: %s has the wrong type (%.40s)", line(e.Offset), strings.ToLower(field), e.Value)
	}
	return err
}

// check says why a loaded turn is not one that the loop could have stored.
func (r *record) check() error {
	if err := history.Check(r.messages); err != nil {
		return err
	}
	switch n := len(r.messages); {
	case n == 0 || r.messages[n-1].Role != provider.RoleAssistant:
		return errors.New("it does not end with the assistant's message")
	case len(history.OpenServerCalls(r.messages)) > 0:
		return errors.New("a server call has no result")
	case r.Question == "" || r.Answer.Stop == "":
		return errors.New("it lacks its question or its answer")
	}
	for _, m := range r.messages {
		if m.Role == provider.RoleAssistant && r.Answer.Text == "" && !clip.Blank(m.Text()) {
			return errors.New("its answer lacks its text")
		}
		for _, b := range m.Blocks {
			if m.Role == provider.RoleUser && b.Kind != provider.KindText && b.Kind != provider.KindNotice && b.Kind != provider.KindToolResult {
				return fmt.Errorf("a user message has a block of kind %.40q", b.Kind)
			}
		}
	}
	for _, c := range r.Answer.Calls {
		if !bytes.HasPrefix(c.Input, []byte("{")) {
			return fmt.Errorf("the input of call %q is not an object", c.ID)
		}
	}
	return nil
}

func saveTurn(r record) savedTurn {
	calls := convert(r.Answer.Calls, func(c Call) savedCall { return savedCall{c, verbatim(c.Input)} })
	messages := convert(r.messages, func(m provider.Message) savedMessage {
		blocks := convert(m.Blocks, func(b provider.Block) savedBlock { return savedBlock{b, verbatim(b.Input), verbatim(b.Raw)} })
		return savedMessage{m, blocks, verbatim(m.State)}
	})
	return savedTurn{r.Turn, savedAnswer{r.Answer, calls}, messages}
}

func loadTurn(s savedTurn) record {
	r := record{Turn: s.Turn}
	r.Asked, r.Answer = history.CleanTime(s.Asked), s.Answer.Answer
	r.Answer.Sources = history.CleanSources(r.Answer.Sources, "")
	if len(s.Answer.Calls) > 0 {
		r.Answer.Calls = convert(s.Answer.Calls, func(c savedCall) Call {
			c.Call.Input, c.Sources = json.RawMessage(c.Input), history.CleanSources(c.Sources, "")
			return c.Call
		})
	}
	r.messages = convert(s.Messages, func(m savedMessage) provider.Message {
		m.Message.State = json.RawMessage(m.State)
		m.Message.Blocks = convert(m.Blocks, func(b savedBlock) provider.Block {
			b.Block.Input, b.Block.Raw = json.RawMessage(b.Input), json.RawMessage(b.Raw)
			b.Sources = history.CleanSources(b.Sources, "")
			return b.Block
		})
		return m.Message
	})
	return newRecord(r.Turn, r.messages)
}

func convert[From, To any](from []From, f func(From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = f(from[i])
	}
	return to
}
