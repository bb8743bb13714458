package toolrun

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/tools"
)

const maxResultBytes = 16 << 10

// The ways in which a job ends without the tool's own word.
var (
	ErrPanic    = errors.New("the tool panicked")
	ErrTimeout  = errors.New("the tool timed out")
	ErrCanceled = errors.New("the call was canceled")
)

// A Runner starts jobs.
type Runner struct {
	Timeout time.Duration
	Now     func() time.Time
	Logger  *slog.Logger
}

// A Job is one run of a tool.
type Job struct {
	Started time.Time
	Cancel  context.CancelFunc // ends the job, and does not wait for the tool

	ctx  context.Context
	done chan Outcome
	now  func() time.Time
	seen atomic.Pointer[func(string) bool]
}

// An Outcome is how a job ended.
type Outcome struct {
	tools.Result
	Err      error // ErrPanic, ErrTimeout, ErrCanceled, or a plain copy of the tool's own
	BadInput bool  // the tool's error blames the arguments
	Ended    time.Time
}

// Start runs the tool on a goroutine of its own.
func (r Runner) Start(ctx context.Context, tool *Tool, call tools.Call) *Job {
	ctx, cancel := context.WithTimeoutCause(ctx, r.Timeout, ErrTimeout)
	j := &Job{Cancel: cancel, ctx: ctx, done: make(chan Outcome, 1), now: r.Now, Started: call.Now}
	j.seen.Store(new(call.Seen))
	call.Seen = func(url string) bool { seen := j.seen.Load(); return seen != nil && (*seen)(url) }
	// A tool that hangs must not keep the whole chat in memory.
	stop := context.AfterFunc(ctx, func() { j.seen.Store(nil) })
	go func() {
		outcome := Outcome{Err: ErrPanic} // stands if the tool panics or calls runtime.Goexit
		defer func() {
			if v := recover(); v != nil {
				r.Logger.ErrorContext(ctx, "tool panicked", "tool", tool.Spec.Name, "panic", v, "stack", string(debug.Stack()))
			}
			if ctx.Err() == nil { // a tool's last words after its time is up do not count
				stop()
				outcome.Ended = r.Now()
				j.done <- outcome
			}
		}()
		outcome = outcomeOf(tool.Run(ctx, call))
	}()
	return j
}

// outcomeOf reads the tool's error at once, since its methods may panic too.
func outcomeOf(result tools.Result, err error) Outcome {
	if err != nil {
		return Outcome{Err: errors.New(err.Error()), BadInput: errors.Is(err, tools.ErrBadInput)}
	}
	return Outcome{Result: result}
}

// Wait returns the job's outcome. It returns as soon as the job's context
// ends, so a tool that ignores its context is left behind. Call it only once.
func (j *Job) Wait() Outcome {
	defer j.Cancel()
	select {
	case outcome := <-j.done:
		return outcome
	case <-j.ctx.Done():
	}
	if len(j.done) > 0 { // it had finished before anyone waited
		return <-j.done
	}
	outcome := Outcome{Err: ErrCanceled, Ended: j.now()}
	if errors.Is(context.Cause(j.ctx), ErrTimeout) {
		outcome.Err = ErrTimeout
	}
	return outcome
}

// Limit returns a result's text as valid UTF-8 of at most 16 KiB. If it had to
// cut, the text says so.
func Limit(text string) string { return limitTo(text, maxResultBytes) }

func limitTo(text string, n int) string {
	size := len(text)
	text = clip.Valid(clip.Bytes(text, 2*n))
	if max(size, len(text)) <= n {
		return text
	}
	note := fmt.Sprintf("\n[Cut: the result was truncated, and the rest of its %d bytes is not shown.]", size)
	return clip.Lines(text, n-len(note)) + note
}
