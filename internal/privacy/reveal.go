package privacy

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/senzoukria/sen/internal/escape"
	"github.com/senzoukria/sen/internal/numeral"
	"github.com/senzoukria/sen/internal/plain"
)

// telling is how many digits of an amount give it away.
const telling = 4

// reveals reports whether text holds one of the amounts, however a locale
// writes it in digits. It sorts amounts.
func reveals(text string, amounts []float64) bool {
	if len(amounts) == 0 {
		return false
	}
	slices.Sort(amounts)
	s := secrets(amounts)

	// In a tool's arguments, [1569,2] is two numbers.
	var indented bytes.Buffer
	if json.Indent(&indented, []byte(text), "", "") == nil {
		text = indented.String()
	}
	for range 4 { // layers of escapes
		text = strings.Map(fold, plain.Text(text))
		if apart := setApart(text); s.inNumbers(text) || s.inNumbers(apart) || s.inPieces(apart) || s.inNumbers(writeOutScales(text)) {
			return true
		}
		undone := unescape(text)
		if undone == text {
			break
		}
		text = undone
	}
	return false
}

// fold turns full-width characters into ASCII, and drops the marks and joiners
// that can stand between digits unseen.
func fold(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case unicode.In(r, unicode.Mark, unicode.Join_Control):
		return -1
	}
	return r
}

// unescape undoes one layer of escapes, leaving a stray % as it is.
func unescape(text string) string {
	pieces := strings.Split(escape.Undo(text), "%")
	for i := 1; i < len(pieces); i++ {
		if b, _ := hex.DecodeString(pieces[i][:min(2, len(pieces[i]))]); len(b) == 1 {
			pieces[i] = string(b) + pieces[i][2:]
		} else {
			pieces[i] = "%" + pieces[i]
		}
	}
	return strings.Join(pieces, "")
}

// setApart returns the other way to read text, in which "2 312.50" and
// "50420,50469" are two numbers each.
func setApart(text string) string {
	var out strings.Builder
	for i := range len(text) {
		if strings.IndexByte(" .,", text[i]) >= 0 && partsNumbers(text[:i], text[i], text[i+1:]) {
			out.WriteString("  ")
		} else {
			out.WriteByte(text[i])
		}
	}
	return out.String()
}

// partsNumbers reports whether a mark may stand between two numbers, though
// numeral would read it as part of one, or of none. It uses no regexp, which
// would add a quarter of a megabyte to the host's binary.
func partsNumbers(before string, mark byte, after string) bool {
	head, tail := strings.TrimRight(before, digitChars), strings.TrimLeft(after, digitChars)
	left, right := len(before)-len(head), len(after)-len(tail)
	switch {
	case left == 0 || right == 0:
		return false
	case mark == ',': // too many digits for a group of thousands
		return right >= 4 || left >= 4 && right >= 3
	case mark == '.': // one of several, as in 1.2.3
		head, dotBefore := strings.CutSuffix(head, ".")
		tail, dotAfter := strings.CutPrefix(tail, ".")
		return dotBefore && strings.TrimRight(head, digitChars) != head || dotAfter && strings.TrimLeft(tail, digitChars) != tail
	}
	return true
}

// secrets are amounts, in order.
type secrets []float64

// inNumbers reports whether a number in text gives away a secret.
func (s secrets) inNumbers(text string) bool {
	for m := range mentions(text, noTopic) {
		if !m.isEveryday() && slices.ContainsFunc(m.asMoney(), s.givenBy) {
			return true
		}
	}
	return false
}

// isEveryday reports whether m is a year or a count that queries often hold, and
// nothing beside it says that it is money.
func (m mention) isEveryday() bool {
	r := m.Readings[0]
	switch {
	case m.Signed || m.currency:
		return false
	case m.unit:
		return r.Value < 1000
	case len(m.Readings) > 1 || r.Step != 1, m.named && m.topic == account:
		return false
	case 1980 <= r.Value && r.Value <= 2040:
		return true
	}
	small := r.Value < 100 || r.Value < 1000 && math.Mod(r.Value, 50) == 0
	return small && (!m.named || m.topic != money)
}

// inPieces reports whether the digits of a secret stand in text with marks that
// no locale uses, as in 50_420 and 5 0 4 2 0, or with no decimal mark.
func (s secrets) inPieces(text string) bool {
	const maxPieces = 12
	var run []string // the digits of the last numbers, which no word parts
	end := 0
	for n := range numeral.All(text) {
		if strings.ContainsFunc(text[end:n.Start], unicode.IsLetter) {
			run = nil
		}
		end = n.End
		written := strings.TrimFunc(text[n.Start:n.End], isNoDigit)
		groups := strings.FieldsFunc(written, isNoDigit)
		digits := strings.Join(groups, "")
		run = append(run[max(len(run)-maxPieces+1, 0):], digits)
		for i := range run {
			// Alone, a number with marks means what it says: 504.20 is not 50420.
			if (i < len(run)-1 || digits == written) && s.spelledBy(run[i:]) {
				return true
			}
			// The last piece may bring its own decimals, as in 50_420.5.
			if before := run[i : len(run)-1]; len(before) > 0 && len(groups) == 2 && len(groups[0]) == 3 &&
				s.spelledBy(append(slices.Clone(before), groups[0])) {
				return true
			}
		}
	}
	return false
}

func isNoDigit(r rune) bool { return !unicode.IsDigit(r) }

// spelledBy reports whether pieces of digits, joined, are a secret with or
// without its cents.
func (s secrets) spelledBy(pieces []string) bool {
	n, ok := numeral.At(strings.Join(pieces, ""), 0)
	if !ok {
		return false
	}
	r, last := n.Readings[0], utf8.RuneCountInString(pieces[len(pieces)-1])
	digits := r.Digits()

	// Four digits alone may be a year, and two pairs a time or a date.
	if digits > telling || digits == telling && last%2 == 1 {
		if s.givenBy(r) {
			return true
		}
	}
	var endsInCents bool
	if len(pieces) == 1 { // a shorter one is more likely a price, and 187000 a statistic
		endsInCents = digits > 6 || digits == 6 && math.Mod(r.Value, 1000) != 0
	} else {
		endsInCents = last == 2 && utf8.RuneCountInString(pieces[len(pieces)-2]) > 2
	}
	return endsInCents && s.givenBy(numeral.Reading{Value: r.Value / 100, Step: 0.01})
}

// givenBy reports whether r is a secret, or one rounded or cut to enough digits.
func (s secrets) givenBy(r numeral.Reading) bool {
	r.Value = math.Round(math.Abs(r.Value)*1e6) / 1e6 // 48.9k comes with noise
	if isRound(r.Value) {
		return false
	}
	rounded := r.Coarse(telling) // 50470 may stand for 50469, though 50470.00 does not
	if r.Value == math.Trunc(r.Value) {
		r.Step = max(r.Step, 1) // and 50420.00 for 50420.37
	}
	next, _ := slices.BinarySearch(s, r.Value)
	return slices.ContainsFunc(s[max(next-1, 0):min(next+1, len(s))], func(secret float64) bool {
		return r.Equals(secret) || r.Digits() >= telling && (r.Rounds(secret) || r.Truncates(secret) || rounded.Rounds(secret))
	})
}

// isRound reports whether v looks like the size of a plan or of its limits, which
// thousands of traders share: 400, 2500, 50k, 150k.
func isRound(v float64) bool {
	oneDigit := v >= 1 && math.Mod(v, math.Pow10(int(math.Log10(v)))) == 0
	return oneDigit || math.Mod(v, 25_000) == 0 || v < 10_000 && math.Mod(v, 500) == 0
}
