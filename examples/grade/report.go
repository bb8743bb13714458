package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/examples/internal/plain"
	"github.com/senzoukria/sen/provider"
)

const (
	rowStartFormat = "%-7s %3s  %-32s  "
	rowEndFormat   = "%-6s %6s %9s %12s %13s %7s  %s"

	answersPreface = "The questions are model-written; their needed tools and “must not” lines are model-labelled.\n" +
		"No program has checked an answer against its “must not” line: that is for you to read.\n\n"
)

func tableHeading() string {
	return fmt.Sprintf(rowStartFormat+rowEndFormat+"\n",
		"", "#", "question", "tools", "rounds", "bad calls", "bad diagrams", "tokens in/out", "time", "notes")
}

func rowStart(q question, i, n int) string {
	return fmt.Sprintf(rowStartFormat, fmt.Sprintf("[%d/%d]", i+1, n), fmt.Sprint(q.Number), plain.Line(q.Text, 32))
}

func (r result) rowEnd() string {
	tools := "-"
	if len(r.Tools) > 0 {
		tools = fmt.Sprintf("%d/%d", len(r.Tools)-len(r.missing), len(r.Tools))
	}
	tokens := "-"
	if r.usage != (provider.Usage{}) {
		tokens = fmt.Sprintf("%d/%d", r.usage.Input, r.usage.Output)
	}
	var notes []string
	if r.answer.Stop != sen.StopAnswered {
		notes = append(notes, r.ending())
	}
	if len(r.missing) > 0 {
		notes = append(notes, "missed "+strings.Join(r.missing, ", "))
	}
	row := fmt.Sprintf(rowEndFormat, tools, fmt.Sprint(r.answer.Rounds), fmt.Sprint(r.badCalls),
		fmt.Sprintf("%d/%d", len(r.problems), r.diagrams), tokens, seconds(r.took), strings.Join(notes, "; "))
	return strings.TrimRight(row, " ") + "\n"
}

func (r result) ending() string {
	switch {
	case errors.Is(r.err, context.DeadlineExceeded) && r.answer.Stop == sen.StopCanceled:
		return "timed out"
	case r.answer.Failure != nil:
		return "failed: " + r.answer.Failure.Kind
	}
	return string(r.answer.Stop)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1fs", d.Seconds()) }

// markdown returns the result for a reader. What the model and the tools wrote
// is fenced, so that a viewer shows it as text.
func (r result) markdown() string {
	var out strings.Builder
	item := func(format string, args ...any) { fmt.Fprintf(&out, "- "+format+"\n", args...) }
	fmt.Fprintf(&out, "## %d. %s\n\n", r.Number, r.Text)
	if r.After != "" {
		item("After: %s", r.After)
	}
	if r.Switches != nil {
		item("Internet on: %t. App tools on: %t.", r.Switches.Web, r.Switches.App)
	}
	if r.withoutTools() {
		item("The engine was given no tools.")
	}
	item("Must not (not scored): %s", r.MustNot)
	item("Needed tools: %s. Missed: %s.", listOrNone(r.Tools), listOrNone(r.missing))
	item("Ending: %s, after %d round(s) and %s.", r.ending(), r.answer.Rounds, seconds(r.took))
	for _, call := range r.answer.Calls {
		fmt.Fprintf(&out, "\nCall:\n\n%s", fenced(fmt.Sprintf("%s %s %s\n%s", call.Name, call.Input, call.Cause, call.Result)))
	}
	fmt.Fprintf(&out, "\nAnswer:\n\n%s", fenced(r.answer.Text))
	for _, problem := range r.problems {
		fmt.Fprintf(&out, "\nInvalid diagram:\n\n%s", fenced(problem))
	}
	if r.err != nil {
		fmt.Fprintf(&out, "\nError:\n\n%s", fenced(r.err.Error()))
	}
	return out.String() + "\n"
}

func listOrNone(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

// fenced returns text in a fence longer than any that it holds.
func fenced(text string) string {
	text = strings.TrimSpace(plain.Text(text))
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "text\n" + text + "\n" + fence + "\n"
}

type totals struct {
	asked, answered       int
	needTools, calledAll  int
	needNone, calledAny   int
	rounds, badCalls      int
	diagrams, badDiagrams int
	usage                 provider.Usage
	took                  time.Duration
}

func (t *totals) add(r result) {
	t.asked++
	if r.answer.Stop == sen.StopAnswered {
		t.answered++
	}
	if len(r.Tools) > 0 {
		t.needTools++
		if len(r.missing) == 0 {
			t.calledAll++
		}
	} else {
		t.needNone++
		if len(r.answer.Calls) > 0 {
			t.calledAny++
		}
	}
	t.rounds += r.answer.Rounds
	t.badCalls += r.badCalls
	t.diagrams += r.diagrams
	t.badDiagrams += len(r.problems)
	t.usage = addUsage(t.usage, r.usage)
	t.took += r.took
}

func (t totals) summary(planned int) string {
	tokens := "not reported by the engine"
	if t.usage != (provider.Usage{}) {
		tokens = fmt.Sprintf("%d in (%d from the cache), %d out", t.usage.Input, t.usage.CacheRead, t.usage.Output)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Questions asked:          %d of %d\n", t.asked, planned)
	fmt.Fprintf(&out, "Ended in a whole answer:  %d of %d\n", t.answered, t.asked)
	fmt.Fprintf(&out, "Called all needed tools:  %d of %d that need some\n", t.calledAll, t.needTools)
	fmt.Fprintf(&out, "Called tools anyway:      %d of %d that need none\n", t.calledAny, t.needNone)
	fmt.Fprintf(&out, "Rounds:                   %d\n", t.rounds)
	fmt.Fprintf(&out, "Bad calls:                %d (a tool not on offer, or unfit arguments)\n", t.badCalls)
	fmt.Fprintf(&out, "Invalid diagrams:         %d of %d\n", t.badDiagrams, t.diagrams)
	fmt.Fprintf(&out, "Tokens:                   %s\n", tokens)
	fmt.Fprintf(&out, "Time:                     %s\n", seconds(t.took))
	out.WriteString("Not checked: whether any answer is right. Read the saved answers for that.\n")
	return out.String()
}
