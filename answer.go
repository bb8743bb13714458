package sen

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/internal/toolrun"
	"github.com/senzoukria/sen/provider"
)

// A Question is what the trader sends. It needs Text or an image.
type Question struct {
	Text string `json:"text"`

	// Images are at most 4 PNG, JPEG, GIF or WebP files, each within 5 MiB and
	// 8,000 pixels a side. They need an engine with [provider.Engine.Images].
	// Like Text, they go whatever the switches say. The Agent copies them.
	Images []provider.Image `json:"images,omitempty"`

	// Reads names app or host tools to run, with no arguments, before the
	// first request, so that the model has the trader's screen before it.
	// They spend no round, and work with a model that cannot call tools. One
	// whose switch is off does not run. Any other name is an error.
	Reads []string `json:"reads,omitempty"`
}

// A Turn is a question and its answer. The zero value is an empty one.
type Turn struct {
	Question string    `json:"question"`
	Asked    time.Time `json:"asked"`
	Answer   Answer    `json:"answer"`

	Images []provider.Image `json:"images,omitempty"` // the question's
}

func (t Turn) clone() Turn {
	t.Answer, t.Images = t.Answer.clone(), slices.Clone(t.Images)
	for i := range t.Images {
		t.Images[i].Data = slices.Clone(t.Images[i].Data)
	}
	return t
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

	// Omitted is what the last request left out of the conversation.
	Omitted provider.Omitted `json:"omitted,omitzero"`

	// FirstText is when the first of Text was shown, and Ended when the turn
	// ended. Like [Turn.Asked] they come from Config.Now. Both are zero for a
	// question that was refused before its turn began.
	FirstText time.Time `json:"first_text,omitzero"`
	Ended     time.Time `json:"ended,omitzero"`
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

func (a *Answer) addUsage(u provider.Usage) {
	a.Usage.Input += u.Input
	a.Usage.Output += u.Output
	a.Usage.CacheRead += u.CacheRead
	a.Usage.CacheWrite += u.CacheWrite
	a.Usage.Searches += u.Searches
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

	Read bool `json:"read,omitempty"` // [Question.Reads] asked for it, not the model
	Cut  bool `json:"cut,omitempty"`  // to fit the window, the model got only the start of Result

	// Started and Ended are the times of the run itself, also when it started
	// before its EventToolStart. They are zero if the tool never ran. For a
	// Server call they are when the engine reported each.
	Started time.Time `json:"started,omitzero"`
	Ended   time.Time `json:"ended,omitzero"`
}

func (c Call) clone() Call {
	c.Input, c.Sources = slices.Clone(c.Input), slices.Clone(c.Sources)
	return c
}

// returned returns c with a result.
func (c Call) returned(text string, sources []provider.Source) Call {
	c.Cause, c.Result, c.Sources = "", toolrun.Limit(text), history.CleanSources(sources, c.Name)
	return c
}

// failed returns c with an error result, which tells the model why.
func (c Call) failed(cause Cause, why string) Call {
	c.Cause, c.Result, c.Sources = cause, toolrun.Limit(why), nil
	return c
}

func (c Call) canceled() Call {
	return c.failed(CauseCanceled, "The call was canceled before it finished.")
}

// finished reports whether c came to an end of its own.
func (c Call) finished() bool {
	abandoned := c.Server && c.Cause == CauseNoResult
	return c.Cause != CauseCanceled && !abandoned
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
	CauseNoResult    Cause = "no_result"    // the tool returned no text, or the engine never finished its own call
	CauseCanceled    Cause = "canceled"     // the turn was canceled first
	CauseNotRun      Cause = "not_run"      // its reply was cut off, or had too many calls
)

// An Event is one step of a turn. Its Kind says which fields are set; the zero
// value is no event. The host may keep it.
type Event struct {
	Kind    EventKind         `json:"kind"`
	Text    string            `json:"text,omitempty"`
	Request *provider.Request `json:"request,omitempty"` // read-only
	Call    *Call             `json:"call,omitempty"`
	Failure *Failure          `json:"failure,omitempty"`
	Wait    time.Duration     `json:"-"` // wait_ms in JSON
	Answer  *Answer           `json:"answer,omitempty"`
}

// An EventKind says what an [Event] reports. An Agent never sends an empty one.
type EventKind string

// The kinds of event.
const (
	EventRequest   EventKind = "request"    // Request is about to be sent
	EventText      EventKind = "text"       // Text is more of the answer
	EventThinking  EventKind = "thinking"   // Text is more of the model's reasoning
	EventRetract   EventKind = "retract"    // Text is the end of the text shown so far: take it back
	EventToolStart EventKind = "tool_start" // Call was asked for, and will get one EventToolEnd
	EventToolEnd   EventKind = "tool_end"   // Call has its result
	EventRetry     EventKind = "retry"      // Failure happened, and the request goes again after Wait
	EventDone      EventKind = "done"       // Answer, never nil, is final
)

// eventFields is Event without its methods.
type eventFields Event

type eventJSON struct {
	eventFields
	WaitMS int64 `json:"wait_ms,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (e Event) MarshalJSON() ([]byte, error) {
	return json.Marshal(eventJSON{eventFields(e), e.Wait.Milliseconds()})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (e *Event) UnmarshalJSON(data []byte) error {
	var j eventJSON
	if err := json.Unmarshal(data, &j); err != nil {
		return err
	}
	*e = Event(j.eventFields)
	e.Wait = time.Duration(j.WaitMS) * time.Millisecond
	return nil
}

// The errors of the loop itself. Test for them with [errors.Is]; an engine's
// failure is a *[provider.Error].
var (
	// ErrBusy means that the Conversation is in the middle of a turn.
	ErrBusy = errors.New("sen: the conversation is busy with another question")

	// ErrEmptyQuestion means that the question has no image, and no text but
	// white space.
	ErrEmptyQuestion = errors.New("sen: the question is empty")

	// ErrTooLarge means that the question is over 256 KiB, or the
	// Conversation over 256 MiB.
	ErrTooLarge = errors.New("sen: too large")

	// ErrImage means that the engine cannot see, or that the question's images
	// are outside the limits of [Question]. Nothing was sent. An engine's own,
	// lower limit gives a *provider.Error instead.
	ErrImage = errors.New("sen: cannot send the image")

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
	FailureImage         = "image"          // ErrImage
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
	case errors.Is(err, ErrImage):
		kind = FailureImage
	}
	sentence, ok := lang.AdviceIn(err)
	if !ok {
		sentence = lang.Failure(kind, engine.Local, e.RetryAfter)
	}
	return &Failure{Kind: kind, Message: sentence.In(a.config.Language)}
}

// retryFailure is the failure for an EventRetry: the trader need do nothing yet.
func (a *Agent) retryFailure(e *provider.Error) *Failure {
	return &Failure{Kind: cmp.Or(string(e.Fault), FailureOther), Message: lang.Retry(string(e.Fault)).In(a.config.Language)}
}

// withNote returns answer with the sentence that tells the trader how it ended.
func (a *Agent) withNote(answer Answer, err error) Answer {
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
