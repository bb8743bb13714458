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
	//  1. Mark the level
	//  2. Set the stop
}
