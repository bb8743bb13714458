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

	"github.com/go-json-experiment/json/jsontext"

	"github.com/senzoukria/sen/tools/internal/schema"
)

// A decoder reads the arguments of one call. Each of its methods takes the
// schema s of the Go type, and what the host's own schema, if any, declares at
// the same place.
type decoder struct {
	input   json.RawMessage // the arguments, less any wrapper once they are decoded
	ignored ignored
}

// decode reads the arguments into the struct that in points to.
func (d *decoder) decode(in any, s *schema.Schema, host *declared) error {
	input := bytes.TrimSpace(d.input)
	if len(input) > 0 && !json.Valid(input) {
		return fmt.Errorf("%w: the arguments are not valid JSON", ErrBadInput)
	}
	if absent(unquote(input), s) {
		input = json.RawMessage("{}")
	}
	fitted, err := d.fit(input, s, host, "")
	if err != nil {
		return err
	}
	if err := host.check(fitted, ""); err != nil {
		return err
	}
	err = json.Unmarshal(fitted, in)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%w: %q must fit in %v, got %.60s", ErrBadInput, argumentAt(s, e.Field), e.Type, e.Value)
	}
	if err != nil {
		return fmt.Errorf("%w: %.200w", ErrBadInput, err)
	}
	return nil
}

// fit rewrites the valid JSON v as the type that s asks for.
func (d *decoder) fit(v json.RawMessage, s *schema.Schema, host *declared, path string) (json.RawMessage, error) {
	fitted, ok := v, true
	switch s.Type {
	case "object":
		return d.fitObject(v, s, host, path)
	case "array":
		return d.fitArray(v, s, host, path)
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
	if len(s.Enum) > 0 && !inEnum(fitted, s.Enum) {
		return nil, misfit(path, fmt.Sprint("one of ", s.Enum), v)
	}
	return fitted, nil
}

// fitObject keeps the members that s or host names, under their own names. Of
// two with one name, in any case, both must fit and the last counts.
func (d *decoder) fitObject(v json.RawMessage, s *schema.Schema, host *declared, path string) (json.RawMessage, error) {
	given, ok := membersOf(v)
	if !ok {
		return nil, misfit(path, "an object", v)
	}
	given, wrapper := d.unwrap(given, s, host, path)
	kept, missing := append(make([]byte, 0, len(v)), '{'), slices.Clone(s.Required)
	for _, m := range given {
		if !takes(s, host, m.name) && string(m.value) != "null" {
			d.ignored.add(member(wrapper, harmless(m.name)), path, namesOf(s, host))
		}
		name, property := propertyOf(s, m.name)
		hostProperty, declared := host.property(name)
		if property == nil && declared {
			property = &schema.Schema{}
		}
		if property == nil || absent(m.value, property) {
			continue
		}
		at := member(path, name)
		if s.Properties == nil { // the model chose the keys of a map
			at = member(path, harmless(name))
		}
		fitted, err := d.fit(m.value, property, hostProperty, at)
		if err != nil {
			return nil, err
		}
		kept, _ = jsontext.AppendQuote(kept, name) // the error is about invalid UTF-8, which it has replaced
		kept = append(append(append(kept, ':'), fitted...), ',')
		missing = slices.DeleteFunc(missing, func(required string) bool { return required == name })
	}
	if len(missing) > 0 {
		_, property := propertyOf(s, missing[0])
		return nil, fmt.Errorf("%w: %q is required (%s)", ErrBadInput, member(path, missing[0]), cmp.Or(property.Type, "any type"))
	}
	return append(bytes.TrimSuffix(kept, []byte(",")), '}'), nil
}

// unwrap looks into a lone member that is no argument and holds an object, as
// in {"arguments":{…}}. It returns the members to read, and the path to them.
func (d *decoder) unwrap(given []argument, s *schema.Schema, host *declared, path string) ([]argument, string) {
	const maxWrappers = 3
	top := path == ""
	for i := 0; i < maxWrappers && len(given) == 1 && !takes(s, host, given[0].name); i++ {
		inner, ok := membersOf(given[0].value)
		if !ok {
			break
		}
		if top {
			d.input = unquote(given[0].value)
		}
		given, path = inner, member(path, harmless(given[0].name))
	}
	return given, path
}

func takes(s *schema.Schema, host *declared, name string) bool {
	_, property := propertyOf(s, name)
	return property != nil || host.takes(name)
}

// namesOf returns the names of an object's members, as the model was told them.
func namesOf(s *schema.Schema, host *declared) (names []string) {
	if host != nil {
		return host.names()
	}
	for _, p := range s.Properties {
		names = append(names, p.Name)
	}
	return names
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
	tokens := jsontext.NewDecoder(bytes.NewBuffer(v), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	_, _ = tokens.ReadToken() // v is valid, so no read fails
	for tokens.PeekKind() == '"' {
		token, _ := tokens.ReadToken()
		name := token.String()
		value, _ := tokens.ReadValue()
		members = append(members, argument{name, json.RawMessage(value.Clone())})
	}
	return members, true
}

func (d *decoder) fitArray(v json.RawMessage, s *schema.Schema, host *declared, path string) (json.RawMessage, error) {
	var items []json.RawMessage
	if json.Unmarshal(unquote(v), &items) != nil {
		return nil, misfit(path, "an array", v)
	}
	for i := 0; s.Items != nil && i < len(items); i++ {
		var err error
		if items[i], err = d.fit(items[i], s.Items, host.items(), path+"["+strconv.Itoa(i)+"]"); err != nil {
			return nil, err
		}
	}
	return json.Marshal(items)
}

// propertyOf finds a member's own name and schema, ignoring case as
// encoding/json does. The schema is nil if s has no such member.
func propertyOf(s *schema.Schema, name string) (string, *schema.Schema) {
	if s.Properties == nil { // a Go map
		return name, cmp.Or(s.AdditionalProperties, &schema.Schema{})
	}
	if property := s.Properties.Get(name); property != nil {
		return name, property
	}
	for _, p := range s.Properties {
		if strings.EqualFold(p.Name, name) {
			return p.Name, p.Schema
		}
	}
	return name, nil
}

// argumentAt drops from a field path of encoding/json the names of embedded
// structs, which the model never saw.
func argumentAt(s *schema.Schema, field string) string {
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
func absent(v json.RawMessage, s *schema.Schema) bool {
	switch {
	case len(v) == 0, string(v) == "null":
		return true
	case !blank(v):
		return false
	case len(s.Enum) > 0:
		return !inEnum(v, s.Enum)
	}
	return s.Type != "string" && s.Type != "" || s.Format == "date-time"
}

// blank reports whether v is a string that may stand for no value.
func blank(v json.RawMessage) bool { return string(v) == `""` || string(v) == `"null"` }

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

func inEnum(v json.RawMessage, enum []any) bool {
	var got string
	if json.Unmarshal(v, &got) != nil {
		got = string(v)
	}
	number, err := strconv.ParseFloat(got, 64)
	return slices.ContainsFunc(enum, func(allowed any) bool {
		switch allowed := allowed.(type) {
		case json.Number:
			f, _ := allowed.Float64()
			return err == nil && f == number
		case []any, map[string]any: // only the kind of these is compared
			return v[0] == '[' || v[0] == '{'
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
