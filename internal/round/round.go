// Package round runs the calls of one reply, all at once, and gives each
// exactly one outcome whatever its tool does.
package round

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

// MaxCalls is how many calls of a round are run.
const MaxCalls = 16

// A Runner holds what the rounds of one question share.
type Runner struct {
	Offered []Tool
	Exists  func(name string) bool // on offer or not
	Timeout time.Duration
	Now     func() time.Time
	Logger  *slog.Logger
}

// A Call is a tool_use block with its arguments repaired.
type Call struct {
	ID, Name string
	Input    []byte
	BadInput error // why Input is not what the model wrote
	CutOff   bool  // its reply hit the token limit
}

// A Round is the calls of one reply. Only one goroutine may use it.
type Round struct {
	runner   *Runner
	ctx      context.Context
	jobs     []*job
	finished chan *job
}

// New returns a round whose calls end when ctx does. The caller must Stop it.
func (r *Runner) New(ctx context.Context) *Round {
	return &Round{runner: r, ctx: ctx}
}

// StartEarly starts a call of a reply that still streams, if its tool allows
// that. Its outcome counts only if Run is later given the same call. It must
// not be called more than MaxCalls times.
func (r *Round) StartEarly(c Call, seen func(string) bool) {
	if tool := r.runner.find(c.Name); tool != nil && tool.Spec.Early && r.started(c) == nil {
		r.start(tool, c, seen)
	}
}

// Run starts the calls, and yields each one's index and outcome as it ends.
// When the context ends, it yields those that had finished and returns.
func (r *Round) Run(calls []Call, seen func(string) bool) iter.Seq2[int, Outcome] {
	return func(yield func(int, Outcome) bool) {
		if r.ctx.Err() != nil {
			return
		}
		var refused []int
		running := 0
		for i, c := range calls {
			tool := r.runner.find(c.Name)
			if i >= MaxCalls || tool == nil || c.BadInput != nil || c.CutOff {
				refused = append(refused, i)
				continue
			}
			j := r.started(c)
			if j == nil {
				j = r.start(tool, c, seen)
			}
			j.index = i
			running++
		}
		for _, i := range refused {
			if !yield(i, r.runner.refusal(i, calls[i])) {
				return
			}
		}
		for running > 0 {
			j := r.next()
			if j == nil {
				return
			}
			if j.index < 0 {
				continue // started early, and not in the reply after all
			}
			running--
			if !yield(j.index, j.outcome) {
				return
			}
		}
	}
}

// Stop cancels the calls that still run, and does not wait for them.
func (r *Round) Stop() {
	for _, j := range r.jobs {
		j.cancel()
	}
}

// next waits for a job to finish. It returns nil once the context has ended.
func (r *Round) next() *job {
	select {
	case j := <-r.finished:
		return j
	case <-r.ctx.Done():
		if len(r.finished) > 0 {
			return <-r.finished
		}
		return nil
	}
}

func (r *Round) started(c Call) *job {
	i := slices.IndexFunc(r.jobs, func(j *job) bool {
		return j.call.ID == c.ID && j.call.Name == c.Name && bytes.Equal(j.call.Input, c.Input)
	})
	if i < 0 {
		return nil
	}
	return r.jobs[i]
}

func (r *Runner) find(name string) *Tool {
	for i := range r.Offered {
		if r.Offered[i].Spec.Name == name {
			return &r.Offered[i]
		}
	}
	return nil
}

// refusal says why the i-th call of a round is not run.
func (r *Runner) refusal(i int, c Call) Outcome {
	switch {
	case c.CutOff:
		return failure(notRun, "Not run: the reply was cut off at its token limit. Ask for less at once.")
	case i >= MaxCalls:
		return failure(notRun, fmt.Sprintf("Not run: a round takes at most %d calls.", MaxCalls))
	case r.find(c.Name) != nil:
		return failure(badInput, "Bad input: "+c.BadInput.Error())
	case r.Exists(c.Name):
		return failure(notOffered, c.Name+" is not offered now: its switch is off, or it is not available with this engine.")
	}
	names := make([]string, len(r.Offered))
	for i, t := range r.Offered {
		names[i] = t.Spec.Name
	}
	if len(names) == 0 {
		names = append(names, "none")
	}
	return failure(unknownTool, fmt.Sprintf("Unknown tool %q. Tools on offer: %s.", clip.Bytes(c.Name, 64), strings.Join(names, ", ")))
}

// Specs returns the tools on offer, as a request lists them.
func (r *Runner) Specs() []provider.ToolSpec {
	specs := slices.Grow([]provider.ToolSpec(nil), len(r.Offered))
	for _, t := range r.Offered {
		specs = append(specs, provider.ToolSpec{Name: t.Spec.Name, Description: t.Spec.Description, Schema: t.Spec.Schema})
	}
	return specs
}
