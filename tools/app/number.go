package app

import (
	"math"
	"strconv"
	"strings"

	"github.com/senzoukria/sen/internal/plain"
)

// The functions of this file write numbers, and return "" for an unknown one.

// maxDecimals is more than any contract has, and fewer than floating-point
// noise.
const maxDecimals = 10

// known reports whether x is a real figure. Besides NaN, some broker APIs use
// the largest float for "not set".
func known(x *float64) bool { return x != nil && math.Abs(*x) < 1e15 }

// value returns x for arithmetic. An unknown number is NaN, so whatever is
// worked out from it is unknown too.
func value(x *float64) float64 {
	if !known(x) {
		return math.NaN()
	}
	return *x
}

// wholeValue is value for a count.
func wholeValue(n *int) float64 {
	if n == nil {
		return math.NaN()
	}
	return value(new(float64(*n)))
}

// cents rounds money, so that noise cannot put it on the wrong side of zero.
func cents(x float64) float64 { return math.Round(x*100) / 100 }

// decimal rounds x to most decimals and drops last zeros down to least. It
// writes no exponent, no thousands separator and no negative zero.
func decimal(x *float64, least, most int) string {
	if !known(x) {
		return ""
	}
	s := strconv.FormatFloat(*x, 'f', -1, 64)
	if _, fraction, _ := strings.Cut(s, "."); len(fraction) > most {
		s = strconv.FormatFloat(*x, 'f', most, 64)
	}
	whole, fraction, _ := strings.Cut(s, ".")
	fraction = strings.TrimRight(fraction, "0")
	if whole == "-0" && fraction == "" {
		whole = "0"
	}
	return plain.Join(".", whole, fraction+strings.Repeat("0", max(least-len(fraction), 0)))
}

// digits writes x with the digits that it was given.
func digits(x *float64) string { return decimal(x, 0, maxDecimals) }

func integer(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}

// signed puts a plus before a written number that is above zero.
func signed(s string) string {
	if strings.HasPrefix(s, "-") || !strings.ContainsAny(s, "123456789") {
		return s
	}
	return "+" + s
}

// count writes n with its noun, which takes an s in the plural.
func count(n *int, noun string) string {
	if n == nil || *n < 0 {
		return ""
	}
	return integer(n) + " " + noun + when(*n != 1, "s")
}

// A scale writes the prices of one contract. The zero value has no tick size.
type scale struct {
	tick     float64
	decimals int
}

func scaleOf(tick *float64) scale {
	if !known(tick) || *tick < 1e-9 {
		return scale{}
	}
	// A tick that was once a float32 would bring ten decimals of noise.
	size, _ := strconv.ParseFloat(strconv.FormatFloat(*tick, 'g', 7, 64), 64)
	_, fraction, _ := strings.Cut(digits(&size), ".")
	return scale{size, len(fraction)}
}

func (s scale) tickSize() string { return when(s.tick > 0, digits(&s.tick)) }

// price rounds away noise around a tick. A price that is really between two
// ticks keeps its digits, since the tick size may be what is wrong.
func (s scale) price(x *float64) string {
	if known(x) && s.tick > 0 {
		noise := min(math.Abs(*x)*2e-7, s.tick/100) // that of a float32
		if nearest := math.Round(*x/s.tick) * s.tick; math.Abs(nearest-*x) <= noise {
			return decimal(&nearest, s.decimals, s.decimals)
		}
	}
	return decimal(x, s.decimals, maxDecimals)
}

// average writes a price that falls between ticks.
func (s scale) average(x *float64) string {
	if s.tick == 0 {
		return digits(x)
	}
	return decimal(x, s.decimals, s.decimals+4)
}

// points writes the size of a move in price.
func (s scale) points(move float64) string {
	size := decimal(new(math.Abs(move)), s.decimals, s.precision())
	return when(size != "", size+" points")
}

// ticks writes the size of a move in ticks.
func (s scale) ticks(move float64) string {
	size := decimal(new(math.Abs(move)/s.tick), 0, 2)
	return when(size != "", size+" tick"+when(size != "1", "s"))
}

// precision is the most decimals that a move in price is written with.
func (s scale) precision() int {
	if s.tick == 0 {
		return 8
	}
	return s.decimals + 4
}

// sign returns +1 for a move up and -1 for one down. It returns 0 for a move that
// is unknown, too small to be written, or only the noise of a float32.
func (s scale) sign(move float64) float64 {
	if math.Abs(move) >= max(math.Pow10(-s.precision())/2, s.tick/100) {
		return math.Copysign(1, move)
	}
	return 0
}

// direction picks the words for the sign of a move.
func (s scale) direction(move float64, up, down, none string) string {
	switch {
	case !known(&move):
		return ""
	case s.sign(move) > 0:
		return up
	case s.sign(move) < 0:
		return down
	}
	return none
}

// move writes "up 2.25 points".
func (s scale) move(by float64) string {
	return s.direction(by, "up "+s.points(by), "down "+s.points(by), "flat")
}

// A currency writes money. It is empty when unknown.
type currency string

func (c currency) amount(x *float64) string {
	return when(known(x), plain.Join(" ", decimal(x, 2, 2), string(c)))
}

func (c currency) pnl(x *float64) string {
	return when(known(x), plain.Join(" ", signed(decimal(x, 2, 2)), string(c)))
}

// size writes a loss or a limit as a positive amount, whichever sign it came with.
func (c currency) size(x *float64) string { return strings.TrimPrefix(c.amount(x), "-") }

func (c currency) ifUnknown() string { return when(c == "", "currency unknown") }
