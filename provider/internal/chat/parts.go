package chat

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/senzoukria/sen/provider/internal/wire"
)

// readParts reads content that comes as a list of parts, as it does from
// Mistral's reasoning models and from some gateways.
func (r *Reply) readParts(content json.RawMessage) {
	for _, raw := range asList(content) {
		switch wire.ParseObject(raw).Text("type") {
		case "text", "output_text", "refusal", "":
			r.say([]byte(textOf(raw, maxPartDepth)))
		case "thinking", "reasoning", "reasoning_text":
			r.think("", []byte(textOf(raw, maxPartDepth)))
		}
	}
}

const maxPartDepth = 3

// textOf returns the text in a string, a part, or a list of either.
func textOf(value json.RawMessage, depth int) string {
	var text []byte
	for _, raw := range asList(value) {
		var s string
		if json.Unmarshal(raw, &s) != nil && depth > 0 {
			part := wire.ParseObject(raw)
			for _, name := range []string{"text", "thinking", "reasoning", "refusal", "summary", "content", "value"} {
				s = cmp.Or(s, textOf(part[name], depth-1))
			}
		}
		text = append(text, s...)
	}
	return string(text)
}

// asList returns the elements of an array, and any other value as a list of one.
func asList(value json.RawMessage) (list []json.RawMessage) {
	if len(value) > 0 && json.Unmarshal(value, &list) != nil {
		return []json.RawMessage{value}
	}
	return list
}

// addDetails collects OpenRouter's reasoning_details, without which Gemini and
// Claude refuse the request that follows a call. A text streams as several
// details, the last with its signature, and must go back as one.
func (r *Reply) addDetails(details json.RawMessage) {
	for _, raw := range asList(details) {
		detail := wire.ParseObject(raw)
		if len(detail) == 0 {
			continue
		}
		r.grew = true
		if len(r.details) == 0 || !continues(r.details[len(r.details)-1], detail) {
			r.details = append(r.details, detail)
			continue
		}
		last := r.details[len(r.details)-1]
		for name, value := range detail {
			switch {
			case string(value) == "null" || string(value) == `""`:
			case name == "text" || name == "summary":
				last.Extend(name, value)
			default:
				last[name] = value
			}
		}
	}
}

// continues reports whether next is more of the text in last.
func continues(last, next wire.Object) bool {
	kind := last.Text("type")
	return (kind == "reasoning.text" || kind == "reasoning.summary") && kind == next.Text("type") &&
		slices.Equal(last["index"], next["index"]) && last.Text("signature") == ""
}
