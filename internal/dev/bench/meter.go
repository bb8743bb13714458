package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"
)

// A meter takes measurements.
type meter struct {
	repeats int
	sample  time.Duration
}

// A subject is something to measure.
type subject struct {
	name string
	run  func(context.Context) error
}

// A cost is that of one run. Memory is what all goroutines allocated.
type cost struct{ seconds, bytes, allocs float64 }

func seconds(c cost) float64 { return c.seconds }
func bytes(c cost) float64   { return c.bytes }
func allocs(c cost) float64  { return c.allocs }

// compare returns the median cost of each subject. They take turns, so that a
// busy spell on the machine slows them all, and the first turn only warms up.
func (m meter) compare(subjects ...subject) ([]cost, error) {
	samples := make([][]cost, len(subjects))
	for range 1 + m.repeats {
		for i, s := range subjects {
			c, err := m.take(s)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", s.name, err)
			}
			samples[i] = append(samples[i], c)
		}
	}
	medians := make([]cost, len(subjects))
	for i, s := range samples {
		s = s[1:]
		medians[i] = cost{median(s, seconds), median(s, bytes), median(s, allocs)}
	}
	return medians, nil
}

// take returns one sample.
func (m meter) take(s subject) (cost, error) {
	runtime.GC() // so that no subject pays for another's garbage
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start, runs := time.Now(), 0.0
	for ; runs == 0 || time.Since(start) < m.sample; runs++ {
		if err := s.run(context.Background()); err != nil {
			return cost{}, err
		}
	}
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return cost{
		seconds: elapsed.Seconds() / runs,
		bytes:   float64(after.TotalAlloc-before.TotalAlloc) / runs,
		allocs:  float64(after.Mallocs-before.Mallocs) / runs,
	}, nil
}

func median(costs []cost, of func(cost) float64) float64 {
	values := make([]float64, len(costs))
	for i, c := range costs {
		values[i] = of(c)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
