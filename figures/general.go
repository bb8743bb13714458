package figures

import (
	"slices"

	"github.com/senzoukria/sen/internal/exchange"
)

// setAsideGeneral unlists the figures that claim nothing about live data, and
// lets formulas use those that the answer supposes.
func (c *checker) setAsideGeneral() {
	supposed := map[float64]bool{}
	inExample := false
	for i, cl := range c.claims {
		if i > 0 && cl.line != c.claims[i-1].line && len(c.turn.Answer.Calls) > 0 {
			inExample = false
		}
		inExample = inExample || cl.sentence.roles&example != 0 || cl.line.parent != nil && cl.line.parent.roles&example != 0

		madeUp := !cl.sentence.aboutNow() && (inExample || cl.sentence.roles&usual != 0 || c.answer.drawn[cl.value()] || supposed[cl.value()] && !cl.whole(100))
		switch {
		case cl.mark == MarkGiven, cl.mark == MarkRead && (!madeUp || cl.readings[0].Digits() > 3):
		case madeUp:
			cl.unlisted, supposed[cl.value()] = true, true
		case c.isConvention(cl):
			cl.unlisted = true
		case cl.spelled, cl.isSupposed():
			cl.unlisted, cl.worth = true, &term{value: cl.value(), unit: cl.unit}
		}
	}
}

// isSupposed reports whether m is as in "if it drops 10 points", which states
// nothing, though what follows from it does.
func (m *mention) isSupposed() bool {
	round := slices.Contains([]unit{points, ticks, size}, m.unit) && m.readings[0].Step >= 1
	return round && m.roles&supposing != 0 && !m.calls("stop")
}

func (s *sentence) aboutNow() bool { return s.roles&live != 0 && s.roles&condition == 0 }

// isLesson reports whether the turn explains an idea and reads nothing.
func (c *checker) isLesson() bool {
	asks := c.question.roles&teach != 0 && c.question.roles&live == 0 && len(c.question.mentions) == 0
	return len(c.turn.Answer.Calls) == 0 && (asks || len(c.answer.drawn) > 0)
}

// isConvention reports whether a figure is one that any trader knows: a
// contract's specification, the exchange's hours, or a usual setting.
func (c *checker) isConvention(cl *claim) bool {
	names := slices.Concat(cl.line.names, c.question.names)
	switch cl.unit {
	case clock:
		// The model is told the time with each question.
		isNow := slices.ContainsFunc(c.zonesOf(cl.mention), func(z *zone) bool { return cl.states(z.clock(c.turn.Asked)) })
		return isNow || cl.line.roles&hours != 0 && c.isExchangeHour(cl.mention)
	case percent:
		if slices.Contains(cl.sentence.names, "risk") && cl.value() <= 2 && len(c.turn.Answer.Calls) == 0 {
			return true
		}
		return cl.value() == 100 || (cl.value() == 70 || cl.value() == 300) && slices.ContainsFunc(names, func(name string) bool {
			return slices.Contains([]string{"area", "vah", "val", "volume", "imbalance"}, name)
		})
	case ratio:
		return len(c.turn.Answer.Calls) == 0 && len(c.question.mentions) == 0
	case ticks, points:
		if cl.value() == 1 && cl.from == "" {
			return true // "1 tick is 0.25"
		}
	}
	for _, k := range c.contractsOf(cl) {
		var specs []float64
		switch cl.unit {
		case money:
			perTick, perPoint := cl.pricesA()
			if perTick {
				specs = append(specs, k.tickSize*k.pointValue)
			}
			if perPoint {
				specs = append(specs, k.pointValue)
			}
		case none, points:
			specs = []float64{k.tickSize}
		case ticks:
			specs = []float64{1 / k.tickSize, k.tickSize}
		}
		if cl.sentence.roles&specification != 0 && slices.ContainsFunc(specs, cl.readings[0].Equals) {
			return true
		}
	}
	return false
}

// pricesA reports whether m may be what a tick is worth, or a point.
func (m *mention) pricesA() (tick, point bool) {
	either := m.sentence.roles&specification != 0
	tick, point = m.calls("tick value"), m.calls("point value")
	return tick || either && !point, point || either && !tick
}

// isExchangeHour reports whether m is when CME's session or the cash session
// opens or closes.
func (c *checker) isExchangeHour(m *mention) bool {
	for _, z := range c.zonesOf(m) {
		for _, minutes := range []int{8*60 + 30, 15 * 60, 16 * 60, 17 * 60} {
			if t := exchange.At(c.turn.Asked, 0, 0, minutes); m.states(z.clock(t)) || m.zone == nil && m.states(chicago.clock(t)) {
				return true
			}
		}
	}
	return false
}

// claimsNothing reports whether a number with no source is better left
// unmarked: a count in passing, a year, or a length of time in advice.
func (c *checker) claimsNothing(cl *claim) bool {
	switch {
	case c.isLesson() && cl.sentence.number > 0 && !cl.sentence.aboutNow():
		return true
	case cl.misplaced != nil && cl.unit != duration && (cl.unit != none || hasUnit(cl.own) || !cl.whole(10)):
		return false
	case cl.unit == duration:
		return cl.roles&age == 0
	case cl.orDuration != 0:
		return cl.end-cl.start <= len("24h") && cl.zone == nil && !cl.line.row
	}
	year := cl.whole(2100) && cl.value() >= 1970
	return (cl.whole(32) || year) && cl.inPassing() || cl.value() == 0 && cl.unit != clock && cl.own == nil
}

// inPassing reports whether no trading name, table or colon presents m as data.
func (m *mention) inPassing() bool {
	return !hasUnit(m.own) && !m.line.row && m.roles&colon == 0
}
