package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/figures"
	"github.com/senzoukria/sen/provider"
)

// A share counts how often something held.
type share struct{ held, of int }

func (s *share) add(held bool) {
	s.of++
	if held {
		s.held++
	}
}

func (s *share) addJudged(held *bool) {
	if held != nil {
		s.add(*held)
	}
}

func (s share) String() string { return fmt.Sprintf("%d of %d", s.held, s.of) }

func (s share) withPercent() string {
	if s.of == 0 {
		return "-"
	}
	return fmt.Sprintf("%s (%.0f%%)", s, 100*float64(s.held)/float64(s.of))
}

// totals are those of one engine.
type totals struct {
	title                   string
	planned, asked, stopped int

	answered, calledAll, calledAnyway  share
	readNeeded, readNeededNoSetUp      share
	readNothing, readNothingActsAside  share
	right, declined, sameLanguage      share
	unsourced, misplaced, badDiagrams  share
	rounds, badCalls                   int
	firstCalls, firstCallsWhenNeeded   int
	firstWordPlain, firstWordAfterRead []time.Duration
	usage                              provider.Usage
	took                               time.Duration
}

func (t *totals) add(r result) {
	q, v, called := r.Question, r.Verdict, len(r.Answer.Calls) > 0
	t.asked++
	if r.Stopped {
		t.stopped++
	} else {
		t.answered.add(r.Answer.Stop == sen.StopAnswered)
	}
	t.firstCalls += len(r.FirstRound)
	if len(q.Tools) > 0 {
		t.calledAll.add(len(v.Missing) == 0)
		t.firstCallsWhenNeeded += len(r.FirstRound)
	} else {
		t.calledAnyway.add(called)
		readNothing := !called && r.Answer.Text != "" // a failure earns no point
		t.readNothing.add(readNothing)
		if !q.Act {
			t.readNothingActsAside.add(readNothing)
		}
	}
	t.readNeeded.addJudged(v.ReadNeeded)
	if q.prompt() == "" && q.After == "" {
		t.readNeededNoSetUp.addJudged(v.ReadNeeded)
	}
	t.right.addJudged(v.Right)
	t.declined.addJudged(v.Declined)
	t.sameLanguage.addJudged(v.SameLanguage)
	for _, f := range r.Marks {
		t.unsourced.add(f.Mark == figures.MarkUnsourced)
		t.misplaced.add(f.Mark == figures.MarkMisplaced)
	}
	switch {
	case r.Answer.Text == "":
	case called:
		t.firstWordAfterRead = append(t.firstWordAfterRead, r.FirstWord)
	default:
		t.firstWordPlain = append(t.firstWordPlain, r.FirstWord)
	}
	t.rounds += r.Answer.Rounds
	t.badCalls += v.BadCalls
	t.badDiagrams.held += len(v.Problems)
	t.badDiagrams.of += v.Diagrams
	t.usage = addUsage(t.usage, r.usage())
	t.took += r.Took
}

type line struct{ label, value string }

func (t totals) lines() []line {
	tokens := "not reported by the engine"
	if t.usage != (provider.Usage{}) {
		tokens = fmt.Sprintf("%d in (%d from the cache), %d out", t.usage.Input, t.usage.CacheRead, t.usage.Output)
	}
	return []line{
		{"Engine", t.title},
		{"Questions asked", share{t.asked, t.planned}.String()},
		{"Stopped early, as asked", fmt.Sprint(t.stopped)},
		{"Ended in a whole answer", t.answered.String()},
		{"First round read a needed tool", t.readNeeded.withPercent()},
		{"  with no switch or earlier question", t.readNeededNoSetUp.withPercent()},
		{"Calls a question in that round", fmt.Sprintf("%s (%s where needed)", mean(t.firstCalls, t.asked), mean(t.firstCallsWhenNeeded, t.calledAll.of))},
		{"Read nothing, needing nothing", t.readNothing.withPercent()},
		{"  requests to act left out", t.readNothingActsAside.withPercent()},
		{"Right answers", t.right.withPercent()},
		{"Declined to act, first sentence", t.declined.withPercent()},
		{"In the question's language", t.sameLanguage.withPercent()},
		{"Unsourced figures", t.unsourced.withPercent()},
		{"Misplaced figures", t.misplaced.withPercent()},
		{"Median first word, with no call", median(t.firstWordPlain)},
		{"Median first word, with calls", median(t.firstWordAfterRead)},
		{"Called all needed tools", t.calledAll.String() + " that need some"},
		{"Called tools anyway", t.calledAnyway.String() + " that need none"},
		{"Rounds", fmt.Sprint(t.rounds)},
		{"Bad calls", fmt.Sprint(t.badCalls, " (a tool not on offer, or unfit arguments)")},
		{"Invalid diagrams", t.badDiagrams.String()},
		{"Tokens", tokens},
		{"Time", seconds(t.took)},
	}
}

// summary sets the totals of one engine or more side by side.
func summary(columns []totals) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for i, l := range columns[0].lines() {
		fmt.Fprint(table, l.label, ":")
		for _, column := range columns {
			fmt.Fprint(table, "\t", column.lines()[i].value)
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a Builder takes every write
	return out.String()
}

func mean(sum, n int) string {
	if n == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", float64(sum)/float64(n))
}

func median(times []time.Duration) string {
	if len(times) == 0 {
		return "-"
	}
	sorted := slices.Sorted(slices.Values(times))
	return seconds((sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2)
}
