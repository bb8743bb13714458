package sen

import (
	"context"
	"errors"
	"strings"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
)

const maxReplyBytes = 64 << 20 // of all the replies to one question

var errRepliesTooLarge = errors.New("the replies to one question are over 64 MiB")

// receive makes one request and shows its reply as it streams. The loop then
// keeps or discards the reply; until it does, the text shown stands for it.
func (t *turn) receive(ctx context.Context, req *provider.Request) (provider.Reply, error) {
	if t.emit(Event{Kind: EventRequest, Request: req}); ctx.Err() != nil {
		return provider.Reply{}, ctx.Err()
	}
	t.round = t.plan.runner.New(ctx)
	streamed := 0
	reply, err := t.callProvider(ctx, req, func(d provider.Delta) {
		if streamed += len(d.Text); t.received+streamed > maxReplyBytes {
			t.stop(errRepliesTooLarge)
		}
		if ctx.Err() == nil {
			t.progress(d)
		}
	})
	if t.received += max(streamed, history.Bytes(reply.Message)); t.received > maxReplyBytes {
		t.stop(errRepliesTooLarge)
	}
	t.draft.change(func(d *draft) { d.addUsage(reply.Usage) })
	if ctx.Err() != nil {
		return provider.Reply{}, ctx.Err()
	}
	reply.Message = history.Clean(reply.Message)
	if err != nil {
		// Show the rest of what arrived, but take nothing back on its word.
		if rest, ok := strings.CutPrefix(reply.Message.Text(), string(t.draft.shown())); ok {
			t.show(rest)
		}
		return reply, err
	}
	t.answered = true
	if reply.Stop != provider.StopRefusal {
		t.catchUp(ctx, reply.Message)
	}
	return reply, ctx.Err()
}

func (t *turn) callProvider(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (reply provider.Reply, err error) {
	defer func() {
		if t.host.running {
			return
		}
		if v := recover(); v != nil {
			err = t.agent.providerPanicked(ctx, v)
		}
	}()
	return t.agent.config.Provider.Send(ctx, req, progress)
}

func (t *turn) progress(d provider.Delta) {
	switch {
	case d.Kind == provider.DeltaText:
		t.show(d.Text)
	case d.Kind == provider.DeltaThinking && d.Text != "":
		t.emit(Event{Kind: EventThinking, Text: d.Text})
	case d.Kind == provider.DeltaRetract:
		if shown := t.draft.shown(); len(d.Text) <= len(shown) && string(shown[len(shown)-len(d.Text):]) == d.Text {
			t.retract(len(d.Text))
		}
	case d.Kind == provider.DeltaBlock && d.Block != nil:
		t.startEarly(d.Block)
		t.followServer(d.Block)
	}
}

// catchUp reports what the deltas left out of a whole reply, or got wrong.
func (t *turn) catchUp(ctx context.Context, m provider.Message) {
	if text, shown := m.Text(), t.draft.shown(); len(shown) > len(text) || text[:len(shown)] != string(shown) {
		t.retract(len(shown))
	}
	skip := len(t.draft.shown())
	for i := 0; i < len(m.Blocks) && ctx.Err() == nil; i++ {
		b := &m.Blocks[i]
		if b.Kind == provider.KindText {
			n := min(skip, len(b.Text))
			t.show(b.Text[n:])
			skip -= n
		}
		t.followServer(b)
	}
}

func (t *turn) show(text string) {
	if text != "" {
		t.emit(Event{Kind: EventText, Text: t.draft.write(text)})
	}
}

// retract takes back the last n bytes that the current reply showed.
func (t *turn) retract(n int) {
	if n > 0 {
		t.emit(Event{Kind: EventRetract, Text: t.draft.unwrite(n)})
	}
}

// discard drops the current reply: its text, its early calls and their results.
func (t *turn) discard() {
	t.round.Stop()
	t.retract(len(t.draft.shown()))
	t.endServerCalls(StopFailed, t.draft.replyCalls)
	t.draft.change((*draft).nextReply)
}
