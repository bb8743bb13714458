package turn

import (
	"context"
	"errors"
	"strings"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/provider"
)

const maxReplyBytes = 64 << 20 // of all the replies to one question

// ErrTooLarge is the cause with which a turn cancels its own context.
var ErrTooLarge = errors.New("the replies to one question are over 64 MiB")

// Receive makes one request and shows its reply as it streams. Until the reply
// is kept or discarded, the text shown stands for it. The runner is for its calls.
func (t *Turn) Receive(ctx context.Context, engine provider.Provider, req *provider.Request, runner *round.Runner) (provider.Reply, error) {
	t.reply.round, t.reply.earlyLeft = runner.New(ctx), round.MaxCalls
	if req.MustAnswer {
		t.reply.earlyLeft = 0
	}
	before := t.received
	reply, err := engine.Send(ctx, req, func(d provider.Delta) {
		if t.count(t.received + len(d.Text)); ctx.Err() == nil {
			t.progress(d)
		}
	})
	t.count(max(t.received, before+history.Bytes(reply.Message)))
	t.addUsage(reply.Usage)
	if ctx.Err() != nil {
		return provider.Reply{}, ctx.Err()
	}
	reply.Message = history.Clean(reply.Message)
	if err != nil {
		// Show the rest of what arrived, but take nothing back on its word.
		if rest, ok := strings.CutPrefix(reply.Message.Text(), string(t.shown())); ok {
			t.show(rest)
		}
		return reply, err
	}
	if reply.Stop != provider.StopRefusal {
		t.catchUp(ctx, reply.Message)
	}
	return reply, ctx.Err()
}

func (t *Turn) count(received int) {
	if t.received = received; received > maxReplyBytes {
		t.stop(ErrTooLarge)
	}
}

func (t *Turn) addUsage(u provider.Usage) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.usage.Input += u.Input
	t.usage.Output += u.Output
	t.usage.CacheRead += u.CacheRead
	t.usage.CacheWrite += u.CacheWrite
}

func (t *Turn) progress(d provider.Delta) {
	switch {
	case d.Kind == provider.DeltaText:
		t.show(clip.Valid(d.Text))
	case d.Kind == provider.DeltaThinking && d.Text != "":
		t.listener.Thinking(clip.Valid(d.Text))
	case d.Kind == provider.DeltaRetract:
		if shown := t.shown(); len(d.Text) <= len(shown) && string(shown[len(shown)-len(d.Text):]) == d.Text {
			t.retract(len(d.Text))
		}
	case d.Kind == provider.DeltaBlock && d.Block != nil:
		t.startEarly(d.Block)
		t.followServer(d.Block)
	}
}

// catchUp reports what the deltas left out of a whole reply, or got wrong.
func (t *Turn) catchUp(ctx context.Context, m provider.Message) {
	if text, shown := m.Text(), t.shown(); len(shown) > len(text) || text[:len(shown)] != string(shown) {
		t.retract(len(shown))
	}
	skip := len(t.shown())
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

// Discard drops the current reply: its text, its early calls and their results.
// Its server calls stay in the list of calls, since they did happen.
func (t *Turn) Discard() {
	t.reply.round.Stop()
	t.retract(len(t.shown()))
	t.endServerCalls(t.calls[t.reply.firstCall:], round.NoResult())
	t.mu.Lock()
	defer t.mu.Unlock()
	t.nextReply()
}

func (t *Turn) nextReply() {
	t.kept, t.reply.firstCall = len(t.text), len(t.calls)
	clear(t.reply.serverCalls)
}
