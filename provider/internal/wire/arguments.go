package wire

import (
	"bytes"
	"encoding/json"
)

// Arguments collects a call's arguments as they stream. Most servers send each
// piece once, but some gateways send {} or null first, or all that there is so far in
// every fragment. The zero value is empty.
type Arguments struct {
	joined []byte
	start  int  // of the latest fragment that began the arguments again
	whole  bool // joined[start:] is an object
	checks int
}

// Write adds a fragment. It reports whether the arguments are now an object,
// and surely the final one.
func (a *Arguments) Write(fragment []byte) (complete bool) {
	const maxChecks = 64 // each reads all the text, and Input makes the last
	trimmed := bytes.TrimSpace(fragment)
	if a.whole && (len(trimmed) == 0 || string(trimmed) == "{}" || string(trimmed) == "null") {
		return a.start == 0
	}
	if a.Restates(fragment) {
		a.start = len(a.joined)
	}
	if a.joined == nil {
		a.joined = make([]byte, 0, max(len(fragment), 128))
	}
	a.joined, a.whole = append(a.joined, fragment...), false
	if bytes.HasSuffix(trimmed, []byte("}")) && a.checks < maxChecks {
		a.checks++
		a.whole = json.Valid(a.joined[a.start:])
	}
	return a.whole && a.start == 0
}

// Restates reports whether fragment may be the arguments so far over again,
// rather than more of them.
func (a *Arguments) Restates(fragment []byte) bool {
	sofar, fragment := bytes.TrimSpace(a.joined[a.start:]), bytes.TrimSpace(fragment)
	if len(sofar) == 0 || !bytes.HasPrefix(fragment, []byte("{")) {
		return false
	}
	if !a.whole {
		return string(sofar) == "null" || bytes.HasPrefix(fragment, sofar)
	}
	unclosed := func(object []byte) []byte { // and without space, which a gateway may change
		return bytes.Join(bytes.Fields(bytes.TrimSuffix(object, []byte("}"))), nil)
	}
	sofar, fragment = unclosed(sofar), unclosed(fragment)
	return bytes.HasPrefix(fragment, sofar) || bytes.HasPrefix(sofar, fragment)
}

// Empty reports whether nothing has been written.
func (a *Arguments) Empty() bool { return len(a.joined) == 0 }

// Whole reports whether the arguments are an object as they stand.
func (a *Arguments) Whole() bool { return a.whole }

// Input returns the arguments for a Block: {} if there are none, and a JSON
// string if they do not parse. All the fragments joined win if they parse,
// since what looked like a new start may have been a value inside.
func (a *Arguments) Input() json.RawMessage {
	switch joined, latest := bytes.TrimSpace(a.joined), bytes.TrimSpace(a.joined[a.start:]); {
	case len(joined) == 0 || string(joined) == "null":
		return json.RawMessage("{}")
	case a.whole && a.start == 0 || json.Valid(joined):
		return joined[:len(joined):len(joined)]
	case a.start > 0 && json.Valid(latest):
		return latest[:len(latest):len(latest)]
	}
	return JSON(string(a.joined))
}
