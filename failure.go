package sen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/provider"
)

// The errors of the loop itself. Test for them with [errors.Is]; an engine's
// failure is a *[provider.Error].
var (
	// ErrBusy means that the Conversation is in the middle of a turn.
	ErrBusy = errors.New("sen: the conversation is busy with another question")

	// ErrEmptyQuestion means that the question is only white space.
	ErrEmptyQuestion = errors.New("sen: the question is empty")

	// ErrTooLarge means that the question is over 256 KiB, or the
	// Conversation over 256 MiB.
	ErrTooLarge = errors.New("sen: too large")

	// ErrNoAnswer means that the model gave no answer, even when asked again.
	ErrNoAnswer = errors.New("sen: the model gave no answer")

	// ErrNewerVersion means that a later release saved the Conversation.
	ErrNewerVersion = errors.New("sen: the conversation was saved by a newer release")
)

// A Failure is an error as the trader sees it. The zero value is none.
type Failure struct {
	// Kind is a [provider.Fault], or one of the Failure constants.
	Kind string `json:"kind"`

	// Message is one sentence in Config.Language. It never quotes the engine.
	Message string `json:"message"`
}

// The kinds of [Failure] that are not an engine's fault.
const (
	FailureNoAnswer      = "no_answer"      // ErrNoAnswer
	FailureBusy          = "busy"           // ErrBusy
	FailureEmptyQuestion = "empty_question" // ErrEmptyQuestion
	FailureTooLarge      = "too_large"      // ErrTooLarge
	FailureOther         = "other"          // any other error
)

func (a *Agent) failure(err error, engine provider.Engine) *Failure {
	kind, e := FailureOther, engineError(err)
	switch {
	case e.Fault != "":
		kind = string(e.Fault)
	case errors.Is(err, ErrNoAnswer):
		kind = FailureNoAnswer
	case errors.Is(err, ErrBusy):
		kind = FailureBusy
	case errors.Is(err, ErrEmptyQuestion):
		kind = FailureEmptyQuestion
	case errors.Is(err, ErrTooLarge):
		kind = FailureTooLarge
	}
	return &Failure{Kind: kind, Message: lang.Failure(kind, engine.Local, e.RetryAfter).In(a.config.Language)}
}

// retrying is the failure for an EventRetry: the trader need do nothing yet.
func (a *Agent) retrying(e *provider.Error) *Failure {
	return &Failure{Kind: cmp.Or(string(e.Fault), FailureOther), Message: lang.Retry(string(e.Fault)).In(a.config.Language)}
}

// ending tells the trader how the answer ended.
func (a *Agent) ending(answer Answer, err error) Answer {
	answer.Note = lang.Ending(string(answer.Stop)).In(a.config.Language)
	if answer.Stop == StopFailed {
		answer.Failure = a.failure(err, answer.Engine)
		answer.Note = answer.Failure.Message
	}
	return answer
}

// engineError returns the *provider.Error in err, or a zero one.
func engineError(err error) *provider.Error {
	if e, _ := errors.AsType[*provider.Error](err); e != nil {
		return e
	}
	return new(provider.Error)
}

// A guarded is the host's Provider, with its panics turned into errors.
type guarded struct {
	engine Provider
	logger *slog.Logger
	host   *listener
}

func (a *Agent) guard(host *listener) guarded {
	return guarded{a.config.Provider, a.config.Logger, host}
}

func (g guarded) Describe(ctx context.Context) (engine provider.Engine, err error) {
	defer g.recover(ctx, &err)
	engine, err = g.engine.Describe(ctx)
	engine.Name, engine.Model = clip.Valid(engine.Name), clip.Valid(engine.Model)
	return engine, tried(err)
}

func (g guarded) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (reply provider.Reply, err error) {
	defer g.recover(ctx, &err)
	reply, err = g.engine.Send(ctx, req, progress)
	return reply, tried(err)
}

func (g guarded) recover(ctx context.Context, err *error) {
	if g.host.running {
		return
	}
	if v := recover(); v != nil {
		g.logger.ErrorContext(ctx, "provider panicked", "panic", v, "stack", string(debug.Stack()))
		*err = fmt.Errorf("sen: the provider panicked: %v", v)
	}
}

// tried calls err's methods, so that a nil pointer in it panics under the
// guard and not in the host.
func tried(err error) error {
	if err != nil {
		_, _ = err.Error(), errors.Is(err, ErrBusy)
	}
	return err
}
