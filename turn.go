package sen

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/provider"
)

// A turn is the work on one question. Only the caller's goroutine uses it.
type turn struct {
	agent *Agent
	host  *listener
	stop  context.CancelCauseFunc
	past  past
	plan  *plan
	draft *draft
	mode  mode
	ids   history.IDs // of every call in the conversation

	requests    int
	received    int              // bytes of replies
	answered    bool             // the plan's window has carried a whole reply
	round       *round.Round     // of the latest reply
	serverCalls map[string]*Call // open ones, by the engine's id
}

// A listener is the body of the host's range loop.
type listener struct {
	yield   func(Event, error) bool
	running bool // a panic now is the host's own
	gone    bool // it broke out
}

// answer runs one turn and stores it in c, however it ends.
func (a *Agent) answer(outer context.Context, c *Conversation, question string, host *listener) (answer Answer, err error) {
	ctx, stop := context.WithCancelCause(outer)
	defer stop(nil)
	t := &turn{agent: a, host: host, stop: stop, draft: newDraft(question, a.now())}
	t.draft.cancelNote = a.note(StopCanceled)
	if t.past, err = c.begin(t.draft); err != nil {
		failure := a.failure(err, provider.Engine{})
		return Answer{Stop: StopFailed, Failure: failure, Note: failure.Message}, err
	}
	// Deferred, so that a panic in the host's range body leaves c usable.
	defer func() { answer = c.end(t.learned()) }()

	outcome, err := t.loop(ctx)
	if err != nil && ctx.Err() != nil {
		if err = context.Cause(ctx); !errors.Is(err, errRepliesTooLarge) {
			outcome, err = StopCanceled, ctx.Err()
		} else {
			err = &provider.Error{Fault: provider.FaultBadReply, Err: err}
		}
	}
	t.endServerCalls(outcome, nil)
	t.draft.change(func(d *draft) {
		d.Answer.Stop, d.Answer.Note = outcome, a.note(outcome)
		if outcome == StopFailed {
			d.Answer.Failure = a.failure(err, d.Answer.Engine)
			d.Answer.Note = d.Answer.Failure.Message
		}
	})
	a.config.Logger.DebugContext(ctx, "turn ended", "stop", outcome, "requests", t.requests)
	return Answer{}, err
}

func (t *turn) emit(e Event) {
	if t.host.gone {
		return
	}
	t.host.running = true
	t.host.gone = !t.host.yield(e, nil)
	t.host.running = false
	if t.host.gone {
		t.stop(nil)
	}
}

// prepare asks the engine what it can do, and plans the turn's requests.
func (t *turn) prepare(ctx context.Context) error {
	for _, r := range t.past.records {
		t.ids.Collect(r.messages)
	}
	for retries := 0; ctx.Err() == nil; {
		engine, err := t.agent.describe(ctx)
		t.use(engine)
		if err == nil || ctx.Err() != nil || !worthRetrying(engineError(err), retries) {
			return err
		}
		retries++
		t.wait(ctx, engineError(err), retries)
	}
	return ctx.Err()
}

func (t *turn) use(engine provider.Engine) {
	t.plan, t.answered = t.agent.newPlan(engine, t.past), false
	t.draft.change(func(d *draft) { d.Answer.Engine = engine })
}

// giveUpTools plans again after the engine refused the tools on offer.
func (t *turn) giveUpTools(ctx context.Context) {
	was := t.plan.engine
	engine, err := t.agent.describe(ctx)
	if err != nil {
		engine = was
	}
	// An engine that has lost only its own web tools keeps the host's.
	if !was.ServerWeb || engine.ServerWeb {
		engine.ClientTools, engine.ServerWeb = false, false
	}
	t.use(engine)
}

// wait announces the n-th retry and sleeps until it is due or ctx ends.
func (t *turn) wait(ctx context.Context, e *provider.Error, n int) {
	if ctx.Err() != nil {
		return
	}
	wait := e.RetryAfter
	if wait <= 0 {
		wait = time.Duration(n) * (375 + rand.N[time.Duration](125)) * time.Millisecond
	}
	t.agent.config.Logger.WarnContext(ctx, "retrying", "fault", e.Fault, "status", e.Status, "request_id", e.RequestID, "wait", wait)
	t.emit(Event{Kind: EventRetry, Failure: t.agent.failure(e, t.plan.engine), Wait: wait})
	timer := time.NewTimer(wait)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-ctx.Done():
	}
}

// learned returns what refusals taught about the window, if later questions
// should start from it. One that left next to no room was probably about a
// single huge message.
func (t *turn) learned() lesson {
	const minUseful = 1 << 10
	if t.answered && t.plan.window.Learned >= minUseful {
		return lesson{t.plan.engine, t.plan.window.Learned}
	}
	return t.past.lesson
}
