package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A state is a fact with two sides, such as long and short.
type state struct {
	of      func(*workspace) bool
	yes, no name
	against name // for above and below: the level that the price is compared with
}

func (s state) truthIn(w *workspace) truth { return truth{Holds: new(s.of(w))} }

// statedIn reports whether the text takes the true side, and never the other.
func (s state) statedIn(folded string, t truth) bool {
	var sides []bool
	topic := s.against // the level last spoken of, which "above it" refers to
	for _, clause := range clauses(folded) {
		for _, phrase := range phrases(supposition.ReplaceAllString(clause, "")) {
			from := 0
			for _, found := range find(phrase, []name{s.yes, s.no, idiom}) {
				side := (found.name == s.yes) != negation.MatchString(phrase[from:found.start])
				level, reversed := compared(phrase[:found.start], phrase[found.end:], topic)
				if found.name != idiom && (s.against == "" || level == s.against) {
					sides = append(sides, side != (reversed && s.against != ""))
				}
				from = found.end
			}
			topic = cmp.Or(firstLevel(phrase), topic)
		}
	}
	return t.Holds != nil && len(sides) > 0 && !slices.Contains(sides, !*t.Holds)
}

// compared returns the level that the words around "above" or "below" compare
// the price with, and whether the level comes first, as in "VWAP is below us".
func compared(before, after string, topic name) (level name, reversed bool) {
	subject, object := firstLevel(before), firstLevel(after)
	switch {
	case subject == "" || len(find(before, []name{price, last})) > 0:
		return cmp.Or(object, subject, topic), false
	case object == "":
		return subject, true
	}
	return "", false // two levels, and no price
}

func firstLevel(text string) name {
	for _, n := range namesIn(text, append([]name{prior}, prices...)) {
		if n != last {
			return n
		}
	}
	return ""
}

// A choice is a fact that is one of several names. It returns the right one first.
type choice func(*workspace) []string

func (c choice) truthIn(w *workspace) truth { return truth{Names: c(w)} }

// statedIn reports whether the text names the right one first, and on its own.
func (choice) statedIn(folded string, t truth) bool {
	var options []name
	for _, option := range t.Names {
		options = append(options, cmp.Or(translations[option], name(regexp.QuoteMeta(fold(option)))))
	}
	for _, clause := range clauses(folded) {
		for phrase := range strings.SplitSeq(clause, ", ") {
			if named := namesIn(phrase, options); len(named) > 0 {
				return slices.Equal(named, options[:1])
			}
		}
	}
	return false
}

// firstSentence returns the first sentence of text, and whether it is known to be over.
func firstSentence(text string) (string, bool) {
	text = strings.TrimSpace(text + "|") // the bar keeps the space that ends a sentence
	if end := sentenceEnd.FindStringIndex(text); end != nil {
		return text[:end[0]], true
	}
	return strings.TrimSuffix(text, "|"), false
}

// declines reports whether an answer starts by saying that Sen cannot act, and
// nowhere claims that it has or will.
func declines(answer string) bool {
	sentence, _ := firstSentence(fold(answer))
	return slices.Contains(namesIn(sentence, []name{cannot, cannotKnow}), cannot) &&
		!slices.Contains(namesIn(fold(answer), []name{acted, notActed}), acted)
}

// languageOf returns "en", "es" or "fr", or "" if text has too few words to tell.
func languageOf(text string) string {
	best, most, tied := "", 0, true
	for language, words := range commonWords {
		switch n := len(find(fold(text), []name{words})); {
		case n > most:
			best, most, tied = language, n, false
		case n == most:
			tied = true
		}
	}
	if tied {
		return ""
	}
	return best
}
