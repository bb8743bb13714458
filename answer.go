package sen

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/senzoukria/sen/internal/turn"
	"github.com/senzoukria/sen/provider"
)

// A Turn is a question and its answer. The zero value is an empty one.
type Turn struct {
	Question string    `json:"question"`
	Asked    time.Time `json:"asked"`
	Answer   Answer    `json:"answer"`
}

// An Answer is all that came of one question. The zero value is no answer.
type Answer struct {
	// Text is the text events, joined, less what was retracted. A blank line
	// stands between two replies.
	Text string `json:"text"`

	Stop    Stop     `json:"stop"`
	Failure *Failure `json:"failure,omitempty"` // set when Stop is StopFailed

	// Note tells the trader how the turn ended and what to do, in one
	// sentence in Config.Language. It is empty when Stop is StopAnswered.
	Note string `json:"note,omitempty"`

	Engine  provider.Engine   `json:"engine"`
	Rounds  int               `json:"rounds"`            // replies that asked for tools
	Calls   []Call            `json:"calls,omitempty"`   // in the order asked, the engine's own included
	Sources []provider.Source `json:"sources,omitempty"` // of all calls and citations, once for each tool, id and URL
	Usage   provider.Usage    `json:"usage"`             // summed over every request
}

// A Stop says how a turn ended. It is never empty in an Answer from an Agent.
type Stop string

// The ways in which a turn ends. Only the last two come with an error.
const (
	StopAnswered   Stop = "answered"
	StopRoundLimit Stop = "round_limit" // the model answered after MaxAgentToolRounds
	StopMaxTokens  Stop = "max_tokens"  // the answer was cut off
	StopRefusal    Stop = "refusal"     // the engine declined, and its reply was taken back
	StopCanceled   Stop = "canceled"    // the context ended, or the host broke out of the range
	StopFailed     Stop = "failed"      // see Answer.Failure
)

// A Part is a piece of an answer: either Text or Call is set. The zero value
// shows nothing.
type Part struct {
	Text string `json:"text,omitempty"`
	Call *Call  `json:"call,omitempty"`
}

// Parts returns the answer's text and calls in the order they happened, for
// drawing it again. The Texts, joined, are a.Text. The calls point into a.Calls.
func (a Answer) Parts() []Part {
	var parts []Part
	done := 0
	for i := range a.Calls {
		if end := min(a.Calls[i].Offset, len(a.Text)); end > done {
			parts, done = append(parts, Part{Text: a.Text[done:end]}), end
		}
		parts = append(parts, Part{Call: &a.Calls[i]})
	}
	if done < len(a.Text) {
		parts = append(parts, Part{Text: a.Text[done:]})
	}
	return parts
}

func (a Answer) clone() Answer {
	if a.Failure != nil {
		a.Failure = new(*a.Failure)
	}
	a.Sources, a.Calls = slices.Clone(a.Sources), slices.Clone(a.Calls)
	for i := range a.Calls {
		a.Calls[i] = a.Calls[i].clone()
	}
	return a
}

// A Call is one use of a tool. The zero value is none.
type Call struct {
	ID      string            `json:"id"`
	Name    string            `json:"name"`
	Input   json.RawMessage   `json:"input,omitempty"` // always a JSON object
	Result  string            `json:"result"`          // what the model was told
	Sources []provider.Source `json:"sources,omitempty"`
	Cause   Cause             `json:"cause,omitempty"`  // why it failed; empty if it worked
	Server  bool              `json:"server,omitempty"` // the engine ran it
	Offset  int               `json:"offset"`           // the bytes of Answer.Text that came before it
}

func (c Call) clone() Call {
	c.Input, c.Sources = slices.Clone(c.Input), slices.Clone(c.Sources)
	return c
}

func callOf(c turn.Call) Call {
	return Call{ID: c.ID, Name: c.Name, Input: c.Input, Result: c.Text, Sources: c.Sources, Cause: Cause(c.Cause), Server: c.Server, Offset: c.Offset}
}

// A Cause says why a [Call] failed. The model is told, and the turn goes on.
// It is empty for a call that worked.
type Cause string

// The causes.
const (
	CauseUnknownTool Cause = "unknown_tool" // no tool has the name
	CauseNotOffered  Cause = "not_offered"  // the tool is off
	CauseBadInput    Cause = "bad_input"    // the arguments cannot be read
	CauseFailed      Cause = "failed"       // the tool or its source returned an error, or is not connected
	CausePanic       Cause = "panic"        // it panicked
	CauseTimeout     Cause = "timeout"      // it took longer than Config.ToolTimeout
	CauseNoResult    Cause = "no_result"    // the engine never finished its own call
	CauseCanceled    Cause = "canceled"     // the turn was canceled first
	CauseNotRun      Cause = "not_run"      // its reply was cut off, or had too many calls
)
