package markup

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/senzoukria/sen/provider"
)

// parameters reads arguments that stand each in its own tags, as a JSON object.
// Tagged says that a tag opened the call, so that one has to close it.
func (c *cursor) parameters(tool *provider.ToolSpec, tagged bool) string {
	var schema struct {
		Properties map[string]struct {
			Type json.RawMessage `json:"type"`
		} `json:"properties"`
	}
	if tool != nil {
		_ = json.Unmarshal(tool.Schema, &schema) // without it, a value is what it looks like
	}
	var members []member
	var name string
	var closed bool
	for ; c.peekTag().holds == parameter && !c.peekTag().closing; c.skip(space) {
		t := c.tag()
		text := c.toTag(func(t tag) bool { return t.holds == parameter || t.endsCall() })
		if closed = c.peekTag().key == t.close; closed {
			c.tag()
		}
		if t.key == argumentName {
			name, closed = strings.TrimSpace(text), false
			continue
		}
		name = cmp.Or(t.name, name)
		isString := t.isString == "true" || t.isString == "" && strings.Contains(string(schema.Properties[name].Type), `"string"`)
		members = append(members, member{name, typed(text, isString)})
	}
	if c.peekTag().cut && (tagged || !closed) {
		c.pos = len(c.src)
		return strings.TrimSuffix(objectOf(members), "}") // more may have been coming
	}
	return objectOf(members)
}

// typed returns the text between two tags as JSON, less the line break that
// templates put on each side.
func typed(text string, isString bool) string {
	c := cursor{src: text + "\n"}
	if value, ok := c.value("", 1); ok && !isString && strings.TrimSpace(c.src[c.pos:]) == "" {
		return value
	}
	text = strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n")
	return quote(strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r"))
}
