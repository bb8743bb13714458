package markup

import (
	"encoding/json"
	"strings"

	"github.com/senzoukria/sen/provider"
)

const (
	parameterOpen  = "<parameter="
	parameterClose = "</parameter>"
)

// parameters reads Qwen3-Coder's parameter tags as a JSON object. Their values
// have no type, so tool's schema says which are strings. tool may be nil.
func (c *cursor) parameters(tool *provider.ToolSpec) string {
	var schema struct {
		Properties map[string]struct {
			Type json.RawMessage `json:"type"`
		} `json:"properties"`
	}
	if tool != nil {
		_ = json.Unmarshal(tool.Schema, &schema) // without it, a value is what it looks like
	}
	out := []byte{'{'}
	for c.eat(parameterOpen) {
		if len(out) > 1 {
			out = append(out, ',')
		}
		name := c.name()
		c.eat(">")
		value := c.parameterValue()
		out = append(appendString(out, name), ':')
		if strings.Contains(string(schema.Properties[name].Type), `"string"`) || !json.Valid([]byte(value)) {
			out = appendString(out, value)
		} else {
			out = append(out, value...)
		}
		c.eatAfter("", parameterClose)
		c.skip(space)
	}
	if c.eatCut(parameterOpen) {
		return string(out) // left open, since more may have been coming
	}
	return string(append(out, '}'))
}

// parameterValue reads up to the tag that ends a value, which is not always
// the right one, and drops the line break on each side.
func (c *cursor) parameterValue() string {
	start := c.pos
	for c.until("<"); !c.atEnd(); c.until("<") {
		if c.at(parameterClose) || c.at(parameterOpen) || c.at(functionClose) || c.at(hermesClose) {
			break
		}
		c.pos++
	}
	value := strings.TrimPrefix(strings.TrimPrefix(c.src[start:c.pos], "\r"), "\n")
	return strings.TrimSuffix(strings.TrimSuffix(value, "\n"), "\r")
}
