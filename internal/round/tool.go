package round

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/senzoukria/sen/internal/jsonio"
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

// objectSchema returns a copy of schema in the form that every server takes.
func objectSchema(schema json.RawMessage) (json.RawMessage, error) {
	if len(schema) > 0 && !isObjectSchema(schema) {
		return nil, errors.New(`it must be a valid JSON object of type "object"`)
	}
	mended := make(jsonio.Buffer, 0, len(schema))
	mended.Schema("", schema)
	return json.RawMessage(mended), nil
}

func isObjectSchema(schema []byte) bool {
	ok := utf8.Valid(schema) && bytes.HasPrefix(bytes.TrimSpace(schema), []byte("{"))
	var d jsonio.Decoder
	d.Reset(schema)
	for name := range d.Members() {
		if string(name) == "type" && string(d.Text()) != "object" {
			ok = false
		}
	}
	return ok && d.Err() == nil
}
