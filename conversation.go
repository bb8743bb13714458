package sen

import (
	"fmt"
	"slices"
	"sync"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/window"
	"github.com/senzoukria/sen/provider"
)

const (
	maxQuestionBytes     = 256 << 10
	maxConversationBytes = 256 << 20
)

// A Conversation is one chat. The zero value is an empty one. It must not be
// copied after first use. Marshal a pointer to it: a value saves as {}.
//
// It is safe for concurrent use, also from inside the range over
// [Agent.Stream]. During a turn, Messages, Turns and MarshalJSON show what a
// cancel now would leave; Ask, Stream, Truncate and UnmarshalJSON give [ErrBusy].
type Conversation struct {
	mu   sync.Mutex
	past past
	live recorder // the turn in progress, if any
}

// A recorder returns a turn as it is if it ends now, and whether it got far
// enough to be stored. Any goroutine may call it.
type recorder func(Stop, error) (r record, store bool)

// A past is the turns that have ended. Its records never change.
type past struct {
	records []record
	window  window.Window // as refusals showed it; not saved, since one refusal shows it again
}

// A record is a turn as the trader saw it and as engines see it.
type record struct {
	Turn
	messages []provider.Message
	bytes    int
}

func newRecord(turn Turn, messages []provider.Message) record {
	r := record{Turn: turn, messages: messages}
	for _, m := range messages {
		r.bytes += history.Bytes(m)
	}
	return r
}

// Messages returns a copy of the history as engines are given it, before any
// of it is withheld or left out to fit a window.
func (c *Conversation) Messages() []provider.Message {
	return history.Clone(slices.Concat(c.snapshot().turns()...))
}

// Turns returns a copy of the questions and answers, for drawing the chat again.
func (c *Conversation) Turns() []Turn {
	var turns []Turn
	for _, r := range c.snapshot().records {
		r.Answer = r.Answer.clone()
		turns = append(turns, r.Turn)
	}
	return turns
}

// Truncate keeps the first keep turns and drops the rest, to edit a question
// or ask it again. It is an error if keep is negative; if the conversation has
// no more turns than that, nothing changes. The dropped turns are gone even if
// the next question fails: save first to be able to restore them.
func (c *Conversation) Truncate(keep int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.live != nil:
		return ErrBusy
	case keep < 0:
		return fmt.Errorf("sen: cannot keep %d turns", keep)
	case keep < len(c.past.records):
		c.past = past{records: slices.Clone(c.past.records[:keep])}
	}
	return nil
}

// snapshot returns what a cancel now would leave.
func (c *Conversation) snapshot() past {
	if c == nil {
		return past{}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.past
	if c.live != nil {
		if r, store := c.live(StopCanceled, nil); store {
			p.records = append(slices.Clip(p.records), r)
		}
	}
	return p
}

// begin makes the conversation busy, until end, with the turn that start starts.
func (c *Conversation) begin(question string, start func(past) recorder) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.live != nil {
		return ErrBusy
	}
	if err := admit(question, c.past); err != nil {
		return err
	}
	c.live = start(c.past)
	return nil
}

// end stores the turn in progress and returns a copy of its answer.
func (c *Conversation) end(stop Stop, err error, learned window.Window) Answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	r, store := c.live(stop, err)
	if store {
		c.past.records = append(c.past.records, r)
	}
	c.past.window, c.live = learned, nil
	return r.Answer.clone()
}

// admit says why question cannot follow p, if it cannot.
func admit(question string, p past) error {
	if len(question) > maxQuestionBytes {
		return fmt.Errorf("%w: the question has %d bytes, over the limit of %d KiB", ErrTooLarge, len(question), maxQuestionBytes>>10)
	}
	if clip.Blank(question) {
		return ErrEmptyQuestion
	}
	size := 0
	for i := range p.records {
		size += p.records[i].bytes
	}
	if size > maxConversationBytes {
		return fmt.Errorf("%w: the conversation is over the limit of %d MiB", ErrTooLarge, maxConversationBytes>>20)
	}
	return nil
}

// turns returns the messages of each turn.
func (p past) turns() [][]provider.Message {
	turns := make([][]provider.Message, len(p.records))
	for i := range p.records {
		turns[i] = p.records[i].messages
	}
	return turns
}
