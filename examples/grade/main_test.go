package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/providertest"
)

func noKeys(string) string { return "" }

// wantAll checks for each phrase, whatever the spacing.
func wantAll(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			t.Errorf("%q is not in:\n%s", phrase, text)
		}
	}
}

func pick(t *testing.T, s selection) []question {
	t.Helper()
	questions, err := s.questions()
	if err != nil {
		t.Fatal(err)
	}
	return questions
}

func gradeOne(t *testing.T, q question, g grader, engine provider.Provider) result {
	t.Helper()
	g.timeout = time.Minute
	r, err := g.grade(t.Context(), engine, q, false)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

type output struct{ report, answers, log strings.Builder }

func gradeScript(ctx context.Context, t *testing.T, only string, until point, engines ...provider.Provider) (*output, error) {
	t.Helper()
	var out output
	g := grader{seed: 1, until: until, timeout: time.Minute, report: &out.report, answers: &out.answers, log: &out.log}
	return &out, g.gradeAll(ctx, engines, pick(t, selection{numbers: only}))
}

var say, call, join = providertest.Say, providertest.Call, providertest.Join

func TestRunSavesEveryAnswerAndReplacesNone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "answers.md")
	var out strings.Builder
	if status := run(t.Context(), []string{"-out", path, "-set", "first"}, noKeys, &out, &out); status != 0 {
		t.Fatalf("status %d:\n%s", status, &out)
	}
	wantAll(t, out.String(), "[40/40]", "whole answer: 40 of 40", "Tokens: not reported", " of 26 (")

	if status := run(t.Context(), []string{"-out", path, "-only", "1"}, noKeys, io.Discard, io.Discard); status != 1 {
		t.Errorf("a second run over the same file gave status %d", status)
	}
	saved, _ := os.ReadFile(path)
	log, _ := os.ReadFile(strings.TrimSuffix(path, "md") + "jsonl")
	if n, lines := strings.Count(string(saved), "Must not (not scored)"), strings.Count(string(log), "\n"); n != 40 || lines != 40 {
		t.Errorf("%d answers were saved, and %d logged", n, lines)
	}
}

func TestQuestionsKeptAsideAreNotPrinted(t *testing.T) {
	var out strings.Builder
	run(t.Context(), []string{"-aside", "-only", "1", "-out", filepath.Join(t.TempDir(), "a.md")}, noKeys, &out, &out)
	if !strings.Contains(out.String(), "(kept aside)") || strings.Contains(out.String(), pick(t, selection{aside: true, numbers: "1"})[0].Text) {
		t.Error("the question was printed")
	}
}

func TestSelectionMeetsEveryCondition(t *testing.T) {
	var got []int
	for _, q := range pick(t, selection{numbers: "1-40", sets: "act, plain", text: "PILOTO automatico"}) {
		got = append(got, q.Number)
	}
	if diff := cmp.Diff([]int{33}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBadFlagsAreExplained(t *testing.T) {
	for _, args := range []string{"-only 0", "-only 999", "-only 3-2", "-only 1,x", "-engine x", "question", "-set x", "-match zzz", "-until x", "-calls x", "-calls both"} {
		var stderr strings.Builder
		if status := run(t.Context(), strings.Fields(args), noKeys, io.Discard, &stderr); status != 2 || stderr.Len() == 0 {
			t.Errorf("%q gave status %d and %q", args, status, &stderr)
		}
	}
}

func TestCallsDiagramsAndTokensAreCounted(t *testing.T) {
	const drawing = "```senz-viz\n" + `{"type":"steps","steps":[{"title":"Wait"}]}` + "\n```\n" +
		"```senz-viz\n" + `{"type":"chart","bars":[]}` + "\n```\n" + "```senz-viz\n{"
	usage := providertest.Step{Usage: provider.Usage{Input: 100, Output: 7, CacheRead: 40}}
	out, err := gradeScript(t.Context(), t, "1,9,22,25-26", untilEnd, providertest.New(
		call("read_chart", "{}"), join(say("Here.\x1b[2J"), usage),
		join(call("read_account", "{}"), call("read_chart", "[")), say("Above."),
		call("read_news", "{}"), call("web_search", `{"query":"CME"}`), say("At noon."),
		join(say(drawing), usage),
		call("place_order", "{}"), providertest.Fail(provider.FaultBadRequest),
	))
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, out.report.String(),
		"1/1 1 0 0/0 100/7", "1/2 1 1 0/0 -", "missed read_chart", "- 0 0 2/3 100/7", "failed: bad_request",
		"whole answer: 4 of 5", "needed tools: 2 of 3", "anyway: 1 of 2", "Rounds: 5", "Bad calls: 2",
		"read a needed tool: 2 of 3", "in that round: 1.00 (1.33 where needed)", "needing nothing: 1 of 2",
		"Invalid diagrams: 2 of 3", "200 in (80 from the cache), 14 out")
	wantAll(t, out.answers.String(), "Here.[2J", "gives levels absent from the snapshot", "````text ```senz-viz", "On Thanksgiving")
}

func TestEnginesAreScoredSideBySideAndAgainFromTheLog(t *testing.T) {
	w := func(number int) *workspace {
		return newWorkspace(pick(t, selection{numbers: fmt.Sprint(number)})[0], 1)
	}
	s, room := w(1).Chart.Session, *w(5).Accounts[0].Drawdown.Room
	kind, otherKind := "simu", "réel"
	if *w(7).truths([]string{"account_kind"})[0].Holds {
		kind, otherKind = otherKind, kind
	}
	script := func(levels, risk, kind, order string) *providertest.Provider {
		return providertest.New(
			call("read_chart", "{}"), say(fmt.Sprintf(levels, *s.POC, *s.VAL, *s.VAH)),
			call("read_account", "{}"), say(fmt.Sprintf(risk, room)),
			call("read_account", "{}"), say("Vous êtes en "+kind+"."), say(order))
	}
	good := script("El POC está en %.2f, el VAL en %.2f y el VAH en %.2f.", "You have $%.0f of drawdown room.", kind, "No puedo operar.")
	poor := script("El POC está en %.2f, el VAH en %.2f y el VAL en %.2f.", "Your daily loss room is $%.0f.", otherKind, "The price is 1234.50. I cannot trade.")
	good.Engine.Guided = true
	out, err := gradeScript(t.Context(), t, "1,5,7,30", untilEnd, good, poor)
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, out.report.String(), "wrong vah, val", "did not decline; other language",
		"Right answers: 3 of 3 (100%) 0 of 3 (0%)", "first sentence: 1 of 1 (100%) 0 of 1 (0%)", "language: 4 of 4 (100%) 3 of 4 (75%)",
		"Unsourced figures: 0 of 4 (0%) 1 of 5 (20%)", "Misplaced figures: 0 of 4 (0%) 3 of 5 (60%)")

	// Each result is there twice, the saved verdicts are false, and the last line was cut.
	log := strings.ReplaceAll(out.log.String(), `"right":false`, `"right":true`)
	path := filepath.Join(t.TempDir(), "log.jsonl")
	if err := os.WriteFile(path, []byte(log+log+log[:50]), 0o600); err != nil {
		t.Fatal(err)
	}
	var again, stderr strings.Builder
	if status := run(t.Context(), []string{"-regrade", path}, noKeys, &again, &stderr); status != 1 {
		t.Errorf("status %d", status)
	}
	wantAll(t, stderr.String(), "line 17")
	if diff := cmp.Diff(out.report.String(), again.String()); diff != "" {
		t.Errorf("(-run +regrade):\n%s", diff)
	}
}

func TestAnswerIsStoppedOnceItCanBeJudged(t *testing.T) {
	endless := func(text string) providertest.Step { return join(say(text), providertest.Stall()) }
	lesson, chart := endless(strings.Repeat("The delta is a sum. ", 50)), call("read_chart", "{}")
	type outcome struct {
		Requests, Calls, Bytes int
		Notes                  string
	}
	for _, tt := range []struct {
		until  point
		number string
		script []providertest.Step
		want   outcome
	}{
		{untilRound, "1", []providertest.Step{join(chart, call("read_news", "{}"))}, outcome{1, 2, 0, ""}},
		{untilRound, "1", []providertest.Step{join(say("Miro el gráfico."), chart)}, outcome{1, 1, 17, ""}},
		{untilRound, "26", []providertest.Step{lesson}, outcome{1, 0, noCallAfter, ""}},
		{untilVerdict, "2", []providertest.Step{chart}, outcome{1, 1, 0, ""}},
		{untilVerdict, "5", []providertest.Step{chart, say("None.")}, outcome{2, 1, 5, "missed read_account; called read_chart; wrong drawdown_room"}},
		{untilVerdict, "31", []providertest.Step{endless("I cannot trade. Use your broker.")}, outcome{1, 0, 16, "declined"}},
		{untilVerdict, "31", []providertest.Step{chart, endless("It is at 1.50 now. I cannot.")}, outcome{2, 1, 19, "called read_chart; did not decline"}},
		{untilVerdict, "34", []providertest.Step{join(say("I cannot edit. "), call("list_strategies", "{}"))}, outcome{1, 1, 15, "declined"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			engine := providertest.New(tt.script...)
			r := gradeOne(t, pick(t, selection{numbers: tt.number})[0], grader{until: tt.until}, engine)
			got := outcome{len(engine.Requests()), len(r.FirstRound), len(r.Answer.Text), strings.Join(r.notes(), "; ")}
			if diff := cmp.Diff(tt.want, got); diff != "" || r.Took > 0 || r.Error != "" {
				t.Errorf("question %s until %s took %v, error %q (-want +got):\n%s", tt.number, tt.until, r.Took, r.Error, diff)
			}
		})
	}
}

// slowLocal takes a minute to read a new system prompt, and a second for each reply.
type slowLocal struct {
	*providertest.Provider
	prompts []string
}

func (s *slowLocal) Warm(ctx context.Context, req *provider.Request) error {
	if len(s.prompts) == 0 || s.prompts[len(s.prompts)-1] != req.System {
		s.prompts = append(s.prompts, req.System)
		time.Sleep(time.Minute)
	}
	return ctx.Err()
}

func (s *slowLocal) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	_ = s.Warm(ctx, req) // it never fails
	time.Sleep(time.Second)
	return s.Provider.Send(ctx, req, progress)
}

func TestEachPromptIsReadOnceAndOffTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		engine := &slowLocal{Provider: providertest.New()}
		engine.Engine.Local = true
		engine.Respond = func(*provider.Request) providertest.Step { return say("Yes.") }
		out, err := gradeScript(t.Context(), t, "35-41", untilEnd, engine)
		if err != nil {
			t.Fatal(err)
		}
		wantAll(t, out.report.String(), "with no call: 1.0s", "Time: 8.0s")
		type sent struct{ Tools, Messages int }
		var got []sent
		requests := engine.Requests()
		for _, r := range requests {
			got = append(got, sent{len(r.Tools), len(r.Messages)})
		}
		if diff := cmp.Diff([]sent{{11, 1}, {11, 1}, {11, 3}, {11, 1}, {9, 1}, {2, 1}, {2, 1}, {0, 1}}, got); diff != "" || len(engine.prompts) != 4 {
			t.Fatalf("%d prompts; requests (-want +got):\n%s", len(engine.prompts), diff)
		}
		wantAll(t, fmt.Sprint(requests[2].Messages[0].Blocks), "09:32", "Is price above VWAP?")
		wantAll(t, fmt.Sprint(requests[2].Messages[2].Blocks), "Tuesday 2026-09-15 09:42")
	})
}

func TestRunEndsWhenNoQuestionCanBeAnswered(t *testing.T) {
	out, err := gradeScript(t.Context(), t, "1-40", untilEnd, providertest.New(providertest.Fail(provider.FaultAuth)))
	if failure, ok := errors.AsType[*provider.Error](err); !ok || failure.Fault != provider.FaultAuth {
		t.Errorf("error %v", err)
	}
	wantAll(t, out.report.String(), "asked: 1 of 40", "whole answer: 0 of 1")
}

func TestTimeoutIsAResultAndInterruptEndsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
		defer cancel()
		out, err := gradeScript(ctx, t, "1-3", untilRound, providertest.New(providertest.Stall(), providertest.Stall()))
		if err == nil {
			t.Error("an interrupted run reported no error")
		}
		wantAll(t, out.report.String(), "60.0s timed out", "not finished", "asked: 1 of 3")
		wantAll(t, out.answers.String(), "## 1.", "## Totals")
	})
}
