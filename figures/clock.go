package figures

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/numeral"
)

const (
	hour = 3600
	day  = 24 * hour
)

var (
	// 8:30, 09:42:10, 8.30 p.m., 2 PM
	timeOfDay = regexp.MustCompile(`^(\d\d?)(?:([:.])([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?)?(?:\pZ?(?i:([ap])(?:m\b|\.\pZ?m\.))|(Z)\b|\b)`)
	// 14 h 30, 20h, 21h47m
	hoursAndMinutes = regexp.MustCompile(`^(\d{1,3})\pZ?h(?:eures?)?(?:\pZ?([0-5]\d)(m|\pZ?min)?)?\b`)
	// After a time: -0500 or +04, as Go writes a zone with no name. Only the
	// leading zero tells it from a signed figure.
	bareOffset = regexp.MustCompile(`^ ([-+])(0\d)(00|30|45)?\b`)
	// The end of 2026-09-15T09:42:10-05:00
	isoOffset = regexp.MustCompile(`^([-+])(\d\d):?(\d\d)\b`)
)

// scanClock reads a time of day, or a duration that is written like one.
func (s *scanner) scanClock(rest string) bool {
	if m := hoursAndMinutes.FindStringSubmatch(rest); m != nil {
		q := s.newClock(m[0], m[1], m[2], "")
		before := s.tokens.at(len(s.tokens) - 1)
		switch {
		case m[3] == "" && q.value() < day && !before.is(age) && (m[2] != "" || before.name == "" && !before.is(vague)):
			if m[2] == "" || before.is(preposition|relation|hedge) || before.text == "de" {
				q.orDuration = q.value()
			}
		case m[2] == "":
			q.unit, q.readings[0].Step = duration, hour
		default:
			q.unit = duration
		}
		s.addFigure(q)
		return true
	}
	m := timeOfDay.FindStringSubmatch(rest)
	if m == nil || m[2] != ":" && m[5] == "" {
		return false
	}
	q := s.newClock(m[0], m[1], m[3], m[4])
	r, half := &q.readings[0], strings.ToLower(m[5])
	switch morning := r.Value < 12*hour; {
	case r.Value > day:
		return false
	case half == "p" && morning:
		r.Value += 12 * hour
	case half == "a" && !morning && r.Value < 13*hour:
		r.Value -= 12 * hour
	case r.Value == day:
		r.Value = 0
	case half == "" && morning && rest[0] != '0':
		q.readings = append(q.readings, numeral.Reading{Value: r.Value + 12*hour, Step: r.Step})
	}
	if m[6] != "" {
		q.zone = utc
	}
	s.addFigure(q)
	s.scanOffset(q)
	return true
}

// scanOffset reads the zone of the clock just passed, if digits give it.
func (s *scanner) scanOffset(q *quantity) {
	pattern := bareOffset
	if strings.HasSuffix(s.text[:q.start], "T") {
		pattern = isoOffset
	}
	rest := s.text[s.at:min(s.at+len("-05:00 "), len(s.text))]
	if m := pattern.FindStringSubmatch(rest); m != nil {
		q.zone = zoneAt(m[1], m[2], m[3])
		s.at += len(m[0])
	}
}

func (s *scanner) newClock(written, hours, minutes, seconds string) *quantity {
	r := numeral.Reading{Value: float64(atoi(hours)*hour + atoi(minutes)*60 + atoi(seconds)), Step: 60}
	if seconds != "" {
		r.Step = 1
	}
	return &quantity{start: s.at, end: s.at + len(written), readings: []numeral.Reading{r}, unit: clock, date: s.date}
}

// atoi returns the value of the digits that a pattern matched, or 0 if it matched none.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// zoneAfter returns the zone that the tokens after a clock give it: "ET",
// "in London", or "to 9:00 ET".
func zoneAfter(ts tokens) *zone {
	for i := 0; i < 5; i++ {
		t, next := ts.at(i), ts.at(i+1)
		switch {
		case t.zone != nil && (next.name == "open" || i > 0 && (next.is(colon) || next.figure != nil)):
			return nil // "the New York open", "(Madrid: 14:30)"
		case t.zone != nil && next.text == "(" && ts.at(i+2).zone != nil && ts.at(i+2).text == "":
			return ts.at(i + 2).zone // "CST (UTC-06:00)": a name can mean several zones
		case t.zone != nil:
			return t.zone
		case t.is(through) && next.figure != nil && next.figure.unit == clock:
			i++
		case !t.is(filler|preposition|to) && t.text != "(" && t.text != "h":
			return nil
		}
	}
	return nil
}

// instant returns when a clock of a result or a question is.
func (f *fact) instant() time.Time {
	date := f.date
	if date.IsZero() {
		date = time.Date(f.asked.Year(), f.asked.Month(), f.asked.Day(), 0, 0, 0, 0, time.UTC)
	}
	wall := date.Add(time.Duration(f.value()) * time.Second)
	return wall.Add(-time.Duration(f.offset(wall)) * time.Second)
}

func (f *fact) offset(t time.Time) int {
	if f.zone != nil {
		return f.zone.offset(t)
	}
	_, offset := f.asked.Zone()
	return offset
}

// sameZone reports whether the answer leaves a clock in the zone of its source.
func sameZone(m *mention, f *fact) bool {
	t := f.instant()
	return m.zone == nil || m.zoneName != "" && m.zoneName == f.zoneName || m.zone.offset(t) == f.offset(t)
}

// zonesOf returns the zones that a clock of the answer may be in.
func (c *checker) zonesOf(m *mention) []*zone {
	if m.zone != nil {
		return []*zone{m.zone}
	}
	_, offset := c.turn.Asked.Zone()
	return addFew([]*zone{fixedZone(offset)}, 2*maxZones, slices.Concat(m.line.zones, c.question.zones)...)
}

// convert looks for a time of the ledger that is the claim's in another zone.
func (c *checker) convert(cl *claim, l *ledger) (source *fact, formula string) {
	var found []*fact
	formulas := map[*fact]string{}
	for _, z := range c.zonesOf(cl.mention) {
		for _, f := range l.clocks {
			if t := f.instant(); cl.states(z.clock(t)) {
				found = append(found, f)
				formulas[f] = fmt.Sprintf("%s %s = %s %s", formatClock(f.value()), fixedZone(f.offset(t)).words, formatClock(z.clock(t)), fixedZone(z.offset(t)).words)
			}
		}
	}
	if f := bestNamed(cl.mention, found); f != nil && !l.misnames(cl.mention, f) {
		return f, formulas[f]
	}
	return nil, ""
}

func formatClock(seconds float64) string {
	return time.Unix(int64(seconds), 0).UTC().Format("15:04")
}

// findZone gives a clock its zone. A name that the passage has once given with
// its offset, as in "CST (UTC-06:00)", keeps that offset.
func (r *reader) findZone(m *mention, after tokens) {
	m.zone = zoneAfter(after)
	name := after.at(0)
	if name.zone == nil {
		return
	}
	m.zoneName = name.text
	if m.zone != nil && m.zone != name.zone {
		if r.offsets == nil {
			r.offsets = map[string]*zone{}
		}
		r.offsets[name.text] = m.zone
	} else if z := r.offsets[name.text]; z != nil {
		m.zone = z
	}
}
