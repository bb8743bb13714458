package markup

import (
	"bytes"
	"slices"
	"unicode"
)

// Loops reports whether text ends in one short passage over and over, which is
// how a model that is stuck goes on until its token limit. A ruled line or a
// row of zeros is no passage: that takes a few words.
func Loops(text []byte) bool {
	const repeats, longest, fewWords = 12, 400, 3
	const firstCJK = '\u3040' // these scripts put no spaces between words
	text = bytes.TrimSpace(text)
	for n := 1; n <= longest && n*repeats <= len(text); n++ {
		if end := text[len(text)-n*repeats:]; bytes.Equal(end[n:], end[:len(end)-n]) {
			passage := bytes.Fields(end[:2*n]) // twice, since it may start inside a word
			passage = slices.DeleteFunc(passage, func(word []byte) bool { return !bytes.ContainsFunc(word, unicode.IsLetter) })
			unspaced := bytes.ContainsFunc(end, func(r rune) bool { return unicode.IsLetter(r) && r >= firstCJK })
			return len(passage) >= 2*fewWords || unspaced
		}
	}
	return false
}
