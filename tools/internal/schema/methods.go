package schema

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

// A type can shape its schema with these methods, on a value receiver.
type (
	aliased         interface{ JSONSchemaAlias() any }
	propertyAliased interface{ JSONSchemaProperty(name string) any }
	documented      interface{ GetFieldDocString(field string) string }
	protobufEnum    interface{ EnumDescriptor() ([]byte, []int) }
)

// Two more methods have invopop's Schema in their signatures, so they are found
// by reflection and the schema crosses as JSON. Their names must stay constants
// in the calls of MethodByName, or the linker keeps every method of every type.

// ownSchema returns what the JSONSchema method of v gives, or nil if it has none.
func ownSchema(v reflect.Value) *Schema {
	m := v.MethodByName("JSONSchema")
	if !m.IsValid() || m.Type().NumIn() != 0 || m.Type().NumOut() != 1 || !isInvopopSchema(m.Type().Out(0)) {
		return nil
	}
	s := new(Schema)
	convert(m.Call(nil)[0].Interface(), s)
	return s
}

// extended returns s as the JSONSchemaExtend method of v, if any, changes it.
func extended(v reflect.Value, s *Schema) *Schema {
	m := v.MethodByName("JSONSchemaExtend")
	if !m.IsValid() || m.Type().NumIn() != 1 || !isInvopopSchema(m.Type().In(0)) {
		return s
	}
	var before, after Schema
	theirs := reflect.New(m.Type().In(0).Elem())
	convert(s, theirs.Interface())
	convert(theirs.Interface(), &before)
	m.Call([]reflect.Value{theirs})
	convert(theirs.Interface(), &after)
	restoreUnread(s, &before, &after)
	return &after
}

// restoreUnread gives after the keywords of s that are missing from before,
// since invopop reads only the standard ones.
func restoreUnread(s, before, after *Schema) {
	if s == nil || before == nil || after == nil {
		return
	}
	for keyword, value := range s.other {
		if before.other[keyword] == nil && after.other[keyword] == nil {
			after.set(keyword, value)
		}
	}
	restoreUnread(s.Items, before.Items, after.Items)
	restoreUnread(s.AdditionalProperties, before.AdditionalProperties, after.AdditionalProperties)
	for _, p := range s.Properties {
		restoreUnread(p.Schema, before.Properties.Get(p.Name), after.Properties.Get(p.Name))
	}
}

func isInvopopSchema(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && t.Elem().Name() == "Schema" && strings.HasSuffix(t.Elem().PkgPath(), "invopop/jsonschema")
}

func convert(from, to any) {
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, to)
	}
	if err != nil {
		panic(fmt.Sprint("tools.New: a type's own schema: ", err))
	}
}
