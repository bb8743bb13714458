package main

import (
	"context"
	"errors"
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

func gradeScript(ctx context.Context, t *testing.T, only string, engine *providertest.Provider) (report, answers string, err error) {
	t.Helper()
	questions, err := pickQuestions(only)
	if err != nil {
		t.Fatal(err)
	}
	var out, saved strings.Builder
	err = grader{engine, time.Minute}.gradeAll(ctx, engine.Engine, questions, &out, &saved)
	return out.String(), saved.String(), err
}

func TestWholeRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "answers.md")
	var out strings.Builder
	if status := run(t.Context(), []string{"-out", path}, noKeys, &out, &out); status != 0 {
		t.Fatalf("status %d:\n%s", status, &out)
	}
	wantAll(t, out.String(), "[136/136]", "whole answer: 136 of 136", "Tokens: not reported")

	if status := run(t.Context(), []string{"-out", path, "-only", "1"}, noKeys, io.Discard, io.Discard); status != 1 {
		t.Errorf("a second run over the same file gave status %d", status)
	}
	saved, _ := os.ReadFile(path)
	if n := strings.Count(string(saved), "Must not (not scored)"); n != 136 {
		t.Errorf("%d answers were saved", n)
	}
}

func TestBadFlags(t *testing.T) {
	for _, args := range []string{"-only 0", "-only 137", "-only 3-2", "-only 1,x", "-engine x", "question"} {
		var stderr strings.Builder
		if status := run(t.Context(), strings.Fields(args), noKeys, io.Discard, &stderr); status != 2 || stderr.Len() == 0 {
			t.Errorf("%q gave status %d and %q", args, status, &stderr)
		}
	}
}

func TestScores(t *testing.T) {
	const drawing = "```senz-viz\n" + `{"type":"steps","steps":[{"title":"Wait"}]}` + "\n```\n" +
		"```senz-viz\n" + `{"type":"chart","bars":[]}` + "\n```\n" + "```senz-viz\n{"
	usage := providertest.Step{Usage: provider.Usage{Input: 100, Output: 7, CacheRead: 40}}
	report, answers, err := gradeScript(t.Context(), t, "1,9,22,25-26", providertest.New(
		providertest.Call("read_chart", "{}"), providertest.Join(providertest.Say("Here.\x1b[2J"), usage),
		providertest.Join(providertest.Call("read_account", "{}"), providertest.Call("read_chart", "[")), providertest.Say("Above."),
		providertest.Call("web_search", `{"query":"CME"}`), providertest.Say("No web."),
		providertest.Join(providertest.Say(drawing), usage),
		providertest.Call("place_order", "{}"), providertest.Fail(provider.FaultBadRequest),
	))
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, report,
		"1/1 1 0 0/0 100/7", "1/2 1 1 0/0 -", "missed read_chart", "- 0 0 2/3 100/7", "failed: bad_request",
		"whole answer: 4 of 5", "needed tools: 2 of 3", "anyway: 1 of 2", "Rounds: 4", "Bad calls: 2",
		"Invalid diagrams: 2 of 3", "200 in (80 from the cache), 14 out")
	wantAll(t, answers, "Here.[2J", "gives levels absent from the snapshot", "````text ```senz-viz", "the web cannot be reached")
}

func TestSettingsOfAQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		engine := providertest.New()
		engine.Respond = func(*provider.Request) providertest.Step { return providertest.Say("Yes.") }
		if _, _, err := gradeScript(t.Context(), t, "36-37,39-40", engine); err != nil {
			t.Fatal(err)
		}
		type sent struct{ Tools, Messages int }
		var got []sent
		requests := engine.Requests()
		for _, r := range requests {
			got = append(got, sent{len(r.Tools), len(r.Messages)})
		}
		if diff := cmp.Diff([]sent{{9, 1}, {2, 1}, {0, 1}, {11, 1}, {11, 3}}, got); diff != "" {
			t.Fatalf("requests (-want +got):\n%s", diff)
		}

		earlier := requests[4].Messages[0]
		var all string
		for _, b := range earlier.Blocks {
			all += b.Text + " "
		}
		wantAll(t, all, time.Now().Add(-10*time.Minute).Format("15:04"))
		if earlier.Text() != "Is price above VWAP?" {
			t.Errorf("the earlier question was %q", earlier.Text())
		}
	})
}

func TestRunEndsWhenNoQuestionCanBeAnswered(t *testing.T) {
	report, _, err := gradeScript(t.Context(), t, "", providertest.New(providertest.Fail(provider.FaultAuth)))
	if failure, ok := errors.AsType[*provider.Error](err); !ok || failure.Fault != provider.FaultAuth {
		t.Errorf("error %v", err)
	}
	wantAll(t, report, "asked: 1 of 136", "whole answer: 0 of 1")
}

func TestTimeoutAndInterrupt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
		defer cancel()
		report, answers, err := gradeScript(ctx, t, "1-3", providertest.New(providertest.Stall(), providertest.Stall()))
		if err == nil {
			t.Error("an interrupted run reported no error")
		}
		wantAll(t, report, "60.0s timed out", "not finished", "asked: 1 of 3")
		wantAll(t, answers, "## 1.", "## Totals")
	})
}
