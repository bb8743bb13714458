package main

import (
	"encoding/json"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/senzoukria/sen"
)

// frameEvery bounds how often the growing paragraph is rendered again.
const frameEvery = 40 * time.Millisecond

// A frame tells the page what changed in the answer. The last one has only Done.
type frame struct {
	Count   int          `json:"count"`             // of parts
	Changed map[int]part `json:"changed,omitempty"` // by position
	Status  status       `json:"status,omitzero"`
	Done    *outcome     `json:"done,omitempty"`
}

// A status says what the answer is waiting for.
type status struct {
	Kind    string `json:"kind"`              // "waiting", "thinking", "writing", "drawing", "reading", "retrying" or "asking"
	Message string `json:"message,omitempty"` // why it is retrying
	Seconds int    `json:"seconds,omitempty"` // before it does

	Approval *approval `json:"approval,omitempty"` // what it is asking
}

// A live is an answer in progress. One goroutine shows events in it while
// another paints it.
type live struct {
	mu        sync.Mutex
	sheet     sheet
	status    status
	approvals []*approval // the page shows the first
}

func newLive(language string) *live {
	return &live{sheet: sheet{language: language}, status: status{Kind: "waiting"}}
}

func (l *live) show(event sen.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch event.Kind {
	case sen.EventRequest:
		l.status = status{Kind: "waiting"}
	case sen.EventThinking:
		l.status = status{Kind: "thinking"}
	case sen.EventText:
		l.sheet.write(event.Text)
		l.status = status{Kind: "writing"}
		if l.sheet.stream.Open() {
			l.status = status{Kind: "drawing"}
		}
	case sen.EventRetract:
		l.sheet.retract(event.Text)
	case sen.EventToolStart:
		l.sheet.startCall(event.Call)
		l.status = status{Kind: "reading"}
	case sen.EventToolEnd:
		l.sheet.endCall(event.Call)
	case sen.EventRetry:
		l.status = status{Kind: "retrying", Message: event.Failure.Message, Seconds: int(math.Ceil(event.Wait.Seconds()))}
	}
}

// paint sends a frame whenever something has changed, until the outcome arrives.
func (l *live) paint(w http.ResponseWriter, done <-chan outcome) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	send := func(f frame) {
		// A write fails when the page has gone, which also cancels the answer.
		_ = json.NewEncoder(w).Encode(f)
		_ = http.NewResponseController(w).Flush()
	}
	tick := time.NewTicker(frameEvery)
	defer tick.Stop()
	var shown []part
	var said status
	for {
		l.mu.Lock()
		parts, status := l.sheet.parts(), l.status
		if len(l.approvals) > 0 {
			status.Kind, status.Approval = "asking", l.approvals[0]
		}
		l.mu.Unlock()
		changed := map[int]part{}
		for i, p := range parts {
			if i >= len(shown) || p != shown[i] {
				changed[i] = p
			}
		}
		if len(changed) > 0 || len(parts) != len(shown) || status != said {
			send(frame{Count: len(parts), Changed: changed, Status: status})
			shown, said = parts, status
		}

		select {
		case out := <-done:
			send(frame{Done: &out})
			return
		case <-tick.C:
		}
	}
}
