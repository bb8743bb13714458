// Package history keeps a conversation in a shape that every engine accepts.
//
// A turn is a question and the messages that answer it. Messages are shared
// with requests that a host may still hold, so no function here changes the
// messages that it is given: each returns new ones.
package history

import (
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

// Notices that end a request, and are not stored.
const (
	AnswerNow = "[Notice from the app: answer the question now, in plain words, from what you have. " +
		"Call no tools. Say plainly what you could not find out.]"
	ToolsGone = "[Notice from the app: those tools are no longer available. Go on without them.]"
)

// What the library writes in the assistant's place.
const (
	unanswered = "[This question ended without an answer.]"
	noReply    = "[No reply.]"
	called     = "[Called "
)

// OnlyNotices reports whether text is blank, or is a model's copy of what the
// library writes in its place.
func OnlyNotices(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line != unanswered && line != noReply && !strings.HasPrefix(line, called) {
			return false
		}
	}
	return true
}

// Notice returns a block of text by the library.
func Notice(text string) provider.Block {
	return provider.Block{Kind: provider.KindNotice, Text: text}
}

// Opening returns the first message of a turn. The date travels with each
// question, so that the system prompt need not change.
func Opening(question string, now time.Time) []provider.Message {
	date := now.Format("Monday 2006-01-02 15:04:05 MST (UTC-07:00")
	if zone := now.Location().String(); zone != "Local" && zone != "UTC" && zone != "" {
		date += ", " + zone
	}
	return Add(nil, provider.RoleUser, Notice(clip.Valid("[Now: "+date+")]")), provider.Block{Kind: provider.KindText, Text: question})
}

// Add returns turn with blocks from role at its end. They join the last
// message if that is role's, so that roles alternate.
func Add(turn []provider.Message, role provider.Role, blocks ...provider.Block) []provider.Message {
	if len(blocks) == 0 {
		return turn
	}
	out := append(make([]provider.Message, 0, len(turn)+1), turn...)
	if n := len(out); n > 0 && out[n-1].Role == role {
		out[n-1].Blocks = slices.Concat(out[n-1].Blocks, blocks)
		return out
	}
	return append(out, provider.Message{Role: role, Blocks: blocks})
}

// AddReply returns turn with a repaired reply at its end; a continuation
// joins the paused message. Server calls that the reply should have finished,
// and did not, are taken out.
func AddReply(turn []provider.Message, reply provider.Message) []provider.Message {
	if len(reply.Blocks) == 0 {
		return turn
	}
	turn = Add(turn, provider.RoleAssistant, reply.Blocks...)
	last := &turn[len(turn)-1]
	last.Origin = reply.Origin
	if len(reply.State) > 0 {
		last.State = reply.State
	}
	dropCalls(turn[:len(turn)-1], OpenServerCalls(turn))
	return turn
}

// Close returns turn as it is stored when it ends now: with shown, the text of
// a reply that was interrupted, with no open server call, and with the
// assistant's words last.
func Close(turn []provider.Message, shown string) []provider.Message {
	turn = slices.Clone(turn)
	dropCalls(turn, OpenServerCalls(turn))
	if !clip.Blank(shown) {
		return Add(turn, provider.RoleAssistant, provider.Block{Kind: provider.KindText, Text: clip.Valid(shown)})
	}
	if last := turn[len(turn)-1]; last.Role == provider.RoleUser || clip.Blank(last.Text()) {
		return Add(turn, provider.RoleAssistant, Notice(unanswered))
	}
	return turn
}

// OpenServerCalls returns the ids of the server calls that have no result.
func OpenServerCalls(turn []provider.Message) IDs {
	var open IDs
	for _, m := range turn {
		for i := range m.Blocks {
			switch b := &m.Blocks[i]; b.Kind {
			case provider.KindServerToolUse:
				open.add(b.ID)
			case provider.KindServerToolResult:
				delete(open, b.ID)
			}
		}
	}
	return open
}

// dropCalls replaces the elements of messages that hold one of the calls.
func dropCalls(messages []provider.Message, ids IDs) {
	if len(ids) == 0 {
		return
	}
	for i, m := range messages {
		messages[i].Blocks = slices.DeleteFunc(slices.Clone(m.Blocks), func(b provider.Block) bool {
			return b.Kind == provider.KindServerToolUse && ids[b.ID]
		})
	}
}

// Has reports whether m has a block of the kind.
func Has(m provider.Message, kind provider.Kind) bool {
	for i := range m.Blocks {
		if m.Blocks[i].Kind == kind {
			return true
		}
	}
	return false
}

// Clone returns a copy of messages that shares no memory that can change.
func Clone(messages []provider.Message) []provider.Message {
	messages = slices.Clone(messages)
	for i := range messages {
		m := &messages[i]
		m.State, m.Blocks = slices.Clone(m.State), slices.Clone(m.Blocks)
		for j := range m.Blocks {
			b := &m.Blocks[j]
			b.Input, b.Raw, b.Sources = slices.Clone(b.Input), slices.Clone(b.Raw), slices.Clone(b.Sources)
		}
	}
	return messages
}

// Bytes returns the size of m's content.
func Bytes(m provider.Message) int {
	n := len(m.State)
	for i := range m.Blocks {
		b := &m.Blocks[i]
		n += len(b.Text) + len(b.ID) + len(b.Name) + len(b.Input) + len(b.Raw)
		for _, s := range b.Sources {
			n += len(s.ID) + len(s.Title) + len(s.URL)
		}
	}
	return n
}
