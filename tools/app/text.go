package app

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/plain"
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

// clean makes a source's text one line with no account id in it. It comes
// before any cut, which could leave half an id that is no longer recognized.
func (m masker) clean(s string) string { return m.hide(oneLine(s)) }

// quote writes a source's text as data, in about n bytes, or returns "" if it
// is blank.
func (m masker) quote(s string, n int) string { return quoted(m.clean(s), n) }

func (m masker) title(s string, n int) string { return cmp.Or(m.quote(s, n), "untitled") }

// quoted puts clean text in quotes that it cannot close.
func quoted(s string, n int) string {
	s = strings.ReplaceAll(s, `\`, `\\`)
	s = strings.ReplaceAll(s, `"`, `\"`)
	if len(s) > n {
		return `"` + clip.Words(s, n) + `…" (cut)`
	}
	return when(s != "", `"`+s+`"`)
}

// word writes a symbol, a tag or a figure bare if it cannot pass for a part of
// the sentence around it, and in quotes otherwise.
func (m masker) word(s string) string {
	s = m.clean(s)
	odd := func(r rune) bool { return !alphanumeric(r) && !strings.ContainsRune("+-_./%", r) }
	if len(s) > maxWord || strings.ContainsFunc(s, odd) {
		return quoted(s, maxWord)
	}
	return s
}

func (m masker) words(list []string) string { return series(list, 2*maxName, m.word) }

func (m masker) symbol(s string) string { return cmp.Or(m.word(s), "(symbol unknown)") }

// oneOf returns a state's name if it is among those known, and otherwise "".
func oneOf[S ~string](state S, known ...S) string {
	return when(slices.Contains(known, state), strings.ReplaceAll(string(state), "_", " "))
}

// The functions below build sentences from parts. An empty part stands for an
// unknown value, and is left out with its label and its separator.

// when returns s if condition holds, and otherwise "".
func when(condition bool, s string) string {
	if !condition {
		return ""
	}
	return s
}

// either picks the words for a flag that may be unknown.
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

// line writes parts as a sentence, or "" if there are none.
func line(parts ...string) string {
	s := plain.Join(", ", parts...)
	return when(s != "", s+".")
}

// sentence writes a line of parts after a label, or "" if there are none.
func sentence(label string, parts ...string) string {
	s := plain.Join(", ", parts...)
	return when(s != "", label+": "+s+".")
}
