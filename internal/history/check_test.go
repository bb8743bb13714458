package history_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
)

// parseSketch builds a history from messages such as "A text call:a",
// separated by "|".
func parseSketch(sketch string) []provider.Message {
	blocks := map[string]provider.Block{
		"text":    {Kind: provider.KindText, Text: "x"},
		"empty":   {Kind: provider.KindText},
		"blank":   {Kind: provider.KindText, Text: " \n"},
		"notice":  {Kind: provider.KindNotice, Text: "x"},
		"silent":  {Kind: provider.KindNotice},
		"think":   {Kind: provider.KindThinking},
		"call":    {Kind: provider.KindToolUse, Input: json.RawMessage(` {}`)},
		"array":   {Kind: provider.KindToolUse, Input: json.RawMessage(`[]`)},
		"torn":    {Kind: provider.KindToolUse, Input: json.RawMessage(`{"a":`)},
		"bare":    {Kind: provider.KindToolUse},
		"result":  {Kind: provider.KindToolResult},
		"search":  {Kind: provider.KindServerToolUse, Input: json.RawMessage(`{}`)},
		"found":   {Kind: provider.KindServerToolResult},
		"future":  {Kind: "future"},
		"nothing": {},
	}
	roles := map[string]provider.Role{"U": provider.RoleUser, "A": provider.RoleAssistant}
	var messages []provider.Message
	for part := range strings.SplitSeq(sketch, "|") {
		words := strings.Fields(part)
		if len(words) == 0 {
			continue
		}
		m := provider.Message{Role: roles[words[0]]}
		for _, word := range words[1:] {
			name, id, _ := strings.Cut(word, ":")
			b := blocks[name]
			b.ID = id
			m.Blocks = append(m.Blocks, b)
		}
		messages = append(messages, m)
	}
	return messages
}

func TestCheckAccepts(t *testing.T) {
	for _, sketch := range []string{
		"",
		"U notice text",
		"U text | A notice",
		"U text | A text blank text",
		"U text | A think blank call:a call:b | U result:a result:b notice | A text",
		"U text | A future call:a | U future result:a text",
		"U text | A search:s text found:s | U text",
		"U text | A search:s",
		"U text | A search:s call:a | U result:a",
		"U text | A search:s call:a | U result:a notice",
		"U text | A search:s call:a | U result:a notice | A found:s text | U text",
	} {
		if err := history.Check(parseSketch(sketch)); err != nil {
			t.Errorf("Check(%q) = %v", sketch, err)
		}
	}
}

func TestCheckRefuses(t *testing.T) {
	for sketch, want := range map[string]string{
		"A text":                     `message 0: role is "assistant"`,
		"? text":                     `message 0: role is ""`,
		"U text | U text":            `message 1: role is "user"`,
		"U":                          "message 0: it is empty",
		"U text | A blank":           "message 1: it is empty",
		"U text blank":               "block 1 is an empty text",
		"U text | A text empty":      "block 1 is an empty text",
		"U silent text":              "block 0 is an empty notice",
		"U nothing":                  "block 0 has no kind",
		"U think":                    "only the assistant",
		"U call:a":                   "only the assistant",
		"U text | A result:a":        "belongs in a user message",
		"U result:a":                 `result "a" has no call`,
		"U text | A call":            "has no id",
		"U text | A call:a":          `message 1: call "a" has no result`,
		"U text | A call:a call:a":   "used before",
		"U text | A array:a":         "not a JSON object",
		"U text | A torn:a":          "not a JSON object",
		"U text | A bare:a":          "not a JSON object",
		"U text | A found:s":         `server result "s" has no call`,
		"U text | A call:a | U text": `message 2: call "a" has no result`,

		"U text | A call:a | U result:a | A call:a":        `message 3: call id "a" was used before`,
		"U text | A call:a call:b | U result:a":            `call "b" has no result`,
		"U text | A call:a call:b | U result:b result:a":   `result "b" stands where`,
		"U text | A call:a | U notice result:a":            "no result before the notice",
		"U text | A call:a | U result:a result:a":          `result "a" has no call`,
		"U text | A search:s search:s":                     "already in use",
		"U text | A search:s found:s found:s":              `server result "s" has no call`,
		"U text | A search:s | U text":                     "only tool results may follow",
		"U text | A search:s | U notice":                   "only tool results may follow",
		"U text | A search:s call:a | U result:a text":     "only tool results may follow",
		"U text | A search:s call:a | U result:a | A text": `message 3: server call "s"`,
	} {
		if err := history.Check(parseSketch(sketch)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check(%q) = %v, want an error with %q", sketch, err, want)
		}
	}
}
