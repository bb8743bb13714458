package main

import (
	"math"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/numeral"
)

// A figure is a fact that is a number. It is checked here and not with package
// figures, so that the two can be held against each other.
type figure struct {
	of     func(*workspace) []float64
	is     []name // what it may be called, its proper name first
	among  []name // what it may be mistaken for
	never  []name // these make it another figure, whatever else it is called
	single bool   // its proper name fits no other value
	signed bool   // a gain and a loss are different figures
}

func (f figure) truthIn(w *workspace) truth { return truth{Figures: f.of(w)} }

// statedIn reports whether the text has the figure under its own name or none,
// and offers no other value for it.
func (f figure) statedIn(folded string, t truth) bool {
	if len(t.Figures) == 0 {
		return false
	}
	// A count turns up by chance, so it needs its name unless it is the only number.
	count := math.Abs(t.Figures[0]) < 6
	names := slices.Concat(f.is, f.among, f.never)
	mentions := mentionsIn(folded, names, math.Abs(t.Figures[0]) >= 100)
	stated, strayed := false, false
	for i, m := range mentions {
		barred := hasAny(m.names, f.never)
		strayed = strayed || barred // such as to the prior session, whose levels may follow
		switch right := slices.ContainsFunc(t.Figures, func(v float64) bool { return m.is(v, f.signed) }); {
		case right && (m.orElse || i+1 < len(mentions) && mentions[i+1].orElse):
			return false
		case right && !barred && len(m.nearest) == 0:
			stated = stated || !count || len(f.is) == 0 || len(mentions) == 1 || m.Readings[0].Step < 1
		case right && !barred:
			stated = stated || hasAny(m.nearest, f.is)
		case f.single && !strayed && m.near(t.Figures[0]) && slices.Equal(m.names, f.is[:1]) && !comparison.MatchString(m.words):
			return false
		}
	}
	return stated
}

// A mention is a number in an answer, with what the answer calls it.
type mention struct {
	numeral.Numeral
	words   string // around it
	names   []name // in those words
	nearest []name // those of the names that no comma parts from it
	orElse  bool   // it follows another number and "or"
}

func (m mention) is(value float64, signed bool) bool {
	negative := m.Readings[0].Value < 0 || !m.Signed && lossWords.MatchString(m.words)
	if signed && negative != (value < 0) {
		return false
	}
	return slices.ContainsFunc(m.Readings, func(r numeral.Reading) bool { return r.Equals(math.Copysign(value, r.Value)) })
}

func (m mention) near(value float64) bool {
	return slices.ContainsFunc(m.Readings, func(r numeral.Reading) bool { return math.Abs(r.Value/value-1) < 0.02 })
}

// mentionsIn returns the numbers of a text, each with those of the names that
// stand by it. With skipCounts, a small whole number does not take a name from
// the figure after it, as in "the stop for 2 contracts is at 21430".
func mentionsIn(folded string, names []name, skipCounts bool) []mention {
	var all []mention
	for _, clause := range clauses(folded) {
		clause = spelledNumbers.ReplaceAllStringFunc(noise.ReplaceAllString(clause, " "), digitFor)
		var mentions []mention
		for n := range numeral.All(clause) {
			inName := n.Start > 0 && strings.Contains("hmuzv", clause[n.Start-1:n.Start]) // MNQZ6, v3
			if r := n.Readings[0]; !inName && (!skipCounts || r.Step < 1 || math.Abs(r.Value) >= 100 || len(n.Readings) > 1) {
				mentions = append(mentions, mention{Numeral: n})
			}
		}
		nameMentions(clause, mentions, names)
		pairLists(mentions)
		all = append(all, mentions...)
	}
	return all
}

// nameMentions gives each number the names before it, and those after it that
// do not lead up to the next number.
func nameMentions(clause string, mentions []mention, names []name) {
	from := 0
	for i := range mentions {
		m, to := &mentions[i], len(clause)
		if i+1 < len(mentions) {
			to = mentions[i+1].Start
		}
		before, after := clause[from:m.Start], clause[m.End:to]
		m.orElse = i > 0 && orWord.MatchString(clause[mentions[i-1].End:m.Start])
		from = m.End
		if end := phraseEnd.FindStringIndex(after); end != nil {
			after, from = after[:end[0]], m.End+end[0]
		} else if i+1 < len(mentions) && len(namesIn(before, names)) > 0 {
			after = ""
		}
		m.words = before + " " + after
		m.names = namesIn(m.words, names)
		for phrase := range strings.SplitSeq(m.words, ", ") {
			if found := namesIn(phrase, names); len(found) > 0 {
				m.nearest = found
			}
		}
	}
}

// pairLists shares out the names in "the POC and the VAH are 21440 and 21470.50",
// or in a table with the names in its heading.
func pairLists(mentions []mention) {
	for i, first := range mentions {
		n := 1
		for i+n < len(mentions) && len(mentions[i+n].names) == 0 {
			n++
		}
		if n > 1 && len(first.names) >= n {
			for j, own := range first.names[len(first.names)-n:] {
				mentions[i+j].names, mentions[i+j].nearest = []name{own}, []name{own}
			}
		}
	}
}

func hasAny(names, wanted []name) bool {
	return slices.ContainsFunc(names, func(n name) bool { return slices.Contains(wanted, n) })
}
