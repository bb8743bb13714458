package sen

import (
	"context"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/markup"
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
func (t *turn) loop(ctx context.Context) (Stop, error) {
	if err := t.prepare(ctx); err != nil {
		return StopFailed, err
	}
	for pauses := 0; ; {
		reply, err := t.send(ctx)
		if err != nil {
			return StopFailed, err
		}
		calls := history.Has(reply.Message, provider.KindToolUse) // whatever reply.Stop says
		paused := !calls && reply.Stop == provider.StopPause

		switch {
		case reply.Stop == provider.StopRefusal:
			t.discard()
			return StopRefusal, nil

		case calls && t.mode == mayCall:
			t.runRound(ctx, reply)

		case paused && pauses < maxPauses && t.mode != lastChance:
			t.keep(reply)
			pauses++

		case !calls && !paused && t.saysSomething(reply):
			t.keep(reply)
			return t.stopOf(reply), nil

		case t.mode != lastChance:
			t.discard()
			t.mode = lastChance

		default:
			t.discard()
			return StopFailed, ErrNoAnswer
		}
	}
}

// send gets one whole reply, mending what a second try can mend.
func (t *turn) send(ctx context.Context) (provider.Reply, error) {
	for retries, shrinks := 0, 0; ctx.Err() == nil; {
		if t.requests++; t.requests == maxRequests {
			t.mode = lastChance
		}
		req := t.plan.request(t.draft.messages, t.mode)
		reply, err := t.receive(ctx, req)
		if err == nil {
			return reply, nil
		}
		switch e := engineError(err); {
		case ctx.Err() != nil || t.requests == maxRequests:
			return reply, err

		case e.Fault == provider.FaultNoTools && (len(req.Tools) > 0 || req.ServerWeb || t.plan.engine.ClientTools):
			t.discard()
			t.giveUpTools(ctx)

		case e.Fault == provider.FaultContextFull && shrinks < maxRetries:
			t.discard()
			shrinks++
			t.plan.window.Shrink(req, e.Limit, shrinks)

		case e.Fault != provider.FaultContextFull && worthRetrying(e, retries):
			t.discard()
			retries++
			t.wait(ctx, e, retries)

		default:
			return reply, err
		}
	}
	return provider.Reply{}, ctx.Err()
}

func worthRetrying(e *provider.Error, retries int) bool {
	return e.Retryable && retries < maxRetries && e.RetryAfter <= maxWait
}

// saysSomething reports whether reply has text besides calls written as text.
func (t *turn) saysSomething(reply provider.Reply) bool {
	return !clip.Blank(markup.Parse(reply.Message.Text(), t.plan.tools).Text)
}

func (t *turn) stopOf(answer provider.Reply) Stop {
	switch {
	case answer.Stop == provider.StopMaxTokens:
		return StopMaxTokens
	case t.draft.Answer.Rounds == MaxAgentToolRounds:
		return StopRoundLimit
	}
	return StopAnswered
}
