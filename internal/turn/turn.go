// Package turn keeps the record of one question while it is answered: the
// text shown, the calls made and the history that engines will see.
//
// The loop gets a reply with [Turn.Receive], and then either discards it,
// keeps it, or runs its calls.
package turn

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/provider"
)

// A Listener is told each step, on the turn's goroutine, with no lock held.
type Listener interface {
	Text(string)
	Thinking(string)
	Retract(string)
	ToolStart(Call)
	ToolEnd(Call)
}

// A Call is a use of a tool, the host's or the engine's.
type Call struct {
	ID, Name string
	Input    json.RawMessage
	Server   bool
	Offset   int // the bytes of text before it
	round.Outcome
}

// A Turn is a question being answered. At every moment it reads as a cancel
// would leave it: a call counts as canceled until its result is set.
//
// Any goroutine may take a [Snapshot]. Only one may use the other methods; it
// holds mu to change what a Snapshot reads, and reads that freely.
type Turn struct {
	listener Listener
	stop     context.CancelCauseFunc
	past     [][]provider.Message
	ids      history.IDs      // of every call in the conversation
	open     map[string]*Call // server calls with no result yet, by the engine's id
	received int              // bytes of replies
	reply    reply

	mu       sync.Mutex
	messages []provider.Message
	text     []byte
	kept     int // the bytes of text before the current reply's
	calls    []*Call
	rounds   int
	usage    provider.Usage
	engine   provider.Engine
}

// A reply is the one being received, which is not yet in messages.
type reply struct {
	round       *round.Round
	earlyLeft   int              // how many more calls may start while it streams
	firstCall   int              // where its calls start in Turn.calls
	serverCalls map[string]*Call // by the engine's id
}

// New starts a turn after those in past. Stop cancels the turn's context.
func New(past [][]provider.Message, question string, now time.Time, l Listener, stop context.CancelCauseFunc) *Turn {
	t := &Turn{listener: l, stop: stop, past: past, messages: Opening(question, now), open: map[string]*Call{}}
	t.reply.serverCalls = map[string]*Call{}
	for _, messages := range past {
		t.ids.Collect(messages)
	}
	return t
}

// Opening returns the first message of a turn. The date travels with each
// question, so that the system prompt need not change.
func Opening(question string, now time.Time) []provider.Message {
	date := now.Format("Monday 2006-01-02 15:04:05 MST (UTC-07:00")
	if zone := now.Location().String(); zone != "Local" && zone != "UTC" && zone != "" {
		date += ", " + zone
	}
	return history.Add(nil, provider.RoleUser,
		history.Notice(clip.Valid("[Now: "+date+")]")),
		provider.Block{Kind: provider.KindText, Text: clip.Valid(question)})
}

// Messages returns the turn's history so far. It is read-only.
func (t *Turn) Messages() []provider.Message { return t.messages }

// Rounds returns how many replies have had their calls answered.
func (t *Turn) Rounds() int { return t.rounds }

// SetEngine records who is answering.
func (t *Turn) SetEngine(engine provider.Engine) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.engine = engine
}

// Notify ends the last round's results with a notice.
func (t *Turn) Notify(notice string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.messages = history.Add(t.messages, provider.RoleUser, history.Notice(notice))
}
