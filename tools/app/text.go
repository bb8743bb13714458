package app

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/senzoukria/sen/internal/clip"
)

// The most bytes shown of a source's text.
const (
	maxWord     = 40
	maxName     = 120
	maxSentence = 300
)

// visible maps each kind of space to a plain one and drops what a reader
// cannot see.
func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case clip.Invisible(r):
		return -1
	}
	return r
}

// oneLine makes a source's text valid UTF-8 that cannot start a line.
func oneLine(s string) string {
	return strings.Join(strings.Fields(strings.Map(visible, s)), " ")
}

func shorten(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return clip.Bytes(s, n) + "…"
}

// quote writes a source's text as data, in about n bytes, or returns "" if it
// is blank.
func quote(s string, n int) string {
	s = strings.ReplaceAll(oneLine(s), `\`, `\\`)
	s = strings.ReplaceAll(s, `"`, `\"`)
	if len(s) > n {
		return `"` + clip.Bytes(s, n) + `…" (cut)`
	}
	return when(s != "", `"`+s+`"`)
}

// word writes a symbol, a tag or a figure bare if it cannot pass for a part of
// the sentence around it, and in quotes otherwise.
func word(s string) string {
	s = oneLine(s)
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("+-_./%", r)
	}
	if len(s) > maxWord || strings.ContainsFunc(s, odd) {
		return quote(s, maxWord)
	}
	return s
}

func words(list []string) string { return series(list, 2*maxName, word) }

// oneOf returns a state's name if it is among those known, and otherwise "".
func oneOf[S ~string](state S, known ...S) string {
	return when(slices.Contains(known, state), strings.ReplaceAll(string(state), "_", " "))
}

// The rest builds sentences from parts, of which an empty one is unknown.

func join(separator string, parts ...string) string {
	var b strings.Builder
	for _, part := range parts {
		if part != "" && b.Len() > 0 {
			b.WriteString(separator)
		}
		b.WriteString(part)
	}
	return b.String()
}

func when(condition bool, s string) string {
	if !condition {
		return ""
	}
	return s
}

func either(flag *bool, yes, no, unknown string) string {
	switch {
	case flag == nil:
		return unknown
	case *flag:
		return yes
	}
	return no
}

// optional labels a value that may be left out.
func optional(label, value string) string { return when(value != "", label+" "+value) }

// required labels a value whose absence the reader must notice.
func required(label, value string) string { return label + " " + cmp.Or(value, "unknown") }

// sentence writes a line of parts, or "" if there are none.
func sentence(label string, parts ...string) string {
	s := join(", ", parts...)
	return when(s != "", label+": "+s+".")
}
