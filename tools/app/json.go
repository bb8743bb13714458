package app

import (
	"encoding/json"
	"math"
	"reflect"
	"time"
)

// marshal encodes the struct that record points to, after unsetting the numbers
// and times that JSON cannot hold. They were unknown already.
func marshal(record any) ([]byte, error) {
	unsetUnknown(reflect.ValueOf(record).Elem())
	return json.Marshal(record)
}

func unsetUnknown(v reflect.Value) {
	for i := range v.NumField() {
		switch field := v.Field(i).Addr().Interface().(type) {
		case **float64:
			if x := *field; x != nil && (math.IsNaN(*x) || math.IsInf(*x, 0)) {
				*field = nil
			}
		case *time.Time:
			*field = knownTime(*field)
		}
	}
}

type plainChart Chart

type chartJSON struct {
	plainChart
	DelayMS int64 `json:"delay_ms,omitempty"`
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (c Chart) MarshalJSON() ([]byte, error) {
	unsetUnknown(reflect.ValueOf(&c).Elem())
	return json.Marshal(chartJSON{plainChart(c), c.Delay.Milliseconds()})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (c *Chart) UnmarshalJSON(data []byte) error {
	wire := chartJSON{plainChart(*c), c.Delay.Milliseconds()}
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	*c = Chart(wire.plainChart)
	c.Delay = time.Duration(wire.DelayMS) * time.Millisecond
	return nil
}

type plainList[T any] List[T]

// MarshalJSON leaves out what is unknown. It fails only if an item does.
func (l List[T]) MarshalJSON() ([]byte, error) {
	return marshal((*plainList[T])(&l))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (s Session) MarshalJSON() ([]byte, error) {
	type plain Session
	return marshal((*plain)(&s))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (b Bar) MarshalJSON() ([]byte, error) {
	type plain Bar
	b.Footprint = b.pricedRows()
	return marshal((*plain)(&b))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (f Fill) MarshalJSON() ([]byte, error) {
	type plain Fill
	return marshal((*plain)(&f))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (i Imbalance) MarshalJSON() ([]byte, error) {
	type plain Imbalance
	return marshal((*plain)(&i))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (m Module) MarshalJSON() ([]byte, error) {
	type plain Module
	return marshal((*plain)(&m))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (l Level) MarshalJSON() ([]byte, error) {
	type plain Level
	return marshal((*plain)(&l))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (a Account) MarshalJSON() ([]byte, error) {
	type plain Account
	return marshal((*plain)(&a))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (p Position) MarshalJSON() ([]byte, error) {
	type plain Position
	return marshal((*plain)(&p))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (o Order) MarshalJSON() ([]byte, error) {
	type plain Order
	return marshal((*plain)(&o))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (d Drawdown) MarshalJSON() ([]byte, error) {
	type plain Drawdown
	return marshal((*plain)(&d))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (d DailyLoss) MarshalJSON() ([]byte, error) {
	type plain DailyLoss
	return marshal((*plain)(&d))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (e Event) MarshalJSON() ([]byte, error) {
	type plain Event
	return marshal((*plain)(&e))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (h Headline) MarshalJSON() ([]byte, error) {
	type plain Headline
	return marshal((*plain)(&h))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (r Run) MarshalJSON() ([]byte, error) {
	type plain Run
	return marshal((*plain)(&r))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (s Strategy) MarshalJSON() ([]byte, error) {
	type plain Strategy
	return marshal((*plain)(&s))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (a Autopilot) MarshalJSON() ([]byte, error) {
	type plain Autopilot
	return marshal((*plain)(&a))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (n Note) MarshalJSON() ([]byte, error) {
	type plain Note
	return marshal((*plain)(&n))
}

// MarshalJSON leaves out what is unknown, and so never fails.
func (q EventQuery) MarshalJSON() ([]byte, error) {
	type plain EventQuery
	return marshal((*plain)(&q))
}
