package tools

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/invopop/jsonschema"
)

// decode reads a model's arguments into the struct that in points to.
func decode(input json.RawMessage, schema *jsonschema.Schema, in any) error {
	input = bytes.TrimSpace(input)
	if len(input) > 0 && !json.Valid(input) {
		return fmt.Errorf("%w: the arguments are not valid JSON", ErrBadInput)
	}
	if absent(unquote(input), schema) {
		input = json.RawMessage("{}")
	}
	fitted, err := fit(input, schema, "")
	if err != nil {
		return err
	}
	err = json.Unmarshal(fitted, in)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%w: %q must fit in %v, got %.60s", ErrBadInput, argumentAt(schema, e.Field), e.Type, e.Value)
	}
	if err != nil {
		return fmt.Errorf("%w: %.200w", ErrBadInput, err)
	}
	return nil
}

// fit rewrites the valid JSON v as the type that s asks for.
func fit(v json.RawMessage, s *jsonschema.Schema, path string) (json.RawMessage, error) {
	fitted, ok := v, true
	switch s.Type {
	case "object":
		return fitObject(v, s, path)
	case "array":
		return fitArray(v, s, path)
	case "integer":
		fitted, ok = wholeNumber(unquote(v))
	case "number":
		fitted = unquote(v)
		ok = isNumber(fitted)
	case "boolean":
		fitted = bytes.ToLower(unquote(v))
		ok = string(fitted) == "true" || string(fitted) == "false"
	case "string":
		if isNumber(v) {
			fitted = strconv.AppendQuote(nil, string(v))
		}
		ok = fitted[0] == '"'
	}
	if !ok {
		return nil, misfit(path, "of type "+s.Type, v)
	}
	if s.Format == "date-time" && json.Unmarshal(fitted, new(time.Time)) != nil {
		return nil, misfit(path, "a time such as 2006-01-02T15:04:05Z", v)
	}
	if len(s.Enum) > 0 && !inEnum(fitted, s) {
		return nil, misfit(path, fmt.Sprint("one of ", s.Enum), v)
	}
	return fitted, nil
}

// fitObject keeps the members that s knows, under their own names. Of two with
// one name, in any case, both must fit and the last counts.
func fitObject(v json.RawMessage, s *jsonschema.Schema, path string) (json.RawMessage, error) {
	given, ok := membersOf(v)
	if !ok {
		return nil, misfit(path, "an object", v)
	}
	kept := map[string]json.RawMessage{}
	for _, m := range given {
		name, property := propertyOf(s, m.name)
		if property == nil || absent(m.value, property) {
			continue
		}
		var err error
		if kept[name], err = fit(m.value, property, member(path, name)); err != nil {
			return nil, err
		}
	}
	for _, name := range s.Required {
		if kept[name] == nil {
			_, property := propertyOf(s, name)
			return nil, fmt.Errorf("%w: %q is required (%s)", ErrBadInput, member(path, name), cmp.Or(property.Type, "any type"))
		}
	}
	return encode(kept)
}

// An argument is a member of a JSON object.
type argument struct {
	name  string
	value json.RawMessage
}

// membersOf returns the members of an object, which may be encoded twice, in
// the order written.
func membersOf(v json.RawMessage) (members []argument, ok bool) {
	if v = unquote(v); !json.Valid(v) || v[0] != '{' {
		return nil, false
	}
	d := json.NewDecoder(bytes.NewReader(v))
	_, err := d.Token()
	for err == nil && d.More() {
		var m argument
		name, _ := d.Token() // v is valid
		m.name, _ = name.(string)
		err = d.Decode(&m.value)
		members = append(members, m)
	}
	return members, err == nil
}

// encode is json.Marshal without the escapes for HTML, which a field of type
// json.RawMessage would keep.
func encode(v any) (json.RawMessage, error) {
	var out bytes.Buffer
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	err := e.Encode(v)
	return bytes.TrimSpace(out.Bytes()), err
}

func fitArray(v json.RawMessage, s *jsonschema.Schema, path string) (json.RawMessage, error) {
	var items []json.RawMessage
	if json.Unmarshal(unquote(v), &items) != nil {
		return nil, misfit(path, "an array", v)
	}
	for i := 0; s.Items != nil && i < len(items); i++ {
		var err error
		if items[i], err = fit(items[i], s.Items, path+"["+strconv.Itoa(i)+"]"); err != nil {
			return nil, err
		}
	}
	return json.Marshal(items)
}

// propertyOf finds a member's own name and schema, ignoring case as
// encoding/json does. The schema is nil if s has no such member.
func propertyOf(s *jsonschema.Schema, name string) (string, *jsonschema.Schema) {
	if s.Properties == nil { // a Go map
		return name, cmp.Or(s.AdditionalProperties, jsonschema.TrueSchema)
	}
	if property, ok := s.Properties.Get(name); ok {
		return name, property
	}
	for p := s.Properties.Oldest(); p != nil; p = p.Next() {
		if strings.EqualFold(p.Key, name) {
			return p.Key, p.Value
		}
	}
	return name, nil
}

// argumentAt drops from a field path of encoding/json the names of embedded
// structs, which the model never saw.
func argumentAt(s *jsonschema.Schema, field string) string {
	var path string
	for name := range strings.SplitSeq(field, ".") {
		for s.Properties == nil && cmp.Or(s.Items, s.AdditionalProperties) != nil {
			s = cmp.Or(s.Items, s.AdditionalProperties)
		}
		if _, property := propertyOf(s, name); property != nil {
			path, s = member(path, name), property
		}
	}
	return cmp.Or(path, field)
}

// absent reports whether v is a model's way of giving no value.
func absent(v json.RawMessage, s *jsonschema.Schema) bool {
	switch string(v) {
	case "", "null":
		return true
	case `""`, `"null"`:
		if len(s.Enum) > 0 {
			return !inEnum(v, s)
		}
		return s.Type != "string" && s.Type != "" || s.Format == "date-time"
	}
	return false
}

// unquote returns the content of v if v is a JSON string, and otherwise v.
func unquote(v []byte) []byte {
	var content string
	if len(v) == 0 || v[0] != '"' || json.Unmarshal(v, &content) != nil {
		return v
	}
	return bytes.TrimSpace([]byte(content))
}

func isNumber(v []byte) bool {
	return len(v) > 0 && (v[0] == '-' || '0' <= v[0] && v[0] <= '9') && json.Valid(v)
}

func wholeNumber(v []byte) ([]byte, bool) {
	if !isNumber(v) {
		return nil, false
	}
	if v[0] != '-' && !bytes.ContainsAny(v, ".eE") {
		return v, true
	}
	mantissa, _, hasExponent := bytes.Cut(bytes.ToLower(v), []byte("e"))
	if !bytes.ContainsAny(mantissa, "123456789") {
		return []byte("0"), true // an unsigned field refuses -0
	}
	if !hasExponent { // by its digits, since a float64 would round a large id
		whole, fraction, _ := bytes.Cut(v, []byte("."))
		return whole, !bytes.ContainsAny(fraction, "123456789")
	}
	f, err := strconv.ParseFloat(string(v), 64)
	return strconv.AppendFloat(nil, f, 'f', 0, 64), err == nil && f != 0 && f == math.Trunc(f)
}

func inEnum(v json.RawMessage, s *jsonschema.Schema) bool {
	var got string
	if json.Unmarshal(v, &got) != nil {
		got = string(v)
	}
	number, err := strconv.ParseFloat(got, 64)
	return slices.ContainsFunc(s.Enum, func(allowed any) bool {
		if n, ok := allowed.(json.Number); ok {
			f, _ := n.Float64()
			return err == nil && f == number
		}
		return fmt.Sprint(allowed) == got
	})
}

func member(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

func misfit(path, want string, got json.RawMessage) error {
	subject := "the arguments"
	if path != "" {
		subject = strconv.Quote(path)
	}
	return fmt.Errorf("%w: %s must be %s, got %.60s", ErrBadInput, subject, want, got)
}
