// Package clip keeps text valid and within bounds.
package clip

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Bytes returns the longest start of s that has at most n bytes and does not
// split a character.
func Bytes(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:max(n, 0)]
}

// Words is like Bytes, but steps back to a space if one is near, so that a
// price of 21450.25 is not left reading 214.
func Words(s string, n int) string {
	if len(s) <= n {
		return s
	}
	s = Bytes(s, n)
	if i := strings.LastIndexAny(s, " \n"); i >= 0 && len(s)-i < 32 {
		return s[:i]
	}
	return s
}

// Valid replaces what is not UTF-8, as saving it in JSON would.
func Valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}

// Blank reports whether s holds only white space.
func Blank(s string) bool { return strings.TrimSpace(s) == "" }

// Invisible reports whether r can steer a terminal or hide text from a reader:
// control characters, direction overrides, tag characters and the like. Tabs
// and line feeds are not among them, nor the two joiners that scripts and emoji
// need.
func Invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Noncharacter_Code_Point, tags) && !unicode.Is(unicode.Join_Control, r)
}

// tags is an invisible copy of ASCII, with the unassigned code points in it.
var tags = &unicode.RangeTable{R32: []unicode.Range32{{Lo: 0xE0000, Hi: 0xE007F, Stride: 1}}}

// Lines is like Words, but keeps only whole lines, unless that would lose over
// half of the n bytes. Half a line may say the opposite of the whole.
func Lines(s string, n int) string {
	if len(s) <= n {
		return s
	}
	if end := strings.LastIndexByte(s[:max(n+1, 0)], '\n'); end >= n/2 {
		return s[:end]
	}
	return Words(s, n)
}
