package history

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

// Sizes are estimated from bytes. Usage is no guide: with server tools it
// adds up several model calls.
const (
	promptBytesPerToken  = 4 // English prose
	messageBytesPerToken = 3 // prices and dates take more tokens
	blockBytes           = 24
	maxReplyTokens       = 8192
	minResultBytes       = 256
	maxRawBytes          = 128 << 10 // more is a file in base64, whose bytes are not tokens
)

const emptied = "[This old result was left out to fit the context window. Read it again if you need it.]"

// A Window is the room that requests to one engine have.
type Window struct {
	Engine provider.Engine

	// Refusals set limits on the bytes of messages; 0 is none.
	forNow, lasting int
	mayLast         bool // forNow is to last, if it works
	alone           bool // this turn goes without the earlier ones
}

// For returns the window with which a new turn on engine starts.
func (w Window) For(engine provider.Engine) Window {
	if w.Engine != engine {
		return Window{Engine: engine}
	}
	return Window{Engine: engine, lasting: w.lasting, forNow: w.lasting}
}

// Fit sets req.Messages to the past turns and the current one, and counts in
// req.Omitted what it had to leave out: first old results, then whole old
// turns, and last the ends of the current turn's results.
func (w *Window) Fit(req *provider.Request, past [][]provider.Message, current []provider.Message) {
	turns := append(slices.Clip(past), current)
	room, limited := w.room(req)
	if !w.alone && (!limited || w.size(turns...) <= room) {
		req.Messages = slices.Concat(turns...)
		return
	}
	first, firstWhole := len(past), len(past)
	if !w.alone {
		first, firstWhole = w.cuts(turns, room)
	}
	req.Messages, req.Omitted.Turns = nil, first
	for _, turn := range past[first:firstWhole] {
		turn, n := empty(turn)
		req.Messages = append(req.Messages, turn...)
		req.Omitted.Results += n
	}
	for _, turn := range past[firstWhole:] {
		req.Messages = append(req.Messages, turn...)
	}
	if w.size(req.Messages, current) > room {
		current = withoutReasoning(current)
	}
	current, req.Omitted.Cut = shorten(current, w.size(req.Messages, current)-room)
	req.Messages = append(req.Messages, current...)
}

// Shrink learns from the refusal of req as too large. Limit is the tokens that
// fit, if the engine said. The last try leaves out all earlier turns.
//
// If the smaller size works, later turns start from it, unless the window ran
// out in mid-reply or next to no room is left: either says more of this reply
// than of the window.
func (w *Window) Shrink(req *provider.Request, limit int, midReply, lastTry bool) {
	sent := w.size(req.Messages)
	room := sent / 2
	if lastTry {
		room, w.alone = sent/4, true
	} else if stated := roomIn(limit, req); 0 < stated && stated < sent { // else the estimate is what is wrong
		room = stated
	}
	if before, limited := w.room(req); limited {
		room = min(room, before)
	}
	w.forNow, w.mayLast = max(room, 1), !midReply && room >= 4*minResultBytes
}

// Accepted records that the engine took a request.
func (w *Window) Accepted() {
	if w.mayLast {
		w.lasting = w.forNow
	}
}

// room returns the bytes of messages that fit beside req's prompt and tools.
func (w *Window) room(req *provider.Request) (bytes int, limited bool) {
	if w.forNow > 0 {
		return w.forNow, true
	}
	return roomIn(w.Engine.ContextTokens, req), w.Engine.ContextTokens > 0
}

func roomIn(tokens int, req *provider.Request) int {
	prompt := len(req.System)
	for _, t := range req.Tools {
		prompt += len(t.Name) + len(t.Description) + len(t.Schema) + 2*blockBytes
	}
	tokens = min(tokens, 1<<28) // no overflow, whatever a server claims
	tokens -= min(tokens/4, maxReplyTokens) + prompt/promptBytesPerToken
	return max(tokens, 0) * messageBytesPerToken
}

// cuts returns the first turn to send, and the first to send with its results.
//
// It replays the conversation turn by turn, and each time that one does not
// fit, it frees at least half the room. The cuts therefore stay where they are
// for many requests, which keeps the engine's cache, and need no saving.
func (w *Window) cuts(turns [][]provider.Message, room int) (first, firstWhole int) {
	small := make([]int, len(turns)) // of each turn without its results
	kept := 0                        // the size of the turns from first up to now
	for now, turn := range turns {
		size := w.size(turn)
		for target := room / 2; kept+size > room && first < now; target /= 2 {
			for ; firstWhole < now; firstWhole++ {
				without, _ := empty(turns[firstWhole])
				small[firstWhole] = w.size(without)
				kept += small[firstWhole] - w.size(turns[firstWhole])
			}
			for ; kept > target; first++ {
				kept -= small[first]
			}
		}
		kept += size
	}
	return first, firstWhole
}

// size estimates the bytes of messages that the engine will read.
func (w *Window) size(turns ...[]provider.Message) int {
	n := 0
	for _, turn := range turns {
		for _, m := range turn {
			readsRaw := m.Origin != "" && strings.HasSuffix(m.Origin, w.Engine.Model)
			for i := range m.Blocks {
				b := &m.Blocks[i]
				n += blockBytes + len(b.ID) + len(b.Name) + len(b.Input)
				if readsRaw && len(b.Raw) > 0 {
					n += min(len(b.Raw), maxRawBytes)
				} else if b.Kind != provider.KindThinking || readsRaw && b.Name != "" { // only named thinking is sent back
					n += len(b.Text)
				}
			}
		}
	}
	return n
}

// empty returns an old turn without its thinking and its results, and how many
// results it had.
func empty(turn []provider.Message) ([]provider.Message, int) {
	turn, n := ReplaceResults(turn, func(b *provider.Block) string {
		if len(b.Text) <= len(emptied) {
			return b.Text
		}
		return emptied
	})
	// An engine takes its own results only unchanged, so they become text.
	for i, m := range turn {
		if Has(m, provider.KindServerToolResult) {
			m.Blocks = slices.Clone(m.Blocks)
		}
		for j := range m.Blocks {
			if b := &m.Blocks[j]; b.Kind == provider.KindServerToolResult {
				b.Text = emptied
				n++
			}
		}
		turn[i] = Portable(m)
	}
	return turn, n
}

// withoutReasoning returns turn without the thinking that no engine needs back.
func withoutReasoning(turn []provider.Message) []provider.Message {
	turn = slices.Clone(turn)
	for i, m := range turn {
		if Has(m, provider.KindToolUse) {
			turn[i].Blocks = slices.DeleteFunc(slices.Clone(m.Blocks), func(b provider.Block) bool {
				return b.Kind == provider.KindThinking && b.Raw == nil
			})
		}
	}
	return turn
}

// shorten frees excess bytes by cutting the longest results to one length,
// and returns how many it cut.
func shorten(turn []provider.Message, excess int) ([]provider.Message, int) {
	if excess <= 0 {
		return turn, 0
	}
	var lengths []int
	room := -excess
	for _, m := range turn {
		for _, b := range m.Blocks {
			if b.Kind == provider.KindToolResult {
				lengths = append(lengths, len(b.Text))
				room += len(b.Text)
			}
		}
	}
	limit := minResultBytes + sort.Search(max(room, 0), func(more int) bool {
		total := 0
		for _, n := range lengths {
			total += min(n, minResultBytes+more+1)
		}
		return total > room
	})
	return ReplaceResults(turn, func(b *provider.Block) string {
		if len(b.Text) <= limit {
			return b.Text
		}
		note := fmt.Sprintf("\n[Cut to fit the context window: the rest of its %d bytes is not shown.]", len(b.Text))
		return clip.Words(b.Text, limit-len(note)) + note
	})
}
