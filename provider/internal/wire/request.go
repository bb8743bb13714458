package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/jsonio"
)

// ValidTools returns specs with their schemas in the form that all servers take:
// with a type and properties, and with no null for a keyword.
func ValidTools(specs []provider.ToolSpec) []provider.ToolSpec {
	var d jsonio.Decoder
	specs = slices.Clone(specs)
	for i, t := range specs {
		if !isValidSchema(&d, t.Schema) {
			keywords := ParseObject(t.Schema)
			maps.DeleteFunc(keywords, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
			keywords["type"], keywords["properties"] = JSON("object"), OrEmpty(keywords["properties"])
			specs[i].Schema = JSON(keywords)
		}
	}
	return specs
}

func isValidSchema(d *jsonio.Decoder, schema []byte) bool {
	var typed, hasProperties bool
	d.Reset(schema)
	for keyword := range d.Members() {
		switch value := d.Raw(); {
		case value == nil:
			return false
		case string(keyword) == "type":
			typed = string(value) == `"object"`
		case string(keyword) == "properties":
			hasProperties = true
		}
	}
	return typed && hasProperties && d.Err() == nil
}

// OrEmpty returns object, or {} in place of nothing.
func OrEmpty(object json.RawMessage) json.RawMessage {
	if len(object) == 0 {
		return json.RawMessage("{}")
	}
	return object
}

// Identifier returns a call's id or name in the characters that all engines
// take. Different ones stay different, and each maps the same way every time.
func Identifier(s string) string {
	const maxLength = 64
	foreign := func(r rune) bool {
		plain := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '-'
		return !plain
	}
	if s != "" && len(s) <= maxLength && !strings.ContainsFunc(s, foreign) {
		return s
	}
	sum := sha256.Sum256([]byte(s))
	return strings.Join(strings.FieldsFunc(clip.Bytes(s, 23), foreign), "_") + "_" + hex.EncodeToString(sum[:8])
}

// SplitResults returns the tool results that open a user message, and the
// blocks after them.
func SplitResults(blocks []provider.Block) (results, rest []provider.Block) {
	n := 0
	for n < len(blocks) && blocks[n].Kind == provider.KindToolResult {
		n++
	}
	return blocks[:n], blocks[n:]
}

// Prose returns the text and notices among blocks as one string. A notice is a
// paragraph of its own, whereas an engine may have split its text in mid-sentence.
func Prose(blocks []provider.Block) string {
	parts, last := make([]string, 0, 8), provider.Kind("")
	for i := range blocks {
		b := &blocks[i]
		if b.Kind != provider.KindText && b.Kind != provider.KindNotice || b.Text == "" {
			continue
		}
		if last == provider.KindNotice || last != "" && b.Kind == provider.KindNotice {
			parts = append(parts, "\n\n")
		}
		parts, last = append(parts, b.Text), b.Kind
	}
	return strings.Join(parts, "")
}

// WithProse returns the last result of a message with the prose that follows it.
// Engines refuse that prose as a block or message of its own while a server
// call is open, or where roles must alternate.
func WithProse(result string, rest []provider.Block) string {
	if prose := Prose(rest); prose != "" {
		return result + "\n\n" + prose
	}
	return result
}

// CheckEffort returns an error for an Effort that is not one of the constants.
func CheckEffort(e provider.Effort) error {
	switch e {
	case "", provider.EffortLow, provider.EffortMedium, provider.EffortHigh:
		return nil
	}
	return fmt.Errorf("Effort is %q, and must be low, medium, high or empty", e) //nolint:staticcheck // it is a field's name
}
