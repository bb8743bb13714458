package turn

import (
	"context"
	"slices"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/internal/seen"
	"github.com/senzoukria/sen/provider"
)

// RunRound adds the current reply to the history, and gives each of its calls
// a result.
func (t *Turn) RunRound(ctx context.Context, reply provider.Reply) {
	defer t.reply.round.Stop()
	calls, badInput := t.keep(reply.Message)
	asked := make([]round.Call, len(calls))
	for i, c := range calls {
		asked[i] = round.Call{ID: c.ID, Name: c.Name, Input: c.Input, BadInput: badInput[c.ID], CutOff: reply.Stop == provider.StopMaxTokens}
		t.listener.ToolStart(*c)
	}
	for i, outcome := range t.reply.round.Run(asked, t.seen(t.messages[:len(t.messages)-1])) {
		live := ctx.Err() == nil
		t.mu.Lock()
		t.setResult(i, calls[i], outcome)
		t.mu.Unlock()
		if t.listener.ToolEnd(*calls[i]); live && ctx.Err() != nil {
			break // the host stopped on this event, and gets the turn as it saw it
		}
	}
	for _, c := range calls {
		if !c.Finished() {
			t.listener.ToolEnd(*c)
		}
	}
}

// startEarly starts a call that needs no repair while its reply still streams.
func (t *Turn) startEarly(b *provider.Block) {
	if b.Kind != provider.KindToolUse {
		return
	}
	if t.reply.earlyLeft--; t.reply.earlyLeft < 0 || !t.ids.Free(b.ID) {
		return
	}
	if input, err := history.Arguments(b.Input); err == nil {
		t.reply.round.StartEarly(round.Call{ID: b.ID, Name: b.Name, Input: input}, t.seen(t.messages))
	}
}

// seen returns tools.Call.Seen for calls that follow these messages of the turn.
func (t *Turn) seen(messages []provider.Message) func(string) bool {
	return func(url string) bool { return seen.In(append(slices.Clip(t.past), messages), url) }
}
