package figures

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/senzoukria/sen/internal/numeral"
)

// A unit is what a figure counts.
type unit uint8

const (
	none unit = iota // the text does not say
	price
	money
	points
	ticks
	percent
	size  // contracts
	count // of anything else
	items // of a list: "Showing 5 of 30"
	ratio
	clock    // seconds since midnight
	duration // seconds
)

func (u unit) isTime() bool { return u == clock || u == duration }

// A quantity is a figure as it is written.
type quantity struct {
	start, end int
	readings   []numeral.Reading
	unit       unit
	signed     bool
	spelled    bool      // in letters
	orDuration float64   // the seconds of a clock that can also be a duration, as "1 h 30" can
	date       time.Time // of a clock, if its line gives one
	zone       *zone     // of a clock, if it is written beside it
}

func (q *quantity) value() float64 { return q.readings[0].Value }

// whole reports whether q is a bare whole number below limit.
func (q *quantity) whole(limit float64) bool {
	return q != nil && q.unit == none && !q.signed && q.readings[0].Step == 1 && q.value() < limit && (q.value() < 1000 || q.end-q.start == q.readings[0].Digits())
}

// counts reports whether q can say how many there are of the word after it.
func (q *quantity) counts() bool { return q.whole(1000) || q != nil && q.unit == size }

var (
	shortDate = regexp.MustCompile(`^(?:\d\d?/\d\d?(?:/\d{2,4})?|0\d-\d\d|1[0-2]-\d\d-\d+|\d\d-\d\d-\d{4})\b`)
	toOne     = regexp.MustCompile(`^(?:(\d+(?:[.,]\d+)?) ?: ?1|1 ?: ?(\d(?:[.,]\d+)?))\b`)
)

// scanDigits reads whatever begins with a digit.
func (s *scanner) scanDigits() {
	const longest = 32 // of a date, a time or a ratio
	rest := s.text[s.at:min(s.at+longest, len(s.text))]
	// Most numbers have none of these near their start, and need no pattern tried.
	mayBeMore := strings.ContainsAny(rest[:min(len(rest), len("10.30\u202fp"))], "-/:hapAP")
	if mayBeMore && (s.scanDate(rest) || s.scanClock(rest) || s.scanRatio(rest)) {
		return
	}
	n, ok := numeral.At(s.text, s.at)
	before := s.text[:s.at]
	masked := slices.ContainsFunc([]string{"****", `\*\*`, "••", "…", "xxx"}, func(mask string) bool { return strings.HasSuffix(before, mask) })
	switch {
	case masked, s.touchesWord(n.End):
		s.scanWord() // ****4821, 6E, 16th
	case !ok:
		s.at = n.End
	default:
		s.addFigure(&quantity{start: n.Start, end: n.End, readings: n.Readings, signed: n.Signed})
	}
}

func (s *scanner) scanDate(rest string) bool {
	if len(rest) >= len(time.DateOnly) && rest[4] == '-' {
		if date, err := time.Parse(time.DateOnly, rest[:len(time.DateOnly)]); err == nil {
			s.date, s.at = date, s.at+len(time.DateOnly)
			if strings.HasPrefix(s.text[s.at:], "T") {
				s.at++
			}
			return true
		}
	}
	length := len(shortDate.FindString(rest))
	if length == 0 || continuesNumber(rest[length:]) {
		return false
	}
	s.at += length
	return true
}

func (s *scanner) scanRatio(rest string) bool {
	m := toOne.FindStringSubmatch(rest)
	if m == nil || continuesNumber(rest[len(m[0]):]) {
		return false
	}
	n, ok := numeral.At(m[1]+m[2], 0)
	if ok {
		s.addFigure(&quantity{start: s.at, end: s.at + len(m[0]), readings: n.Readings, unit: ratio})
	}
	return ok
}

func continuesNumber(rest string) bool {
	return len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') && unicode.IsDigit(rune(rest[1]))
}

// touchesWord reports whether letters follow at once that are no unit.
func (s *scanner) touchesWord(at int) bool {
	rest := s.text[at:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
	known := words().lookUp(word, fold(word))
	return word != "" && word != "x" && known.measure.unit == none && known.contract == nil
}

// addFigure adds q, in place of the tokens of its own sign and currency.
func (s *scanner) addFigure(q *quantity) {
	if r, width := utf8.DecodeLastRuneInString(s.text[:q.start]); unicode.Is(unicode.Sc, r) {
		q.start -= width
	}
	for n := len(s.tokens); n > 0 && s.tokens[n-1].end > q.start; n-- {
		if s.tokens[n-1].figure != nil {
			q.start = s.tokens[n-1].end
			break
		}
		s.tokens = s.tokens[:n-1]
	}
	if strings.ContainsAny(s.text[q.start:q.end], "$€£") {
		q.unit = money
	}
	s.at = q.start
	s.add(token{figure: q}, q.end)
}

// readUnits gives each number the unit that is written beside it, and drops
// those that are part of a date or a name.
func readUnits(ts tokens) tokens {
	kept := ts[:0]
	for i := 0; i < len(ts); i++ {
		t, before := ts[i], kept.at(len(kept)-1)
		if next := ts.at(i + 1); t.number != 0 && (next.measure.unit != none || next.name != "" || next.is(down)) {
			t.figure = &quantity{start: t.start, end: t.end, readings: []numeral.Reading{{Value: t.number, Step: 1}}, spelled: true}
		}
		q := t.figure
		if q != nil && q.unit != clock {
			i += q.takeUnit(before, ts[i+1:])
			t.roles = ts[i].roles & specification
			q.settle()
		}
		switch {
		case q.whole(1e6) && before.is(title) && (q.value() < 1e4 || before.text == "id"):
			kept[len(kept)-1].name = titled(before.text, q)
			continue
		case q.whole(32) && (before.is(month) || ts.at(i+1).is(month) || ts.at(i+1).is(filler) && ts.at(i+2).is(month)):
			continue
		case q != nil && q.unit == duration && addToDuration(kept, q):
			continue
		}
		kept = append(kept, t)
	}
	return kept
}

// titled returns the name that tells "version 3" or "account 4821" from others.
func titled(word string, q *quantity) string {
	if word == "version" {
		return "v" + formatNumber(q.value())
	}
	return formatNumber(q.value())
}

// takeUnit reads q's unit, and returns how many of the tokens after it that took.
func (q *quantity) takeUnit(before token, after tokens) int {
	next, taken := after.at(0), 1
	if next.text == "de" || next.text == "more" || (next.text == "x" || next.text == "×") && after.at(1).contract != nil {
		next, taken = after.at(1), 2
	}
	switch m := next.measure; {
	case q.unit != none && m.unit != q.unit, m.unit == duration && q.value() >= 1000: // "the 21488 day high"
		return 0
	case m.unit == ratio && q.counts() && q.value() >= 10: // "188 times" may be how often
		return taken
	case m.unit != none:
		q.unit = m.unit
		for i := range q.readings {
			q.readings[i].Value *= m.scale
			q.readings[i].Step *= m.scale
		}
		if next.text == "%" {
			q.end = next.end
		}
		return taken
	case next.contract != nil && q.whole(1000):
		q.unit = size
		return taken - 1
	case (before.name == "long" || before.name == "short") && q.whole(50):
		q.unit = size
	case next.text == "x" && next.start == q.end && after.at(1).figure == nil:
		q.unit = ratio
	case before.measure.unit == money:
		q.unit = money
	}
	return 0
}

// settle decides what it can of a number such as 2,500, which is also 2.5.
// Nobody writes a zero as the third decimal, nor money with three of them.
func (q *quantity) settle() {
	if len(q.readings) < 2 {
		return
	}
	whole, fraction := q.readings[0], q.readings[1]
	if whole.Step < fraction.Step {
		whole, fraction = fraction, whole
	}
	switch {
	case q.unit == percent:
		q.readings = []numeral.Reading{fraction}
	case math.Mod(math.Round(whole.Value/whole.Step), 10) == 0:
		q.readings = []numeral.Reading{whole}
	case q.unit == money:
		q.readings = []numeral.Reading{whole, fraction}
	}
}

// addToDuration adds q to the duration that ts ends with, as in "1 hour and 35
// minutes", and reports whether there is one.
func addToDuration(ts tokens, q *quantity) bool {
	last := ts.at(len(ts) - 1)
	if last.is(and) && last.text != "," {
		last = ts.at(len(ts) - 2)
	}
	d := last.figure
	if d == nil || d.unit != duration || d.readings[0].Step <= math.Abs(q.value()) {
		return false
	}
	d.readings, d.end = []numeral.Reading{{Value: d.value() + q.value(), Step: q.readings[0].Step}}, q.end
	return true
}
