package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
)

// A CalendarSource feeds read_calendar.
type CalendarSource interface {
	// Events returns the economic events in a window, in any order.
	Events(ctx context.Context, q EventQuery) (List[Event], error)
}

// An EventQuery is a window, both ends included. The zero value holds no event.
type EventQuery struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}

// Holds reports whether e belongs in the answer to q: its time is in the
// window, or it takes all of a day that is partly so, or its time is unknown.
func (q EventQuery) Holds(e Event) bool {
	if !dated(e.Time) {
		return !q.To.IsZero()
	}
	start := e.start()
	if e.AllDay {
		return !start.After(q.To) && start.AddDate(0, 0, 1).After(q.From)
	}
	return !start.After(q.To) && !start.Before(q.From)
}

// An Event is an entry of the economic calendar. In the zero value all is
// unknown.
type Event struct {
	Time      time.Time `json:"time,omitzero"`
	AllDay    bool      `json:"all_day,omitempty"`   // only the date counts, as it is in Time's own zone
	Tentative bool      `json:"tentative,omitempty"` // the time may change
	Title     string    `json:"title,omitempty"`
	Country   string    `json:"country,omitempty"`
	Impact    Impact    `json:"impact,omitempty"`

	// The figures are text with their unit: "-1.2M bbl".
	Forecast string `json:"forecast,omitempty"`
	Previous string `json:"previous,omitempty"`
	Actual   string `json:"actual,omitempty"`
}

func (e Event) start() time.Time {
	if !e.AllDay {
		return e.Time
	}
	year, month, date := e.Time.Date()
	return time.Date(year, month, date, 0, 0, 0, 0, e.Time.Location())
}

// An Impact is how much an event tends to move markets. The zero value is
// unknown.
type Impact string

// The impacts.
const (
	ImpactHigh   Impact = "high"
	ImpactMedium Impact = "medium"
	ImpactLow    Impact = "low"
)

// rank orders events for a cut. One of unknown impact may well matter.
func (i Impact) rank() int {
	switch i {
	case ImpactHigh:
		return 0
	case ImpactLow:
		return 2
	}
	return 1
}

const maxEvents = 40

type calendarInput struct {
	Hours *int `json:"hours" jsonschema_description:"1 to 168, default 48"`
}

func readCalendar(ctx context.Context, source CalendarSource, in calendarInput, r *report) error {
	hours, clamped := clamp("hours", in.Hours, DefaultCalendarHours, MaxCalendarHours)
	window := EventQuery{From: r.now, To: r.now.Add(time.Duration(hours) * time.Hour)}
	list, err := source.Events(ctx, window)
	if err != nil {
		return r.unavailable(err)
	}
	events := slices.DeleteFunc(slices.Clone(list.Items), func(e Event) bool { return !window.Holds(e) })
	sortStable(events, func(a, b Event) int {
		return cmp.Or(cmp.Compare(a.Impact.rank(), b.Impact.rank()), sooner(a, b))
	})
	shown := events[:len(fitting(events, maxEvents, listRoom, r.event))]
	sortStable(shown, sooner)
	unsent := max(list.Total, len(list.Items)) - len(list.Items)

	r.open("", list.AsOf, list.Sample)
	r.add(clamped, fmt.Sprintf("Window: the next %d h, to %s.", hours, r.minute(window.To)))
	r.list(fitting(shown, maxEvents, listRoom, r.event), tally{total: len(events) + unsent}, "soonest first", "No events in this window.")
	r.add(
		when(len(shown) < len(events), "The list is cut: the highest impacts were kept, then the soonest."),
		when(unsent > 0, "The source did not send all of its events, so some of any impact may be missing."),
	)
	r.citeList(list.AsOf, list.Sample)
	return nil
}

// sooner orders events by time, with undated ones last.
func sooner(a, b Event) int {
	if dated(a.Time) && dated(b.Time) {
		return a.start().Compare(b.start())
	}
	return knownTime(b.Time).Compare(knownTime(a.Time))
}

func (r *report) event(e Event) string {
	at := "Time unknown, perhaps outside the window"
	if dated(e.Time) && e.AllDay {
		at = e.Time.Format("Mon 2006-01-02") + ", all day"
	} else if dated(e.Time) {
		at = r.minute(e.Time) + " (in " + span(e.Time.Sub(r.now)) + ")"
	}
	impact := required("impact", oneOf(e.Impact, ImpactHigh, ImpactMedium, ImpactLow))
	return sentence(join(", ", at, when(e.Tentative, "tentative"), word(e.Country), impact),
		title(e.Title, maxName),
		optional("forecast", word(e.Forecast)),
		optional("previous", word(e.Previous)),
		optional("actual", word(e.Actual)))
}

func title(s string, n int) string { return cmp.Or(quote(s, n), "untitled") }
