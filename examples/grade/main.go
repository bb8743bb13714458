// Grade puts traders' questions to an engine, to help in choosing a model.
//
//	go run ./examples/grade -engine ollama -model qwen3
//	go run ./examples/grade -only 1,5-9 -out answers.md
//
// For each question, and in total, it reports whether the needed tools were
// called, the rounds of calls, the diagrams that were not valid, the tokens and
// the time. It does not judge whether an answer is true or wise. For that it
// saves each answer, with what the tools returned and a line that says what the
// answer must not do, for a person to read.
//
// The questions, in English, Spanish and French, are model-written, and the
// tools that each one needs are model-labelled. They are asked over the sample
// workspace, each in a new chat. Search and fetch are stand-ins that reach no
// network, but an engine that has web tools of its own uses those. A hosted
// engine charges for the tokens.
//
// Ctrl-C ends the run and reports on the questions that were finished. The exit
// status is 0 whatever the score, 1 if the run could not be finished, and 2 for
// bad flags.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"
	_ "time/tzdata" // Windows has no zone data of its own

	"github.com/senzoukria/sen/examples/internal/engines"
	"github.com/senzoukria/sen/examples/internal/plain"
	"github.com/senzoukria/sen/provider"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Getenv, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, getenv func(string) string, stdout, stderr io.Writer) int {
	fail := func(status int, err error) int {
		fmt.Fprintln(stderr, "grade:", plain.Line(err.Error(), 1000))
		return status
	}
	var choice engines.Choice
	var g grader
	flags := flag.NewFlagSet("grade", flag.ContinueOnError)
	flags.SetOutput(stderr)
	choice.Flags(flags)
	flags.DurationVar(&g.timeout, "timeout", 5*time.Minute, "the longest `time` for one question")
	only := flags.String("only", "", "ask only these `numbers`, such as 1,5-9")
	path := flags.String("out", "", "save the answers in this new `file` (default: a temporary one)")
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}
	if flags.NArg() > 0 {
		return fail(2, fmt.Errorf("unexpected argument %q: the questions are built in", flags.Arg(0)))
	}
	questions, err := pickQuestions(*only)
	if err != nil {
		return fail(2, err)
	}
	if g.engine, err = choice.Open(getenv); err != nil {
		return fail(2, err)
	}

	engine, err := g.engine.Describe(ctx)
	if err != nil {
		return fail(1, err)
	}
	answers, err := create(*path)
	if err != nil {
		return fail(1, err)
	}
	fmt.Fprintf(stderr, "Saving the answers in %s\n", answers.Name())
	err = g.gradeAll(ctx, engine, questions, stdout, answers)
	if err = errors.Join(err, answers.Close()); err != nil {
		return fail(1, err)
	}
	return 0
}

// create never replaces the answers of an earlier run, which may have cost money.
func create(path string) (*os.File, error) {
	if path == "" {
		return os.CreateTemp("", "sen-grade-*.md")
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

// gradeAll reports and saves each result as it comes, and then the totals.
func (g grader) gradeAll(ctx context.Context, engine provider.Engine, questions []question, report, answers io.Writer) error {
	title := plain.Line(engine.Name+", model "+engine.Model, 200)
	fmt.Fprintf(report, "%s\n\n%s", title, tableHeading())
	_, err := fmt.Fprintf(answers, "# Answers of %s\n\n%s", title, answersPreface)

	var total totals
	for i := 0; i < len(questions) && err == nil; i++ {
		fmt.Fprint(report, rowStart(questions[i], i, len(questions))) // shows what is being waited for
		var r result
		if r, err = g.grade(ctx, questions[i]); err != nil {
			fmt.Fprintln(report, "not finished")
			break
		}
		total.add(r)
		fmt.Fprint(report, r.rowEnd())
		if _, err = io.WriteString(answers, r.markdown()); err == nil && r.endsRun() {
			err = r.err
		}
	}
	summary := total.summary(len(questions))
	fmt.Fprint(report, "\n"+summary)
	_, saveErr := fmt.Fprintf(answers, "## Totals\n\n%s", fenced(summary))
	return errors.Join(err, saveErr)
}
