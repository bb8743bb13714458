package numeral

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Models write a minus with any of these. The em dash is punctuation.
const minusSigns = "-−‐‑‒–－"

// readPrefix reads back from text[at] over a currency symbol and a sign, in
// either order. The sign is 1, -1, or 0 if none is written.
func readPrefix(text string, at int) (sign float64, start int, money bool) {
	before, money := cutCurrency(text[:at])
	r, size := utf8.DecodeLastRuneInString(before)
	switch {
	case r == '+':
		sign = 1
	case strings.ContainsRune(minusSigns, r):
		sign = -1
	default:
		return 0, at, money
	}
	before = before[:len(before)-size]
	// After a number or a word it joins them: 10-20, 5%-7%, 10**-20, n-17.
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, "**"))
	if unicode.IsDigit(last) || unicode.IsLetter(last) || last == '%' || last == r {
		return 0, at, money
	}
	return sign, len(before), money || unicode.Is(unicode.Sc, last)
}

func cutCurrency(s string) (before string, found bool) {
	r, size := utf8.DecodeLastRuneInString(s)
	if !unicode.Is(unicode.Sc, r) {
		return s, false
	}
	return strings.TrimSuffix(s[:len(s)-size], "US"), true
}

// multipliers has single letters in the case that they need, and words in
// lower case.
var multipliers = map[string]float64{
	"k": 1e3, "K": 1e3, "thousand": 1e3, "mil": 1e3, "mille": 1e3,
	"M": 1e6, "mm": 1e6, "mio": 1e6, "million": 1e6, "millions": 1e6, "millón": 1e6, "millon": 1e6, "millones": 1e6,
	"B": 1e9, "bn": 1e9, "billion": 1e9, "md": 1e9, "mds": 1e9, "milliard": 1e9, "milliards": 1e9,
	"trillion": 1e12, "billón": 1e12, "billones": 1e12,
}

// readMultiplier reads a k, an M or a word such as "million" at text[at].
// A small m is minutes, unless it follows money.
func readMultiplier(text string, at int, money bool) (scale float64, end int) {
	word, end := nextWord(text, at)
	if len(word) > 1 || money {
		word = strings.ToLower(word)
	}
	if len(word) == 1 && money {
		word = strings.ToUpper(word)
	}
	scale, ok := multipliers[word]
	if !ok {
		return 1, at
	}
	if next, nextEnd := nextWord(text, end); word == "mil" && next == "millones" {
		return 1e9, nextEnd
	}
	return scale, end
}

// nextWord returns the word at text[at], or one space further.
func nextWord(text string, at int) (word string, end int) {
	if r, size := utf8.DecodeRuneInString(text[at:]); unicode.Is(unicode.Zs, r) {
		at += size
	}
	rest := strings.TrimLeftFunc(text[at:], unicode.IsLetter)
	end = len(text) - len(rest)
	if r, _ := utf8.DecodeRuneInString(rest); unicode.IsDigit(r) {
		return "", at // a name, such as M2K
	}
	return text[at:end], end
}
