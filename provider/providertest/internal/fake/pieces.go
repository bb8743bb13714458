package fake

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Pieces splits text into deltas of size bytes, rounded up to a character, or
// into words if size is not positive.
func Pieces(text string, size int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			n := size
			if n <= 0 {
				n = strings.IndexByte(rest, ' ') + 1
			}
			if n == 0 || n > len(rest) {
				n = len(rest)
			}
			for n < len(rest) && !utf8.RuneStart(rest[n]) {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}
