package markup

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// atCallObject reports whether the object that comes next starts as a call does.
func (c *cursor) atCallObject() bool {
	start := c.pos
	c.pos++
	c.skip(space)
	ok := false
	for _, key := range [...]string{`"name"`, `"type"`, `"function"`, `"arguments"`, `"parameters"`} {
		ok = ok || c.at(key) || c.endsIn(key) && !c.atEnd()
	}
	c.pos = start
	return ok
}

// object reads one call in JSON into l.
func (c *cursor) object(l *list, closer string) {
	start := c.pos
	closed := c.group()
	if !closed && closer != "" {
		c.until(closer)
	}
	cut := !closed && c.atEnd()
	text := c.src[start:c.pos]

	var o callObject
	whole := o.read(text)
	switch {
	case closer == "" && (o.foreign || !cut && (o.name == "" || o.arguments == "")):
		l.notCalls = true
	case cut && o.name == "":
	case o.arguments == "" && cut:
		l.calls = appendCall(l.calls, o.name, cutOff)
	case o.arguments == "" && !whole:
		l.calls = appendCall(l.calls, o.name, text)
	default:
		l.calls = appendCall(l.calls, o.name, o.arguments)
	}
}

// A callObject holds the members of a call in JSON.
type callObject struct {
	name, arguments string
	foreign         bool // it has a member that no call has
}

// read takes what it can from text, and reports whether all of it parsed.
func (o *callObject) read(text string) bool {
	dec := jsontext.NewDecoder(strings.NewReader(text),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if _, err := dec.ReadToken(); err != nil {
		return false
	}
	for dec.StackDepth() > 0 {
		token, err := dec.ReadToken()
		if err != nil {
			return false
		}
		if token.Kind() == '}' {
			continue
		}
		key := token.String()
		rest := text[dec.InputOffset():]
		if key == "function" && dec.PeekKind() == '{' {
			_, err = dec.ReadToken() // OpenAI's wrapping: its members are the call's
		} else {
			err = o.member(dec, key, rest)
		}
		if err != nil {
			return false
		}
	}
	return true
}

// member reads the value of key. rest is the text after the key.
func (o *callObject) member(dec *jsontext.Decoder, key, rest string) error {
	value, err := dec.ReadValue()
	switch key {
	case "name", "function":
		if name, err := jsontext.AppendUnquote(nil, value); err == nil {
			o.name = string(name)
		}
	case "arguments", "parameters":
		o.arguments = string(value)
		if err != nil {
			o.arguments = strings.TrimLeft(rest, space+":")
		}
	case "type":
		o.foreign = o.foreign || err == nil && string(value) != `"function"`
	case "id", "index":
	default:
		o.foreign = true
	}
	return err
}

// appendString appends s as a JSON string.
func appendString(dst []byte, s string) []byte {
	dst, _ = jsontext.AppendQuote(dst, s) // it has replaced the invalid UTF-8 that it reports
	return dst
}
