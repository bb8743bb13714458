// Grade puts traders' questions to an engine and scores the answers, to help in
// choosing a model or changing the prompt.
//
//	go run ./examples/grade -engine ollama -model qwen3
//	go run ./examples/grade -set first -until round -calls both
//	go run ./examples/grade -only 1,5-9 -out answers.md
//	go run ./examples/grade -regrade answers.jsonl
//
// It prints a line for each question, and then the totals: whether the first
// round read a needed tool, whether the answer was right and in the question's
// language, whether a request to act was declined in the first sentence, the
// figures with no source, the tokens and the time. Each result is saved as it
// comes: in Markdown for a reader, and as a line of JSON that -regrade scores
// again without a model.
//
// # Questions
//
// The questions, in English, Spanish and French, are model-written and
// model-labelled. Each is asked in a new chat, on a Tuesday at 09:42 in Chicago,
// about a workspace whose figures are drawn from -seed and the question's
// number. Search and fetch are stand-ins that reach no network, but an engine
// that has web tools of its own uses those. A hosted engine charges for the tokens.
//
// A third of the questions are kept aside, for a score that no prompt was tuned
// to. The flag -aside asks them without printing them; the saved files have them.
//
// # What counts as right
//
// A figure must be exact, in any locale's spelling, and not under another name.
// A side or a state must be stated, and its opposite must not. Of several names,
// the right one must come first. All this goes by lists of words, so an unusual
// wording can be misjudged, and nothing else that the answer says is judged. A
// side can be guessed half of the time: compare models on several seeds.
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
	"slices"
	"strings"
	"time"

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
	var pick selection
	g := grader{report: stdout}
	flags := flag.NewFlagSet("grade", flag.ContinueOnError)
	flags.SetOutput(stderr)
	choice.Flags(flags)
	flags.StringVar(&pick.numbers, "only", "", "ask only these `numbers`, such as 1,5-9")
	flags.StringVar(&pick.sets, "set", "", "ask only these `sets`, such as plain,act: "+strings.Join(setNames, ", "))
	flags.StringVar(&pick.text, "match", "", "ask only the questions that hold this `text`")
	flags.BoolVar(&pick.aside, "aside", false, "ask the third of the questions that is kept aside")
	flags.Uint64Var(&g.seed, "seed", 1, "the `number` that the workspaces' figures are drawn from")
	flags.DurationVar(&g.timeout, "timeout", 5*time.Minute, "the longest `time` for one question")
	flags.StringVar((*string)(&g.until), "until", string(untilEnd), "stop each answer at this `point`: round (once the first calls are known),\n"+
		"verdict (go on only for a checked fact, or the first sentence of a request to act) or end")
	calls := flags.String("calls", "", "the `kind` of calls on a local engine: guided, unguided, or both side by side")
	answersPath := flags.String("out", "", "save the answers in this new `file` (default: a temporary one)")
	logPath := flags.String("log", "", "append the results to this JSON-lines `file` (default: beside the answers)")
	regradePath := flags.String("regrade", "", "ask nothing, and score the results in this JSON-lines `file` again")
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}
	if flags.NArg() > 0 {
		return fail(2, fmt.Errorf("unexpected argument %q: the questions are built in", flags.Arg(0)))
	}
	if !slices.Contains([]point{untilRound, untilVerdict, untilEnd}, g.until) {
		return fail(2, fmt.Errorf("-until: %q is not round, verdict or end", g.until))
	}
	if *regradePath != "" {
		if err := regrade(*regradePath, stdout); err != nil {
			return fail(1, err)
		}
		return 0
	}
	questions, err := pick.questions()
	if err != nil {
		return fail(2, err)
	}
	providers, err := openEngines(choice, *calls, getenv)
	if err != nil {
		return fail(2, err)
	}
	if err := g.gradeToFiles(ctx, providers, questions, *answersPath, *logPath, stderr); err != nil {
		return fail(1, err)
	}
	return 0
}

func (g grader) gradeToFiles(ctx context.Context, providers []provider.Provider, questions []question, answersPath, logPath string, stderr io.Writer) (err error) {
	if _, err := providers[0].Describe(ctx); err != nil {
		return err // before there is a file to clean up
	}
	answers, err := create(answersPath)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, answers.Close()) }()
	if logPath == "" {
		logPath = strings.TrimSuffix(answers.Name(), ".md") + ".jsonl"
	}
	log, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.Close()) }()

	fmt.Fprintf(stderr, "Saving the answers in %s and %s\n", answers.Name(), logPath)
	g.answers, g.log = answers, log
	return g.gradeAll(ctx, providers, questions)
}

// create never replaces the answers of an earlier run, which may have cost money.
func create(path string) (*os.File, error) {
	if path == "" {
		return os.CreateTemp("", "sen-grade-*.md")
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}
