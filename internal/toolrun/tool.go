// Package toolrun runs one tool so that nothing it does can hold up or crash
// the turn that called it.
package toolrun

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/senzoukria/sen/tools"
)

// A Tool is a tool with its spec, which is read only once.
type Tool struct {
	tools.Tool
	Spec tools.Spec
}

// BuiltIn reads the specs of the library's own tools.
func BuiltIn(list []tools.Tool) []Tool {
	out := make([]Tool, len(list))
	for i, t := range list {
		out[i] = Tool{t, t.Spec()}
	}
	return out
}

// Find returns the tool of that name in list, or nil.
func Find(list []Tool, name string) *Tool {
	for i := range list {
		if list[i].Spec.Name == name {
			return &list[i]
		}
	}
	return nil
}

// Check reads the spec of a host's tool, and rejects one that an engine would.
func Check(t tools.Tool) (tool Tool, err error) {
	if t == nil {
		return Tool{}, errors.New("the tool is nil")
	}
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("its Spec method panicked: %v", v)
		}
	}()
	spec := t.Spec()
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if spec.Name == "" || len(spec.Name) > 64 || strings.Trim(spec.Name, allowed) != "" {
		return Tool{}, fmt.Errorf("the name %q must be 1 to 64 ASCII letters, digits, _ or -", spec.Name)
	}
	if spec.Schema, err = objectSchema(spec.Schema); err != nil {
		return Tool{}, fmt.Errorf("the schema of %s: %w", spec.Name, err)
	}
	return Tool{t, spec}, nil
}

// objectSchema returns a copy of schema in the form that every server takes:
// with its type and its properties, and with no keyword that is null.
func objectSchema(schema json.RawMessage) (json.RawMessage, error) {
	var given map[string]json.RawMessage
	if len(schema) > 0 && (!utf8.Valid(schema) || json.Unmarshal(schema, &given) != nil || given == nil ||
		given["type"] != nil && string(given["type"]) != `"object"`) {
		return nil, errors.New(`it must be a valid JSON object of type "object"`)
	}
	maps.DeleteFunc(given, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	keywords := map[string]json.RawMessage{"type": []byte(`"object"`), "properties": []byte("{}")}
	maps.Copy(keywords, given)
	return json.Marshal(keywords)
}

// Names lists the names of the tools, for the model.
func Names(list []Tool) string {
	names := make([]string, len(list))
	for i, t := range list {
		names[i] = t.Spec.Name
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
