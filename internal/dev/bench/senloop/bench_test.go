package senloop_test

import (
	"fmt"
	"testing"

	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/senloop"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

func BenchmarkTurn(b *testing.B)  { benchmarkWorkload(b, workload.Turn()) }
func BenchmarkLong(b *testing.B)  { benchmarkWorkload(b, workload.Long()) }
func BenchmarkPaced(b *testing.B) { benchmarkWorkload(b, workload.Paced()) }
func BenchmarkNew(b *testing.B)   { repeat(b, senloop.NewAgent()) }

func BenchmarkGrowth(b *testing.B) {
	for _, g := range senloop.Growths() {
		for _, size := range []int{g.Small, 10 * g.Small} {
			b.Run(fmt.Sprintf("%s/%s=%d", g.Name, g.Unit, size), func(b *testing.B) { repeat(b, g.Prepare(size)) })
		}
	}
}

func benchmarkWorkload(b *testing.B, w *workload.Workload) {
	for _, d := range workload.Dialects() {
		b.Run(d.String(), func(b *testing.B) {
			play, _ := peer.Prepare(senloop.New(d), w, d)
			repeat(b, play)
		})
	}
}

func repeat(b *testing.B, op senloop.Op) {
	b.ReportAllocs()
	ctx := b.Context()
	for b.Loop() {
		if err := op(ctx); err != nil {
			b.Fatal(err)
		}
	}
}
