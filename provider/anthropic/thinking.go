package anthropic

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
)

// Claude takes a thinking block back only after the very system prompt, tools
// and content that it was made after. So each block gets a mark, a hash of the
// request's bytes up to it, and is sent only where it has that mark again.

// thinking writes b if it is fresh, or has here one of the marks in bound.
func (e *encoder) thinking(b *provider.Block, bound []string, fresh bool) {
	if len(b.Raw) == 0 || !fresh && len(bound) == 0 { // unsigned thinking has no Raw
		return
	}
	if e.prefix == nil {
		e.prefix, e.hashed = sha256.New(), 0
	}
	e.prefix.Write(e.j.Buffer[e.hashed:])
	e.hashed = len(e.j.Buffer)
	sum := sha256.Sum256(append(e.prefix.Sum(nil), b.Raw...))
	mark := hex.EncodeToString(sum[:12])
	if fresh {
		e.marks = append(e.marks, mark)
	}
	if fresh || slices.Contains(bound, mark) {
		e.sentThinking = true
		e.verbatim(b)
	}
}

// bind returns the State for the reply to req. If the reply continues a paused
// message, the State is for the two joined.
func (p *Provider) bind(req *provider.Request, reply provider.Message, refused refusals) json.RawMessage {
	s := state{refusals: refused}
	if n := len(req.Messages); n > 0 && req.Messages[n-1].Role == provider.RoleAssistant {
		paused := p.stateOf(req.Messages[n-1])
		s.Reset, s.Plain = s.Reset || paused.Reset, s.Plain || paused.Plain
		if !refused.Reset {
			s.Marks = paused.Marks
		}
	}
	if history.Has(reply, provider.KindThinking) {
		next := *req
		next.Messages = history.Add(req.Messages, provider.RoleAssistant, reply.Blocks...)
		next.Messages[len(next.Messages)-1].Origin = p.origin
		e := &encoder{Provider: p, refused: refused, fresh: len(reply.Blocks)}
		e.request(&next)
		s.Marks = append(s.Marks, e.marks...)
	}
	if s.refusals == (refusals{}) && len(s.Marks) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(s) // strings and bools always encode
	return encoded
}
