// Package clip keeps text valid and within bounds.
package clip

import (
	"strings"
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
