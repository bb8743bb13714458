package round

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/senzoukria/sen/tools"
)

// A Tool is a tool with its spec, read once.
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

// Check reads the spec of a host's tool, and refuses one that an engine would.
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

// objectSchema returns a compact copy of schema that has a type and
// properties, without which some servers refuse every request.
func objectSchema(schema json.RawMessage) (json.RawMessage, error) {
	if len(schema) == 0 {
		schema = json.RawMessage("{}")
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, schema); err != nil {
		return nil, err
	}
	schema = compact.Bytes()
	var top struct{ Type, Properties json.RawMessage }
	if schema[0] != '{' || !utf8.Valid(schema) || json.Unmarshal(schema, &top) != nil || top.Type != nil && string(top.Type) != `"object"` {
		return nil, errors.New(`it must be a JSON object of type "object"`)
	}
	if top.Type == nil {
		schema = withMember(schema, `"type":"object"`)
	}
	if top.Properties == nil {
		schema = withMember(schema, `"properties":{}`)
	}
	return schema, nil
}

func withMember(object []byte, member string) []byte {
	object = object[:len(object)-1]
	if len(object) > 1 {
		object = append(object, ',')
	}
	return append(object, member+"}"...)
}
