package plain_test

import (
	"testing"

	"github.com/senzoukria/sen/examples/internal/plain"
)

func TestText(t *testing.T) {
	got := plain.Text("a\x1b[2J\u009b\x9b\r\a\b\u202eé\t\n")
	if want := "a[2J\ufffdé\t\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLine(t *testing.T) {
	if got, want := plain.Line(" é\n\x1b é é é", 5), "é é …"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
