package fake

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
)

// A Schema is the part of a JSON schema that a server's grammar can fail on.
type Schema struct {
	Ref         string             `json:"$ref"`
	Pattern     string             `json:"pattern"`
	Defs        map[string]*Schema `json:"$defs"`
	Definitions map[string]*Schema `json:"definitions"`
	Properties  map[string]*Schema `json:"properties"`
	Items       *Schema            `json:"items"`
	AnyOf       []*Schema          `json:"anyOf"`
	OneOf       []*Schema          `json:"oneOf"`
}

// readSchema reads a schema that a reply must follow. Like llama.cpp, whose
// grammars Ollama also uses, it refuses a reference that leads nowhere from the
// root, and a pattern that is not anchored.
func readSchema(data []byte) (*Schema, error) {
	if !isObject(data) {
		return nil, errors.New("the schema is not an object")
	}
	root := new(Schema)
	_ = json.Unmarshal(data, root) // other forms, such as true for a schema, are let through
	return root, root.check(root)
}

func (s *Schema) check(root *Schema) error {
	if s == nil {
		return nil
	}
	if name, ok := strings.CutPrefix(s.Ref, "#/$defs/"); ok && root.Defs[name] == nil {
		return fmt.Errorf("error resolving ref %s", s.Ref)
	}
	if name, ok := strings.CutPrefix(s.Ref, "#/definitions/"); ok && root.Definitions[name] == nil {
		return fmt.Errorf("error resolving ref %s", s.Ref)
	}
	if s.Pattern != "" && (s.Pattern[0] != '^' || !strings.HasSuffix(s.Pattern, "$")) {
		return errors.New("pattern must start with '^' and end with '$'")
	}
	err := s.Items.check(root)
	for _, inner := range slices.Concat(s.AnyOf, s.OneOf) {
		err = cmp.Or(err, inner.check(root))
	}
	for _, inner := range s.Properties {
		err = cmp.Or(err, inner.check(root))
	}
	return err
}

// readFormat reads Ollama's format.
func (c *Chat) readFormat(format json.RawMessage) *provider.Error {
	if slices.Contains([]string{"", "null", `""`, `"json"`}, string(format)) {
		return nil
	}
	var err error
	if c.Schema, err = readSchema(format); err != nil {
		return &provider.Error{Fault: provider.FaultBadRequest, Status: 500, Message: "invalid JSON schema in format"}
	}
	return nil
}

// A responseFormat is the form of reply that a chat completion asks for.
type responseFormat struct {
	Type       string `json:"type"`
	JSONSchema struct {
		Name   string          `json:"name"`
		Strict bool            `json:"strict"`
		Schema json.RawMessage `json:"schema"`
	} `json:"json_schema"`
}

func (c *completion) readResponseFormat() *provider.Error {
	switch f := c.req.ResponseFormat; {
	case f.Type == "", f.Type == "text", f.Type == "json_object":
	case f.Type != "json_schema":
		return malformed("response_format: the type %q is not known", f.Type)
	case f.JSONSchema.Name == "" && c.vendor != LlamaCPP:
		return malformed("response_format.json_schema.name is required")
	default:
		var err error
		if c.Schema, err = readSchema(f.JSONSchema.Schema); err != nil {
			return malformed("JSON schema conversion failed: %v", err)
		}
	}
	return nil
}

// Choice returns the calls among blocks as a guided model would write them
// under s. Arguments that do not parse spoil all of it.
func (s *Schema) Choice(blocks []provider.Block) string {
	kind := "lesson"
	var calls []string
	for _, b := range blocks {
		if b.Kind == provider.KindToolUse {
			kind = "data"
			calls = append(calls, fmt.Sprintf(`{"name": %s, "arguments": %s}`, marshal(b.Name), cmp.Or(arguments(b.Input), "{}")))
		}
	}
	if s.Properties["kind"] == nil {
		return fmt.Sprintf(`{"read": [%s]}`, strings.Join(calls, ", "))
	}
	return fmt.Sprintf(`{"kind": %q, "read": [%s]}`, kind, strings.Join(calls, ", "))
}
