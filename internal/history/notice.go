package history

import (
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/exchange"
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
	brokeOff   = "[This answer broke off here, perhaps inside a figure. Do not rely on its end.]"
	noReply    = "[No reply.]"
)

// Notice returns a block of text by the library.
func Notice(text string) provider.Block {
	return provider.Block{Kind: provider.KindNotice, Text: text}
}

// Opening returns the first message of a turn. The date travels with each
// question, so that the system prompt need not change.
func Opening(now time.Time, question string, images []provider.Image) []provider.Message {
	date := now.Format("Monday 2006-01-02 15:04:05 MST (UTC-07:00")
	if zone := now.Location().String(); zone != "Local" && zone != "UTC" && zone != "" {
		date += ", " + zone
	}
	date += ")"
	if there := exchange.Beside(now); there != "" {
		date += ", " + there + " at the exchange"
	}
	blocks := []provider.Block{Notice(clip.Valid("[Now: " + date + "]"))}
	for i := range images {
		blocks = append(blocks, provider.Block{Kind: provider.KindImage, Image: &images[i]})
	}
	if !clip.Blank(question) {
		blocks = append(blocks, provider.Block{Kind: provider.KindText, Text: question})
	}
	return Add(nil, provider.RoleUser, blocks...)
}

// askedAt returns the date and time in a turn's [Opening], as the start of a
// line. A saved chat may have been edited to have none.
func askedAt(turn []provider.Message) string {
	words := strings.Fields(turn[0].Blocks[0].Text)
	if len(words) < 4 || words[0] != "[Now:" {
		return ""
	}
	return words[2] + " " + clip.Bytes(words[3], len("15:04")) + ": "
}

// BrokenOff returns a turn that ended early with a notice after its last
// words, so that "your stop is at 214" does not pass for a whole answer.
func BrokenOff(turn []provider.Message) []provider.Message {
	if last := turn[len(turn)-1].Blocks; last[len(last)-1].Kind == provider.KindNotice {
		return turn
	}
	return Add(turn, provider.RoleAssistant, Notice(brokeOff))
}

// callNotice returns a call as text.
func callNotice(use provider.Block) provider.Block {
	return Notice("[Called " + use.Name + " with " + strings.ReplaceAll(string(use.Input), "\n", " ") + "]")
}

// OnlyNotices reports whether text is blank, or is a model's copy of what the
// library writes in its place.
func OnlyNotices(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line != unanswered && line != brokeOff && line != noReply && !isCallNotice(line) {
			return false
		}
	}
	return true
}

func isCallNotice(line string) bool {
	line, called := strings.CutPrefix(line, "[Called ")
	name, rest, _ := strings.Cut(line, " ")
	return called && strings.HasSuffix(line, "]") && (strings.HasPrefix(rest, "with {") || rest == "" && strings.Contains(name, "_"))
}
