package vizblock_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/vizblock"
)

// A screen keeps what a host would show.
type screen []vizblock.Segment

func isProse(s vizblock.Segment) bool { return s.Block == nil && s.Problem == "" && !s.Open }

func (sc *screen) add(segments []vizblock.Segment) {
	for _, s := range segments {
		if n := len(*sc); n > 0 && isProse(s) && isProse((*sc)[n-1]) {
			(*sc)[n-1].Text += s.Text
		} else {
			*sc = append(*sc, s)
		}
	}
}

func (sc *screen) drop(t *testing.T, n int) {
	for n > 0 {
		last := &(*sc)[len(*sc)-1]
		if n < len(last.Text) {
			if !isProse(*last) {
				t.Fatalf("a retraction cut the diagram %q in two", last.Text)
			}
			last.Text = last.Text[:len(last.Text)-n]
			return
		}
		n -= len(last.Text)
		*sc = (*sc)[:len(*sc)-1]
	}
}

// checkStream feeds text in random pieces, with detours that it retracts, and
// checks that the screen ends as Split says.
func checkStream(t *testing.T, text string, seed uint64) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	var stream vizblock.Stream
	got := screen{}
	for sent, detours := 0, 4; sent < len(text); {
		n := min(len(text)-sent, 1+random.IntN(9))
		got.add(stream.Append(text[sent : sent+n]))
		sent += n
		if detours > 0 && random.IntN(len(text)) < 20 {
			detours--
			detour := text[random.IntN(len(text)):]
			got.add(stream.Append(detour))
			back := random.IntN(sent + 1)
			got.drop(t, stream.Retract(text[sent-back:sent]+detour))
			sent -= back
		}
		if !strings.HasPrefix(text[:sent], joined(got)) {
			t.Fatalf("after %q the screen holds %q", text[:sent], joined(got))
		}
	}
	got.add(stream.End())
	if joined(got) != text {
		t.Fatalf("the screen holds %q, want %q", joined(got), text)
	}

	want := screen{}
	want.add(vizblock.Split(text))
	if n := len(want); n > 0 && want[n-1].Open {
		return // End settles what Split leaves open
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("streaming %q differs from Split (-want +got):\n%s", text, diff)
	}
}

func TestStreamAgreesWithSplit(t *testing.T) {
	for seed := range uint64(20) {
		for _, tc := range fenceCases {
			checkStream(t, spell(tc.text), seed)
		}
		checkStream(t, lessons, seed)
	}
}

func TestStreamAgreesWithSplitOnJumbledFences(t *testing.T) {
	pieces := []string{"```", "```json", "```senz-viz", "~~~", "js", "\n", "\n", "\n", "\r", " ", "\t", "> ", "- ", "{", `"title":`, "}", steps, "a"}
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 1))
		var text strings.Builder
		for range 1 + random.IntN(16) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkStream(t, text.String(), seed)
	}
}

func TestStreamHoldsOnlyWhatMayBeADiagram(t *testing.T) {
	var stream vizblock.Stream
	for _, step := range []struct {
		piece, shown string
		open         bool
	}{
		{"Look", "Look", false},
		{":\n``", ":\n", false},
		{"`s", "", true},
		{"h\nls\n```\n", "```sh\nls\n```\n", false},
		{"```senz-viz\n" + steps + "\n```", "", true},
		{"\nDone", fenced(steps) + "Done", false},
		{"\n```js", "\n", false},
		{"on\n", "", false},
		{`{"type": "`, "", true},
		{"l", "```json\n" + `{"type": "l`, false},
		{"imit\"}\n```\n```\n", "imit\"}\n```\n", false},
		{"ls", "```\nls", false},
	} {
		if got := joined(stream.Append(step.piece)); got != step.shown || stream.Open() != step.open {
			t.Fatalf("after %q: shown %q, open %v; want %q, %v", step.piece, got, stream.Open(), step.shown, step.open)
		}
	}
}

func TestEndSettlesAnOpenDiagram(t *testing.T) {
	var stream vizblock.Stream // reused, since End empties it
	for text, want := range map[string]string{
		"```senz-viz\n" + steps:           "block",
		"```senz-viz\n" + steps + "\n``":  "block",
		"```senz-viz\n" + steps + "\n```": "block",
		"```senz-viz\n" + steps[:20]:      "problem",
		"```json\n" + steps:               "block",
		"```json\n" + steps[:20]:          "problem",
		"```json\n" + `{"title":"Ord`:     "text",
		"```json\n":                       "text",
		"```sen":                          "text",
	} {
		if got := shape(append(stream.Append(text), stream.End()...)); got != want {
			t.Errorf("%q ends as %q, want %q", text, got, want)
		}
	}
}

func TestDiagramThatIsNotDrawnHasANoteForTheTrader(t *testing.T) {
	const cut, invalid = "La respuesta terminó antes de completar este diagrama.", "Este diagrama no se puede dibujar."
	want := map[string]string{"```senz-viz\n" + `{"type":"pie"}`: invalid, fenced(steps[:20]): invalid, fenced(steps): "", "Hola": ""}
	want["```senz-viz\n"+steps+"\n~~~\nEl resto de la respuesta."] = invalid // Cut would hide the rest
	want["```senz-viz\n"+`{"bars":[{"delta":+`] = cut
	for n := range len(steps) {
		want["```senz-viz\n"+steps[:n]] = cut
	}
	for text, note := range want {
		var stream vizblock.Stream
		s := append(stream.Append(text), stream.End()...)[0]
		if s.Note("es.UTF-8") != note || s.Cut != (note == cut) || s.Cut && strings.Contains(s.Problem, "JSON") {
			t.Errorf("%q ends as %+v with the note %q, want %q", text, s, s.Note("es"), note)
		}
	}
}

func TestRetractStopsAtTheStart(t *testing.T) {
	var stream vizblock.Stream
	stream.Append("ab\n")
	if got := stream.Retract("far more than that"); got != 3 {
		t.Errorf("dropped %d bytes, want 3", got)
	}
}

// The bytes per second must not fall as the answer grows.
func BenchmarkStream(b *testing.B) {
	for _, kind := range []struct{ name, start, unit string }{
		{"lessons", "", lessons}, {"one_line", "", "word "}, {"backticks", "", "`"}, {"never_closed", "```senz-viz\n", "{},\n"},
	} {
		for _, size := range []int{64 << 10, 4 << 20} {
			text := kind.start + strings.Repeat(kind.unit, size/len(kind.unit))
			b.Run(fmt.Sprintf("%s/%dKiB", kind.name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					var stream vizblock.Stream
					for i := 0; i+16 <= len(text); i += 16 {
						stream.Append(text[i : i+16])
						if i%1024 == 0 {
							stream.Append("oops")
							stream.Retract("oops")
						}
					}
					stream.End()
				}
			})
		}
	}
}
