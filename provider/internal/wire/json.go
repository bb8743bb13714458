package wire

import (
	"bytes"
	"encoding/json"
	"slices"
)

// marshal is json.Marshal without the escapes for HTML, which would only make
// a request longer.
func marshal(v any) ([]byte, error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(body.Bytes()), err
}

// JSON encodes a value that cannot fail to encode: a string, or something made
// of JSON that has been checked.
func JSON(v any) json.RawMessage {
	data, _ := marshal(v)
	return data
}

// An Object is a JSON object from an engine that has to go back to it with
// every member, also those that no struct here knows.
type Object map[string]json.RawMessage

// ParseObject returns the members of data, and none if it is not an object.
func ParseObject(data []byte) Object {
	var o Object
	if json.Unmarshal(data, &o) != nil || o == nil {
		return Object{}
	}
	return o
}

// Text returns the named member if it is a string.
func (o Object) Text(name string) (text string) {
	if value, ok := o[name]; ok {
		_ = json.Unmarshal(value, &text)
	}
	return text
}

// Extend adds a streamed string to the end of the named member. Any other
// value replaces the member.
func (o Object) Extend(name string, value json.RawMessage) {
	if old := o[name]; isString(old) && isString(value) {
		o[name] = append(old[:len(old)-1], value[1:]...) // without the two quotes between them
	} else {
		o[name] = slices.Clone(value)
	}
}

func isString(value json.RawMessage) bool { return len(value) > 0 && value[0] == '"' }

// Overlay returns the object raw with the fields of the struct known in place
// of its own members of those names.
func Overlay(raw json.RawMessage, known any) Object {
	o := ParseObject(raw)
	_ = json.Unmarshal(JSON(known), &o)
	return o
}

// A Slab gives out pointers to values that share their memory. A field of a
// request that has several forms is an interface, and filling one takes an
// allocation unless it gets a pointer. In a long chat that is thousands.
type Slab[T any] []T

// Add returns a pointer to a copy of v.
func (s *Slab[T]) Add(v T) *T {
	if len(*s) == cap(*s) {
		*s = make([]T, 0, 32)
	}
	*s = append(*s, v)
	return &(*s)[len(*s)-1]
}
