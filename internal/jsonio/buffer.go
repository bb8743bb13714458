package jsonio

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// A Buffer is JSON text being written. Each method first writes lead, a literal
// such as `,"name":`, and then a value.
type Buffer []byte

// Put writes literal text.
func (j *Buffer) Put(text string) { *j = append(*j, text...) }

// Next writes text that starts an element or member, after a comma if needed.
func (j *Buffer) Next(text string) {
	if last := (*j)[len(*j)-1]; last != '[' && last != '{' {
		*j = append(*j, ',')
	}
	j.Put(text)
}

// Text writes a string.
func (j *Buffer) Text(lead, s string) {
	*j, _ = jsontext.AppendQuote(append(*j, lead...), s) // it replaces what is not UTF-8
}

// Bytes is Text for a string held in bytes.
func (j *Buffer) Bytes(lead string, s []byte) {
	*j, _ = jsontext.AppendQuote(append(*j, lead...), s)
}

// Escaped writes the content of a string, without its quotes.
func (j *Buffer) Escaped(s string) {
	start := len(*j)
	j.Text("", s)
	*j = append((*j)[:start], (*j)[start+1:len(*j)-1]...)
}

// Int writes a number.
func (j *Buffer) Int(lead string, n int) { *j = strconv.AppendInt(append(*j, lead...), int64(n), 10) }

// Raw writes a value that is JSON already.
func (j *Buffer) Raw(lead string, v []byte) { *j = append(append(*j, lead...), v...) }

// Input writes a call's arguments.
func (j *Buffer) Input(lead string, input []byte) {
	if j.Raw(lead, input); len(input) == 0 {
		j.Put("{}")
	}
}

// Schema writes a tool's schema. Servers refuse one that lacks its type or its
// properties, or that has null for a list.
func (j *Buffer) Schema(lead string, schema []byte) {
	if plainSchema(schema) {
		j.Raw(lead, schema)
		return
	}
	var d Decoder
	properties, rest := []byte("{}"), Buffer(nil)
	d.Reset(schema)
	for name := range d.Members() {
		switch v := d.Raw(); {
		case len(v) == 0 || string(v) == "null" || string(name) == "type":
		case string(name) == "properties":
			properties = v
		default:
			rest.Bytes(",", name)
			rest.Raw(":", v)
		}
	}
	j.Put(lead)
	j.Raw(`{"type":"object","properties":`, properties)
	j.Raw("", rest)
	j.Put("}")
}

// plainSchema reports whether schema has the form that [Buffer.Schema] gives
// it, and so needs no mending.
func plainSchema(schema []byte) bool {
	if rest, ok := bytes.CutPrefix(schema, []byte(`{"type":"object","properties":{`)); ok {
		return !bytes.Contains(rest, []byte("null"))
	}
	return false
}

// Member writes the next member of an object. Its value is JSON already.
func (j *Buffer) Member(name string, v []byte) {
	j.Next("")
	j.Text("", name)
	j.Raw(":", v)
}

// Members writes the members of object, except those named.
func (j *Buffer) Members(object []byte, except ...string) {
	if len(object) == 0 {
		return
	}
	var d Decoder
	d.Reset(object)
	for name := range d.Members() {
		if v := d.Raw(); len(v) > 0 && !slices.Contains(except, string(name)) {
			j.Member(string(name), v)
		}
	}
}
