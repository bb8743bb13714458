package schema

import (
	"cmp"
	"encoding/json"
	"net"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Of returns the schema of t, which must not contain itself. It panics if JSON
// cannot hold t.
//
// The schema has no $ref, which Ollama drops. It does not forbid other members
// in a struct, since Groq would refuse the whole reply for one stray argument.
func Of(t reflect.Type) *Schema {
	s := ofType(t)
	s.describeAny()
	return s
}

func ofType(t reflect.Type) *Schema {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Interface {
		return &Schema{}
	}
	zero := reflect.Zero(t)
	switch v := zero.Interface().(type) {
	case aliased:
		return ofType(reflect.TypeOf(v.JSONSchemaAlias()))
	case json.RawMessage:
		return &Schema{}
	case time.Time:
		return &Schema{Type: "string", Format: "date-time"}
	case url.URL:
		return &Schema{Type: "string", Format: "uri"}
	case net.IP:
		return &Schema{Type: "string", Format: "ipv4"}
	}
	if s := ownSchema(zero); s != nil {
		return s
	}
	if _, ok := zero.Interface().(protobufEnum); ok {
		return &Schema{OneOf: []*Schema{{Type: "string"}, {Type: "integer"}}}
	}
	return extended(zero, ofKind(t))
}

func ofKind(t reflect.Type) *Schema {
	switch t.Kind() {
	case reflect.Bool:
		return &Schema{Type: "boolean"}
	case reflect.String:
		return &Schema{Type: "string"}
	case reflect.Float32, reflect.Float64:
		return &Schema{Type: "number"}
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return &Schema{Type: "integer"}
	case reflect.Array:
		return &Schema{Type: "array", Items: ofType(t.Elem()), other: map[string]any{"minItems": t.Len(), "maxItems": t.Len()}}
	case reflect.Slice:
		if t.Elem() == reflect.TypeFor[byte]() {
			return &Schema{Type: "string", other: map[string]any{"contentEncoding": "base64"}}
		}
		return &Schema{Type: "array", Items: ofType(t.Elem())}
	case reflect.Map:
		s := &Schema{Type: "object"}
		if reflect.Zero(t.Key()).CanInt() {
			s.set("patternProperties", map[string]*Schema{"^[0-9]+$": ofType(t.Elem())})
			s.AdditionalProperties = &Schema{never: true}
		} else if t.Elem().Kind() != reflect.Interface {
			s.AdditionalProperties = ofType(t.Elem())
		}
		return s
	case reflect.Struct:
		s := &Schema{Type: "object", Properties: Properties{}}
		s.addFields(t)
		return s
	}
	panic("unsupported type " + t.String())
}

// addFields makes the fields of the struct t properties of s.
func (s *Schema) addFields(t reflect.Type) {
	for i := range t.NumField() {
		f := t.Field(i)
		jsonTag, tags := strings.Split(f.Tag.Get("json"), ","), splitTag(f.Tag.Get("jsonschema"))
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		inline := slices.Contains(jsonTag[1:], "inline")
		switch {
		case jsonTag[0] == "-" || tags[0] == "-":
		case inner.Kind() == reflect.Struct && (inline || f.Anonymous && jsonTag[0] == ""):
			s.addFields(inner)
		case !inline && (f.IsExported() || f.Anonymous):
			s.addField(reflect.Zero(t).Interface(), f, cmp.Or(jsonTag[0], f.Name), tags)
		}
	}
}

// addField makes f, a field of owner, the property of s with that name.
func (s *Schema) addField(owner any, f reflect.StructField, name string, tags []string) {
	t := f.Type
	if o, ok := owner.(propertyAliased); ok {
		if alias := o.JSONSchemaProperty(name); alias != nil {
			t = reflect.TypeOf(alias)
		}
	}
	property := ofType(t)
	property.readTags(f.Tag)
	if o, ok := owner.(documented); ok {
		property.Description = o.GetFieldDocString(f.Name)
	}
	for _, tag := range tags {
		switch keyword, group, _ := strings.Cut(tag, "="); {
		case tag == "required" && !slices.Contains(s.Required, name):
			s.Required = append(s.Required, name)
		case tag == "nullable":
			property = &Schema{OneOf: []*Schema{property, {Type: "null"}}}
		case keyword == "oneof_required":
			s.OneOf = require(s.OneOf, group, name)
		case keyword == "anyof_required":
			s.AnyOf = require(s.AnyOf, group, name)
		}
	}
	s.Properties.set(name, property)
}

// require adds name to what the group with that title requires.
func require(groups []*Schema, title, name string) []*Schema {
	for _, g := range groups {
		if g.Title == title {
			g.Required = append(g.Required, name)
			return groups
		}
	}
	return append(groups, &Schema{Title: title, Required: []string{name}})
}

// describeAny keeps the schema of a value of any type from being empty, which
// local servers refuse.
func (s *Schema) describeAny() {
	if s == nil {
		return
	}
	if s.Type == "" && s.Description == "" {
		s.Description = "Any JSON value"
	}
	s.Items.describeAny()
	s.AdditionalProperties.describeAny()
	for _, p := range s.Properties {
		p.Schema.describeAny()
	}
}
