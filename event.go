package sen

import (
	"context"
	"encoding/json"
	"time"

	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/internal/turn"
	"github.com/senzoukria/sen/provider"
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

// A listener turns a turn's steps into events for the body of the host's range.
type listener struct {
	yield   func(Event, error) bool
	stop    context.CancelCauseFunc
	running bool // the body is running, so a panic now is the host's own
	gone    bool // it broke out
}

func (l *listener) emit(e Event) {
	if l.gone {
		return
	}
	l.running = true
	l.gone = !l.yield(e, nil)
	l.running = false
	if l.gone {
		l.stop(nil)
	}
}

func (l *listener) Text(s string)     { l.emit(Event{Kind: EventText, Text: s}) }
func (l *listener) Thinking(s string) { l.emit(Event{Kind: EventThinking, Text: s}) }
func (l *listener) Retract(s string)  { l.emit(Event{Kind: EventRetract, Text: s}) }

func (l *listener) ToolStart(c turn.Call) {
	c.Outcome = round.Outcome{}
	l.emit(Event{Kind: EventToolStart, Call: new(callOf(c).clone())})
}

func (l *listener) ToolEnd(c turn.Call) {
	l.emit(Event{Kind: EventToolEnd, Call: new(callOf(c).clone())})
}
