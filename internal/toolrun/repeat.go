package toolrun

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// What a model is told when it makes the same call round after round.
const (
	unchanged = "\n[Repeated call: nothing changed since the same call before. Do not make it again; answer with what you have.]"
	repeated  = "\n[Repeated call: this is the latest result. Do not make the same call again; answer with what you have.]"
)

// SameArguments reports whether two objects of arguments differ only in their
// spacing and order.
func SameArguments(a, b []byte) bool {
	if bytes.Equal(a, b) {
		return true
	}
	x, y := jsontext.Value(bytes.Clone(a)), jsontext.Value(bytes.Clone(b))
	return x.Canonicalize() == nil && y.Canonicalize() == nil && bytes.Equal(x, y)
}

// MarkRepeated returns the result of a call that was made before, with a note
// that says so. It claims that nothing changed only if the result is the same
// as the last one, apart from the clock in their dates.
func MarkRepeated(result, last string) string {
	note := repeated
	last = strings.TrimSuffix(strings.TrimSuffix(last, unchanged), repeated)
	if slices.Equal(withoutClock(result), withoutClock(last)) {
		note = unchanged
	}
	return limitTo(result, maxResultBytes-len(note)) + note
}

func withoutClock(result string) []string {
	first, rest, _ := strings.Cut(result, "\n")
	return append(slices.DeleteFunc(strings.Fields(first), func(word string) bool {
		return strings.Count(word, ":") == 2 && strings.Trim(word, "0123456789:.,") == ""
	}), rest)
}
