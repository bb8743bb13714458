package sen

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/markup"
	"github.com/senzoukria/sen/internal/plan"
	"github.com/senzoukria/sen/prompt"
	"github.com/senzoukria/sen/provider"
)

// MaxAgentToolRounds is how many replies may have their calls run in one
// question. After that the model is told to answer with what it learned.
const MaxAgentToolRounds = 6

// The other limits of one question.
const (
	maxPauses   = 6
	maxRequests = 30 // retries included
	maxRetries  = 2  // of one request, for each kind of remedy
	maxWait     = time.Minute
)

// loop sends the conversation and acts on each reply, until one is the answer.
func (r *run) loop(ctx context.Context) (Stop, error) {
	if err := r.describe(ctx); err != nil {
		return StopFailed, err
	}
	for pauses := 0; ; {
		reply, err := r.send(ctx)
		if err != nil {
			return StopFailed, err
		}
		calls := history.Has(reply.Message, provider.KindToolUse) // whatever reply.Stop says
		paused := !calls && reply.Stop == provider.StopPause

		switch {
		case reply.Stop == provider.StopRefusal:
			r.turn.Discard()
			return StopRefusal, nil

		case calls && r.mode == plan.MayCall:
			r.turn.RunRound(ctx, reply)
			if r.turn.Rounds() == MaxAgentToolRounds && ctx.Err() == nil {
				r.turn.Notify(prompt.RoundLimit)
				r.mode = plan.MustAnswer
			}

		case paused && pauses < maxPauses && r.mode != plan.LastChance:
			r.turn.Keep(reply)
			pauses++

		case !calls && !paused && r.saysSomething(reply):
			r.turn.Keep(reply)
			return r.stopOf(reply), nil

		case r.mode != plan.LastChance:
			r.turn.Discard()
			r.mode = plan.LastChance

		default:
			r.turn.Discard()
			return StopFailed, ErrNoAnswer
		}
	}
}

// send gets one whole reply, mending what another try can mend.
func (r *run) send(ctx context.Context) (provider.Reply, error) {
	for retries, shrinks := 0, 0; ctx.Err() == nil; {
		if r.requests++; r.requests == maxRequests {
			r.mode = plan.LastChance
		}
		req := r.plan.Request(r.turn.Messages(), r.mode)
		if r.host.emit(Event{Kind: EventRequest, Request: req}); ctx.Err() != nil {
			break
		}
		reply, err := r.turn.Receive(ctx, r.engine, req, r.runner)
		if err == nil {
			r.plan.Window.Fitted()
			return reply, nil
		}
		switch e := engineError(err); {
		case ctx.Err() != nil || r.requests == maxRequests:
			return reply, err

		case e.Fault == provider.FaultNoTools && r.canGiveUpTools():
			r.turn.Discard()
			r.giveUpTools(ctx)

		case e.Fault == provider.FaultContextFull && shrinks < maxRetries:
			r.turn.Discard()
			shrinks++
			r.plan.Window.Shrink(req, e.Limit, len(reply.Message.Blocks) > 0, shrinks == maxRetries)

		case e.Fault != provider.FaultContextFull && worthRetrying(e, retries):
			r.turn.Discard()
			retries++
			r.wait(ctx, e, retries)

		default:
			return reply, err
		}
	}
	return provider.Reply{}, ctx.Err()
}

// describe asks the engine what it can do, and plans the turn's requests.
func (r *run) describe(ctx context.Context) error {
	for retries := 0; ctx.Err() == nil; {
		engine, err := r.engine.Describe(ctx)
		r.use(engine)
		if err == nil || !worthRetrying(engineError(err), retries) {
			return err
		}
		retries++
		r.wait(ctx, engineError(err), retries)
	}
	return ctx.Err()
}

func worthRetrying(e *provider.Error, retries int) bool {
	return e.Retryable && retries < maxRetries && e.RetryAfter <= maxWait
}

// wait announces the n-th retry, and sleeps until it is due or ctx ends.
func (r *run) wait(ctx context.Context, e *provider.Error, n int) {
	if ctx.Err() != nil {
		return
	}
	wait := e.RetryAfter
	if wait <= 0 {
		wait = time.Duration(n) * (375 + rand.N[time.Duration](125)) * time.Millisecond
	}
	r.agent.config.Logger.WarnContext(ctx, "retrying", "fault", e.Fault, "status", e.Status, "wait", wait)
	r.host.emit(Event{Kind: EventRetry, Failure: r.agent.retrying(e), Wait: wait})
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}

// saysSomething reports whether reply has text besides calls written as text.
func (r *run) saysSomething(reply provider.Reply) bool {
	return !history.OnlyNotices(markup.Parse(reply.Message.Text(), r.plan.Tools).Text)
}

func (r *run) stopOf(answer provider.Reply) Stop {
	switch {
	case answer.Stop == provider.StopMaxTokens:
		return StopMaxTokens
	case r.turn.Rounds() == MaxAgentToolRounds:
		return StopRoundLimit
	}
	return StopAnswered
}
