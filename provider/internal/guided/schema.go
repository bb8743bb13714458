package guided

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// A schema is the part of JSON Schema that a choice needs.
type schema struct {
	Type       string          `json:"type,omitempty"`
	Enum       []string        `json:"enum,omitempty"`
	AnyOf      []schema        `json:"anyOf,omitempty"`
	Items      *schema         `json:"items,omitempty"`
	MaxItems   int             `json:"maxItems,omitempty"`
	Properties json.RawMessage `json:"properties,omitempty"`
	Required   []string        `json:"required,omitempty"`
	Others     *bool           `json:"additionalProperties,omitempty"`
}

// object returns the schema of an object with just these properties. They are
// a struct, since servers have the model write them in the schema's order.
func object(properties any, required ...string) schema {
	return schema{Type: "object", Properties: wire.JSON(properties), Required: required, Others: new(false)}
}

// schema returns the schema of the next choice.
func (t *transcript) schema() json.RawMessage {
	var calls schema
	for _, tool := range wire.ValidTools(t.tools) {
		calls.AnyOf = append(calls.AnyOf, t.callSchema(tool))
	}
	properties := struct {
		Kind *schema `json:"kind,omitempty"`
		Read schema  `json:"read"`
	}{Read: schema{Type: "array", Items: &calls, MaxItems: maxChoiceCalls}}
	if t.chose {
		return wire.JSON(object(properties, "read"))
	}
	properties.Kind = &schema{Type: "string", Enum: []string{string(kindData), string(kindLesson), string(kindCommand)}}
	return wire.JSON(object(properties, "kind", "read"))
}

func (t *transcript) callSchema(tool provider.ToolSpec) schema {
	properties := struct {
		Name      schema          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	}{schema{Type: "string", Enum: []string{tool.Name}}, t.argumentsSchema(tool)}
	if len(argumentsOf(tool).Required) > 0 || !embeddable(tool.Schema) {
		return object(properties, "name", "arguments")
	}
	return object(properties, "name")
}

// argumentsSchema returns the tool's own schema, as far as a choice can hold it.
func (t *transcript) argumentsSchema(tool provider.ToolSpec) json.RawMessage {
	if !embeddable(tool.Schema) {
		return wire.JSON(schema{Type: "object", Others: new(true)}) // the tool checks its arguments
	}
	if !isBuiltIn(tool.Name) {
		return tool.Schema
	}
	// Left free, a small model makes up a symbol, a filter or a limit for every
	// call. So it gets only what the question gives grounds for.
	q, keywords := t.question, wire.ParseObject(tool.Schema)
	properties := wire.ParseObject(keywords["properties"])
	allow := func(name string, values []string) {
		if properties[name] != nil && len(values) > 0 {
			properties[name] = wire.JSON(schema{Type: "string", Enum: values})
		} else {
			delete(properties, name)
		}
	}
	allow("symbol", q.symbols())
	allow("account", q.accounts())
	if tool.Name == "read_backtests" {
		allow("query", q.runs())
	}
	if tool.Name == "read_news" && len(q.symbols()) == 0 && !q.words.Has(about) {
		delete(properties, "query")
	}
	if !q.hasCount() {
		delete(properties, "hours")
		delete(properties, "limit")
	} else if properties["hours"] != nil { // it would write 7 for seven days, so it gets the week
		properties["hours"] = json.RawMessage(`{"type":"integer","enum":[168]}`)
	}
	keywords["properties"] = wire.JSON(properties)
	return wire.JSON(keywords)
}

// embeddable reports whether a tool's schema means the same inside another, and
// has no keyword that servers are known to fail on.
func embeddable(toolSchema []byte) bool {
	d := jsontext.NewDecoder(bytes.NewReader(toolSchema))
	for token, err := d.ReadToken(); err == nil; token, err = d.ReadToken() {
		kind, tokens := d.StackIndex(d.StackDepth())
		isName := kind == '{' && tokens%2 == 1
		// Under "properties" it is the name of an argument, and no keyword.
		if isName && slices.Contains(fragileKeywords, token.String()) && d.StackPointer().Parent().LastToken() != "properties" {
			return false
		}
	}
	return true
}

var fragileKeywords = []string{"$ref", "$dynamicRef", "$defs", "definitions", "pattern", "patternProperties", "not", "if", "allOf"}

// arguments is what the menu says of a tool's schema.
type arguments struct {
	Properties map[string]struct{ Enum []json.RawMessage }
	Required   []string
}

func argumentsOf(tool provider.ToolSpec) (a arguments) {
	_ = json.Unmarshal(tool.Schema, &a) // what cannot be read is left out
	return a
}
