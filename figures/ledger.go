package figures

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/internal/numeral"
)

// A fact is a figure of a result or a question.
type fact struct {
	*mention
	origin
	unit  unit     // as written, or else as its name implies
	names []string // its own, and the wider ones that it answers to
	scope []string // what its line and the lines above it are about
}

type origin struct {
	mark   Mark // of a figure that rests on it
	callID string
	asked  time.Time
}

func (f *fact) answersTo(name string) bool {
	return slices.Contains(f.names, name) || slices.Contains(f.scope, name) || slices.Contains(f.nearby, name) && name != "last"
}

func newFact(m *mention, o origin) *fact {
	f := &fact{mention: m, origin: o, unit: m.impliedUnit(), scope: slices.Concat(m.line.loose, m.inherited)}
	if l := m.line.parent; l != nil {
		f.scope = append(f.scope, l.loose...)
	}
	f.scope = slices.DeleteFunc(f.scope, func(name string) bool {
		// A price is not the level that its line compares it with.
		return name == "last" || f.unit == price && unitOf(name) == price && slices.Contains(m.line.objects, name)
	})
	for _, name := range f.scope {
		if unitOf(name) == none {
			f.scope = slices.AppendSeq(f.scope, widerNames(name))
		}
	}
	if m.guessed {
		return f // a fill's "price" is not the last price
	}
	for _, name := range m.own {
		f.names = slices.AppendSeq(append(f.names, name), widerNames(name))
	}
	if f.unit == none && slices.Index(m.sentence.names, "showing") == 0 {
		f.unit = items
	}
	return f
}

// impliedUnit returns the unit that is written, or else the one of its name.
func (m *mention) impliedUnit() unit {
	if m.unit == size && slices.ContainsFunc(m.own, func(name string) bool { return name == "volume" || name == "delta" || name == "cvd" }) {
		return count
	}
	if m.unit != none {
		return m.unit
	}
	for _, name := range m.own {
		switch u := unitOf(name); {
		case u == price && m.whole(100): // "minimum 20"
			return count
		case u == price && m.signed && name == "open":
			return money
		case u != none:
			return u
		}
	}
	return none
}

// A slot holds the values from n steps up to the next. Filing facts by slot
// finds those that round to a figure with no search.
type slot struct{ step, n float64 }

// wanted is the slots that an answer's figures will look in.
type wanted struct {
	steps []float64
	slots map[slot]bool
}

func wantedBy(mentions []*mention) wanted {
	const maxSteps = 32
	w := wanted{slots: map[slot]bool{}}
	for _, m := range mentions {
		for _, s := range m.slots() {
			w.steps, w.slots[s] = addFew(w.steps, maxSteps, s.step), true
		}
	}
	return w
}

func (m *mention) slots() []slot {
	var slots []slot
	for _, r := range m.readings {
		r = m.loosen(r)
		n := math.Round(math.Abs(r.Value) / r.Step)
		slots = append(slots, slot{r.Step, n}, slot{r.Step, n - 1})
	}
	return slots
}

// A ledger holds the facts of one kind of source.
type ledger struct {
	wanted    wanted
	bySlot    map[slot][]*fact
	byName    map[nameAndUnit][]*fact
	clocks    []*fact
	contracts []*contract
}

type nameAndUnit struct {
	name string
	unit unit
}

// maxFiled is how many facts one value, or one name, keeps.
const maxFiled = 128

func newLedger(w wanted) *ledger {
	return &ledger{wanted: w, bySlot: map[slot][]*fact{}, byName: map[nameAndUnit][]*fact{}}
}

func (l *ledger) addResults(turn sen.Turn, mark Mark) {
	for _, call := range turn.Answer.Calls {
		if call.Cause != "" {
			continue
		}
		result, sent := readSource(call.Result), numbersSent(call.Input)
		result.mentions = slices.DeleteFunc(result.mentions, func(m *mention) bool {
			// What a tool quotes, such as a headline or a page, it has found.
			found := m.line.quoted || m.line.item && m.inQuotes
			return !found && slices.ContainsFunc(m.readings, func(r numeral.Reading) bool { return sent[math.Abs(r.Value)] })
		})
		l.add(result, origin{mark, call.ID, turn.Asked})
	}
}

// numbersSent returns the numbers in a call's arguments, but for a small limit
// on the length of a list.
func numbersSent(input json.RawMessage) map[float64]bool {
	sent := map[float64]bool{}
	decoder := json.NewDecoder(bytes.NewReader(input))
	var last json.Token
	for {
		token, err := decoder.Token()
		if err != nil {
			return sent
		}
		switch v := token.(type) {
		case float64:
			if last != "limit" || v > 100 {
				sent[math.Abs(v)] = true
			}
		case string:
			for _, m := range readSource(v).mentions {
				for _, r := range m.readings {
					sent[math.Abs(r.Value)] = true
				}
			}
		}
		last = token
	}
}

func (l *ledger) add(p *passage, o origin) {
	l.contracts = addFew(l.contracts, maxContracts, p.contracts...)
	lastPrice := 0.0
	for _, m := range p.mentions {
		f := newFact(m, o)
		// A number with no name is a price if it is near one, as in a footprint.
		if f.unit == price || f.unit == none && !f.whole(math.Inf(1)) && math.Abs(f.value()-lastPrice) < lastPrice/20 {
			f.unit, lastPrice = price, f.value()
		}
		for _, step := range l.wanted.steps {
			for _, r := range f.readings {
				if s := (slot{step, math.Floor(math.Abs(r.Value) / step)}); l.wanted.slots[s] {
					l.bySlot[s] = file(l.bySlot[s], f)
				}
			}
		}
		for _, names := range [][]string{f.names, f.scope} {
			for _, name := range names {
				key := nameAndUnit{name, f.unit}
				l.byName[key] = file(l.byName[key], f)
			}
		}
		if f.unit == clock {
			l.clocks = file(l.clocks, f)
		}
	}
}

func file(facts []*fact, f *fact) []*fact {
	if n := len(facts); n == maxFiled || n > 0 && facts[n-1] == f {
		return facts
	}
	return append(facts, f)
}

// named returns the first few facts whose own name is name.
func (l *ledger) named(name string, u unit, few int) []*fact {
	var facts []*fact
	for _, f := range l.byName[nameAndUnit{name, u}] {
		if len(facts) < few && (slices.Contains(f.names, name) || u == money && name == "limit") {
			facts = append(facts, f)
		}
	}
	return facts
}
