package sen

import (
	"slices"
	"sync"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/provider"
)

const betweenReplies = "\n\n"

// A draft is a turn in progress. At every moment it reads as a cancel would
// leave it: a call counts as canceled until its result is set.
//
// Only the turn's goroutine changes it, holding mu; that goroutine reads it
// freely, and others through record.
type draft struct {
	mu sync.Mutex
	Turn
	cancelNote string
	messages   []provider.Message
	text       []byte
	calls      []*Call

	// The current reply, which is not yet in messages.
	replyText      int              // where it starts in text
	replyFirstCall int              // where it starts in calls
	replyCalls     map[string]*Call // its server calls

	roundCalls []*Call // those whose results are the last message
}

func newDraft(question string, now time.Time) *draft {
	question = clip.Valid(question)
	return &draft{
		Turn:       Turn{Question: question, Asked: history.CleanTime(now)},
		replyCalls: map[string]*Call{},
		messages: []provider.Message{{
			Role:   provider.RoleUser,
			Blocks: []provider.Block{history.Notice(dateNotice(now)), {Kind: provider.KindText, Text: question}},
		}},
	}
}

// dateNotice travels with each question, so that the system prompt need not change.
func dateNotice(now time.Time) string {
	zone := ""
	if name := now.Location().String(); name != "Local" && name != "UTC" && name != "" {
		zone = ", " + clip.Valid(name)
	}
	return "[Now: " + now.Format("Monday 2006-01-02 15:04:05 MST (UTC-07:00") + zone + ")]"
}

func (d *draft) change(f func(*draft)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	f(d)
}

// shown returns the current reply's text so far.
func (d *draft) shown() []byte {
	text := d.text[d.replyText:]
	if d.replyText > 0 && len(text) > 0 {
		return text[len(betweenReplies):]
	}
	return text
}

// write adds text to the current reply, and returns what the host is to show.
func (d *draft) write(text string) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.replyText > 0 && len(d.text) == d.replyText {
		text = betweenReplies + text
	}
	d.text = append(d.text, text...)
	return text
}

// unwrite removes the last n bytes of the current reply, and returns what the
// host is to take back.
func (d *draft) unwrite(n int) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	end := len(d.text) - n
	if n == len(d.shown()) {
		end = d.replyText
	}
	removed := string(d.text[end:])
	d.text = d.text[:end]
	for _, c := range d.calls[d.replyFirstCall:] {
		c.Offset = min(c.Offset, end)
	}
	return removed
}

func (d *draft) addUsage(u provider.Usage) {
	total := &d.Answer.Usage
	total.Input += u.Input
	total.Output += u.Output
	total.CacheRead += u.CacheRead
	total.CacheWrite += u.CacheWrite
}

func (d *draft) addServerCall(c *Call) {
	c.Offset = len(d.text)
	c.set(round.Canceled())
	d.calls, d.replyCalls[c.ID] = append(d.calls, c), c
}

// addReply makes the current reply part of the history, followed by a result
// for each of its client calls. serverIDs are the ids that its server calls
// had before it was repaired.
func (d *draft) addReply(reply provider.Message, serverIDs []string) {
	// The blocks, not the deltas, have the last word on the order of the calls.
	announced := slices.Clone(d.calls[d.replyFirstCall:])
	d.calls, d.roundCalls = d.calls[:d.replyFirstCall], nil
	offset, next := d.replyText, len(d.text)-len(d.shown())
	for _, b := range reply.Blocks {
		switch b.Kind {
		case provider.KindText:
			next += len(b.Text)
			offset = next
		case provider.KindToolUse:
			c := &Call{ID: b.ID, Name: b.Name, Input: b.Input, Offset: offset}
			d.calls, d.roundCalls = append(d.calls, c), append(d.roundCalls, c)
		case provider.KindServerToolUse:
			if c := d.replyCalls[serverIDs[0]]; c != nil {
				c.Offset = offset
				d.calls = append(d.calls, c)
				delete(d.replyCalls, c.ID)
			}
			serverIDs = serverIDs[1:]
		}
	}
	for _, c := range announced {
		if d.replyCalls[c.ID] == c { // a delta announced it, and the reply lacks it
			c.Offset = len(d.text)
			d.calls = append(d.calls, c)
		}
	}
	d.messages = history.AddReply(d.messages, reply)
	if len(d.roundCalls) > 0 {
		d.Answer.Rounds++
		d.messages = history.Add(d.messages, provider.RoleUser, make([]provider.Block, len(d.roundCalls))...)
		for i := range d.roundCalls {
			d.setResult(i, round.Canceled())
		}
	}
	d.nextReply()
}

// setResult sets the result of the round's i-th call. No request holds the
// last message yet, so it can change in place.
func (d *draft) setResult(i int, o round.Outcome) {
	c := d.roundCalls[i]
	c.set(o)
	d.messages[len(d.messages)-1].Blocks[i] = provider.Block{
		Kind: provider.KindToolResult, ID: c.ID, Name: c.Name, Text: o.Text, Sources: o.Sources, IsError: c.Cause != "",
	}
}

func (d *draft) nextReply() {
	d.replyText, d.replyFirstCall = len(d.text), len(d.calls)
	clear(d.replyCalls)
}

// record returns the turn as it is if it ends now, and whether it got far
// enough to be stored.
func (d *draft) record() (r record, store bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	r = record{Turn: d.Turn, messages: history.Close(d.messages, string(d.shown()))}
	if d.Answer.Stop == "" { // results may still change under a reader
		r.messages = history.Clone(r.messages)
		r.Answer.Stop, r.Answer.Note = StopCanceled, d.cancelNote
	}
	r.Answer.Text = string(d.text)
	store = !clip.Blank(r.Answer.Text)
	r.Answer.Calls = slices.Grow(r.Answer.Calls, len(d.calls))
	for _, c := range d.calls {
		r.Answer.Calls = append(r.Answer.Calls, *c)
		store = store || c.Cause != CauseCanceled && c.Cause != CauseNoResult
	}
	r.Answer.Sources = sourcesOf(r.Answer.Calls, r.messages)
	r.measure()
	return r, store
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
