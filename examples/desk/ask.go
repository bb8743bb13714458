package main

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/provider"
)

type question struct {
	Text   string           `json:"text"`
	Again  bool             `json:"again"` // it replaces the last turn, which asked the same
	Images []provider.Image `json:"images"`

	// Shown is what the page shows as it asks. Another tab may have changed it.
	Shown *shown `json:"shown"`
}

// shown are the settings that decide where a question and the trader's data go.
type shown struct {
	Engine  string `json:"engine"`
	Address string `json:"address"`
	capability.Switches
}

// under returns what the agent is asked, given the settings.
func (q question) under(s settings) sen.Question {
	asked := sen.Question{Text: q.Text, Images: q.Images}
	if s.SendChart {
		asked.Reads = []string{"read_chart"}
	}
	return asked
}

// An unanswered is a question that got nothing. A Conversation keeps no trace
// of one, so the desk does, for the trader to try again.
type unanswered struct {
	after int // how many of the chat's turns came before it
	turn  sen.Turn
}

// An outcome is how a question ended.
type outcome struct {
	Turn    turnView `json:"turn"`
	Stored  bool     `json:"stored"`            // the chat holds the turn
	Detail  string   `json:"detail,omitempty"`  // the error, for an engineer
	Problem *problem `json:"problem,omitempty"` // the chat could not be saved
}

// postAsk answers a question as lines of JSON, one for each frame. If the page
// goes away, the answer stops, and what was said so far is kept.
func (d *desk) postAsk(w http.ResponseWriter, r *http.Request) {
	var q question
	if !read(w, r, &q) || !d.takeTurn(w) {
		return
	}
	if turns := d.file.Chat().Turns(); q.Again && (len(turns) == 0 || turns[len(turns)-1].Question != q.Text) {
		d.turn.Unlock()
		refuse(w, http.StatusConflict, "stale", nil)
		return
	}

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	d.mu.Lock()
	agent, s, live := d.agent, d.settings, newLive(d.settings.Language)
	d.cancel, d.live, d.sent = cancel, live, nil
	d.mu.Unlock()
	if q.Shown != nil && *q.Shown != (shown{s.Engine, s.Address, s.Switches}) {
		d.turn.Unlock()
		refuse(w, http.StatusConflict, "stale_settings", nil)
		return
	}

	// The answer has a goroutine of its own, so that a slow page never holds up the engine.
	done := make(chan outcome, 1)
	go func() {
		out := d.answer(ctx, agent, q.under(s), q.Again, live)
		d.turn.Unlock()
		done <- out
	}()
	live.paint(w, done)
}

// answer runs one turn, in place of the last one if again is set, and saves the chat.
func (d *desk) answer(ctx context.Context, agent *sen.Agent, q sen.Question, again bool, live *live) outcome {
	chat := d.file.Chat()
	before := chat.Turns()
	turn := sen.Turn{Question: q.Text, Images: q.Images, Asked: time.Now(), Answer: sen.Answer{Stop: sen.StopCanceled}}
	var chatErr error
	if again {
		// A second try runs on a clone, so that the chat loses nothing if it falls short.
		chat = chat.Clone()
		chatErr = chat.Truncate(len(before) - 1)
	} else {
		d.keepUnanswered(len(before), turn) // already, since a reload does not wait for the end
	}

	var out outcome
	var err error
	if turn.Answer, err = d.stream(ctx, agent, chat, q, live); turn.Answer.Stop == sen.StopFailed {
		out.Detail = detail(err)
	}

	after := chat.Turns()
	if again {
		out.Stored = len(after) == len(before) && improves(turn.Answer, before[len(before)-1].Answer)
		if out.Stored {
			chatErr = copyChat(d.file.Chat(), chat)
		}
		before = before[:len(before)-1]
	} else {
		out.Stored = len(after) > len(before)
		d.keepUnanswered(len(before), turn)
		if out.Stored {
			d.mu.Lock()
			d.unanswered = d.unanswered[:len(d.unanswered)-1]
			d.mu.Unlock()
		}
	}
	if err := errors.Join(chatErr, d.file.Save()); err != nil {
		out.Problem = &problem{"not_saved", err.Error()}
	}
	_, s := d.current()
	out.Turn = viewTurn(append(before, turn), s.Language, d.location)
	return out
}

// stream asks q, and shows its events in live.
func (d *desk) stream(ctx context.Context, agent *sen.Agent, chat *sen.Conversation, q sen.Question, live *live) (answer sen.Answer, err error) {
	for event, eventErr := range agent.StreamWith(ctx, chat, q) {
		switch event.Kind {
		case sen.EventRequest:
			d.mu.Lock()
			d.sent = append(d.sent, event.Request)
			d.mu.Unlock()
		case sen.EventDone:
			answer, err = *event.Answer, eventErr
		}
		live.show(event)
	}
	return answer, err
}

// keepUnanswered puts turn last among the unanswered, in place of an earlier try.
func (d *desk) keepUnanswered(after int, turn sen.Turn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.unanswered = slices.DeleteFunc(d.unanswered, func(u unanswered) bool { return u.after == after && u.turn.Question == turn.Question })
	d.unanswered = append(d.unanswered, unanswered{after, turn})
}

// improves reports whether a second try should replace the first. A whole
// answer does. Part of one replaces only a part that is no longer.
func improves(second, first sen.Answer) bool {
	whole := func(a sen.Answer) bool { return a.Stop == sen.StopAnswered || a.Stop == sen.StopRoundLimit }
	return whole(second) || !whole(first) && len(second.Text) >= len(first.Text)
}

func copyChat(to, from *sen.Conversation) error {
	data, err := from.MarshalJSON()
	if err != nil {
		return err
	}
	return to.UnmarshalJSON(data)
}
