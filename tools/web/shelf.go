package web

import (
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	keepFor      = 15 * time.Minute // a local model on a CPU takes minutes over one part
	maxKeptPages = 32
	maxKeptBytes = 16 << 20
)

// A snapshot is a page as it was at one time.
type snapshot struct {
	Page
	asked   string // the address before redirects
	fetched time.Time
	changed bool // an earlier snapshot, which some chat may be reading, had other text
}

func (s *snapshot) isOf(address string) bool { return s.asked == address || s.URL == address }

// usableAt also says no after the clock was set back, when the age is unknown.
func (s *snapshot) usableAt(now time.Time) bool {
	age := now.Round(0).Sub(s.fetched) // by the wall clock, which runs on while a laptop sleeps
	return age >= 0 && age <= keepFor
}

// A shelf keeps the pages fetched last, so that reading on need not fetch them
// again. It is safe for concurrent use, and the zero value is empty.
type shelf struct {
	mu    sync.Mutex
	pages []*snapshot // oldest first; never changed once they are here
}

// get returns the latest snapshot of address that is recent enough, or nil.
func (s *shelf) get(address string, now time.Time) *snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, page := range slices.Backward(s.pages) {
		if page.isOf(address) && page.usableAt(now) {
			return page
		}
	}
	return nil
}

// put keeps page in place of an earlier snapshot, and lets the oldest pages go
// until all fit.
func (s *shelf) put(page snapshot) {
	page.Text = strings.Clone(page.Text) // it may be a small slice of something large

	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages = slices.DeleteFunc(s.pages, func(old *snapshot) bool {
		if page.fetched.Sub(old.fetched) > keepFor {
			return true
		}
		if old.isOf(page.asked) || old.URL == page.URL {
			page.changed = page.changed || old.changed || old.Text != page.Text
		}
		return old.asked == page.asked
	})
	if len(page.Text) > maxKeptBytes {
		return
	}
	s.pages = append(s.pages, &page)
	for len(s.pages) > maxKeptPages || s.size() > maxKeptBytes {
		s.pages = slices.Delete(s.pages, 0, 1)
	}
}

func (s *shelf) size() (bytes int) {
	for _, page := range s.pages {
		bytes += len(page.Text)
	}
	return bytes
}
