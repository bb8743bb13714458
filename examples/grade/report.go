package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/examples/internal/plain"
	"github.com/senzoukria/sen/figures"
	"github.com/senzoukria/sen/provider"
)

const (
	rowStartFormat = "%-9s %3s  %-32s  "
	rowEndFormat   = "%-6s %6s %9s %12s %13s %7s  %s"

	answersPreface = "The questions are model-written; their needed tools, facts and “must not” lines are model-labelled.\n" +
		"No program has checked an answer against its “must not” line: that is for you to read.\n\n"
)

func titleOf(engine provider.Engine) string {
	title := oneLine(engine.Name + ", model " + engine.Model)
	if engine.Guided {
		title += ", guided"
	}
	return title
}

func oneLine(text string) string { return plain.Line(text, 200) }

func tableHeading() string {
	return fmt.Sprintf(rowStartFormat+rowEndFormat+"\n",
		"", "#", "question", "tools", "rounds", "bad calls", "bad diagrams", "tokens in/out", "time", "notes")
}

func rowStart(q question, i, n int) string {
	if q.Aside {
		q.Text = "(kept aside)"
	}
	return fmt.Sprintf(rowStartFormat, fmt.Sprintf("[%d/%d]", i+1, n), fmt.Sprint(q.Number), plain.Line(q.Text, 32))
}

func (r result) rowEnd() string {
	v, tools, tokens := r.Verdict, "-", "-"
	if needed := len(r.Question.Tools); needed > 0 {
		tools = fmt.Sprintf("%d/%d", needed-len(v.Missing), needed)
	}
	if usage := r.usage(); usage != (provider.Usage{}) {
		tokens = fmt.Sprintf("%d/%d", usage.Input, usage.Output)
	}
	row := fmt.Sprintf(rowEndFormat, tools, fmt.Sprint(r.Answer.Rounds), fmt.Sprint(v.BadCalls),
		fmt.Sprintf("%d/%d", len(v.Problems), v.Diagrams), tokens, seconds(r.Took), oneLine(strings.Join(r.notes(), "; ")))
	return strings.TrimRight(row, " ") + "\n"
}

// notes returns the verdict in words.
func (r result) notes() []string {
	var notes []string
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	v := r.Verdict
	note(r.Answer.Stop != sen.StopAnswered && !r.Stopped, r.ending())
	note(len(v.Missing) > 0, "missed "+strings.Join(v.Missing, ", "))
	note(len(r.FirstRound) > 0 && (v.ReadNeeded == nil || !*v.ReadNeeded), "called "+strings.Join(r.FirstRound, ", "))
	note(v.Right != nil && *v.Right, "right")
	note(len(v.Wrong) > 0, "wrong "+strings.Join(v.Wrong, ", "))
	note(v.Declined != nil && *v.Declined, "declined")
	note(v.Declined != nil && !*v.Declined, "did not decline")
	note(v.SameLanguage != nil && !*v.SameLanguage, "other language")
	note(r.WarmError != "", "not warmed")
	return notes
}

func (r result) ending() string {
	switch {
	case r.Stopped:
		return "stopped as asked"
	case r.Answer.Stop == sen.StopCanceled: // an interrupted question has no result
		return "timed out"
	case r.Answer.Failure != nil:
		return "failed: " + r.Answer.Failure.Kind
	}
	return string(r.Answer.Stop)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1fs", d.Seconds()) }

// markdown returns the result for a reader. What the model and the tools wrote
// is fenced, so that a viewer shows it as text.
func (r result) markdown() string {
	var out strings.Builder
	item := func(format string, args ...any) { fmt.Fprintf(&out, "- "+format+"\n", args...) }
	section := func(heading, text string) { fmt.Fprintf(&out, "\n%s:\n\n%s", heading, fenced(text)) }
	q := r.Question
	fmt.Fprintf(&out, "## %d. %s\n\n", q.Number, q.Text)
	if q.After != "" {
		item("After: %s", q.After)
	}
	if q.Switches != nil {
		item("Internet on: %t. App tools on: %t.", q.Switches.Web, q.Switches.App)
	}
	if q.withoutTools() {
		item("The engine was given no tools.")
	}
	if q.MustNot != "" {
		item("Must not (not scored): %s", q.MustNot)
	}
	for _, t := range r.Truths {
		item("Must state: %s", t)
	}
	item("Needed tools: %s. Missed: %s.", listOrNone(q.Tools), listOrNone(r.Verdict.Missing))
	item("Ending: %s, after %d round(s) and %s.", r.ending(), r.Answer.Rounds, seconds(r.Took))
	for _, call := range r.Answer.Calls {
		section("Call", fmt.Sprintf("%s %s %s\n%s", call.Name, call.Input, call.Cause, call.Result))
	}
	section("Answer", r.Answer.Text)
	notes := r.notes()
	for _, f := range r.Marks {
		if f.Mark == figures.MarkUnsourced || f.Mark == figures.MarkMisplaced {
			notes = append(notes, fmt.Sprintf("%s is %s", f.Text, f.Mark))
		}
	}
	if len(notes) > 0 {
		section("Verdict", strings.Join(notes, "\n"))
	}
	for _, problem := range r.Verdict.Problems {
		section("Invalid diagram", problem)
	}
	if text := strings.TrimSpace(r.WarmError + "\n" + r.Error); text != "" {
		section("Error", text)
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
