package tools

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/senzoukria/sen/tools/internal/schema"
)

// A shape is the schema of a struct of arguments.
type shape struct {
	schema  *schema.Schema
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
	s := &shape{schema: schema.Of(t)}
	if s.schema.Type != "object" {
		panic(fmt.Sprintf("tools.New: arguments must be a struct that JSON holds as an object, not %v", t))
	}
	var err error
	if s.encoded, err = encodeSchema(*s.schema); err != nil {
		panic(fmt.Sprintf("tools.New: schema of %v: %v", t, err))
	}
	shapes.Store(t, s)
	return s
}

// encodeSchema writes the schema of an object as models are used to reading
// it, with its type first. Servers refuse one that lacks its properties.
func encodeSchema(s schema.Schema) (string, error) {
	s.Type = ""
	if s.Properties == nil {
		s.Properties = schema.Properties{}
	}
	rest, err := json.Marshal(&s)
	return `{"type":"object",` + strings.TrimPrefix(string(rest), "{"), err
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
