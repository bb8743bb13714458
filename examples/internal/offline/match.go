package offline

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// words are a text's words, in lower case and without accents. A "." stands
// before each sentence, and a ";" for a comma, a colon or a semicolon.
type words []string

func fold(text string) words {
	var folded strings.Builder
	for _, r := range norm.NFD.String(". " + strings.ToLower(text)) {
		switch {
		case unicode.Is(unicode.Mn, r):
		case unicode.IsLetter(r), unicode.IsDigit(r), r == '&':
			folded.WriteRune(r)
		case strings.ContainsRune(".!?", r):
			folded.WriteString(" . ")
		case strings.ContainsRune(",;:", r):
			folded.WriteString(" ; ")
		default:
			folded.WriteByte(' ')
		}
	}
	return strings.Fields(strings.ReplaceAll(folded.String(), "draw down", "drawdown"))
}

// spells reports whether word is the keyword, or its plural if a star allows one.
func spells(word, keyword string) bool {
	singular, starred := strings.CutSuffix(keyword, "*")
	ending, ok := strings.CutPrefix(word, singular)
	return ok && (ending == "" || starred && (ending == "s" || ending == "es" || ending == "x"))
}

// find returns where a keyword of one or more words first stands, and where it
// ends. It returns -1 twice if the keyword is not there.
func (w words) find(keyword string) (start, end int) {
	phrase := strings.Fields(keyword)
	for i := range len(w) - len(phrase) + 1 {
		if slices.EqualFunc(w[i:i+len(phrase)], phrase, spells) {
			return i, i + len(phrase)
		}
	}
	return -1, -1
}

// count returns how many of the keywords w has.
func (w words) count(keywords string) int {
	n := 0
	for keyword := range strings.SplitSeq(keywords, ",") {
		if start, _ := w.find(keyword); start >= 0 {
			n++
		}
	}
	return n
}

func (w words) has(keywords string) bool { return w.count(keywords) > 0 }

// hasPair reports whether one of the leads stands right before one of the keywords.
func (w words) hasPair(leads, keywords string) bool {
	for lead := range strings.SplitSeq(leads, ",") {
		if w.has(lead) && w.has(lead+" "+strings.ReplaceAll(keywords, ",", ","+lead+" ")) {
			return true
		}
	}
	return false
}

// without returns the words that are no part of any of the keywords.
func (w words) without(keywords string) words {
	rest := slices.Clone(w)
	for keyword := range strings.SplitSeq(keywords, ",") {
		for from := 0; ; {
			start, end := w[from:].find(keyword)
			if start < 0 {
				break
			}
			clear(rest[from+start : from+end])
			from += end
		}
	}
	return slices.DeleteFunc(rest, func(word string) bool { return word == "" })
}

// topics returns the names of the topics that w has a keyword of.
func (w words) topics(among []topic) []string {
	var names []string
	for _, t := range among {
		if w.has(t.keywords) {
			names = append(names, t.name)
		}
	}
	return names
}

// allKeywords joins the keywords of topics.
func allKeywords(topics []topic) string {
	var lists []string
	for _, t := range topics {
		lists = append(lists, t.keywords)
	}
	return strings.Join(lists, ",")
}
