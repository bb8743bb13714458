package vizblock_test

import (
	"fmt"

	"github.com/senzoukria/sen/vizblock"
)

func ExampleSplit() {
	answer := "Most volume traded at 6000.25.\n" +
		"```senz-viz\n" +
		`{"type": "chart", "title": "A small profile", "bars": [
			{"label": "6000.00", "value": 40}, {"label": "6000.25", "value": 90},
			{"label": "6000.50", "value": 60}, {"label": "6000.75", "value": 20}],
		  "levels": [{"label": "POC", "value": 6000.25}]}` +
		"\n```\n"

	for _, seg := range vizblock.Split(answer) {
		if seg.Block != nil {
			fmt.Print(seg.Block.Text("en"))
		} else {
			fmt.Print(seg.Text)
		}
	}
	// Output:
	// Most volume traded at 6000.25.
	// A small profile
	// [illustrative, not market data]
	// 6000.75 │████████                             20
	// 6000.50 │████████████████████████             60
	// 6000.25 │████████████████████████████████████ 90 ◂ POC 6000.25
	// 6000.00 │████████████████                     40
}

func ExampleStream() {
	show := func(segments []vizblock.Segment) {
		for _, seg := range segments {
			if seg.Block != nil {
				fmt.Print(seg.Block.Text("en"))
			} else {
				fmt.Print(seg.Text)
			}
		}
	}
	var stream vizblock.Stream
	for _, piece := range []string{
		"Before a trade:\n```sen", "z-viz\n{\"type\": \"steps\", \"steps\": [{\"title\": \"Mark the le",
		"vel\"}, {\"title\": \"Set the stop\"}]}\n```",
	} {
		show(stream.Append(piece))
	}
	show(stream.End())
	// Output:
	// Before a trade:
	// [illustrative, not market data]
	//  1. Mark the level
	//  2. Set the stop
}

// A footprint ladder marks its own diagonal imbalances.
func ExampleBar() {
	row := func(price string, bid, ask float64) vizblock.Bar {
		return vizblock.Bar{Label: price, Bid: &bid, Ask: &ask}
	}
	block := vizblock.Block{Type: vizblock.TypeChart, Bars: []vizblock.Bar{
		row("6000.75", 8, 15), row("6000.50", 45, 12), row("6000.25", 2, 30), row("6000.00", 10, 5),
	}}
	fmt.Print(block.Text("en"))
	// Output:
	// [illustrative, not market data]
	//           bid × ask
	// 6000.75     8 × 15
	//               ╱
	// 6000.50  ▼ 45 × 12
	// 6000.25     2 × 30 ▲
	//               ╱
	// 6000.00    10 × 5
	// ▼ Sell imbalance at 6000.50: 45 against 15
	// ▲ Buy imbalance at 6000.25: 30 against 10
	// Marked on the diagonal from 3:1 and 20 contracts.
}

func ExampleRange() {
	candle := func(label string, open, high, low, last, cvd float64) vizblock.Bar {
		return vizblock.Bar{Label: label, Open: &open, High: &high, Low: &low, Close: &last, CVD: &cvd}
	}
	block := vizblock.Block{
		Type: vizblock.TypeChart,
		Bars: []vizblock.Bar{
			candle("08:30", 6001, 6005, 6000, 6004, 310), candle("08:35", 6004, 6005, 6001, 6002, 120),
			candle("08:40", 6002, 6009, 6002, 6008, 640), candle("08:45", 6008, 6011, 6007, 6010, 580),
		},
		Range: &vizblock.Range{Label: "Opening range", Low: new(6000.0), High: new(6005.0)},
	}
	fmt.Print(block.Text("en"))
	// Output:
	// [illustrative, not market data]
	//                    │   6011
	//                   ░░░
	//               │   ░░░
	//              ░░░  ░░░
	//              ░░░   │
	//              ░░░
	// ▒   │    │   ░░░
	// ▒  ░░░  ███  ░░░
	// ▒  ░░░  ███  ░░░
	// ▒  ░░░  ███  ░░░
	// ▒  ░░░   │
	// ▒   │                  6000
	//     1    2    3    4
	//           open  high   low  close   CVD
	// ───────────────────────────────────────
	// 1. 08:30  6001  6005  6000   6004  +310
	// 2. 08:35  6004  6005  6001   6002  +120
	// 3. 08:40  6002  6009  6002   6008  +640
	// 4. 08:45  6008  6011  6007   6010  +580
	// ▒ Opening range 6000 to 6005
}

// The trader presses Stop in the middle of a diagram.
func ExampleSegment_Note() {
	var stream vizblock.Stream
	stream.Append("```senz-viz\n" + `{"type": "steps", "steps": [{"title": "Marca el ni`)
	for _, seg := range stream.End() {
		if seg.Cut {
			fmt.Println(seg.Note("es"))
		}
	}
	// Output: La respuesta terminó antes de completar este diagrama.
}
