package guided

import (
	"slices"
	"strings"
	"unicode"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

const (
	fetchTool   = "web_fetch"
	maxCueBytes = 4 << 10 // the rest of a longer question is likely something pasted
)

// A question is what the trader wrote, and what its words show with no model.
// A small model knows little of a trader's slang, and by itself reads the chart
// for nearly everything. So the words suggest a choice, and the model decides.
type question struct {
	text      string
	words     lang.Words
	language  string // empty if it is not clear
	isCommand bool
}

func readQuestion(text string) question {
	text = strings.TrimSpace(text)
	start := clip.Bytes(text, maxCueBytes)
	words := lang.WordsOf(start)
	return question{text, words, lang.WordsOf(seemFrench.Replace(start)).Language(), hasOrder(start)}
}

// seemFrench removes abbreviations that would pass for French words.
var seemFrench = strings.NewReplacer("MES", "", "EST", "", "P/L", "", "p/l", "")

// fetches returns a call for each address in the question. They need no choice.
func (q question) fetches(tools []provider.ToolSpec) (calls []call) {
	if !offers(tools, fetchTool) {
		return nil
	}
	for word := range strings.FieldsFuncSeq(q.text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"<>«»“”`, r) }) {
		if strings.HasPrefix(word, "www.") {
			word = "https://" + word
		}
		start := addressStart(word)
		if start < 0 || len(calls) == maxChoiceCalls {
			continue
		}
		address := strings.TrimRight(word[start:], ".,;:!?'*`]")
		if !strings.Contains(address, "(") {
			address = strings.TrimRight(address, ").,;:!?")
		}
		calls = append(calls, call{fetchTool, []byte(`{"url": ` + string(wire.JSON(address)) + `}`)})
	}
	return calls
}

// addressStart returns where the first address in word starts, or -1.
func addressStart(word string) int {
	for i := range word {
		for _, scheme := range []string{"http://", "https://"} {
			if len(word)-i > len(scheme) && strings.EqualFold(word[i:i+len(scheme)], scheme) {
				return i
			}
		}
	}
	return -1
}

// symbols returns the contracts that the question names.
func (q question) symbols() []string {
	symbols := q.pick(func(word, upper string) bool {
		root := strings.TrimRight(upper, digits)
		if root != upper && len(root) > 2 {
			root = root[:len(root)-1] // without the month's letter
		}
		return slices.Contains(roots, root) && (word == upper || !slices.Contains(rootsOrWords, upper))
	})
	for _, p := range products {
		if q.words.Has(p.names) && !slices.Contains(symbols, p.root) {
			symbols = append(symbols, p.root)
		}
	}
	return symbols
}

// accounts returns the question's words that may name an account.
func (q question) accounts() []string {
	return q.pick(func(word, _ string) bool { return len(word) >= 4 && strings.ContainsAny(word, digits) })
}

// runs returns the question's words that may pick out runs: "replay", and names
// in capitals.
func (q question) runs() []string {
	return q.pick(func(word, upper string) bool {
		return upper == "REPLAY" || word == upper && len(word) >= 2 && word != strings.ToLower(word)
	})
}

const digits = "0123456789"

// pick returns the question's words that fit, in capitals and once each.
func (q question) pick(fits func(word, upper string) bool) (words []string) {
	for word := range strings.FieldsFuncSeq(clip.Bytes(q.text, maxCueBytes), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }) {
		if upper := strings.ToUpper(word); fits(word, upper) && !slices.Contains(words, upper) {
			words = append(words, upper)
		}
	}
	return words
}

// hasCount reports whether the question says how many, or for how long.
func (q question) hasCount() bool { return strings.ContainsAny(q.text, digits) || q.words.Has(counts) }

// hint returns what the question's words suggest to choose, if anything.
func (q question) hint(tools []provider.ToolSpec) string {
	reads, sure := q.reads(tools)
	general := !q.words.Has(ownOrNow) && !q.words.Has(webWords)
	switch {
	case q.isCommand && (len(reads) == 0 || !q.words.Has(asksToo)):
		return string(kindCommand)
	case q.isCommand || !general:
	case q.words.Has(lessons), !sure && q.isSum(), len(reads) == 0 && q.words.Has(smallTalk):
		return string(kindLesson)
	}
	return strings.Join(reads, ", ")
}

// reads returns up to two tools that the question's words point to, each with
// its part, and whether the words settle that or only lean.
func (q question) reads(tools []provider.ToolSpec) (reads []string, sure bool) {
	var named []string
	for _, t := range topics {
		// In "the bot's P&L" or "my script's stop", the account is not meant.
		spokenFor := t.part != "" && len(named) > 0 && slices.Contains(withOwnFigures, named[0]) && !q.words.Has(joiners)
		if len(reads) == 2 || t.weak && len(reads) > 0 || spokenFor || slices.Contains(named, t.tool) {
			continue
		}
		if q.words.Has(t.words) && offers(tools, t.tool) {
			reads, named, sure = append(reads, strings.TrimSpace(t.tool+" "+t.part)), append(named, t.tool), !t.weak
		}
	}
	return reads, sure
}

// isSum reports whether the question looks like arithmetic on its own numbers,
// or on a contract's ticks.
func (q question) isSum() bool {
	numbers := 0
	for word := range strings.FieldsSeq(q.text) {
		word = strings.TrimLeft(word, "$€(+-")
		length := len(word) - len(strings.TrimLeft(word, digits))
		if length > 0 && length < 4 && !strings.Contains(word, ":") { // no price, and no time
			numbers++
		}
	}
	return numbers >= 2 || q.words.Has(tickWords)
}
