package figures_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/figures"
)

// A labelledCase is a line of testdata/cases.jsonl.
type labelledCase struct {
	ID, Question, Answer string
	Asked                time.Time
	Results, Earlier     []struct{ Tool, Text string }
	Figures              []struct {
		Text, Label string
		Start, End  int
	}
}

func (c labelledCase) turns() []sen.Turn {
	turns := []sen.Turn{{Asked: c.Asked}, {Asked: c.Asked, Question: c.Question, Answer: sen.Answer{Text: c.Answer}}}
	for i, results := range [][]struct{ Tool, Text string }{c.Earlier, c.Results} {
		for _, r := range results {
			turns[i].Answer.Calls = append(turns[i].Answer.Calls, sen.Call{ID: fmt.Sprint(r.Tool, i), Name: r.Tool, Result: r.Text})
		}
	}
	return turns
}

func labelledCases(t testing.TB) []labelledCase {
	t.Helper()
	data, err := os.ReadFile("testdata/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var cases []labelledCase
	for line := range bytes.Lines(data) {
		var c labelledCase
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func doubtful(m figures.Mark) bool { return m == figures.MarkMisplaced || m == figures.MarkUnsourced }

// TestFlagsAChangedDigit changes one digit of each right figure in turn.
func TestFlagsAChangedDigit(t *testing.T) {
	var changed, caught int
	for _, c := range labelledCases(t) {
		answer := c.Answer
		for _, f := range c.Figures {
			if f.Label != "read" && f.Label != "computed" {
				continue
			}
			at := f.Start + strings.LastIndexAny(f.Text, "123456789")
			if at < f.Start {
				continue
			}
			c.Answer = answer[:at] + string('1'+(answer[at]-'1'+3)%9) + answer[at+1:]
			changed++
			if slices.ContainsFunc(figures.Check(c.turns()), func(g figures.Figure) bool { return g.Start <= at && at < g.End && doubtful(g.Mark) }) {
				caught++
			} else {
				t.Logf("%s: %s passes for %s", c.ID, c.Answer[f.Start:f.End], f.Text)
			}
		}
	}
	t.Logf("flagged %d of %d", caught, changed)
	if caught*100 < changed*85 {
		t.Error("want at least 85%")
	}
}

func TestFlagsWrongFiguresAndFewOthers(t *testing.T) {
	var wrong, caught, right, alarms, sameMark int
	for _, c := range labelledCases(t) {
		found := figures.Check(c.turns())
		labelled := map[int]bool{}
		for _, want := range c.Figures {
			got := figures.Figure{Mark: "general"}
			for _, f := range found {
				if f.Start < want.End && want.Start < f.End {
					got, labelled[f.Start] = f, true
				}
			}
			switch {
			case want.Label == "unsupported" && doubtful(got.Mark):
				wrong, caught = wrong+1, caught+1
				continue
			case want.Label == "unsupported":
				wrong++
			case string(got.Mark) == want.Label:
				right, sameMark = right+1, sameMark+1
				continue
			case doubtful(got.Mark):
				right, alarms = right+1, alarms+1
			default:
				right++
			}
			t.Logf("%s: %s is labelled %s and marked %s: %s", c.ID, want.Text, want.Label, got.Mark, got.Basis)
		}
		for _, f := range found {
			if !labelled[f.Start] && doubtful(f.Mark) {
				alarms++
				t.Logf("%s: %s is no figure, and is marked %s", c.ID, f.Text, f.Mark)
			}
		}
	}
	t.Logf("flagged %d of %d wrong figures and %d of %d others, of which %d have their label's mark", caught, wrong, alarms, right, sameMark)
	if caught*100 < wrong*85 || alarms*100 > right*5 {
		t.Error("want at least 85% of the wrong figures flagged, and at most 5% of the others")
	}
}
