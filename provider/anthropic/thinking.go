package anthropic

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
	"slices"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// Claude takes a thinking block back only after the very system prompt, tools
// and content that it was made after. So each block gets a mark, which is a hash
// of all that and of itself. The marks are saved in the message's State, and a
// block is sent only where it comes out with the same mark again.

// A state is what a message's State holds.
type state struct {
	Marks []string `json:"marks,omitempty"` // of its thinking
	refusals
}

// refusals are what Claude would not take back when it was asked for a
// message. That stays out of every later request too.
type refusals struct {
	Thinking bool `json:"reset,omitempty"` // all of it before the message
	Searches bool `json:"plain,omitempty"` // the server results and citations of earlier turns
}

func (r refusals) and(more refusals) refusals {
	return refusals{r.Thinking || more.Thinking, r.Searches || more.Searches}
}

func (e *encoder) stateOf(m provider.Message) state {
	if m.Origin != e.origin || len(m.State) == 0 {
		return state{}
	}
	var s state
	_ = json.Unmarshal(m.State, &s) // a damaged one only loses its thinking
	return s
}

// readStates returns the marks that still count, by message. It also returns
// the first message that may go back as it came; those before it go as text.
func (e *encoder) readStates(messages []provider.Message) (marks map[int][]string, firstOwn int) {
	marks, refused := map[int][]string{}, e.refused
	for i, m := range slices.Backward(messages) {
		if refused.Searches && m.Role == provider.RoleUser && !history.Has(m, provider.KindToolResult) {
			return marks, i // the question that began the turn
		}
		s := e.stateOf(m)
		if !refused.Thinking && len(s.Marks) > 0 {
			marks[i] = s.Marks
		}
		refused = refused.and(s.refusals)
	}
	return marks, 0
}

// A prefix is the running hash of a request, as far as thinking is bound to it.
type prefix struct {
	hash   hash.Hash // nil until the first mark: a chat with no thinking needs none
	hashed int       // how much of the encoder's content is in it
}

// mark returns the mark of a thinking block that comes next.
func (e *encoder) mark(b *provider.Block) string {
	p := &e.prefix
	if p.hash == nil {
		p.hash = sha256.New()
		p.hash.Write(wire.JSON(e.body.System))
		p.hash.Write(wire.JSON(e.body.Tools))
	}
	for encoder := json.NewEncoder(p.hash); p.hashed < len(e.content); p.hashed++ {
		_ = encoder.Encode(e.content[p.hashed]) // if this fails, so does the request
	}
	block, _ := json.Marshal(b.Raw) // one spelling, however a store has spaced it
	sum := sha256.Sum256(append(p.hash.Sum(nil), block...))
	return hex.EncodeToString(sum[:12])
}

// thinking adds b if it has one of marks in this place.
func (e *encoder) thinking(b *provider.Block, marks []string) {
	if len(b.Raw) > 0 && len(marks) > 0 && slices.Contains(marks, e.mark(b)) { // unsigned thinking has no Raw
		e.content = append(e.content, b.Raw)
	}
}

// stateFor returns the State for the reply to req, which e has encoded. If the
// reply continues a paused message, the State is for the two joined.
func (e *encoder) stateFor(req *provider.Request, reply provider.Message) json.RawMessage {
	s := state{refusals: e.refused}
	if n := len(req.Messages); n > 0 && req.Messages[n-1].Role == provider.RoleAssistant {
		paused := e.stateOf(req.Messages[n-1])
		s.refusals = s.and(paused.refusals)
		if !e.refused.Thinking {
			s.Marks = paused.Marks
		}
	}
	if history.Has(reply, provider.KindThinking) {
		// Go on encoding, as the next request will, to see what precedes each block.
		for i, b := range reply.Blocks {
			if b.Kind == provider.KindThinking && len(b.Raw) > 0 {
				s.Marks = append(s.Marks, e.mark(&b))
			}
			e.assistant(provider.Message{Blocks: reply.Blocks[i : i+1]}, true, s.Marks)
		}
	}
	if s.refusals == (refusals{}) && len(s.Marks) == 0 {
		return nil
	}
	return wire.JSON(s)
}
