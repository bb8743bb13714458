package anthropic

import (
	"encoding/json"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
)

// A state is what a message's State holds.
type state struct {
	Marks []string `json:"marks,omitempty"` // of its thinking
	refusals
}

// refusals are what Claude would not take back when it was asked for a
// message. That stays out of every later request too.
type refusals struct {
	Reset bool `json:"reset,omitempty"` // all thinking before the message
	Plain bool `json:"plain,omitempty"` // the server results and citations of earlier turns
}

func (p *Provider) stateOf(m provider.Message) state {
	if m.Origin != p.origin || len(m.State) == 0 {
		return state{}
	}
	var s state
	_ = json.Unmarshal(m.State, &s) // a damaged one only loses its thinking
	return s
}

// recall reads the States of messages. It returns the marks that still count,
// by message, and how many of the first messages are to be sent as plain text.
func (e *encoder) recall(messages []provider.Message) (marks map[int][]string, plain int) {
	marks, refused := map[int][]string{}, e.refused
	for i := len(messages) - 1; i >= 0; i-- {
		m := messages[i]
		if refused.Plain && m.Role == provider.RoleUser && !history.Has(m, provider.KindToolResult) {
			return marks, i // the question that began the turn
		}
		s := e.stateOf(m)
		if !refused.Reset && len(s.Marks) > 0 {
			marks[i] = s.Marks
		}
		refused = refusals{refused.Reset || s.Reset, refused.Plain || s.Plain}
	}
	return marks, 0
}
