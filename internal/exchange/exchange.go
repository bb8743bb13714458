// Package exchange tells the time at the CME, in Chicago.
//
// It applies the US daylight saving rules itself. Windows has no zone files,
// and time/tzdata would add 400 KB to the host's binary.
package exchange

import "time"

var (
	standard = time.FixedZone("CST", -6*60*60)
	daylight = time.FixedZone("CDT", -5*60*60)
)

// In returns t as Chicago's clocks show it. It is exact from 1987 on.
//
// The result's zone has a fixed offset, so use [At] to step to another day.
func In(t time.Time) time.Time {
	year := t.UTC().Year()
	first, last := sundayFrom(year, time.March, 8), sundayFrom(year, time.November, 1)
	if year < 2007 {
		first, last = sundayFrom(year, time.April, 1), sundayFrom(year, time.October, 25)
	}
	// The clocks change at 02:00, which is 08:00 UTC in spring and 07:00 in autumn.
	if t.Before(first.Add(8*time.Hour)) || !t.Before(last.Add(7*time.Hour)) {
		return t.In(standard)
	}
	return t.In(daylight)
}

// sundayFrom returns midnight UTC of the first Sunday on or after a date.
func sundayFrom(year int, month time.Month, day int) time.Time {
	t := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return t.AddDate(0, 0, (7-int(t.Weekday()))%7)
}

// At returns the instant at which Chicago's clocks show hour and minute, so
// many calendar days after the date that they show at t.
func At(t time.Time, days, hour, minute int) time.Time {
	year, month, day := In(t).Date()
	if summer := In(time.Date(year, month, day+days, hour, minute, 0, 0, daylight)); summer.Location() == daylight {
		return summer
	}
	return In(time.Date(year, month, day+days, hour, minute, 0, 0, standard))
}

// Beside returns the exchange's time to write beside t, such as "09:42 CT". It
// starts with the weekday if that is not t's own: "Mon 19:42 CT". It is empty
// if t's zone shows the same time as Chicago.
func Beside(t time.Time) string {
	there := In(t)
	_, offsetHere := t.Zone()
	_, offsetThere := there.Zone()
	switch {
	case offsetHere == offsetThere:
		return ""
	case t.Weekday() == there.Weekday():
		return there.Format("15:04 CT")
	}
	return there.Format("Mon 15:04 CT")
}

// Session returns the bounds of the last session to have opened by t. Sessions
// run from 17:00 to 16:00 the next day, from Sunday evening to Friday. Holidays
// are not known here.
func Session(t time.Time) (start, end time.Time) {
	for days := 0; ; days-- {
		start = At(t, days, 17, 0)
		if !start.After(t) && start.Weekday() != time.Friday && start.Weekday() != time.Saturday {
			return start, At(start, 1, 16, 0)
		}
	}
}

// CashSession returns the bounds of the US cash session, 08:30 to 15:00, within
// the [Session] of t. It may still be ahead.
func CashSession(t time.Time) (start, end time.Time) {
	_, closes := Session(t)
	return At(closes, 0, 8, 30), At(closes, 0, 15, 0)
}
