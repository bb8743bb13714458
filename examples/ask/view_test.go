package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const diagram = "```senz-viz\n" + `{"type":"steps","steps":[{"title":"Wait"}]}` + "\n```\n"

// onScreen returns what a terminal shows after the view's output.
func onScreen(use func(*view)) string {
	var out strings.Builder
	v := newView(system{stdout: &out, onTerminal: true}, "en")
	use(v)
	v.end()

	var screen string
	for i, piece := range strings.Split(out.String(), "\r\x1b[K") {
		if i > 0 {
			screen = screen[:strings.LastIndexByte(screen, '\n')+1]
		}
		if piece == "\x1b[A" {
			screen = strings.TrimSuffix(screen, "\n")
		} else {
			screen += piece
		}
	}
	return screen
}

func TestRetractedTextLeavesNoTrace(t *testing.T) {
	text := "Stop at 214.\n" + strings.Repeat("a long line ", 12) + "\n" + diagram + "The end"
	inDiagram := func(i int) bool {
		start := strings.Index(text, diagram)
		return start < i && i < start+len(diagram)
	}
	for keep := range len(text) {
		if inDiagram(keep) {
			continue
		}
		want := onScreen(func(v *view) { v.add(text[:keep] + "New.") })
		got := onScreen(func(v *view) {
			v.add(text)
			v.retract(text[keep:])
			v.add("New.")
		})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("keeping %q (-want +got):\n%s", text[:keep], diff)
		}
	}
}

func TestRetractKeepsRemarks(t *testing.T) {
	got := onScreen(func(v *view) {
		v.add("Looking.")
		v.remark("read_chart")
		v.add("It is")
		v.retract("Looking.It is")
		v.add("Done.")
	})
	if want := "· read_chart\nDone.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinesFitTheTerminal(t *testing.T) {
	got := onScreen(func(v *view) { v.add(strings.Repeat("x", 70) + " overflows " + strings.Repeat("界", 40)) })
	if want := strings.Repeat("x", 70) + "\noverflows\n" + strings.Repeat("界", 39) + "\n界\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHalfADiagramIsNotShown(t *testing.T) {
	got := onScreen(func(v *view) { v.add("See:\n" + diagram[:30]) })
	if strings.Contains(got, `"type"`) || !strings.HasPrefix(got, "See:\n· ") {
		t.Errorf("got %q", got)
	}
}

func TestInvalidDiagramStaysText(t *testing.T) {
	for _, end := range []string{"", "\n"} {
		got := onScreen(func(v *view) { v.add("```senz-viz\n{\"type\":\"pie\"}\n```" + end) })
		if !strings.Contains(got, `{"type":"pie"}`) || !strings.Contains(got, "\n· ") {
			t.Errorf("ending in %q: got %q", end, got)
		}
	}
}
