package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A name is a regular expression for the words, in folded text, that mean one
// thing in English, Spanish and French.
type name string

var spanishYes = regexp.MustCompile(`\bsí(\PL|$)`)

// fold drops case, accents and Markdown's emphasis.
func fold(text string) string {
	text = spanishYes.ReplaceAllString(strings.ToLower(text), "si,$1") // without its accent it would be "if"
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r), strings.ContainsRune("*_`", r):
			return -1
		case unicode.Is(unicode.Zs, r):
			return ' '
		case r == '’':
			return '\''
		}
		return r
	}, norm.NFD.String(text))
}

// clauses splits a text where a name stops applying. A table stays in one
// piece, and so does a line with the one that its colon announces.
func clauses(folded string) []string {
	return clauseEnd.Split(joinedLines.ReplaceAllString(folded, "$1 "), -1)
}

func phrases(clause string) []string { return phraseBreak.Split(clause, -1) }

type occurrence struct {
	name       name
	start, end int
}

// find returns where the names stand in text, in order. Where two overlap the
// first wins, or else the longer: "value area high" is not also "high".
func find(text string, names []name) []occurrence {
	var all []occurrence
	for _, n := range names {
		for _, at := range n.pattern().FindAllStringIndex(text, -1) {
			all = append(all, occurrence{n, at[0], at[1]})
		}
	}
	slices.SortStableFunc(all, func(a, b occurrence) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var found []occurrence
	for _, o := range all {
		if len(found) == 0 || o.start >= found[len(found)-1].end {
			found = append(found, o)
		}
	}
	return found
}

// namesIn returns those of the names that text has, in order, once each.
func namesIn(text string, names []name) []name {
	var found []name
	for _, o := range find(text, names) {
		if !slices.Contains(found, o.name) {
			found = append(found, o.name)
		}
	}
	return found
}

// patterns holds the names compiled so far. Only one answer is judged at a time.
var patterns = map[name]*regexp.Regexp{}

func (n name) pattern() *regexp.Regexp {
	if patterns[n] == nil {
		patterns[n] = regexp.MustCompile(`\b(?:` + string(n) + `)\b`)
		patterns[n].Longest()
	}
	return patterns[n]
}

// digitFor returns the digit that a match of spelledNumbers stands for.
func digitFor(word string) string {
	return string(rune('2' + slices.Index(spelledNumbers.FindStringSubmatch(word)[1:], word)))
}
