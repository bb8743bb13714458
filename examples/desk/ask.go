package main

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/senzoukria/sen"
)

type question struct {
	Text  string `json:"text"`
	Again bool   `json:"again"` // it replaces the last turn, which asked the same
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
	agent, live := d.agent, newLive(d.settings.Language)
	d.cancel, d.sent = cancel, nil
	d.mu.Unlock()

	// The answer has a goroutine of its own, so that a slow page never holds up the engine.
	done := make(chan outcome, 1)
	go func() {
		out := d.answer(ctx, agent, q, live)
		d.turn.Unlock()
		done <- out
	}()
	live.paint(w, done)
}

// answer runs one turn, shows its events in live, and saves the chat.
func (d *desk) answer(ctx context.Context, agent *sen.Agent, q question, live *live) outcome {
	chat := d.file.Chat()
	before := chat.Turns()
	kept := len(before)
	var backup []byte
	var chatErr error
	if q.Again {
		kept--
		if backup, chatErr = chat.MarshalJSON(); chatErr == nil {
			chatErr = chat.Truncate(kept)
		}
	}

	var out outcome
	turn := sen.Turn{Question: q.Text, Asked: time.Now()}
	for event, err := range agent.Stream(ctx, chat, q.Text) {
		switch event.Kind {
		case sen.EventRequest:
			d.mu.Lock()
			d.sent = append(d.sent, event.Request)
			d.mu.Unlock()
		case sen.EventDone:
			turn.Answer = *event.Answer
			if turn.Answer.Stop == sen.StopFailed {
				out.Detail = detail(err)
			}
		}
		live.show(event)
	}

	// A question that got nothing leaves no trace. Neither that nor half an
	// answer may cost the whole one that it was to replace.
	out.Stored = len(chat.Turns()) > kept
	if backup != nil && interrupted(turn) && !interrupted(before[kept]) {
		out.Stored = false
	}
	if !out.Stored && backup != nil {
		chatErr = errors.Join(chatErr, chat.UnmarshalJSON(backup))
	}
	if err := errors.Join(chatErr, d.file.Save()); err != nil {
		out.Problem = &problem{"not_saved", err.Error()}
	}
	_, s := d.current()
	out.Turn = viewTurn(turn, s.Language, d.location)
	return out
}

func interrupted(turn sen.Turn) bool {
	return turn.Answer.Stop == sen.StopCanceled || turn.Answer.Stop == sen.StopFailed
}
