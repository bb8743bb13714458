package vizblock

import (
	"errors"
	"fmt"
	"math"
)

// The limits of the format.
const (
	maxBytes   = 16 << 10
	minBars    = 4
	maxBars    = 8
	maxSteps   = 8
	minColumns = 2
	maxColumns = 3
	maxRows    = 8
	maxNumber  = 1e15 // whole numbers below it are exact, and short enough to print in full
)

// check says why b is not a valid diagram. The drawing code relies on it.
func (b *Block) check() error {
	switch b.Type {
	case TypeChart:
		return b.checkChart()
	case TypeSteps:
		return b.checkSteps()
	case TypeCompare:
		return b.checkCompare()
	}
	return fmt.Errorf("the type is %.40q, not chart, steps or compare", b.Type)
}

func (b *Block) checkChart() error {
	if n := len(b.Bars); n < minBars || n > maxBars {
		return fmt.Errorf("a chart needs %d to %d bars, and this one has %d", minBars, maxBars, n)
	}
	for i, bar := range b.Bars {
		if err := bar.check(); err != nil {
			return fmt.Errorf("bar %d %w", i+1, err)
		}
		if bar.kind() != b.Bars[0].kind() {
			return fmt.Errorf("bar %d is not of the same kind as bar 1: use all candles, all values, or all bid and ask", i+1)
		}
	}
	for i, level := range b.Levels {
		if level.Value == nil {
			return fmt.Errorf("level %d has no value", i+1)
		}
		if !drawable(level.Value) {
			return fmt.Errorf("level %d %w", i+1, errUndrawable)
		}
	}
	return b.Range.check()
}

var errUndrawable = errors.New("has a number that is too large or not finite")

// drawable reports whether each number is absent or within the format's limits.
func drawable(numbers ...*float64) bool {
	for _, v := range numbers {
		if v != nil && (math.IsNaN(*v) || math.Abs(*v) >= maxNumber) {
			return false
		}
	}
	return true
}

type barKind int

const (
	kindValue barKind = iota
	kindCandle
	kindFootprint
)

// kind tells a bar by its numbers. Bid and Ask beside prices or a value are ignored.
func (b Bar) kind() barKind {
	switch {
	case b.Open != nil || b.High != nil || b.Low != nil || b.Close != nil:
		return kindCandle
	case b.Value == nil && (b.Bid != nil || b.Ask != nil):
		return kindFootprint
	}
	return kindValue
}

func (b Bar) check() error {
	switch kind := b.kind(); {
	case !drawable(b.Open, b.High, b.Low, b.Close, b.Delta, b.Value, b.CVD, b.Bid, b.Ask):
		return errUndrawable
	case kind == kindCandle:
		return b.checkCandle()
	case kind == kindFootprint:
		return b.checkFootprint()
	case b.Value == nil:
		return errors.New("needs a value, or open, high, low and close, or bid and ask")
	}
	return nil
}

func (b Bar) checkCandle() error {
	switch {
	case b.Open == nil || b.High == nil || b.Low == nil || b.Close == nil:
		return errors.New("needs all of open, high, low and close")
	case b.Value != nil:
		return errors.New("has both a candle's prices and a value")
	case *b.High < max(*b.Open, *b.Close) || *b.Low > min(*b.Open, *b.Close):
		return errors.New("has a high and low that do not enclose its open and close")
	}
	return nil
}

func (b Bar) checkFootprint() error {
	switch {
	case b.Bid == nil || b.Ask == nil:
		return errors.New("needs both bid and ask, with 0 where nothing traded")
	case *b.Bid < 0 || *b.Ask < 0:
		return errors.New("has a negative bid or ask, and those count contracts")
	}
	return nil
}

func (r *Range) check() error {
	switch {
	case r == nil:
		return nil
	case r.Low == nil || r.High == nil:
		return errors.New("the range needs a low and a high")
	case !drawable(r.Low, r.High):
		return fmt.Errorf("the range %w", errUndrawable)
	case *r.Low > *r.High:
		return errors.New("the range's low is above its high")
	}
	return nil
}

func (b *Block) checkSteps() error {
	if n := len(b.Steps); n < 1 || n > maxSteps {
		return fmt.Errorf("a sequence needs 1 to %d steps, and this one has %d", maxSteps, n)
	}
	for i, step := range b.Steps {
		if clean(step.Title) == "" {
			return fmt.Errorf("step %d has no title", i+1)
		}
	}
	return nil
}

func (b *Block) checkCompare() error {
	if n := len(b.Columns); n < minColumns || n > maxColumns {
		return fmt.Errorf("a comparison needs %d or %d columns, and this one has %d", minColumns, maxColumns, n)
	}
	if n := len(b.Rows); n < 1 || n > maxRows {
		return fmt.Errorf("a comparison needs 1 to %d rows, and this one has %d", maxRows, n)
	}
	for i, row := range b.Rows {
		if len(row.Cells) != len(b.Columns) {
			return fmt.Errorf("row %d needs %d cells, one for each column, and has %d", i+1, len(b.Columns), len(row.Cells))
		}
	}
	return nil
}
