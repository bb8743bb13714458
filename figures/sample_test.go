package figures_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/figures"
	"github.com/senzoukria/sen/provider/providertest"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

// sampleTurn returns a turn that has read the sample workspace with these tools.
func sampleTurn(t testing.TB, tools ...string) sen.Turn {
	t.Helper()
	return sampleTurnAt(t, asked, tools...)
}

func sampleTurnAt(t testing.TB, at time.Time, tools ...string) sen.Turn {
	t.Helper()
	now := func() time.Time { return at }
	agent, err := sen.New(sen.Config{Provider: providertest.New(providertest.Say("Done.")), App: apptest.Sample(now).Sources(), Now: now, Location: at.Location()})
	if err != nil {
		t.Fatal(err)
	}
	var chat sen.Conversation
	if _, err := agent.AskWith(t.Context(), &chat, sen.Question{Text: "Where do I stand?", Reads: tools}); err != nil {
		t.Fatal(err)
	}
	return chat.Turns()[0]
}

func TestQuotingAResultRaisesNoAlarm(t *testing.T) {
	results := sections(t, "testdata/results.txt", `-- (.+) --`)
	// The sample changes with the hour and the day, and its wording with the zone.
	for _, at := range []time.Time{
		asked,
		asked.Add(-100 * time.Minute).In(time.FixedZone("", -5*3600)),
		asked.In(time.FixedZone("-03", -3*3600)),
		asked.Add(11 * time.Hour).In(time.FixedZone("CEST", 2*3600)),
		asked.AddDate(0, 0, 4).UTC(),
	} {
		turn := sampleTurnAt(t, at, app.ReadChart, app.ReadAccount, app.ReadCalendar, app.ReadNews,
			app.ReadBacktests, app.ListStrategies, app.ReadAutopilot, app.ReadNotes)
		for _, call := range turn.Answer.Calls {
			results[call.Name+" at "+at.String()] = call.Result
		}
	}
	for name, result := range results {
		for _, quote := range []string{result, "It says:\n\n```\n" + result + "\n```", "> " + strings.ReplaceAll(result, "\n", "\n> ")} {
			for _, f := range check(quote, sen.Call{Result: result}) {
				if doubtful(f.Mark) {
					t.Errorf("%s: %q is %s", name, quote[max(f.Start-40, 0):f.End], f.Mark)
				}
			}
		}
	}
}

// TestFlagsWrongFiguresAboutTheSample reads through the tools, so it also fails
// when their wording drifts from what Check understands.
func TestFlagsWrongFiguresAboutTheSample(t *testing.T) {
	var wrong, caught, others, alarms int
	for name, text := range sections(t, "testdata/sample_answers.txt", `== (.+)`) {
		turn := sampleTurn(t, strings.Fields(cutField(&text, "reads"))...)
		turn.Question = cutField(&text, "asks")
		parts := strings.Split(text, "{x}")
		var wrongEnds []int
		for _, part := range parts[:len(parts)-1] {
			turn.Answer.Text += part
			wrongEnds = append(wrongEnds, len(strings.TrimRight(turn.Answer.Text, " $")))
		}
		turn.Answer.Text += parts[len(parts)-1]
		wrong += len(wrongEnds)
		for _, f := range figures.Check([]sen.Turn{turn}) {
			isWrong := slices.Contains(wrongEnds, f.End)
			switch {
			case isWrong && doubtful(f.Mark):
				caught++
			case doubtful(f.Mark):
				others, alarms = others+1, alarms+1
			case !isWrong:
				others++
			}
			if isWrong != doubtful(f.Mark) {
				t.Logf("answer %s: %s is marked %s: %s", name, f.Text, f.Mark, f.Basis)
			}
		}
	}
	t.Logf("flagged %d of %d wrong figures and %d of %d others", caught, wrong, alarms, others)
	if caught*100 < wrong*85 || alarms*100 > others*5 {
		t.Error("want at least 85% of the wrong figures flagged, and at most 5% of the others")
	}
}

func TestInventedSupportDoesNotPass(t *testing.T) {
	turn := sampleTurn(t, app.ReadChart, app.ReadAccount)
	held := map[float64]bool{}
	for _, call := range turn.Answer.Calls {
		for _, number := range regexp.MustCompile(`\d+\.\d+`).FindAllString(call.Result, -1) {
			v, _ := strconv.ParseFloat(number, 64)
			held[v] = true
		}
	}
	const last, reach, tick = 21462.25, 150, 0.25
	if !held[last] {
		t.Fatalf("the sample's price is not %v", last)
	}
	for _, wording := range []string{
		"Support is at %.2f",
		"Hay un soporte cerca de %v",
		"Price is 21462.25, 22.25 points above the POC. The stop is 80 ticks away. There is support around %v",
	} {
		var answer strings.Builder
		invented := map[int]bool{} // by where the price ends
		ticks := 0
		for p := last - reach; p <= last+reach; p += tick {
			fmt.Fprintf(&answer, wording, p)
			if ticks++; !held[p] {
				invented[answer.Len()] = true
			}
			answer.WriteString(".\n")
		}
		turn.Answer.Text = answer.String()
		for _, f := range figures.Check([]sen.Turn{turn}) {
			if doubtful(f.Mark) {
				delete(invented, f.End)
			}
		}
		passed := len(invented)
		t.Logf("%q: %d of %d ticks pass that no result holds", wording, passed, ticks)
		if passed*100 >= 2*ticks {
			t.Error("want fewer than 2%")
		}
	}
}

const usualAnswer = `As of 09:42 CT (10:42 ET), MNQZ6 trades at **21,462.25**, 22.25 points above the POC and inside value (21,405.25–21,470.50).

| | Price | From entry |
|---|---|---|
| Stop | 21,430.00 | -$80 |
| Target | 21,490.00 | +$160 |

You are long 2 from 21,450.00, up $49. If the stop hits, about $740 of daily room is left. Support is at 21,333.25.
`

func BenchmarkUsualTurn(b *testing.B) {
	turn := sampleTurn(b, app.ReadChart, app.ReadAccount, app.ReadCalendar)
	turn.Answer.Text = usualAnswer
	for b.Loop() {
		figures.Check([]sen.Turn{turn})
	}
}

// BenchmarkGrowth repeats a text as both the answer and the result. Its MB/s
// stay level as the text grows.
func BenchmarkGrowth(b *testing.B) {
	chart := sampleTurn(b, app.ReadChart).Answer.Calls[0].Result
	for _, c := range []struct{ name, answer, result string }{
		{"usual", usualAnswer, chart + "\n"},
		{"one line", "POC 21440.25 is 3.5 points or $17 at 9:15 ET, ", "VAH 21440.25 at 09:16, "},
		{"one row", "| POC | 1,2 ", "| 1 h 5 | VAL 1.2 "},
		{"digits", "1 111,", "1.1."},
	} {
		for _, n := range []int{100, 1000} {
			turn := sen.Turn{Asked: asked, Answer: sen.Answer{Text: strings.Repeat(c.answer, n), Calls: []sen.Call{{Result: strings.Repeat(c.result, n)}}}}
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				b.SetBytes(int64(n * (len(c.answer) + len(c.result))))
				for b.Loop() {
					figures.Check([]sen.Turn{turn})
				}
			})
		}
	}
}

func TestMoneyLessABareNumberIsNoPrice(t *testing.T) {
	turn := sampleTurn(t, app.ReadChart, app.ReadAccount)
	turn.Question = "Is 21000.25 near?"
	for _, turn.Answer.Text = range []string{"The last price is 31999.75.", "The last price is $31999.75.", "Support is at 31999.75."} {
		if found := figures.Check([]sen.Turn{turn}); len(found) != 1 || !doubtful(found[0].Mark) {
			t.Errorf("%q: %+v", turn.Answer.Text, found)
		}
	}
}
