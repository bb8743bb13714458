package sen

import (
	"context"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/internal/seen"
	"github.com/senzoukria/sen/prompt"
	"github.com/senzoukria/sen/provider"
)

// keep repairs the current reply and adds it to the turn. It returns the
// calls that the host is to run.
func (t *turn) keep(reply provider.Reply) []round.Call {
	wireIDs := serverIDs(reply.Message)
	badInput := t.ids.Repair(&reply.Message, t.draft.messages)
	var calls []round.Call
	for _, b := range reply.Message.Blocks {
		if b.Kind == provider.KindToolUse {
			calls = append(calls, round.Call{ID: b.ID, Name: b.Name, Input: b.Input, BadInput: badInput[b.ID]})
		}
	}
	if len(calls) == 0 || reply.Stop == provider.StopMaxTokens {
		t.round.Stop()
	}
	t.draft.change(func(d *draft) { d.addReply(reply.Message, wireIDs) })
	return calls
}

// runRound keeps a reply and gives each of its calls a result.
func (t *turn) runRound(ctx context.Context, reply provider.Reply) {
	defer t.round.Stop()
	calls := t.keep(reply)
	reported := make([]bool, len(calls))
	finish := func(i int, o round.Outcome) {
		t.draft.change(func(d *draft) { d.setResult(i, o) })
		reported[i] = true
		t.report(EventToolEnd, t.draft.roundCalls[i])
	}
	for _, c := range t.draft.roundCalls {
		t.report(EventToolStart, c)
	}
	switch {
	case ctx.Err() != nil:
	case reply.Stop == provider.StopMaxTokens:
		for i := 0; i < len(calls) && ctx.Err() == nil; i++ {
			finish(i, round.CutOff())
		}
	default:
		for i, outcome := range t.round.Run(calls, t.seen(t.draft.messages[:len(t.draft.messages)-1])) {
			ended := ctx.Err() != nil
			if finish(i, outcome); !ended && ctx.Err() != nil {
				break // the host stopped on this event, and gets the turn as it saw it
			}
		}
	}
	for i := range calls {
		if !reported[i] {
			finish(i, round.Canceled())
		}
	}
	if t.draft.Answer.Rounds == MaxAgentToolRounds && ctx.Err() == nil {
		t.mode = mustAnswer
		t.draft.change(func(d *draft) {
			d.messages = history.Add(d.messages, provider.RoleUser, history.Notice(prompt.RoundLimit))
		})
	}
}

// startEarly starts a call that needs no repair while its reply still streams.
func (t *turn) startEarly(b *provider.Block) {
	if b.Kind != provider.KindToolUse || t.mode != mayCall || !t.ids.Free(b.ID) {
		return
	}
	if input, err := history.Arguments(b.Input); err == nil {
		t.round.StartEarly(round.Call{ID: b.ID, Name: b.Name, Input: input}, t.seen(t.draft.messages))
	}
}

// seen returns tools.Call.Seen for calls that follow these messages of the turn.
func (t *turn) seen(messages []provider.Message) func(string) bool {
	past := t.past
	return func(url string) bool { return seen.In(append(past.turns(), messages), url) }
}

// followServer reports the start or the end of a call that the engine runs.
// Told of the same block twice, it reports it once.
func (t *turn) followServer(b *provider.Block) {
	id := clip.Valid(b.ID)
	switch b.Kind {
	case provider.KindServerToolUse:
		if t.draft.replyCalls[id] != nil || t.serverCalls[id] != nil {
			return
		}
		input, _ := history.Arguments(b.Input)
		c := &Call{ID: id, Name: clip.Valid(b.Name), Input: input, Server: true}
		if t.serverCalls == nil {
			t.serverCalls = map[string]*Call{}
		}
		t.serverCalls[id] = c
		t.draft.change(func(d *draft) { d.addServerCall(c) })
		t.report(EventToolStart, c)
	case provider.KindServerToolResult:
		if c := t.serverCalls[id]; c != nil {
			t.endServerCall(c, round.OfServer(b, c.Name))
		}
	}
}

func (t *turn) endServerCall(c *Call, o round.Outcome) {
	delete(t.serverCalls, c.ID)
	t.draft.change(func(*draft) { c.set(o) })
	t.report(EventToolEnd, c)
}

// endServerCalls gives up on the open server calls, or, if only is not nil, on
// those among them.
func (t *turn) endServerCalls(why Stop, only map[string]*Call) {
	outcome := round.NoResult()
	if why == StopCanceled {
		outcome = round.Canceled()
	}
	for _, c := range t.draft.calls {
		if t.serverCalls[c.ID] == c && (only == nil || only[c.ID] == c) {
			t.endServerCall(c, outcome)
		}
	}
}

// report gives the host a copy of c: without its result, at the start.
func (t *turn) report(kind EventKind, c *Call) {
	call := c.clone()
	if kind == EventToolStart {
		call.set(round.Outcome{})
	}
	t.emit(Event{Kind: kind, Call: &call})
}

func serverIDs(m provider.Message) []string {
	var ids []string
	for _, b := range m.Blocks {
		if b.Kind == provider.KindServerToolUse {
			ids = append(ids, b.ID)
		}
	}
	return ids
}
