package round

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/senzoukria/sen/tools"
)

// A job is a call that was started.
type job struct {
	call    Call
	index   int // among the reply's calls; -1 until the reply is whole
	cancel  context.CancelFunc
	ended   atomic.Bool
	outcome Outcome // valid once the job is in Round.finished
}

// start runs c on a goroutine of its own. The tool and the timeout race to
// finish the job, so a tool that ignores its context holds nobody up.
func (r *Round) start(tool *Tool, c Call, seen func(string) bool) *job {
	if r.finished == nil {
		r.finished = make(chan *job, 2*MaxCalls) // early and late: no sender ever waits
	}
	ctx, cancel := context.WithTimeout(r.ctx, r.runner.Timeout)
	j := &job{call: c, index: -1, cancel: cancel}
	r.jobs = append(r.jobs, j)

	finish := func(o Outcome) {
		if ctx.Err() != nil {
			if r.ctx.Err() != nil || !errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return // canceled: nobody waits for it
			}
			o = failure(timeout, fmt.Sprintf("%s timed out after %v. Its data is unavailable.", c.Name, r.runner.Timeout))
		}
		if j.ended.CompareAndSwap(false, true) {
			j.outcome = o
			r.finished <- j
		}
	}
	stopWatching := context.AfterFunc(ctx, func() { finish(Outcome{}) })
	call := tools.Call{ID: c.ID, Input: slices.Clone(c.Input), Now: r.runner.Now(), Seen: seen}
	go func() {
		// This stands if the tool panics or calls runtime.Goexit.
		outcome := failure(panicked, "The tool crashed with a panic. Its data is unavailable.")
		defer func() {
			if v := recover(); v != nil {
				r.runner.Logger.ErrorContext(ctx, "tool panicked", "tool", c.Name, "panic", v, "stack", string(debug.Stack()))
			}
			stopWatching()
			finish(outcome)
		}()
		result, err := tool.Run(ctx, call)
		outcome = outcomeOf(c.Name, result, err)
	}()
	return j
}
