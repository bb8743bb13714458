package tools

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/invopop/jsonschema"
)

// A shape is the schema of a struct of arguments.
type shape struct {
	schema  *jsonschema.Schema
	encoded string
}

// shapes remembers shapeOf, a pure function, so that making an Agent again
// costs no reflection.
var shapes sync.Map // reflect.Type to *shape

func shapeOf(t reflect.Type) *shape {
	if s, ok := shapes.Load(t); ok {
		return s.(*shape)
	}
	if t.Kind() != reflect.Struct {
		panic(fmt.Sprintf("tools.New: arguments must be a struct, not %v", t))
	}
	if containsItself(t, nil) {
		panic(fmt.Sprintf("tools.New: %v is recursive, and engines need a flat schema", t))
	}
	r := jsonschema.Reflector{
		Anonymous:                  true,
		DoNotReference:             true, // Ollama drops $ref
		AllowAdditionalProperties:  true, // Groq would refuse the whole reply for one stray argument
		RequiredFromJSONSchemaTags: true,
	}
	schema := r.ReflectFromType(t)
	if schema.Type != "object" {
		panic(fmt.Sprintf("tools.New: arguments must be a struct that JSON holds as an object, not %v", t))
	}
	schema.Version = ""
	describeAny(schema)
	s := &shape{schema: schema}
	var err error
	if s.encoded, err = encodeSchema(*schema); err != nil {
		panic(fmt.Sprintf("tools.New: schema of %v: %v", t, err))
	}
	shapes.Store(t, s)
	return s
}

// encodeSchema writes the schema of an object as models are used to reading
// it, with its type first. Servers refuse one that lacks its properties.
func encodeSchema(s jsonschema.Schema) (string, error) {
	s.Type, s.Properties = "", cmp.Or(s.Properties, jsonschema.NewProperties())
	rest, err := json.Marshal(&s)
	return `{"type":"object",` + strings.TrimPrefix(string(rest), "{"), err
}

// describeAny keeps the schema of a field of any type from being written as
// true, which local servers refuse.
func describeAny(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if s.Type == "" && s.Description == "" && s != jsonschema.TrueSchema && s != jsonschema.FalseSchema {
		s.Description = "Any JSON value"
	}
	describeAny(s.Items)
	describeAny(s.AdditionalProperties)
	for p := s.Properties.Oldest(); p != nil; p = p.Next() {
		describeAny(p.Value)
	}
}

func containsItself(t reflect.Type, outer []reflect.Type) bool {
	if slices.Contains(outer, t) {
		return true
	}
	outer = append(outer, t)
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return containsItself(t.Elem(), outer)
	case reflect.Struct:
		for i := range t.NumField() {
			f := t.Field(i)
			if (f.IsExported() || f.Anonymous) && f.Tag.Get("json") != "-" && containsItself(f.Type, outer) {
				return true
			}
		}
	}
	return false
}
