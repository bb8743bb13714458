package app_test

import (
	"context"
	"testing"
	"time"

	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

func calendarText(events ...app.Event) string {
	return read(serve(apptest.Workspace{Events: events}), app.ReadCalendar, "")
}

// readAt is read for a trader at another time or in another zone.
func readAt(at time.Time, s app.Sources, name string) string {
	for _, tool := range app.Tools(s) {
		if tool.Spec().Name == name {
			result, _ := tool.Run(context.Background(), tools.Call{Now: at})
			return result.Text
		}
	}
	panic("no tool " + name)
}

func TestNearnessOfAReleaseIsWorkedOut(t *testing.T) {
	for _, tt := range []struct {
		event app.Event
		want  string
	}{
		{app.Event{Time: now.Add(10 * time.Minute)}, "YES. The next is in 10 min: untitled."},
		{app.Event{Time: now.Add(-10 * time.Minute)}, "YES. The last was 10 min ago."},
		{app.Event{Time: now}, "YES"},
		{app.Event{Time: now.Add(11 * time.Minute)}, "no."},
		{app.Event{Time: now.Add(-11 * time.Minute)}, "no."},
		{app.Event{Time: now, AllDay: true, Title: "Bank holiday"}, "no."},
		{app.Event{Time: now, AllDay: true, Impact: app.ImpactHigh}, "unknown"},
		{app.Event{Time: now.Add(-time.Hour), Tentative: true}, "unknown"},
		{app.Event{Time: now.Add(30 * time.Hour), Tentative: true}, "no."},
		{app.Event{}, "unknown"},
	} {
		has(t, calendarText(tt.event), "of a release: "+tt.want)
	}
	has(t, read((&careless{total: 4}).sources(), app.ReadCalendar, ""), "of a release: unknown")
}

func TestReleasedEventsStandApart(t *testing.T) {
	has(t, calendarText(
		app.Event{Title: "PPI", Time: now.Add(-12 * time.Hour), Actual: "0.1%"},
		app.Event{Title: "CPI", Time: now.Add(-4 * time.Minute), Forecast: "0.3%"},
		app.Event{Title: "FOMC", Time: now.Add(time.Hour)},
	), "FOMC", "Already released", "4 min ago", `"CPI", actual unknown`, "12h00m ago", `"PPI", actual 0.1%`)

	busy := []app.Event{{Title: "just out", Time: now.Add(-time.Minute), Impact: app.ImpactLow}}
	for range 30 {
		busy = append(busy, app.Event{Time: now.Add(-time.Hour), Impact: app.ImpactHigh})
	}
	has(t, calendarText(busy...), "12 of 31", "just out", "cut")
}

func TestActualIsComparedOnlyInTheSameUnit(t *testing.T) {
	text := func(actual, forecast string) string {
		return calendarText(app.Event{Time: now, Actual: actual, Forecast: forecast})
	}
	has(t, text("-2.1M bbl", "-1.2M bbl"), "below forecast")
	has(t, text("+0.30%", "0.3 %"), "as forecast")
	for _, pair := range [][2]string{{"1.2M", "900K"}, {"0,4%", "0,3%"}, {"3.50-3.75%", "3.75-4.00%"}, {"hold", "hold"}, {"1", ""}} {
		lacks(t, text(pair[0], pair[1]), "forecast)")
	}
}

func TestAllDayEventLastsTheTradersWholeDay(t *testing.T) {
	w := &apptest.Workspace{Events: []app.Event{{Title: "OPEC", Time: time.Date(2026, 9, 15, 0, 0, 0, 0, time.UTC), AllDay: true}}}
	for _, hours := range []int{-10, -5, 2, 13} {
		day := time.Date(2026, 9, 15, 0, 0, 0, 0, time.FixedZone("", hours*3600))
		for _, at := range []time.Time{day, day.Add(24*time.Hour - time.Second)} {
			has(t, readAt(at, w.Sources(), app.ReadCalendar), "soonest first", "today Tue 2026-09-15, all day")
		}
		lacks(t, readAt(day.Add(-time.Second), w.Sources(), app.ReadCalendar), "today Tue")
		lacks(t, readAt(day.Add(24*time.Hour), w.Sources(), app.ReadCalendar), "today Tue")
		lacks(t, readAt(day.Add(time.Duration(24+max(hours, 0))*time.Hour), w.Sources(), app.ReadCalendar), "OPEC")
	}
}

func TestExchangeTimeStandsBesideAnotherZones(t *testing.T) {
	// In this week Europe is on winter time and the US is not yet.
	madrid := time.Date(2026, 10, 27, 16, 0, 0, 0, time.FixedZone("CET", 3600))
	sources := sampleAt(madrid).Sources()
	has(t, readAt(madrid, sources, app.ReadCalendar), "16:00:00 CET (UTC+01:00) = 10:00 CT", "tomorrow Wed 2026-10-28 19:00 CET = 13:00 CT")
	has(t, readAt(madrid, sources, app.ReadChart), "from today 14:30 CET = 08:30 CT")
	has(t, readAt(madrid, sources, app.ReadAccount), "resets today 23:00 CET = 17:00 CT")
	has(t, readAt(madrid.In(time.FixedZone("JST", 9*3600)), sources, app.ReadNews), "Wed 2026-10-28 00:00:00 JST (UTC+09:00) = Tue 10:00 CT")
	lacks(t, read(sampleAt(now).Sources(), app.ReadCalendar, ""), " CT")
}

func TestAllDayEventLastsItsOwnWholeDay(t *testing.T) {
	w := &apptest.Workspace{Events: []app.Event{{Title: "OPEC", Time: now, AllDay: true}}}
	for _, hour := range []int{0, 13} {
		tokyo := time.Date(2026, 9, 16, hour, 42, 0, 0, time.FixedZone("JST", 9*3600))
		has(t, readAt(tokyo, w.Sources(), app.ReadCalendar), "soonest first", "- Tue 2026-09-15, all day")
	}
}

func TestOldCalendarCannotRuleOutARelease(t *testing.T) {
	has(t, read(serve(apptest.Workspace{AsOf: now.AddDate(0, 0, -3)}), app.ReadCalendar, ""), "release: unknown, as the calendar is 3 days old")
}

func TestEventWithAnActualIsReleased(t *testing.T) {
	e := app.Event{Title: "BoJ", Time: now.Add(time.Hour), Tentative: true, Actual: "0.5%"}
	has(t, calendarText(e), "release: unknown", "Already released", "Time unknown", "BoJ")
	e.Actual = "-"
	has(t, calendarText(e), "The next is in 1h00m")
}
