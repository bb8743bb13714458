package wire

import (
	"bytes"
	"encoding/json"
)

// Arguments collects a call's arguments as they stream. The zero value is empty.
type Arguments struct {
	text   []byte
	checks int
	valid  bool // the last check passed, and nothing has come since
}

// Write adds a fragment, and reports whether the arguments are now an object.
func (a *Arguments) Write(fragment []byte) (complete bool) {
	const maxChecks = 64 // each reads all the text, and the reply's end finds the rest
	if a.text == nil {
		a.text = make([]byte, 0, max(len(fragment), 128))
	}
	a.text = append(a.text, fragment...)
	a.valid = a.valid && len(fragment) == 0
	if !bytes.HasSuffix(bytes.TrimSpace(fragment), []byte("}")) || a.checks == maxChecks {
		return false
	}
	a.checks++
	a.valid = json.Valid(a.text)
	return a.valid
}

// Empty reports whether nothing has been written.
func (a *Arguments) Empty() bool { return len(a.text) == 0 }

// Input returns the arguments for a Block: {} if there are none, and a JSON
// string if they do not parse.
func (a *Arguments) Input() json.RawMessage {
	switch text := bytes.TrimSpace(a.text); {
	case len(text) == 0 || string(text) == "null":
		return json.RawMessage("{}")
	case a.valid || json.Valid(text):
		return text[:len(text):len(text)]
	}
	return JSON(string(a.text))
}
