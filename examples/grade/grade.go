package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app/apptest"
	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/vizblock"
)

// earlierBy is how long before a question the one in its After was asked.
const earlierBy = 10 * time.Minute

type grader struct {
	engine  provider.Provider
	timeout time.Duration
}

// A result is what can be checked about one answer.
type result struct {
	question
	answer   sen.Answer
	err      error
	took     time.Duration
	usage    provider.Usage // with that of the earlier question
	missing  []string       // needed tools that were not called
	badCalls int            // to a tool that is not on offer, or with arguments that do not fit
	diagrams int
	problems []string // of the diagrams that are not valid
}

// grade asks q in a new chat. An answer that fails is a result; the error is
// for a run that cannot go on.
func (g grader) grade(ctx context.Context, q question) (result, error) {
	var behind atomic.Int64
	now := func() time.Time { return time.Now().Add(-time.Duration(behind.Load())) }
	config := sen.Config{
		Provider: g.engine,
		App:      apptest.Sample(now).Sources(),
		Web:      web.Sources{Search: noWeb{}, Fetch: noWeb{}},
		Language: q.Language,
		Now:      now,
	}
	if q.Switches != nil {
		config.Switches = capability.Switches{InternetOff: !q.Switches.Web, AppToolsOff: !q.Switches.App}
	}
	if q.withoutTools() {
		config.Provider = toolless{g.engine}
	}
	agent, err := sen.New(config)
	if err != nil {
		return result{}, err
	}

	limited, cancel := context.WithTimeout(ctx, g.timeout)
	defer cancel()
	var chat sen.Conversation
	r := result{question: q}
	start := time.Now()
	if earlier := q.earlier(); earlier != "" {
		behind.Store(int64(earlierBy))
		r.answer, r.err = agent.Ask(limited, &chat, earlier)
		r.usage = r.answer.Usage
		behind.Store(0)
	}
	if r.err == nil {
		r.answer, r.err = agent.Ask(limited, &chat, q.Text)
		r.usage = addUsage(r.usage, r.answer.Usage)
	} else {
		r.answer, r.err = sen.Answer{Stop: r.answer.Stop}, fmt.Errorf("the earlier question: %w", r.err)
	}
	r.took = time.Since(start)
	if ctx.Err() != nil {
		return result{}, errors.New("interrupted")
	}
	r.check()
	return r, nil
}

func (r *result) check() {
	r.missing = slices.Clone(r.Tools)
	for _, call := range r.answer.Calls {
		switch call.Cause {
		case sen.CauseUnknownTool, sen.CauseNotOffered, sen.CauseBadInput:
			r.badCalls++
		case sen.CauseNotRun, sen.CauseCanceled:
		default: // a source that fails is not the model's fault
			r.missing = slices.DeleteFunc(r.missing, func(name string) bool { return name == call.Name })
		}
	}
	var stream vizblock.Stream
	for _, segment := range append(stream.Append(r.answer.Text), stream.End()...) {
		if segment.Block != nil || segment.Problem != "" {
			r.diagrams++
		}
		if segment.Problem != "" {
			r.problems = append(r.problems, segment.Problem)
		}
	}
}

// endsRun reports whether every later question would fail in the same way.
func (r result) endsRun() bool {
	failure, ok := errors.AsType[*provider.Error](r.err)
	return ok && slices.Contains([]provider.Fault{
		provider.FaultAuth, provider.FaultNoCredit, provider.FaultNoModel, provider.FaultUnreachable,
	}, failure.Fault)
}

func addUsage(a, b provider.Usage) provider.Usage {
	return provider.Usage{
		Input: a.Input + b.Input, Output: a.Output + b.Output,
		CacheRead: a.CacheRead + b.CacheRead, CacheWrite: a.CacheWrite + b.CacheWrite,
	}
}

// toolless is an engine made to look as if it could only talk.
type toolless struct{ provider.Provider }

func (t toolless) Describe(ctx context.Context) (provider.Engine, error) {
	engine, err := t.Provider.Describe(ctx)
	engine.ClientTools, engine.ServerWeb = false, false
	return engine, err
}

// noWeb puts the web tools on offer, and gives every run the same results.
type noWeb struct{}

var errNoWeb = errors.New("the web cannot be reached")

func (noWeb) Search(context.Context, web.Query) ([]web.Hit, error) { return nil, errNoWeb }
func (noWeb) Fetch(context.Context, string) (web.Page, error)      { return web.Page{}, errNoWeb }
