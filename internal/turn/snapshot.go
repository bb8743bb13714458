package turn

import (
	"slices"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
)

// A Snapshot is a turn as it is if it ends now. It is read-only.
type Snapshot struct {
	Messages []provider.Message // can be sent again
	Text     string
	Calls    []Call
	Sources  []provider.Source
	Rounds   int
	Usage    provider.Usage
	Engine   provider.Engine
	Empty    bool // it has no text and no finished call
}

// Snapshot returns the turn as it is if it ends now.
func (t *Turn) Snapshot() Snapshot {
	t.mu.Lock()
	defer t.mu.Unlock()
	messages := slices.Clone(t.messages)
	last := &messages[len(messages)-1]
	last.Blocks = slices.Clone(last.Blocks) // a round's results are set in place
	s := Snapshot{Text: string(t.text), Calls: make([]Call, len(t.calls)), Rounds: t.rounds, Usage: t.usage, Engine: t.engine}
	s.Messages = history.Close(messages, s.Text[len(s.Text)-len(t.shown()):])
	s.Empty = clip.Blank(s.Text)
	for i, c := range t.calls {
		s.Calls[i] = *c
		s.Empty = s.Empty && !c.Finished()
	}
	s.Sources = sourcesOf(s.Calls, s.Messages)
	return s
}

// sourcesOf lists the sources of all calls and citations, once each.
func sourcesOf(calls []Call, messages []provider.Message) []provider.Source {
	type key struct{ tool, id, url string }
	var list []provider.Source
	index := map[key]int{}
	add := func(sources []provider.Source) {
		for _, s := range sources {
			i, listed := index[key{s.Tool, s.ID, s.URL}]
			if !listed {
				index[key{s.Tool, s.ID, s.URL}] = len(list)
				list = append(list, s)
				continue
			}
			list[i].Cited = list[i].Cited || s.Cited
			if s.AsOf.After(list[i].AsOf) {
				list[i].AsOf = s.AsOf
			}
		}
	}
	for _, c := range calls {
		add(c.Sources)
	}
	for _, m := range messages {
		for i := range m.Blocks {
			if m.Blocks[i].Kind == provider.KindText {
				add(m.Blocks[i].Sources)
			}
		}
	}
	return list
}
