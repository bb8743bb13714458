package wire

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

// JSON is JSON text being written. Each method first writes lead, a literal
// such as `,"name":`, and then a value.
type JSON []byte

// NewJSON returns a buffer that the encoding of req is unlikely to outgrow.
func NewJSON(req *provider.Request) JSON {
	n := 512 + len(req.System)
	for _, t := range req.Tools {
		n += 72 + len(t.Name) + len(t.Description) + len(t.Schema)
	}
	for _, m := range req.Messages {
		n += 32
		for i := range m.Blocks {
			b := &m.Blocks[i]
			n += 56 + len(b.ID) + len(b.Name) + len(b.Input) + max(len(b.Text), len(b.Raw))
		}
	}
	return make(JSON, 0, n+n/16)
}

// Put writes literal text.
func (j *JSON) Put(text string) { *j = append(*j, text...) }

// Next writes text that starts an element or member, after a comma if needed.
func (j *JSON) Next(text string) {
	if last := (*j)[len(*j)-1]; last != '[' && last != '{' {
		*j = append(*j, ',')
	}
	j.Put(text)
}

// Text writes a string.
func (j *JSON) Text(lead, s string) {
	*j, _ = jsontext.AppendQuote(append(*j, lead...), s) // it replaces what is not UTF-8
}

// Int writes a number.
func (j *JSON) Int(lead string, n int) { *j = strconv.AppendInt(append(*j, lead...), int64(n), 10) }

// Raw writes a value that is JSON already.
func (j *JSON) Raw(lead string, v []byte) { *j = append(append(*j, lead...), v...) }

// Input writes a call's arguments.
func (j *JSON) Input(lead string, input []byte) {
	if j.Raw(lead, input); len(input) == 0 {
		j.Put("{}")
	}
}

// Schema writes a tool's schema. Servers refuse one that lacks its type or its
// properties, or that has null for a list.
func (j *JSON) Schema(lead string, schema []byte) {
	if bytes.HasPrefix(schema, []byte(`{"properties":{`)) && bytes.HasSuffix(schema, []byte(`},"type":"object"}`)) {
		j.Raw(lead, schema) // as tools.New writes most
		return
	}
	j.Put(lead)
	j.Put("{")
	var d Decoder
	hasType, hasProperties := false, false
	d.Reset(schema)
	for name := range d.Members() {
		if v := d.Raw(); len(v) > 0 && string(v) != "null" {
			hasType, hasProperties = hasType || string(name) == "type", hasProperties || string(name) == "properties"
			j.Member(string(name), v)
		}
	}
	if !hasType {
		j.Next(`"type":"object"`)
	}
	if !hasProperties {
		j.Next(`"properties":{}`)
	}
	j.Put("}")
}

// Member writes the next member of an object. Its value is JSON already.
func (j *JSON) Member(name string, v []byte) {
	j.Next("")
	j.Text("", name)
	j.Raw(":", v)
}

// Members writes the members of object, except those named.
func (j *JSON) Members(object []byte, except ...string) {
	if len(object) == 0 {
		return
	}
	var d Decoder
	d.Reset(object)
	for name := range d.Members() {
		if v := d.Raw(); len(v) > 0 && !slices.Contains(except, string(name)) {
			j.Member(string(name), v)
		}
	}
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

// Prose joins the text and notices among blocks. A notice is a paragraph of its
// own, whereas an engine may have split its text in mid-sentence.
func Prose(blocks []provider.Block) string {
	var room [4]string
	parts, apart := room[:0], false
	for i := range blocks {
		b := &blocks[i]
		if b.Kind != provider.KindText && b.Kind != provider.KindNotice || b.Text == "" {
			continue
		}
		if len(parts) > 0 && (apart || b.Kind == provider.KindNotice) {
			parts = append(parts, "\n\n")
		}
		parts, apart = append(parts, b.Text), b.Kind == provider.KindNotice
	}
	return strings.Join(parts, "")
}

// Results splits a user message into its tool results and the text after them.
// That text is to be folded into the last result: engines refuse it as a block
// or message of its own after an open server call, or where roles must alternate.
func Results(blocks []provider.Block) (results []provider.Block, trailer string) {
	n := 0
	for n < len(blocks) && blocks[n].Kind == provider.KindToolResult {
		n++
	}
	if n > 0 && n < len(blocks) {
		trailer = "\n\n" + Prose(blocks[n:])
	}
	return blocks[:n], trailer
}
