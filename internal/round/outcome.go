package round

import (
	"errors"
	"fmt"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools"
)

const maxResultBytes = 16 << 10

// An Outcome is how a call ended.
type Outcome struct {
	Text    string
	Sources []provider.Source
	Cause   string // a sen.Cause; empty if the call worked
}

const (
	unknownTool = "unknown_tool"
	notOffered  = "not_offered"
	badInput    = "bad_input"
	failed      = "failed"
	panicked    = "panic"
	timeout     = "timeout"
	noResult    = "no_result"
	canceled    = "canceled"
	notRun      = "not_run"
)

// Finished reports whether the call came to an end of its own.
func (o Outcome) Finished() bool { return o.Cause != canceled && o.Cause != noResult }

// Canceled is the outcome of a call that the end of its turn overtook.
func Canceled() Outcome {
	return failure(canceled, "The call was canceled before it finished.")
}

// NoResult is the outcome of a server call that the engine never finished.
func NoResult() Outcome {
	return failure(noResult, "The engine gave no result for this call.")
}

// OfServer is the outcome that a server result reports.
func OfServer(result *provider.Block, tool string) Outcome {
	o := Outcome{Text: limit(result.Text), Sources: history.CleanSources(result.Sources, tool)}
	if result.IsError {
		o.Cause = failed
	}
	return o
}

func failure(cause, text string) Outcome { return Outcome{Text: text, Cause: cause} }

func outcomeOf(tool string, result tools.Result, err error) Outcome {
	switch {
	case errors.Is(err, tools.ErrBadInput):
		return failure(badInput, limit(err.Error()))
	case err != nil:
		return failure(failed, limit("The call failed: "+err.Error()))
	}
	return Outcome{Text: limit(result.Text), Sources: history.CleanSources(result.Sources, tool)}
}

func limit(text string) string {
	size := len(text)
	text = clip.Valid(clip.Bytes(text, 2*maxResultBytes))
	if max(size, len(text)) <= maxResultBytes {
		return text
	}
	note := fmt.Sprintf("\n[Cut: the result was truncated, and the rest of its %d bytes is not shown.]", size)
	return clip.Words(text, maxResultBytes-len(note)) + note
}
