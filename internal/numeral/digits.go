package numeral

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	decimalMarks   = ".,٫"
	thousandsMarks = ".,'’٬ \u00a0\u202f\u2009"

	// Anything longer is an id or noise. The bounds keep a long list of
	// numbers from being read again for each of its members.
	maxDigits = 24
	maxGroups = 8
)

// A group is a run of digits, with the mark that joins it to the run before.
type group struct {
	mark   rune
	digits string // in ASCII
	end    int
}

// readDigits reads the digits at text[at], with their marks.
func readDigits(text string, at int) (readings []Reading, start, end int) {
	groups := make([]group, 1, maxGroups)
	groups[0].digits, groups[0].end = digitRun(text, at)
	for len(groups) < maxGroups {
		g, ok := nextGroup(text, groups[len(groups)-1].end)
		if !ok {
			break
		}
		groups = append(groups, g)
	}
	mark, size := utf8.DecodeLastRuneInString(text[:at])
	before, _ := utf8.DecodeLastRuneInString(text[:at-size])
	if mark == '.' && (at == size || strings.ContainsRune(" ($+-−", before)) {
		return reading("0", groups[0].digits), at - size, groups[0].end // .25
	}

	n := wholeGroups(groups)
	whole, rest := "", groups[n:]
	for _, g := range groups[:n] {
		whole += g.digits
	}
	inList := mark == ',' && unicode.IsDigit(before)
	switch {
	case len(rest) > 1 && rest[0].mark == '.' && rest[1].mark == '.':
		return nil, at, dottedEnd(text, rest[1].end) // a version, a date or an address
	case hasFraction(rest, inList) && (n == 1 || rest[0].mark != groups[1].mark):
		return reading(whole, rest[0].digits), at, rest[0].end
	case n == 2 && groups[1].mark == ',':
		readings = append(reading(whole, ""), reading(groups[0].digits, groups[1].digits)...)
	case n == 2 && groups[1].mark == '.':
		readings = append(reading(groups[0].digits, groups[1].digits), reading(whole, "")...)
	default:
		readings = reading(whole, "")
	}
	return readings, at, groups[n-1].end
}

// wholeGroups returns how many of the groups make a whole number with
// thousands marks. India's 1,50,420 counts.
func wholeGroups(groups []group) int {
	if first := groups[0].digits; len(first) > 3 || strings.HasPrefix(first, "0") {
		return 1
	}
	n := 1
	for i := 1; i < len(groups); i++ {
		g := groups[i]
		switch {
		case !strings.ContainsRune(thousandsMarks, g.mark), !sameMark(g.mark, groups[1].mark):
			return n
		case len(g.digits) == 3:
			n = i + 1
		case len(g.digits) != 2 || g.mark != ',' || n > 1:
			return n
		}
	}
	return n
}

func sameMark(a, b rune) bool { return a == b || unicode.IsSpace(a) && unicode.IsSpace(b) }

// hasFraction reports whether the groups after a whole number begin with its
// decimals. The commas of 1,2,3 and of 5,21440.25 only part a list.
func hasFraction(rest []group, inList bool) bool {
	if len(rest) == 0 || !strings.ContainsRune(decimalMarks, rest[0].mark) {
		return false
	}
	listGoesOn := len(rest) > 1 && strings.ContainsRune(decimalMarks, rest[1].mark)
	return rest[0].mark != ',' || !inList && !listGoesOn
}

func nextGroup(text string, at int) (group, bool) {
	mark, size := utf8.DecodeRuneInString(text[at:])
	if !strings.ContainsRune(decimalMarks+thousandsMarks, mark) {
		return group{}, false
	}
	digits, end := digitRun(text, at+size)
	return group{mark, digits, end}, digits != ""
}

func dottedEnd(text string, end int) int {
	for {
		g, ok := nextGroup(text, end)
		if !ok || g.mark != '.' {
			return end
		}
		end = g.end
	}
}

// digitRun returns the digits at text[at], of any script, in ASCII.
func digitRun(text string, at int) (digits string, end int) {
	rest := strings.TrimLeftFunc(text[at:], unicode.IsDigit)
	end = len(text) - len(rest)
	return strings.Map(asciiDigit, text[at:end]), end
}

// asciiDigit relies on Unicode keeping each script's digits in a row, from zero.
func asciiDigit(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// reading returns the one reading of these digits, or none.
func reading(whole, fraction string) []Reading {
	if len(whole)+len(fraction) > maxDigits {
		return nil
	}
	value, err := strconv.ParseFloat(whole+"."+fraction, 64)
	if err != nil {
		return nil
	}
	return []Reading{{value, math.Pow10(-len(fraction))}}
}
