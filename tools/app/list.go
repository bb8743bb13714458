package app

import (
	"fmt"
	"slices"
	"sort"
	"time"
)

// A List is a source's answer with several records. The zero value says that
// there are none. The tool sorts, filters and cuts a copy, so a source may
// return more than was asked for.
type List[T any] struct {
	Items  []T       `json:"items,omitempty"`
	Total  int       `json:"total,omitempty"`  // how many match the query, sent or not; 0 when unknown
	AsOf   time.Time `json:"as_of,omitzero"`   // when the list was last known to be right
	Sample bool      `json:"sample,omitempty"` // made-up data, which the result then says
}

// A tally is how many records there are, shown or not.
type tally struct {
	total int
	open  bool // there may be more still
}

// tallyOf counts the answer to a query for limit records, or for all if limit
// is 0.
func tallyOf[T any](l List[T], limit int) tally {
	n := len(l.Items)
	return tally{total: max(l.Total, n), open: limit > 0 && n >= limit && l.Total < n}
}

// describe says how much of the whole the shown records are.
func (t tally) describe(shown int) string {
	if t.open {
		return fmt.Sprintf("%d of %d or more", shown, t.total)
	}
	return fmt.Sprintf("%d of %d", shown, t.total)
}

// newestFirst returns a sorted copy, with undated records last.
func newestFirst[T any](items []T, timeOf func(T) time.Time) []T {
	sorted := slices.Clone(items)
	sortStable(sorted, func(a, b T) int {
		return knownTime(timeOf(b)).Compare(knownTime(timeOf(a)))
	})
	return sorted
}

// sortStable is slices.SortStableFunc, which would add 25 KB to the host's
// binary for each type of record.
func sortStable[T any](items []T, compare func(a, b T) int) {
	sort.SliceStable(items, func(i, j int) bool { return compare(items[i], items[j]) < 0 })
}

// fitting writes the first items, at most limit of them and in at most room
// bytes with a separator of two.
func fitting[T any](items []T, limit, room int, write func(T) string) []string {
	var written []string
	for _, item := range items[:min(limit, len(items))] {
		s := write(item)
		if room -= len(s) + 2; room < 0 {
			break
		}
		written = append(written, s)
	}
	return written
}

// series writes items on one line of about room bytes, and says if it is cut.
func series[T any](items []T, room int, write func(T) string) string {
	written := fitting(items, len(items), room, write)
	if len(written) < len(items) {
		written = append(written, fmt.Sprintf("cut, %d of %d shown", len(written), len(items)))
	}
	return join("; ", written...)
}
