package history

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

const (
	minCutBytes   = 256     // nothing is cut shorter than this
	minRecapBytes = 1 << 10 // for old questions, however low a learned limit is
	turnBytes     = 4 << 10 // room for a question and a read or two
)

// Fit sets req.Messages to the past turns and the current one, and counts in
// req.Omitted what it leaves out to fit the window. That is, in this order: old
// images, old results, old answers, and the ends of the current turn's results,
// whose ids it returns. The trader's old questions have room of their own, and
// go only when they outgrow that. The model is told of each loss.
func (w *Window) Fit(req *provider.Request, past [][]provider.Message, current []provider.Message) (cutIDs []string) {
	turns := append(slices.Clip(past), current)
	room, limited := w.room(req)
	if !w.dropPastTurns && (!limited || w.size(turns...) <= room) {
		req.Messages = slices.Concat(turns...)
		return nil
	}
	lost, recapRoom := losses{len(past), len(past), len(past)}, 0
	if !w.dropPastTurns {
		recapRoom = min(max(room-turnBytes, room/3), room*2/3)
		lost = w.losses(turns, room, recapRoom)
		shortest, _ := cutResults(current, w.size(current))
		recapRoom = min(recapRoom, room-w.size(shortest))
		if w.turnLimit > 0 {
			recapRoom = max(recapRoom, minRecapBytes)
		}
	}

	req.Messages, req.Omitted.Turns = nil, lost.turns
	for i := lost.turns; i < len(past); i++ {
		turn, images, results := past[i], 0, 0
		if i < lost.images {
			turn, images = withoutImages(turn)
		}
		if i < lost.results {
			turn, results = withoutResults(turn)
		}
		req.Messages = append(req.Messages, turn...)
		req.Omitted.Images += images
		req.Omitted.Results += results
	}
	var opening []provider.Block
	if lost.turns > 0 {
		var text string
		text, req.Omitted.Questions = recap(past[:lost.turns], recapRoom)
		opening = append(opening, Notice(text))
		room -= blockBytes + len(text)
	}
	if w.size(req.Messages, current) > room {
		current = withoutThinking(current)
	}
	current, cutIDs = cutResults(current, w.size(req.Messages, current)-room)
	req.Messages, req.Omitted.Cut = append(req.Messages, current...), len(cutIDs)
	req.Messages[0].Blocks = append(opening, req.Messages[0].Blocks...)
	return cutIDs
}

// losses counts how many of the oldest turns lose their images, how many their
// results too, and how many all but their question.
type losses struct{ images, results, turns int }

// losses replays the conversation turn by turn. Each time that a turn does not
// fit, it frees much more than that turn needs. What is left out therefore
// stays the same for many requests, which keeps the engine's cache, and need
// not be saved.
func (w *Window) losses(turns [][]provider.Message, room, recapRoom int) (lost losses) {
	sizes := make([]int, len(turns)) // of each turn, as it would be sent
	kept, questions := 0, 0          // the sum of sizes, and the size of the recap
	resize := func(i int, turn []provider.Message) {
		kept -= sizes[i]
		sizes[i] = w.size(turn)
		kept += sizes[i]
	}
	for now, turn := range turns {
		size := w.size(turn)
		spare := func() int { return room - min(questions, recapRoom) - size }
		if kept > spare() {
			for ; lost.images < now; lost.images++ {
				smaller, _ := withoutImages(turns[lost.images])
				resize(lost.images, smaller)
			}
		}
		// A past turn's images can go, so they displace no text.
		if smaller, images := withoutImages(turn); images > 0 && now < len(turns)-1 {
			size = w.size(smaller)
		}
		if kept > spare() {
			for ; lost.results < now; lost.results++ {
				smaller, _ := withoutImages(turns[lost.results])
				smaller, _ = withoutResults(smaller)
				resize(lost.results, smaller)
			}
			for ; lost.turns < now && kept > spare()/2; lost.turns++ {
				resize(lost.turns, nil)
				questions = max(questions, len(recapOpening)) + len(recapLine(turns[lost.turns]))
			}
		}
		resize(now, turn)
	}
	return lost
}

const recapOpening = "[Notice from the app: to save room, the earlier turns of this chat (%d) are left out. " +
	"You no longer have their answers or data: say so if asked.%s]"

// recap returns the notice that stands for turns that are left out, and how
// many of their questions it does not hold whole. It holds the trader's words,
// which may set rules for the day, in about room bytes. Long questions are cut
// first. If that is not enough they go before short ones, and old before new.
func recap(turns [][]provider.Message, room int) (notice string, lost int) {
	lines, lengths, order := make([]string, len(turns)), make([]int, len(turns)), make([]int, len(turns))
	for i, turn := range turns {
		lines[i] = recapLine(turn)
		lengths[i], order[len(turns)-1-i] = len(lines[i]), i
	}
	const aboutAsLong = 100 // bytes
	slices.SortStableFunc(order, func(a, b int) int { return lengths[a]/aboutAsLong - lengths[b]/aboutAsLong })
	room -= len(recapOpening)
	longest := commonLimit(lengths, room)
	for _, i := range order {
		if room -= min(lengths[i], longest); room < 0 {
			lines[i] = ""
		} else if lengths[i] > longest {
			lines[i] = withoutMiddle(lines[i], longest)
		} else {
			continue
		}
		lost++
	}
	words := strings.Join(lines, "")
	if words != "" {
		words = " The trader wrote in them:" + words + "\n"
	}
	return fmt.Sprintf(recapOpening, len(turns), words), lost
}

// withoutMiddle cuts a line to about n bytes. The trader's own words stand
// before or after what they paste, so both ends stay.
func withoutMiddle(line string, n int) string {
	_, end, _ := strings.Cut(line[len(line)-n/2:], " ")
	return clip.Words(line, n/2) + " (cut) " + end
}

func recapLine(turn []provider.Message) string {
	question := strings.Join(strings.Fields(turn[0].Text()), " ")
	if question == "" {
		question = "(an image)"
	}
	return "\n- " + askedAt(turn) + question
}

// withoutImages returns turn with a notice in place of each image, and how
// many there were.
func withoutImages(turn []provider.Message) (_ []provider.Message, images int) {
	if !Has(turn[0], provider.KindImage) { // only a question has any
		return turn, 0
	}
	turn = slices.Clone(turn)
	turn[0].Blocks = slices.Clone(turn[0].Blocks)
	for i, b := range turn[0].Blocks {
		if b.Kind == provider.KindImage {
			turn[0].Blocks[i] = Notice("[The trader sent an image here. You cannot see it now: say so if asked.]")
			images++
		}
	}
	return turn, images
}

// withoutResults returns an old turn without its thinking and its results, and
// how many results it had.
func withoutResults(turn []provider.Message) ([]provider.Message, int) {
	const leftOut = "[This old result was left out to fit the context window. Read it again if you need it.]"
	turn, n := replaceResults(turn, func(b *provider.Block) string {
		if len(b.Text) <= len(leftOut) {
			return b.Text
		}
		return leftOut
	})
	// An engine takes its own results only unchanged, so they become text.
	for i, m := range turn {
		if Has(m, provider.KindServerToolResult) {
			m.Blocks = slices.Clone(m.Blocks)
		}
		for j := range m.Blocks {
			if b := &m.Blocks[j]; b.Kind == provider.KindServerToolResult {
				b.Text = leftOut
				n++
			}
		}
		turn[i] = Portable(m)
	}
	return turn, n
}

// withoutThinking returns turn without the thinking that no engine needs back.
func withoutThinking(turn []provider.Message) []provider.Message {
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

// cutResults frees excess bytes by cutting the longest results to one length,
// and returns the ids of those that it cut.
func cutResults(turn []provider.Message, excess int) (_ []provider.Message, ids []string) {
	if excess <= 0 {
		return turn, nil
	}
	var lengths []int
	room := -excess
	for _, m := range turn {
		for i := range m.Blocks {
			if IsResult(m.Role, &m.Blocks[i]) {
				lengths = append(lengths, len(m.Blocks[i].Text))
				room += len(m.Blocks[i].Text)
			}
		}
	}
	longest := commonLimit(lengths, room)
	turn, _ = replaceResults(turn, func(b *provider.Block) string {
		if len(b.Text) <= longest {
			return b.Text
		}
		const note = "\n[Cut to fit the context window: the rest is not shown, whatever the count above says. Tell the trader.]"
		ids = append(ids, b.ID)
		return clip.Lines(b.Text, longest-len(note)) + note
	})
	return turn, ids
}

// commonLimit returns the greatest length to which texts of these lengths can
// be cut so that together they fit in room, or minCutBytes if that is greater.
func commonLimit(lengths []int, room int) int {
	return minCutBytes + sort.Search(max(room, 0), func(more int) bool {
		total := 0
		for _, n := range lengths {
			total += min(n, minCutBytes+more+1)
		}
		return total > room
	})
}
