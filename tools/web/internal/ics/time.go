package ics

import (
	"cmp"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/plain"
)

const dayLayout = "Mon 2006-01-02"

// A moment is a date, or a date and a time, as the file states it.
type moment struct {
	clock   time.Time // in UTC whatever the zone, so good only for writing and sorting
	zone    string    // empty if none is stated
	allDay  bool
	invalid string // what to say instead, if the value is no date
}

func parseMoment(p property) moment {
	if p.value == "" {
		return moment{invalid: "(no date)"}
	}
	// Some writers put in the dashes and colons of ISO 8601, or an offset.
	date, clock, hasClock := strings.Cut(strings.ToUpper(p.value), "T")
	m := moment{zone: plain.Line(p.zone, maxLabel), allDay: !hasClock}
	if at := strings.IndexAny(clock, "Z+-"); at >= 0 {
		m.zone = "UTC" + plain.Line(strings.TrimPrefix(clock[at:], "Z"), maxLabel)
		clock = clock[:at]
	}
	stamp := strings.ReplaceAll(date, "-", "") + strings.ReplaceAll(clock, ":", "")
	layout := "20060102150405"
	switch {
	case m.allDay:
		layout, m.zone = "20060102", ""
	case len(stamp) == len("200601021504"):
		layout = "200601021504"
	}
	var err error
	if m.clock, err = time.Parse(layout, stamp); err != nil {
		return moment{invalid: "(unreadable date: " + plain.Line(p.value, maxLabel) + ")"}
	}
	return m
}

// String writes m like "Fri 2026-01-09 08:30 America/New_York".
func (m moment) String() string {
	switch {
	case m.invalid != "":
		return m.invalid
	case m.allDay:
		return m.clock.Format(dayLayout)
	}
	return m.clock.Format(dayLayout) + " " + m.timeOfDay() + " " + cmp.Or(m.zone, "(no zone stated)")
}

func (m moment) timeOfDay() string { return strings.TrimSuffix(m.clock.Format(time.TimeOnly), ":00") }

// when returns the start of an event, with its end or its length.
func when(event component, start moment) string {
	end := parseMoment(event.get("DTEND"))
	hasEnd := event.get("DTEND").value != "" && end != start
	length := duration(event.get("DURATION").value)
	text := start.String()
	switch {
	case start.invalid != "":
		return text
	case start.allDay && end.allDay: // the file gives the day after the last
		if end.clock = end.clock.AddDate(0, 0, -1); end.clock.After(start.clock) {
			text += " through " + end.String()
		}
		return text + ", all day"
	case start.allDay:
		if text += ", all day"; length == "1d" {
			return text
		}
	}
	switch {
	case hasEnd && !end.allDay && end.zone == start.zone && end.clock.Format(dayLayout) == start.clock.Format(dayLayout):
		return text + " to " + end.timeOfDay()
	case hasEnd:
		return text + " to " + end.String()
	case length != "":
		return text + " for " + length
	}
	return text
}

// duration turns PT1H30M into 1h30min, and no time at all into "".
func duration(value string) string {
	if !strings.ContainsAny(value, "123456789") {
		return ""
	}
	value = strings.ToLower(plain.Line(value, maxLabel))
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimLeft(value, "+p"), "t", ""), "m", "min")
}

// dates returns the dates of every property with that name, as a list.
func dates(event component, name string) (list []string) {
	for _, p := range event {
		if p.name != name {
			continue
		}
		for value := range strings.SplitSeq(p.value, ",") {
			if len(list) == maxDates {
				return append(list, "and more that are not shown")
			}
			start, _, _ := strings.Cut(value, "/") // a period has its end after the slash
			list = append(list, parseMoment(property{zone: p.zone, value: strings.TrimSpace(start)}).String())
		}
	}
	return list
}

// describeRule puts a rule of recurrence into words. A part that has no plain
// words stays as it is, so that nothing which narrows the rule is lost.
func describeRule(rule string) string {
	var frequency, interval string
	var parts []string
	for part := range strings.SplitSeq(strings.ToUpper(plain.Line(rule, maxText)), ";") {
		switch name, value, _ := strings.Cut(part, "="); name {
		case "FREQ":
			frequency = value
		case "INTERVAL":
			interval = value
		case "COUNT":
			parts = append(parts, value+" times in all")
		case "UNTIL":
			parts = append(parts, "until "+parseMoment(property{value: value}).String())
		case "BYDAY":
			parts = append(parts, "on "+weekdays(value))
		default:
			parts = append(parts, part)
		}
	}
	pace := strings.ToLower(frequency)
	if interval != "" && interval != "1" {
		pace = "every " + interval + " " + strings.Replace(strings.TrimSuffix(pace, "ly"), "dai", "day", 1) + "s"
	}
	return plain.Join(", ", "repeats "+pace, plain.Join(", ", parts...))
}

// weekdays turns MO,1FR,-1TH into "Mon and the 1st Fri and the last Thu".
func weekdays(list string) string {
	days := strings.Split(list, ",")
	for i, day := range days {
		for d := range time.Saturday + 1 {
			name := d.String()[:3]
			if nth, ok := strings.CutSuffix(day, strings.ToUpper(name[:2])); ok {
				days[i] = ordinal(strings.TrimPrefix(nth, "+")) + name
			}
		}
	}
	return strings.Join(days, " and ")
}

func ordinal(n string) string {
	n, fromEnd := strings.CutPrefix(n, "-")
	switch {
	case n == "":
		return ""
	case n == "1" && fromEnd:
		return "the last "
	}
	suffix := "th"
	if last := strings.IndexByte("123", n[len(n)-1]); last >= 0 && (len(n) == 1 || n[len(n)-2] != '1') {
		suffix = [...]string{"st", "nd", "rd"}[last]
	}
	if fromEnd {
		suffix += " last"
	}
	return "the " + n + suffix + " "
}
