package turn

import (
	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/provider"
)

// followServer reports the start or the end of a call that the engine runs.
// Told of the same block twice, it reports it once.
func (t *Turn) followServer(b *provider.Block) {
	id := clip.Valid(b.ID)
	switch {
	case b.Kind == provider.KindServerToolUse && t.reply.serverCalls[id] == nil && t.open[id] == nil:
		input, _ := history.Arguments(b.Input)
		c := &Call{ID: id, Name: clip.Valid(b.Name), Input: input, Server: true, Offset: len(t.text), Outcome: round.Canceled()}
		t.open[id], t.reply.serverCalls[id] = c, c
		t.mu.Lock()
		t.calls = append(t.calls, c)
		t.mu.Unlock()
		t.listener.ToolStart(*c)
	case b.Kind == provider.KindServerToolResult && t.open[id] != nil:
		t.endServerCalls([]*Call{t.open[id]}, round.OfServer(b, t.open[id].Name))
	}
}

// End gives up on the server calls that are still open.
func (t *Turn) End(canceled bool) {
	if canceled {
		t.endServerCalls(t.calls, round.Canceled())
	} else {
		t.endServerCalls(t.calls, round.NoResult())
	}
}

// endServerCalls gives the outcome to those of calls that are open.
func (t *Turn) endServerCalls(calls []*Call, o round.Outcome) {
	for _, c := range calls {
		if t.open[c.ID] == c {
			delete(t.open, c.ID)
			t.mu.Lock()
			c.Outcome = o
			t.mu.Unlock()
			t.listener.ToolEnd(*c)
		}
	}
}
