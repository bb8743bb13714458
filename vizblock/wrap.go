package vizblock

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/senzoukria/sen/internal/clip"
)

// maxMarks bounds the accents on one letter, since a tall stack of them can
// cover the lines above and below.
const maxMarks = 3

// clean makes a model's text one line of visible characters, all of which XML
// allows. Control, bidi and other format characters are dropped.
func clean(s string) string {
	marks := 0
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case clip.Invisible(r) || unicode.Is(unicode.Join_Control, r):
			return -1
		case !isMark(r):
			marks = 0
		case marks == maxMarks:
			return -1
		default:
			marks++
		}
		return r
	}, s)), " ")
}

func isMark(r rune) bool { return r >= 0x300 && unicode.In(r, unicode.Mn, unicode.Me) }

// cells returns the terminal columns that r takes.
func cells(r rune) int {
	if isMark(r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// A ruler gives the width of a character.
type ruler func(rune) int

func (measure ruler) width(s string) int {
	total := 0
	for _, r := range s {
		total += measure(r)
	}
	return total
}

// wrap cleans s and breaks it into lines no wider than limit, inside a word
// only if that is too long for a line. It returns no line for empty text.
func (measure ruler) wrap(s string, limit int) []string {
	s = clean(s)
	var lines []string
	for s != "" {
		end, space, used := len(s), -1, 0
		for i, r := range s {
			if r == ' ' {
				space = i
			}
			if used += measure(r); used > limit && i > 0 {
				end = i
				break
			}
		}
		if end < len(s) && space > 0 {
			end = space
		}
		lines = append(lines, s[:end])
		s = strings.TrimPrefix(s[end:], " ")
	}
	return lines
}
