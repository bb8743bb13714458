// Package schema makes a flat JSON Schema from a Go type.
//
// It reads the struct tags and methods that github.com/invopop/jsonschema
// defines, without that library's regexp and YAML in the host's binary. A test
// in internal/dev/bench compares the two.
package schema

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// A Schema describes a JSON value. The zero value allows any.
type Schema struct {
	AnyOf                []*Schema  `json:"anyOf,omitempty"`
	OneOf                []*Schema  `json:"oneOf,omitempty"`
	Items                *Schema    `json:"items,omitempty"`
	Properties           Properties `json:"properties,omitzero"` // nil for a Go map
	AdditionalProperties *Schema    `json:"additionalProperties,omitempty"`
	Type                 string     `json:"type,omitempty"`
	Enum                 []any      `json:"enum,omitempty"`
	Required             []string   `json:"required,omitempty"`
	Format               string     `json:"format,omitempty"`
	Title                string     `json:"title,omitempty"`
	Description          string     `json:"description,omitempty"`

	other map[string]any // keywords that are only passed on to the model
	never bool           // the schema false, which allows no value
}

func (s *Schema) set(keyword string, value any) {
	if s.other == nil {
		s.other = map[string]any{}
	}
	s.other[keyword] = value
}

// add appends to a keyword that holds a list.
func (s *Schema) add(keyword string, value any) {
	list, _ := s.other[keyword].([]any)
	s.set(keyword, append(list, value))
}

// MarshalJSON writes the fields of s, and then its other keywords.
func (s *Schema) MarshalJSON() ([]byte, error) {
	if s.never {
		return []byte("false"), nil
	}
	type fields Schema
	named, err := json.Marshal((*fields)(s))
	if err != nil || len(s.other) == 0 {
		return named, err
	}
	other, err := json.Marshal(s.other)
	if err != nil || string(named) == "{}" {
		return other, err
	}
	return slices.Concat(named[:len(named)-1], []byte(","), other[1:]), nil
}

// UnmarshalJSON reads any schema. A keyword that has no field, or does not fit
// it, is kept as it is.
func (s *Schema) UnmarshalJSON(data []byte) error {
	if text := string(data); text == "true" || text == "false" {
		s.never = text == "false"
		return nil
	}
	fields := map[string]any{
		"anyOf": &s.AnyOf, "oneOf": &s.OneOf, "items": &s.Items, "properties": &s.Properties,
		"additionalProperties": &s.AdditionalProperties, "type": &s.Type, "enum": &s.Enum,
		"required": &s.Required, "format": &s.Format, "title": &s.Title, "description": &s.Description,
	}
	return eachMember(data, func(keyword string, value json.RawMessage) error {
		d := json.NewDecoder(bytes.NewReader(value))
		d.UseNumber()
		if field, ok := fields[keyword]; !ok || d.Decode(field) != nil {
			s.set(keyword, value)
		}
		return nil
	})
}

// Properties are the members of an object. Their order is kept, since a model
// writes arguments in the order that it reads them.
type Properties []Property

// A Property is a member of an object.
type Property struct {
	Name   string
	Schema *Schema
}

// Get returns the schema of the member with exactly that name, or nil.
func (ps Properties) Get(name string) *Schema {
	for _, p := range ps {
		if p.Name == name {
			return p.Schema
		}
	}
	return nil
}

func (ps *Properties) set(name string, s *Schema) {
	if earlier := ps.Get(name); earlier != nil {
		*earlier = *s
		return
	}
	*ps = append(*ps, Property{name, s})
}

// MarshalJSON writes ps as an object.
func (ps Properties) MarshalJSON() ([]byte, error) {
	out := []byte("{")
	for _, p := range ps {
		value, err := p.Schema.MarshalJSON()
		if err != nil {
			return nil, err
		}
		out, _ = jsontext.AppendQuote(out, p.Name) // the error is about invalid UTF-8, which it has replaced
		out = append(append(append(out, ':'), value...), ',')
	}
	return append(bytes.TrimSuffix(out, []byte(",")), '}'), nil
}

// UnmarshalJSON reads ps from an object.
func (ps *Properties) UnmarshalJSON(data []byte) error {
	*ps = Properties{}
	return eachMember(data, func(name string, value json.RawMessage) error {
		s := new(Schema)
		ps.set(name, s)
		return json.Unmarshal(value, s)
	})
}

// eachMember visits the members of a JSON object in the order written.
func eachMember(object []byte, visit func(name string, value json.RawMessage) error) error {
	d := json.NewDecoder(bytes.NewReader(object))
	_, err := d.Token()
	for err == nil && d.More() {
		var token json.Token
		var value json.RawMessage
		if token, err = d.Token(); err != nil {
			break
		}
		if err = d.Decode(&value); err == nil {
			name, _ := token.(string)
			err = visit(name, value)
		}
	}
	return err
}
