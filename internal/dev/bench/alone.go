package main

import (
	"fmt"

	"github.com/senzoukria/sen/internal/dev/bench/senloop"
)

// growth measures what ten times the size does to Sen's costs.
func (m meter) growth(r *report) error {
	var rows [][]string
	for _, g := range senloop.Growths() {
		costs, err := m.compare(subject{g.Name, g.Prepare(g.Small)}, subject{g.Name, g.Prepare(10 * g.Small)})
		if err != nil {
			return err
		}
		small, large := costs[0], costs[1]
		size := fmt.Sprintf("%d → %d %s", g.Small, 10*g.Small, g.Unit)
		rows = append(rows, []string{g.Name, size, ms(small) + " → " + ms(large), mb(small.bytes) + " → " + mb(large.bytes)})
		r.atMost("ten times the size, "+g.Name+": times the time", large.seconds/small.seconds, 12)
		r.atMost("ten times the size, "+g.Name+": times the bytes", large.bytes/small.bytes, 12)
	}
	r.table("Ten times the size", []string{"Work", "Size", "ms", "MB allocated"}, rows)
	return nil
}

func (m meter) newAgent(r *report) error {
	costs, err := m.compare(subject{"sen.New", senloop.NewAgent()})
	if err != nil {
		return err
	}
	c := costs[0]
	r.table("sen.New after the first", []string{"µs", "Bytes allocated", "Allocations"},
		[][]string{{decimal(c.seconds * 1e6), whole(c.bytes), whole(c.allocs)}})
	r.atMost("sen.New after the first: µs", c.seconds*1e6, 100)
	return nil
}
