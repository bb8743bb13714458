// Package peer is the common shape of the loops under measurement.
package peer

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"

	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

// Config is what a loop is built from.
type Config struct {
	Work   *workload.Workload
	Client *http.Client
	Tool   func(ctx context.Context, name string, args workload.Args) (string, error)
	OnText func(string)
}

// Run plays one conversation and returns the text of its last reply.
type Run func(ctx context.Context) (answer string, err error)

// New builds the client and the tools, outside any timed section.
type New func(Config) Run

// Prepare builds a loop around a Player of w. Each call of play is one
// conversation, and fails unless the loop did all of its work.
func Prepare(build New, w *workload.Workload, d workload.Dialect) (play func(context.Context) error, p *workload.Player) {
	p = workload.NewPlayer(w, d)
	run := build(Config{Work: w, Client: &http.Client{Transport: p}, Tool: p.RunTool, OnText: func(string) {}})
	return func(ctx context.Context) error {
		p.Reset()
		answer, err := run(ctx)
		if err != nil {
			return err
		}
		return p.Check(answer)
	}, p
}

// Must panics on a setup error.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Parallel runs n calls at once, for the hand-written loops.
func Parallel(ctx context.Context, c Config, n int, call func(i int) (name, args string)) []string {
	out := make([]string, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			name, raw := call(i)
			var args workload.Args
			err := json.Unmarshal([]byte(raw), &args)
			if err == nil {
				out[i], err = c.Tool(ctx, name, args)
			}
			if err != nil {
				out[i] = "error: " + err.Error()
			}
		})
	}
	wg.Wait()
	return out
}

// Main plays one turn. It is the whole of a program whose size is measured.
func Main(build New, d workload.Dialect) {
	play, _ := Prepare(build, workload.Turn(), d)
	if err := play(context.Background()); err != nil {
		panic(err)
	}
}
