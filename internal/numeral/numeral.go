// Package numeral reads numbers as people and models write them, in any
// locale: 21,462.25, 21.462,25, 21 462,25, −$1.2k, 3,6 millones.
//
// It needs no locale. A numeral that locales read differently, such as 1,569,
// has both readings, and the caller sees which one fits.
package numeral

import (
	"iter"
	"math"
	"unicode"
	"unicode/utf8"
)

// A Numeral is a number in a text.
type Numeral struct {
	Start, End int       // bytes of the text, from the sign to the multiplier
	Readings   []Reading // one or two; the English one comes first
	Signed     bool      // a plus or a minus is written
}

// A Reading is one meaning of a numeral.
type Reading struct {
	Value float64
	Step  float64 // the worth of the last written digit: 0.01 in 1.50, and 100 in 1.2k
}

// All returns the numerals of text in order, in linear time. It includes those
// that touch a word, as in "USD500" or "MNQZ6", and the parts of dates and
// times. It leaves out what has no value, such as 1.2.3.
func All(text string) iter.Seq[Numeral] {
	return func(yield func(Numeral) bool) {
		for at := 0; at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			if !unicode.IsDigit(r) {
				at += size
				continue
			}
			n, ok := At(text, at)
			if ok && !yield(n) {
				return
			}
			at = n.End
		}
	}
}

// At reads the numeral whose first digit is at text[at]. If the digits have no
// value, it reports false, and End still says where they stop.
func At(text string, at int) (Numeral, bool) {
	readings, start, end := readDigits(text, at)
	if len(readings) == 0 {
		return Numeral{Start: at, End: end}, false
	}
	sign, start, money := readPrefix(text, start)
	scale, end := readMultiplier(text, end, money)
	for i := range readings {
		readings[i].Value *= math.Copysign(scale, sign)
		readings[i].Step *= scale
	}
	return Numeral{Start: start, End: end, Readings: readings, Signed: sign != 0}, true
}

// slack is the share of a step that is put down to floating point.
const slack = 1e-4

// Equals reports whether r is v, with nothing rounded away.
func (r Reading) Equals(v float64) bool { return math.Abs(v-r.Value) <= min(r.Step, 1)*slack }

// Rounds reports whether v, rounded to the precision of r, gives r.
// A half may go either way.
func (r Reading) Rounds(v float64) bool { return math.Abs(v-r.Value) <= r.Step*(0.5+slack) }

// Truncates reports whether v, cut off at the precision of r, gives r.
func (r Reading) Truncates(v float64) bool {
	rest := math.Abs(v) - math.Abs(r.Value)
	return v*r.Value >= 0 && rest >= -r.Step*slack && rest < r.Step*(1-slack)
}

// Digits returns how many digits r has, from the first that is not zero to the
// last that is written: 3 for 0.0150 and for 150k.
func (r Reading) Digits() int {
	digits := 0
	for steps := math.Round(math.Abs(r.Value) / r.Step); steps >= 1 && !math.IsInf(steps, 0); steps /= 10 {
		digits++
	}
	return digits
}

// Coarse takes the zeros that end a whole number for rounding, as in "about
// 1,600", but leaves it at least keep digits.
func (r Reading) Coarse(keep int) Reading {
	for r.Step >= 1 && r.Digits() > max(keep, 1) && math.Mod(math.Round(r.Value/r.Step), 10) == 0 {
		r.Step *= 10
	}
	return r
}
