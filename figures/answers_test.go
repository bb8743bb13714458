package figures_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/figures"
)

var asked = time.Date(2026, 9, 15, 9, 42, 10, 0, time.FixedZone("CDT", -5*3600))

// sections cuts a file at the lines that match heading, and returns each part by its name.
func sections(t testing.TB, path, heading string) map[string]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	pattern := regexp.MustCompile(`(?m)^` + heading + `\n`)
	parts, named := pattern.Split(string(data), -1), map[string]string{}
	for i, m := range pattern.FindAllStringSubmatch(string(data), -1) {
		named[m[1]] = parts[i+1]
	}
	return named
}

// reads returns a call for each of the named results. A tool's name reads the
// sample workspace.
func reads(t testing.TB, names string) []sen.Call {
	t.Helper()
	results := sections(t, "testdata/results.txt", `-- (.+) --`)
	var calls []sen.Call
	for name := range strings.FieldsSeq(names) {
		if results[name] == "" {
			calls = append(calls, sampleTurn(t, name).Answer.Calls...)
			continue
		}
		calls = append(calls, sen.Call{ID: name, Result: results[name]})
	}
	return calls
}

// cutField takes a first line such as "asks: why?" from text.
func cutField(text *string, name string) (value string) {
	if rest, ok := strings.CutPrefix(*text, name+": "); ok {
		value, *text, _ = strings.Cut(rest, "\n")
	}
	return value
}

func TestMarksAnswersAsModelsWriteThem(t *testing.T) {
	annotation := regexp.MustCompile(`\{([rcgomu-])\}`)
	for name, text := range sections(t, "testdata/answers.txt", `== (.+)`) {
		t.Run(name, func(t *testing.T) {
			calls, earlier, question := reads(t, cutField(&text, "reads")), reads(t, cutField(&text, "earlier")), cutField(&text, "asks")
			answer := annotation.ReplaceAllString(text, "")
			found := figures.Check([]sen.Turn{
				{Asked: asked.Add(-10 * time.Minute), Answer: sen.Answer{Calls: earlier}},
				{Asked: asked, Question: question, Answer: sen.Answer{Text: answer, Calls: calls}},
			})
			before := func(end int) string { return answer[strings.LastIndex(answer[:end], "\n")+1 : end] }

			annotated := map[int]bool{}
			for i, at := range annotation.FindAllStringIndex(text, -1) {
				end := len(strings.TrimRight(answer[:at[0]-i*len("{r}")], "*"))
				got := figures.Figure{Mark: "-"}
				for _, f := range found {
					if f.Start < end && end <= f.End {
						got, annotated[f.Start] = f, true
					}
				}
				if want := text[at[0]+1]; got.Mark[0] != want {
					t.Errorf("%s: got %s, want %c. %s", before(end), got.Mark, want, got.Basis)
				}
			}
			for _, f := range found {
				if doubtful(f.Mark) && !annotated[f.Start] {
					t.Errorf("%s: got %s", before(f.End), f.Mark)
				}
			}
		})
	}
}
