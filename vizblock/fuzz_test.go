package vizblock_test

import (
	"math"
	"strings"
	"testing"

	"github.com/senzoukria/sen/vizblock"
)

// FuzzSplitAndDraw reads text as an answer, and label and the numbers as the
// content of hand-built blocks.
func FuzzSplitAndDraw(f *testing.F) {
	for _, tc := range fenceCases {
		f.Add(spell(tc.text), "<script>\x1b[2J", 0.0, 0.0, 0.0, uint8(0))
	}
	for i, s := range vizblock.Split(lessons + orderFlow) {
		f.Add(s.Text, "吸収 e\u0301\xff", -9e14, math.SmallestNonzeroFloat64, 6000.25, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text, label string, x, y, z float64, choice uint8) {
		segments := vizblock.Split(text)
		if got := joined(segments); got != text {
			t.Fatalf("the texts join to %q, want %q", got, text)
		}
		start := 0
		for i, s := range segments {
			if s.Text == "" || s.Open && i < len(segments)-1 || s.Block != nil && (s.Open || s.Problem != "") {
				t.Fatalf("segment %d of %d is %+v", i+1, len(segments), s)
			}
			if s.Block != nil {
				checkDrawings(t, s.Block)
				checkPrefix(t, text[:start+1+int(choice)%len(s.Text)], start)
			}
			start += len(s.Text)
		}
		checkStream(t, text, uint64(choice))
		forms := everyForm(label, x, y, z)
		checkDrawings(t, forms[int(choice)%len(forms)])
	})
}

// checkPrefix fails if prefix shows the JSON of the diagram that begins at start.
func checkPrefix(t *testing.T, prefix string, start int) {
	t.Helper()
	at := 0
	for _, s := range vizblock.Split(prefix) {
		if inside := s.Text[min(len(s.Text), max(0, start-at)):]; isProse(s) && strings.Contains(inside, "{") {
			t.Fatalf("the prefix %q shows %q", prefix, inside)
		}
		at += len(s.Text)
	}
}
