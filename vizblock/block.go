// Package vizblock finds, checks and draws the diagrams in an answer.
//
// A diagram is a fenced Markdown block whose info string is senz-viz and which
// holds one JSON object. [Split] cuts an answer into prose and diagrams:
//
//	for _, seg := range vizblock.Split(answer) {
//		switch {
//		case seg.Block != nil:
//			showSVG(seg.Block.SVG("en"))
//		case seg.Open:
//			showPlaceholder()
//		default:
//			showMarkdown(seg.Text)
//		}
//	}
//
// While an answer arrives, a [Stream] does the same without reading the text
// again for every piece. The format is described in docs/diagrams.md.
package vizblock

import (
	"encoding/json"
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

// A Block is one diagram. Its Type says which fields are used.
//
// Its strings are the model's own and may hold markup or control characters;
// [Block.SVG] and [Block.Text] make them harmless. A Block may be drawn
// concurrently. One that is nil, zero or outside the format's limits draws as
// a sentence that says so.
type Block struct {
	Type    Type   `json:"type"`
	Title   string `json:"title,omitempty"`
	Caption string `json:"caption,omitempty"`

	Bars   []Bar   `json:"bars,omitempty"`   // chart: 4 to 8, all candles or all values
	Levels []Level `json:"levels,omitempty"` // chart: optional

	Steps []Step `json:"steps,omitempty"` // steps: 1 to 8

	Columns []string `json:"columns,omitempty"` // compare: 2 or 3 names
	Rows    []Row    `json:"rows,omitempty"`    // compare: 1 to 8
}

// A Type is the form of a diagram. An empty one is not valid.
type Type string

// The forms of diagram.
const (
	TypeChart   Type = "chart"   // candles, or value bars such as a volume profile
	TypeSteps   Type = "steps"   // a numbered sequence
	TypeCompare Type = "compare" // a table
)

// A Bar is either a candle, with Open, High, Low, Close and perhaps Delta, or
// a value bar, with only Value. A nil number is absent.
type Bar struct {
	Label string   `json:"label"`
	Open  *float64 `json:"open,omitempty"`
	High  *float64 `json:"high,omitempty"`
	Low   *float64 `json:"low,omitempty"`
	Close *float64 `json:"close,omitempty"`
	Delta *float64 `json:"delta,omitempty"` // aggressive buys minus aggressive sells
	Value *float64 `json:"value,omitempty"`
}

// A Level is a named line across a chart. One with a nil Value is not valid.
type Level struct {
	Label string   `json:"label"`
	Value *float64 `json:"value,omitempty"`
}

// A Step is one item of a sequence. It needs a Title.
type Step struct {
	Title string `json:"title"`
	Text  string `json:"text,omitempty"`
}

// A Row is one line of a comparison. It needs one cell for each column.
type Row struct {
	Label string   `json:"label"`
	Cells []string `json:"cells"`
}

// MarshalJSON leaves out NaN and infinities, which JSON cannot hold.
func (b Bar) MarshalJSON() ([]byte, error) {
	type fields Bar
	return json.Marshal(fields{b.Label, finite(b.Open), finite(b.High), finite(b.Low),
		finite(b.Close), finite(b.Delta), finite(b.Value)})
}

// MarshalJSON leaves out NaN and infinities, which JSON cannot hold.
func (l Level) MarshalJSON() ([]byte, error) {
	type fields Level
	return json.Marshal(fields{l.Label, finite(l.Value)})
}

func finite(v *float64) *float64 {
	if v == nil || math.IsNaN(*v) || math.IsInf(*v, 0) {
		return nil
	}
	return v
}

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
		if bar.isCandle() != b.Bars[0].isCandle() {
			return fmt.Errorf("bar %d is not of the same kind as bar 1: use all candles or all values", i+1)
		}
	}
	for i, level := range b.Levels {
		if level.Value == nil {
			return fmt.Errorf("level %d has no value", i+1)
		}
		if !inRange(level.Value) {
			return fmt.Errorf("level %d %w", i+1, errRange)
		}
	}
	return nil
}

var errRange = errors.New("has a number that is too large or not finite")

func inRange(numbers ...*float64) bool {
	for _, v := range numbers {
		if v != nil && (math.IsNaN(*v) || math.Abs(*v) >= maxNumber) {
			return false
		}
	}
	return true
}

func (b Bar) isCandle() bool {
	return b.Open != nil || b.High != nil || b.Low != nil || b.Close != nil
}

func (b Bar) check() error {
	switch {
	case !inRange(b.Open, b.High, b.Low, b.Close, b.Delta, b.Value):
		return errRange
	case !b.isCandle() && b.Value != nil:
		return nil
	case b.Open == nil || b.High == nil || b.Low == nil || b.Close == nil:
		return errors.New("needs open, high, low and close, or else only a value")
	case b.Value != nil:
		return errors.New("has both a candle's prices and a value")
	case *b.High < max(*b.Open, *b.Close) || *b.Low > min(*b.Open, *b.Close):
		return errors.New("has a high and low that do not enclose its open and close")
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
