// Package jsonio reads the chunks of a streamed reply token by token.
//
// A reply has a chunk for every word, and arrives while the host draws its
// chart. Reading one this way allocates nothing and takes about a quarter of
// the time of json.Unmarshal: see BenchmarkChunk. Whatever comes only once or
// twice in a reply is decoded into a struct instead.
package jsonio

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// A Decoder walks one JSON value. A value of another type than the one asked
// for reads as absent, since servers differ over null; after a syntax error,
// everything does. The bytes that it returns are valid until Reset. The zero
// value is ready for Reset.
type Decoder struct {
	tokens   jsontext.Decoder
	input    bytes.Buffer
	data     []byte
	unquoted []byte // holds the strings that had escapes
	err      error
}

// Reset starts on data.
func (d *Decoder) Reset(data []byte) {
	d.input, d.data, d.unquoted, d.err = *bytes.NewBuffer(data), data, d.unquoted[:0], nil
	d.tokens.Reset(&d.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// Err returns the first syntax error. Call it after reading the whole value.
func (d *Decoder) Err() error {
	if d.err == nil && len(bytes.TrimSpace(d.data[d.tokens.InputOffset():])) > 0 {
		return errors.New("more follows the JSON value")
	}
	return d.err
}

// Members yields the names of an object. The loop's body may read each one's
// value. After a break, only Reset may follow.
func (d *Decoder) Members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for open := d.open('{'); open && d.more('}'); {
			name := d.name()
			before := d.tokens.InputOffset()
			if !yield(name) {
				return
			}
			d.skipUnread(before)
		}
	}
}

// Elements yields the indexes of an array, as Members yields names.
func (d *Decoder) Elements() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, open := 0, d.open('['); open && d.more(']'); i++ {
			before := d.tokens.InputOffset()
			if !yield(i) {
				return
			}
			d.skipUnread(before)
		}
	}
}

// Raw returns the next value as it is written, or nil if it is null.
func (d *Decoder) Raw() []byte {
	if d.err != nil {
		return nil
	}
	var v jsontext.Value
	if v, d.err = d.tokens.ReadValue(); d.err != nil || v[0] == 'n' {
		return nil
	}
	end := int(d.tokens.InputOffset())
	return d.data[end-len(v) : end : end]
}

// Text returns the content of a string, as valid UTF-8.
func (d *Decoder) Text() []byte { return d.Unquote(d.Raw()) }

// Unquote is Text for a value from Raw.
func (d *Decoder) Unquote(v []byte) []byte {
	if len(v) == 0 || v[0] != '"' {
		return nil
	}
	if bytes.IndexByte(v, '\\') < 0 && utf8.Valid(v) {
		return v[1 : len(v)-1]
	}
	start := len(d.unquoted)
	d.unquoted, _ = jsontext.AppendUnquote(d.unquoted, v) // it replaces what is not UTF-8
	return d.unquoted[start:]
}

// Int stores a whole number in *n, and otherwise leaves *n alone. A number at
// the very end of the data may have lost digits, and does not count.
func (d *Decoder) Int(n *int) {
	v := d.Raw()
	if v == nil || int(d.tokens.InputOffset()) == len(d.data) {
		return
	}
	if i, err := strconv.Atoi(string(v)); err == nil {
		*n = i
	}
}

// Decode unmarshals the next value into v, as far as it fits.
func (d *Decoder) Decode(v any) {
	if raw := d.Raw(); raw != nil {
		_ = json.Unmarshal(raw, v) // a member of another type leaves the others usable
	}
}

// name is Text without the check for UTF-8, since names are only compared.
func (d *Decoder) name() []byte {
	v := d.Raw()
	if v == nil || bytes.IndexByte(v, '\\') >= 0 {
		return d.Unquote(v)
	}
	return v[1 : len(v)-1]
}

// open enters an object or an array, and skips any other value.
func (d *Decoder) open(kind jsontext.Kind) bool {
	if d.err != nil || d.tokens.PeekKind() != kind {
		d.Raw()
		return false
	}
	_, d.err = d.tokens.ReadToken()
	return d.err == nil
}

// more reports whether the open object or array goes on, and leaves it if not.
func (d *Decoder) more(end jsontext.Kind) bool {
	if d.err == nil && d.tokens.PeekKind() == end {
		_, d.err = d.tokens.ReadToken()
		return false
	}
	return d.err == nil
}

// skipUnread skips the value at before, unless the caller has read it.
func (d *Decoder) skipUnread(before int64) {
	if d.err == nil && d.tokens.InputOffset() == before {
		_, d.err = d.tokens.ReadValue()
	}
}
