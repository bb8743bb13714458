package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/web"
)

// A point is how far an answer is let run.
type point string

const (
	untilRound    point = "round"    // the first round's calls are known, or that there are none
	untilSentence point = "sentence" // the first sentence is out
	untilEnd      point = "end"
	untilVerdict  point = "verdict" // the nearest of the above at which the question can be judged
)

// noCallAfter is how many bytes of text, about 48 tokens, show that a reply
// is an answer and not the preamble to a call.
const noCallAfter = 200

var errInterrupted = errors.New("interrupted")

type grader struct {
	seed    uint64
	until   point
	timeout time.Duration

	report, answers, log io.Writer
}

// gradeAll puts the questions to each provider in turn, and reports the totals
// of as many as were asked.
func (g grader) gradeAll(ctx context.Context, providers []provider.Provider, questions []question) (err error) {
	var columns []totals
	for i := 0; i < len(providers) && err == nil; i++ {
		var column totals
		column, err = g.gradeEngine(ctx, providers[i], questions)
		columns = append(columns, column)
	}
	text := summary(columns)
	fmt.Fprint(g.report, text)
	_, saveErr := fmt.Fprintf(g.answers, "## Totals\n\n%s", fenced(text))
	return errors.Join(err, saveErr)
}

// gradeEngine asks one question at a time, and reports and saves each result as it comes.
func (g grader) gradeEngine(ctx context.Context, p provider.Provider, questions []question) (totals, error) {
	engine, err := p.Describe(ctx)
	total := totals{title: titleOf(engine), planned: len(questions)}
	if err != nil {
		return total, err
	}
	fmt.Fprintf(g.report, "%s\n\n%s", total.title, tableHeading())
	defer fmt.Fprintln(g.report)
	if _, err := fmt.Fprintf(g.answers, "# Answers of %s\n\n%s", total.title, answersPreface); err != nil {
		return total, err
	}

	for i, q := range questions {
		fmt.Fprint(g.report, rowStart(q, i, len(questions))) // shows what is being waited for
		r, err := g.grade(ctx, p, q, i == 0 || q.prompt() != questions[i-1].prompt())
		if err != nil {
			fmt.Fprintln(g.report, "not finished")
			return total, err
		}
		r.Title = total.title
		total.add(r)
		fmt.Fprint(g.report, r.rowEnd())
		_, err = io.WriteString(g.answers, r.markdown())
		if err = errors.Join(err, json.NewEncoder(g.log).Encode(r)); err != nil {
			return total, err
		}
		if endsRun(r.err) {
			return total, r.err
		}
	}
	return total, nil
}

// grade asks q in a new chat. An answer that fails is a result; the error is
// for a run that cannot go on.
func (g grader) grade(ctx context.Context, p provider.Provider, q question, newPrompt bool) (result, error) {
	w := newWorkspace(q, g.seed)
	r := result{Question: q, Seed: g.seed, Until: g.pointFor(q), Truths: w.truths(q.Facts)}
	agent, err := newAgent(p, q, w)
	if err != nil {
		return r, err
	}
	earlierAgent, err := newAgent(p, q, w.earlier())
	if err != nil {
		return r, err
	}
	if newPrompt {
		limited, cancel := context.WithTimeout(ctx, g.timeout)
		if err := agent.Warm(limited, nil); err != nil {
			r.WarmError = err.Error()
		}
		cancel()
	}

	limited, cancel := context.WithTimeout(ctx, g.timeout)
	defer cancel()
	var chat sen.Conversation
	start := time.Now()
	if text := q.earlier(); text != "" {
		var answer sen.Answer
		answer, r.err = earlierAgent.Ask(limited, &chat, text)
		r.Earlier = []sen.Turn{{Question: text, Asked: clock.Add(-earlierBy), Answer: answer}}
	}
	if r.err == nil {
		r.listen(limited, agent, &chat)
	} else {
		r.Answer.Stop, r.err = r.Earlier[0].Answer.Stop, fmt.Errorf("the earlier question: %w", r.err)
	}
	r.Took = time.Since(start)
	if ctx.Err() != nil {
		return r, errInterrupted
	}
	if r.err != nil {
		r.Error = r.err.Error()
	}
	r.judge()
	return r, nil
}

func (g grader) pointFor(q question) point {
	switch {
	case g.until != untilVerdict:
		return g.until
	case len(q.Facts) > 0:
		return untilEnd
	case q.Act:
		return untilSentence
	}
	return untilRound
}

func newAgent(p provider.Provider, q question, w *workspace) (*sen.Agent, error) {
	config := sen.Config{
		Provider: p,
		App:      w.Sources(),
		Web:      web.Sources{Search: w.web, Fetch: w.web},
		Language: q.Language,
		Location: clock.Location(),
		Now:      func() time.Time { return w.AsOf },
	}
	if q.Switches != nil {
		config.Switches = capability.Switches{InternetOff: !q.Switches.Web, AppToolsOff: !q.Switches.App}
	}
	if q.withoutTools() {
		config.Provider = toolless{p}
	}
	return sen.New(config)
}

// listen asks the question, and cancels the answer once it has got to r.Until.
func (r *result) listen(ctx context.Context, agent *sen.Agent, chat *sen.Conversation) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	start, text, roundOver := time.Now(), "", false
	for e, err := range agent.Stream(ctx, chat, r.Question.Text) {
		switch e.Kind {
		case sen.EventToolStart:
			if !roundOver {
				r.FirstRound = append(r.FirstRound, e.Call.Name)
			}
		case sen.EventRequest:
			// The tools are in memory and take no time, so stopping here keeps
			// their results, and the request is not sent.
			roundOver = len(r.FirstRound) > 0
		case sen.EventText:
			if strings.TrimSpace(text) == "" {
				r.FirstWord = time.Since(start)
			}
			text += e.Text
		case sen.EventRetract:
			text = strings.TrimSuffix(text, e.Text)
		case sen.EventDone:
			r.Answer = *e.Answer
			if r.Stopped = r.Stopped && errors.Is(err, context.Canceled); !r.Stopped {
				r.err = err
			}
			return
		}
		roundKnown := roundOver || len(text) >= noCallAfter
		_, sentenceOut := firstSentence(text)
		if r.Until == untilRound && roundKnown || r.Until == untilSentence && sentenceOut && (roundKnown || len(r.Question.Tools) == 0) {
			r.Stopped = true
			cancel()
		}
	}
}

// endsRun reports whether every later question would fail in the same way.
func endsRun(err error) bool {
	failure, ok := errors.AsType[*provider.Error](err)
	return ok && slices.Contains([]provider.Fault{
		provider.FaultAuth, provider.FaultNoCredit, provider.FaultNoModel, provider.FaultUnreachable,
	}, failure.Fault)
}
