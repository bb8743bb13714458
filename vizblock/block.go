// Package vizblock finds, checks and draws the diagrams in an answer.
//
// A diagram is a fenced Markdown block whose info string is senz-viz and which
// holds one JSON object. A valid diagram counts in a json or unnamed fence too,
// where models often put it. [Split] cuts an answer into prose and diagrams:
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
//
// # What is forgiven
//
// A number may be quoted, signed, or written "21450,25" or "21,450.25". A number
// or boolean may stand for text, and a string for a step. Names and types may be
// in any case. Trailing commas, // comments, raw line breaks in strings and
// unknown members do no harm. Numbers must be under 1e15, and are printed with
// at most eight decimals.
//
// Fences follow CommonMark, in lists and quotes up to 16 deep, so one that is
// indented as code or stands in a longer fence is text. Unlike there, the JSON
// may share a line with either fence of a senz-viz block, and need not be
// indented in a list. HTML blocks are not recognized, so a fence in one counts.
package vizblock

import (
	"encoding/json"
	"math"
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

	Bars   []Bar   `json:"bars,omitempty"`   // chart: 4 to 8, all of one kind
	Levels []Level `json:"levels,omitempty"` // chart: optional
	Range  *Range  `json:"range,omitempty"`  // chart: optional

	Steps []Step `json:"steps,omitempty"` // steps: 1 to 8

	Columns []string `json:"columns,omitempty"` // compare: 2 or 3 names
	Rows    []Row    `json:"rows,omitempty"`    // compare: 1 to 8
}

// A Type is the form of a diagram. An empty one is not valid.
type Type string

// The forms of diagram.
const (
	TypeChart   Type = "chart"   // candles, value bars such as a volume profile, or a footprint ladder
	TypeSteps   Type = "steps"   // a numbered sequence
	TypeCompare Type = "compare" // a table
)

// A Bar is one of three kinds. A nil number is absent, and is not drawn as zero.
//
//   - A candle has Open, High, Low and Close, and perhaps Delta and CVD.
//   - A value bar has Value. If the labels are distinct numbers, other than
//     whole ones up to 31, the bars are a profile, highest price on top.
//   - A row of a footprint ladder has Bid and Ask, and its price as Label.
//
// A ladder marks a buy imbalance where the Ask at a price is at least 20, and
// at least three times the Bid one tick lower. A sell imbalance sets the Bid
// against the Ask one tick higher. A tick is the smallest step between rows,
// and rows further apart are not compared.
type Bar struct {
	Label string   `json:"label"`
	Open  *float64 `json:"open,omitempty"`
	High  *float64 `json:"high,omitempty"`
	Low   *float64 `json:"low,omitempty"`
	Close *float64 `json:"close,omitempty"`
	Delta *float64 `json:"delta,omitempty"` // aggressive buys minus aggressive sells
	Value *float64 `json:"value,omitempty"`
	CVD   *float64 `json:"cvd,omitempty"` // the running sum of delta at the candle's close
	Bid   *float64 `json:"bid,omitempty"` // contracts sold aggressively at this price
	Ask   *float64 `json:"ask,omitempty"` // contracts bought aggressively at this price
}

// A Level is a named line across a chart. One with a nil Value is not valid.
//
// In a profile or a ladder it is a price if it is within 5% of the labels, or
// nearer to them than to the values. A level so far from the bars that it would
// flatten them is named under the plot, with no line.
type Level struct {
	Label string   `json:"label"`
	Value *float64 `json:"value,omitempty"`
}

// A Range is a shaded band across a chart, such as the value area. It needs
// both ends, and includes them.
type Range struct {
	Label string   `json:"label"`
	Low   *float64 `json:"low,omitempty"`
	High  *float64 `json:"high,omitempty"`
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
		finite(b.Close), finite(b.Delta), finite(b.Value), finite(b.CVD), finite(b.Bid), finite(b.Ask)})
}

// MarshalJSON leaves out NaN and infinities, which JSON cannot hold.
func (l Level) MarshalJSON() ([]byte, error) {
	type fields Level
	return json.Marshal(fields{l.Label, finite(l.Value)})
}

// MarshalJSON leaves out NaN and infinities, which JSON cannot hold.
func (r Range) MarshalJSON() ([]byte, error) {
	type fields Range
	return json.Marshal(fields{r.Label, finite(r.Low), finite(r.High)})
}

func finite(v *float64) *float64 {
	if v == nil || math.IsNaN(*v) || math.IsInf(*v, 0) {
		return nil
	}
	return v
}
