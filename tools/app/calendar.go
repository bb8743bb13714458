package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/plain"
)

// A CalendarSource feeds read_calendar.
type CalendarSource interface {
	// Events returns the economic events in a window, in any order.
	Events(ctx context.Context, q EventQuery) (List[Event], error)
}

// An EventQuery is a window, both ends included. The zero value holds no event.
// The tool's window starts 12 hours ago, so that it has the latest releases with
// their actual figures, and its times are in the trader's zone.
type EventQuery struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}

// Holds reports whether e belongs in the answer to q: its time is in the
// window, or it takes all of a day that is partly so, or its time is unknown.
// Such a day runs from midnight to midnight in the zone of From, and on
// until it has ended in the event's own zone too.
func (q EventQuery) Holds(e Event) bool {
	if !dated(e.Time) {
		return !q.To.IsZero()
	}
	start := e.start(q.From.Location())
	if e.AllDay {
		return !start.After(q.To) && e.dayEnd(q.From.Location()).After(q.From)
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

// start returns when e begins for a trader in zone.
func (e Event) start(zone *time.Location) time.Time {
	if e.AllDay {
		return midnight(e.Time, zone)
	}
	return e.Time
}

// dayEnd returns when e's date has ended both in zone and in its own.
func (e Event) dayEnd(zone *time.Location) time.Time {
	ends := []time.Time{midnight(e.Time, zone).AddDate(0, 0, 1), midnight(e.Time, e.Time.Location()).AddDate(0, 0, 1)}
	return slices.MaxFunc(ends, time.Time.Compare)
}

// published reports whether e has an actual figure, and not a feed's stand-in for one.
func (e Event) published() bool {
	actual := strings.ToLower(oneLine(e.Actual))
	return strings.ContainsFunc(actual, alphanumeric) && !slices.Contains([]string{"n/a", "na", "nan", "null", "none", "tba", "tbd", "pending"}, actual)
}

// timed reports whether e has a known time of day.
func (e Event) timed() bool { return dated(e.Time) && !e.AllDay }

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

const (
	maxEventsAhead    = 40
	maxEventsReleased = 12

	lookBack = 12 * time.Hour

	// An older calendar may lack events that were added or moved since.
	calendarLife = 12 * time.Hour

	// Prop firms and trading plans forbid trading this close to a release.
	nearRelease = 10 * time.Minute
)

type calendarInput struct {
	Hours *int `json:"hours" jsonschema_description:"Ahead: 1 to 168, default 48"`
}

func readCalendar(ctx context.Context, source CalendarSource, in calendarInput, r *report) error {
	hours, clamped := clamp("hours", in.Hours, DefaultCalendarHours, MaxCalendarHours)
	window := EventQuery{From: r.now.Add(-lookBack), To: r.now.Add(time.Duration(hours) * time.Hour)}
	list, err := source.Events(ctx, window)
	if err != nil {
		return r.unavailable(err)
	}
	var ahead, released []Event
	for _, e := range list.Items {
		switch {
		case !window.Holds(e):
		case !r.over(e) && e.published(): // it came early, or had no time
			if r.remoteness(e) > 0 {
				e.Time = time.Time{}
			}
			released = append(released, e)
		case !r.over(e):
			ahead = append(ahead, e)
		case e.timed() || e.Actual != "": // yesterday's holiday is no release
			released = append(released, e)
		}
	}
	unsent := max(list.Total-len(list.Items), 0)
	aheadLines := r.eventLines(ahead, maxEventsAhead, listRoom*3/4)
	releasedLines := r.eventLines(released, maxEventsReleased, listRoom/4)

	r.open("", list.AsOf, list.Sample)
	r.add(clamped, r.proximity(slices.Concat(ahead, released), list.AsOf, unsent > 0),
		fmt.Sprintf("Ahead: the next %d h, to %s.", hours, r.minute(window.To)))
	r.list(aheadLines, tally{total: len(ahead) + unsent}, "soonest first", "Nothing more is scheduled in that time.")
	if len(released) > 0 {
		r.add("Already released, in the last 12 h, " + tally{total: len(released)}.describe(len(releasedLines)) + ":")
		r.bullets(releasedLines)
	}
	r.add(
		when(len(released) == 0 && unsent == 0, "None is listed for the last 12 h."),
		when(len(aheadLines) < len(ahead) || len(releasedLines) < len(released), "The list is cut: the highest impacts were kept, then the nearest."),
		when(unsent > 0, "The source did not send all of its events, so some of any impact may be missing."),
	)
	r.citeList(list.AsOf, list.Sample)
	return nil
}

// over reports whether e's time has come. An all-day event is over only when
// its date is, for the trader and in its own zone.
func (c clock) over(e Event) bool {
	if e.AllDay && dated(e.Time) {
		return !c.now.Before(e.dayEnd(c.now.Location()))
	}
	return e.timed() && !e.Time.After(c.now)
}

// remoteness is how far e's start is from now, in either direction. An event
// that lasts all of today is not remote at all, and an undated one is the most.
func (c clock) remoteness(e Event) time.Duration {
	if !dated(e.Time) {
		return math.MaxInt64
	}
	until := e.start(c.now.Location()).Sub(c.now)
	if c.over(e) {
		return -until
	}
	return max(until, 0)
}

// eventLines writes the events that matter most, nearest first. A cut keeps
// those that are minutes away, and then the highest impacts.
func (r *report) eventLines(events []Event, limit, room int) []string {
	rank := func(e Event) int {
		if r.near(e) {
			return -1
		}
		return e.Impact.rank()
	}
	nearer := func(a, b Event) int { return cmp.Compare(r.remoteness(a), r.remoteness(b)) }
	sortStable(events, func(a, b Event) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), nearer(a, b)) })
	shown := events[:len(fitting(events, limit, room, r.event))]
	sortStable(shown, nearer)
	return fitting(shown, limit, room, r.event)
}

// near reports whether e is minutes away or minutes old.
func (c clock) near(e Event) bool { return e.timed() && c.remoteness(e) <= nearRelease }

// unsettled reports whether e could come, or have come, at any moment of today.
func (c clock) unsettled(e Event) bool {
	switch {
	case !dated(e.Time):
		return true
	case e.published():
		return false
	case e.AllDay: // a holiday has no figures and little impact
		return c.remoteness(e) == 0 && (e.Impact == ImpactHigh || e.Forecast != "" || e.Previous != "")
	}
	return e.Tentative && c.daysAhead(e.Time) == 0
}

// proximity says whether the trader is near a release, and how far the next and
// the last one are.
func (r *report) proximity(events []Event, asOf time.Time, incomplete bool) string {
	verdict := "no"
	if slices.ContainsFunc(events, r.near) {
		verdict = "YES"
	} else if dated(asOf) && r.now.Sub(asOf) > calendarLife {
		verdict = "unknown, as the calendar is " + r.age(asOf) + " old"
	} else if incomplete || slices.ContainsFunc(events, r.unsettled) {
		verdict = "unknown, as not every event is listed with a firm time"
	}
	var next, previous string
	sortStable(events, func(a, b Event) int { return cmp.Compare(r.remoteness(a), r.remoteness(b)) })
	for _, e := range events {
		if e.timed() && r.over(e) {
			previous = cmp.Or(previous, "The last was "+span(r.remoteness(e))+" ago.")
		} else if e.timed() {
			next = cmp.Or(next, sentence("The next is in "+span(r.remoteness(e)), cmp.Or(r.quote(e.Title, maxName), "untitled")))
		}
	}
	return plain.Join(" ", "Within 10 minutes of a release: "+verdict+".", next, previous)
}

func (r *report) event(e Event) string {
	at, actual := "Time unknown, perhaps outside the window", optional("actual", r.word(e.Actual))
	switch {
	case e.timed() && r.over(e):
		at, actual = r.scheduled(e.Time)+" ("+span(r.remoteness(e))+" ago)", required("actual", r.word(e.Actual))
	case e.timed():
		at = r.scheduled(e.Time) + " (in " + span(r.remoteness(e)) + ")"
	case dated(e.Time):
		at = when(e.start(time.UTC).Equal(midnight(r.now, time.UTC)), "today ") + e.Time.Format("Mon 2006-01-02") + ", all day"
	case e.published():
		at = "Time unknown"
	}
	impact := required("impact", oneOf(e.Impact, ImpactHigh, ImpactMedium, ImpactLow))
	return sentence(plain.Join(", ", at, when(e.Tentative, "tentative"), r.word(e.Country), impact),
		r.title(e.Title, maxName),
		plain.Join(" ", actual, surprise(e.Actual, e.Forecast)),
		optional("forecast", r.word(e.Forecast)),
		optional("previous", r.word(e.Previous)))
}

// surprise compares a figure with its forecast, if both are plain numbers in
// the same unit.
func surprise(actual, forecast string) string {
	got, unit, ok := figureOf(actual)
	expected, expectedUnit, expectedOK := figureOf(forecast)
	if !ok || !expectedOK || unit != expectedUnit {
		return ""
	}
	return scale{}.direction(got-expected, "(above forecast)", "(below forecast)", "(as forecast)")
}

// figureOf takes "-1.2M bbl" apart. It refuses more digits after the number, as
// in a range or "1,250", whose comma means different things in different places.
func figureOf(s string) (number float64, unit string, ok bool) {
	s = oneLine(s)
	unit = strings.TrimLeft(s, "+-.0123456789")
	number, err := strconv.ParseFloat(s[:len(s)-len(unit)], 64)
	return number, strings.TrimSpace(unit), err == nil && !strings.ContainsAny(unit, "0123456789")
}
