package sen

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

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
	// Kind is a [provider.Fault], "no_answer", "busy", "empty_question",
	// "too_large" or "other".
	Kind string `json:"kind"`

	// Message is one sentence in Config.Language. It never quotes the engine.
	Message string `json:"message"`
}

func (a *Agent) failure(err error, engine provider.Engine) *Failure {
	kind, e := "other", engineError(err)
	switch {
	case e.Fault != "":
		kind = string(e.Fault)
	case errors.Is(err, ErrNoAnswer):
		kind = "no_answer"
	case errors.Is(err, ErrBusy):
		kind = "busy"
	case errors.Is(err, ErrEmptyQuestion):
		kind = "empty_question"
	case errors.Is(err, ErrTooLarge):
		kind = "too_large"
	}
	return &Failure{Kind: kind, Message: lang.Failure(kind, engine.Local, e.RetryAfter).In(a.config.Language)}
}

func (a *Agent) note(stop Stop) string { return lang.Ending(string(stop)).In(a.config.Language) }

// engineError returns the *provider.Error in err, or a zero one.
func engineError(err error) *provider.Error {
	if e, _ := errors.AsType[*provider.Error](err); e != nil {
		return e
	}
	return new(provider.Error)
}

func (a *Agent) providerPanicked(ctx context.Context, value any) error {
	a.config.Logger.ErrorContext(ctx, "provider panicked", "panic", value, "stack", string(debug.Stack()))
	return fmt.Errorf("sen: the provider panicked: %v", value)
}
