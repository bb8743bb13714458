package apptest

import (
	"strconv"
	"time"
)

// chicago returns the instant of a time of day in Chicago, on the date that
// day has in its own zone. It applies the US rule itself, since Windows has no
// zone files, and is not for the small hours, when the clocks change.
func chicago(day time.Time, hour, minute int) time.Time {
	year, month, date := day.Date()
	t := time.Date(year, month, date, hour, minute, 0, 0, time.UTC)
	if !t.Before(sundayFrom(year, time.March, 8)) && t.Before(sundayFrom(year, time.November, 1)) {
		return t.Add(5 * time.Hour)
	}
	return t.Add(6 * time.Hour)
}

func sundayFrom(year int, month time.Month, date int) time.Time {
	t := time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
	return t.AddDate(0, 0, (7-int(t.Weekday()))%7)
}

// sessionAt returns the bounds of the last CME session to open by t. It knows
// weekends, but not holidays.
func sessionAt(t time.Time) (start, end time.Time) {
	for day := t.UTC(); ; day = day.AddDate(0, 0, -1) {
		start = chicago(day, 17, 0)
		if !start.After(t) && day.Weekday() != time.Friday && day.Weekday() != time.Saturday {
			return start, chicago(day.AddDate(0, 0, 1), 16, 0)
		}
	}
}

// daysAhead returns when Chicago's clocks show a time of day, so many calendar
// days after now in now's own zone.
func daysAhead(now time.Time, days, hour, minute int) time.Time {
	year, month, date := now.Date()
	midnight := time.Date(year, month, date+days, 0, 0, 0, 0, now.Location())
	for day := midnight.UTC().AddDate(0, 0, -1); ; day = day.AddDate(0, 0, 1) {
		if t := chicago(day, hour, minute); !t.Before(midnight) {
			return t
		}
	}
}

// frontMonth names an index future's contract at t. Volume moves to the next
// one about a week before the third Friday.
func frontMonth(root string, t time.Time) string {
	t = t.AddDate(0, 0, 20)
	return root + string("HMUZ"[(t.Month()-1)/3]) + strconv.Itoa(t.Year()%10)
}
