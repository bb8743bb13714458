// Package figures shows where each figure in an answer came from.
//
// A model can swap two digits, invent a level, or give the equity as the
// balance. [Check] finds the prices, amounts, percentages, quantities and times
// in an answer, in English, Spanish or French, and looks for each in what the
// tools returned and what the trader wrote.
//
// A [Mark] says where a figure came from, not that it is right. Show it beside
// the answer, and block nothing on it. What the check cannot catch is in
// docs/figures.md.
package figures

import (
	"cmp"
	"slices"
	"strings"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/internal/clip"
)

// A Figure is a number or a time in an answer.
type Figure struct {
	Start  int    `json:"start"` // Text is Answer.Text[Start:End]
	End    int    `json:"end"`
	Text   string `json:"text"`
	Mark   Mark   `json:"mark"`
	CallID string `json:"call_id,omitempty"` // the call that it rests on, if any

	// Basis is the line of the result or the question that has the figure, or
	// the formula that gives it. It is empty for MarkUnsourced. It can quote a
	// web page, so show it as plain text.
	Basis string `json:"basis,omitempty"`
}

// A Mark says where a figure came from.
type Mark string

// The marks. The last two are the ones to warn of.
const (
	MarkRead      Mark = "read"      // a result of this turn has it
	MarkComputed  Mark = "computed"  // it follows from such figures, with units that make sense
	MarkGiven     Mark = "given"     // the trader wrote it
	MarkOld       Mark = "old"       // only an earlier turn's result has it
	MarkMisplaced Mark = "misplaced" // a result has it, under another name than the answer gives it
	MarkUnsourced Mark = "unsourced" // nothing in the chat has it
)

// Check marks the figures in the last turn's answer, and returns them in the
// order of the text. For an earlier answer, pass turns[:i+1].
//
// Numbers that claim nothing about live data are not listed: dates, list
// numbers, contract names and specifications, conventions, a lesson's examples,
// code and diagrams. A failed call is no source, and neither is a result's echo
// of the model's own arguments.
//
// Check calls no model, works on any saved chat, and takes time in proportion
// to its size. It changes nothing in turns, and is safe for concurrent use.
func Check(turns []sen.Turn) []Figure {
	if len(turns) == 0 {
		return nil
	}
	c := newChecker(turns)
	c.lookUp(c.results, MarkRead)
	c.lookUp(c.questions, MarkGiven)
	c.setAsideGeneral()
	c.compute()
	// Earlier results are most of a long chat, and most answers need none.
	if slices.ContainsFunc(c.claims, (*claim).open) && len(turns) > 1 {
		for _, turn := range slices.Backward(turns[:len(turns)-1]) {
			c.earlier.addResults(turn, MarkOld)
		}
		c.lookUp(c.earlier, MarkOld)
		c.compute()
	}
	return c.figures()
}

// A claim is a figure of the answer, with what has been found about it.
type claim struct {
	*mention
	mark      Mark   // empty while it has no source
	source    *fact  // what it rests on
	worth     *term  // its exact value, for formulas that build on it
	formula   string // when it is computed
	misplaced *fact  // has its value under another name, or with another sign
	unlisted  bool
}

// open reports whether a better source may yet be found.
func (c *claim) open() bool { return c.mark == "" && !c.unlisted }

// A checker holds one answer and all that it could rest on.
type checker struct {
	turn             sen.Turn
	answer, question *passage
	claims           []*claim
	contracts        []*contract // those that the turn is about

	results, questions, earlier *ledger
}

func newChecker(turns []sen.Turn) *checker {
	turn := turns[len(turns)-1]
	c := &checker{turn: turn, answer: readAnswer(turn.Answer.Text), question: readSource(turn.Question)}
	for _, m := range c.answer.mentions {
		m.afterStop = slices.Contains(c.question.names, "stop") || m.line.speaksOf("stop") || slices.Contains(m.sentence.names, "stop")
		c.claims = append(c.claims, &claim{mention: m, unlisted: m.spelled})
	}
	wanted := wantedBy(c.answer.mentions)
	c.results, c.questions, c.earlier = newLedger(wanted), newLedger(wanted), newLedger(wanted)
	if len(c.claims) == 0 {
		return c
	}
	c.results.addResults(turn, MarkRead)
	c.questions.add(c.question, origin{mark: MarkGiven, asked: turn.Asked})
	for _, t := range slices.Backward(turns[:len(turns)-1]) {
		c.questions.add(readSource(t.Question), origin{mark: MarkGiven, asked: t.Asked})
	}
	c.contracts = addFew(nil, maxContracts, slices.Concat(c.question.contracts, c.answer.contracts, c.results.contracts)...)
	return c
}

func (c *checker) figures() []Figure {
	var figures []Figure
	for _, cl := range c.claims {
		f := Figure{Start: cl.start, End: cl.end, Text: c.turn.Answer.Text[cl.start:cl.end], Mark: cl.mark}
		source := cl.source
		switch {
		case cl.unlisted, cl.mark == MarkComputed && source == nil, cl.open() && c.claimsNothing(cl):
			continue
		case cl.open() && cl.misplaced != nil && cl.signAgrees(cl.misplaced):
			f.Mark, source = MarkMisplaced, cl.misplaced
		case cl.open():
			f.Mark = MarkUnsourced
		}
		if source != nil {
			f.CallID, f.Basis = source.callID, source.basis()
		}
		f.Basis = cmp.Or(cl.formula, f.Basis)
		figures = append(figures, f)
	}
	return figures
}

// basis returns the fact's line, or of a long line the part around the fact.
func (f *fact) basis() string {
	const reach = 300
	at := f.start - f.line.start
	before, after := f.line.text[:at], f.line.text[at:]
	if len(before) > reach {
		_, before, _ = strings.Cut(before[len(before)-reach:], " ")
		before = "…" + before
	}
	if len(after) > reach {
		after = clip.Words(after, reach) + "…"
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if clip.Invisible(r) {
			return -1
		}
		return r
	}, before+after))
}

// addFew adds to set the items that it lacks, up to limit in all. Every list
// that is searched once for each figure is built so, which keeps Check linear.
func addFew[T comparable](set []T, limit int, items ...T) []T {
	for _, item := range items {
		if len(set) < limit && !slices.Contains(set, item) {
			set = append(set, item)
		}
	}
	return set
}
