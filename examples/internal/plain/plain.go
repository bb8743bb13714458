// Package plain makes text from a model, a server or a page safe for a terminal.
package plain

import (
	"strings"

	"github.com/senzoukria/sen/internal/clip"
)

// Text returns s without the characters that a terminal obeys: all control
// characters but the line break and the tab, and those that reorder text.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		if clip.Invisible(r) {
			return -1
		}
		return r
	}, s)
}

// Line is like [Text], and puts s on one line of at most limit characters.
func Line(s string, limit int) string {
	line := []rune(strings.Join(strings.Fields(Text(s)), " "))
	if len(line) > limit {
		return string(line[:limit-1]) + "…"
	}
	return string(line)
}
