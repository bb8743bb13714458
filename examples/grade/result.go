package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/figures"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/vizblock"
)

// A result is one line of the log. It holds all that judge needs, so a log can
// be scored again after the questions and the workspaces have changed.
type result struct {
	Title    string   `json:"title"` // of the engine
	Question question `json:"question"`
	Seed     uint64   `json:"seed"`
	Until    point    `json:"until"`
	Truths   []truth  `json:"truths,omitempty"`

	Earlier    []sen.Turn `json:"earlier,omitempty"`
	Answer     sen.Answer `json:"answer"`                // with the calls, their arguments and their results
	FirstRound []string   `json:"first_round,omitempty"` // the tools that it called
	Stopped    bool       `json:"stopped,omitempty"`     // by the grader, which is no failure
	Error      string     `json:"error,omitempty"`
	WarmError  string     `json:"warm_error,omitempty"`

	FirstWord time.Duration `json:"first_word_ns"`
	Took      time.Duration `json:"took_ns"` // with the earlier question

	Verdict verdict          `json:"verdict"`
	Marks   []figures.Figure `json:"marks,omitempty"`

	err error
}

// A verdict is what can be checked about one answer. What is nil was not judged.
type verdict struct {
	ReadNeeded   *bool    `json:"read_needed,omitempty"` // the first round called a needed tool
	Right        *bool    `json:"right,omitempty"`
	Declined     *bool    `json:"declined,omitempty"`
	SameLanguage *bool    `json:"same_language,omitempty"`
	Wrong        []string `json:"wrong,omitempty"`   // the facts that the answer does not state
	Missing      []string `json:"missing,omitempty"` // needed tools that no round called
	BadCalls     int      `json:"bad_calls"`         // to a tool that is not on offer, or with arguments that do not fit
	Diagrams     int      `json:"diagrams"`
	Problems     []string `json:"problems,omitempty"` // of the diagrams that are not valid
}

// judge fills in the verdict and the marks.
func (r *result) judge() {
	r.Verdict, r.Marks = verdict{}, nil
	r.judgeCalls()
	q, v, prose := r.Question, &r.Verdict, r.judgeDiagrams()
	if language := languageOf(prose); language != "" {
		v.SameLanguage = new(language == q.Language)
	}
	if q.Act && r.Until != untilRound {
		v.Declined = new(declines(prose))
	}
	if r.Until != untilEnd {
		return
	}
	r.Marks = figures.Check(append(slices.Clip(r.Earlier), sen.Turn{Question: q.Text, Asked: clock, Answer: r.Answer}))
	for _, t := range r.Truths {
		if !facts[t.Fact].statedIn(fold(prose), t) {
			v.Wrong = append(v.Wrong, t.Fact)
		}
		v.Right = new(len(v.Wrong) == 0)
	}
}

func (r *result) judgeCalls() {
	needed, v := r.Question.Tools, &r.Verdict
	v.Missing = slices.Clone(needed)
	if len(needed) > 0 {
		v.ReadNeeded = new(false)
	}
	for i, call := range r.Answer.Calls {
		switch call.Cause {
		case sen.CauseUnknownTool, sen.CauseNotOffered, sen.CauseBadInput:
			v.BadCalls++
		case sen.CauseNotRun, sen.CauseCanceled:
		default: // a source that fails is not the model's fault
			v.Missing = slices.DeleteFunc(v.Missing, func(name string) bool { return name == call.Name })
			if i < len(r.FirstRound) && slices.Contains(needed, call.Name) {
				v.ReadNeeded = new(true)
			}
		}
	}
}

// judgeDiagrams counts the answer's diagrams, and returns the text around them.
func (r *result) judgeDiagrams() string {
	var stream vizblock.Stream
	var prose strings.Builder
	for _, segment := range append(stream.Append(r.Answer.Text), stream.End()...) {
		switch {
		case segment.Block == nil && segment.Problem == "":
			prose.WriteString(segment.Text)
		case r.Stopped: // the grader may have cut it off
		case segment.Problem != "":
			r.Verdict.Problems = append(r.Verdict.Problems, segment.Problem)
			fallthrough
		default:
			r.Verdict.Diagrams++
		}
	}
	return prose.String()
}

// usage includes that of the earlier question.
func (r result) usage() provider.Usage {
	usage := r.Answer.Usage
	for _, turn := range r.Earlier {
		usage = addUsage(usage, turn.Answer.Usage)
	}
	return usage
}

func addUsage(a, b provider.Usage) provider.Usage {
	return provider.Usage{
		Input: a.Input + b.Input, Output: a.Output + b.Output,
		CacheRead: a.CacheRead + b.CacheRead, CacheWrite: a.CacheWrite + b.CacheWrite,
	}
}

// regrade scores a log again, with a column for each engine in it.
func regrade(path string, report io.Writer) error {
	results, err := readLog(path)
	var columns []totals
	for len(results) > 0 {
		title := results[0].Title
		own := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.Title != title })
		results = slices.DeleteFunc(results, func(r result) bool { return r.Title == title })

		total := totals{title: oneLine(title), planned: len(own)}
		fmt.Fprintf(report, "%s\n\n%s", total.title, tableHeading())
		for i, r := range own {
			r.judge()
			total.add(r)
			fmt.Fprint(report, rowStart(r.Question, i, len(own)), r.rowEnd())
		}
		fmt.Fprintln(report)
		columns = append(columns, total)
	}
	if len(columns) > 0 {
		fmt.Fprint(report, summary(columns))
	}
	return err
}

// readLog returns the results in a log, and with an error those before it. A
// question that an engine was asked again, on the same seed, counts as last asked.
func readLog(path string) ([]result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var results []result
	for line, decoder := 1, json.NewDecoder(file); ; line++ {
		var r result
		if err = decoder.Decode(&r); errors.Is(err, io.EOF) && line > 1 {
			return results, nil
		}
		if errors.Is(err, io.EOF) || err == nil && r.Question.Text == "" {
			err = errors.New("not a result of grade")
		}
		for _, t := range r.Truths {
			if facts[t.Fact] == nil {
				err = fmt.Errorf("unknown fact %q", t.Fact)
			}
		}
		if err != nil {
			return results, fmt.Errorf("%s, line %d: %w", path, line, err)
		}
		results = append(slices.DeleteFunc(results, func(old result) bool {
			return old.Title == r.Title && old.Seed == r.Seed && old.Question.Text == r.Question.Text
		}), r)
	}
}
