package guided

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

const (
	maxChoiceCalls  = 4
	maxChoiceTokens = 256
)

// A choice is what the model decides before it answers.
type choice struct {
	Kind kind   `json:"kind,omitempty"` // only in the first choice of a turn
	Read []call `json:"read"`
}

// A kind is what the trader's message asks for.
type kind string

const (
	kindData    kind = "data"    // something that a tool can read
	kindLesson  kind = "lesson"  // general knowledge, arithmetic or small talk
	kindCommand kind = "command" // something to be done, which Sen cannot do
)

type call struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// parseChoice reads the object with which a reply starts. What follows does not
// matter: a model may fill its token limit with white space.
func parseChoice(reply provider.Reply) (choice, error) {
	var c choice
	text := reply.Message.Text()
	err := json.NewDecoder(strings.NewReader(text)).Decode(&c)
	if err == nil && c.Read != nil && !slices.ContainsFunc(c.Read, func(c call) bool { return c.Name == "" }) {
		return c, nil
	}
	// It is not retryable: at temperature 0 the same request gives the same reply.
	e := &provider.Error{Fault: provider.FaultBadReply, Message: "the model's choice of tools is not the JSON that the schema demands"}
	switch {
	case clip.Blank(text):
		e.Message = "the model's choice of tools is empty"
	case reply.Stop == provider.StopMaxTokens:
		e.Message = "the model's choice of tools was cut off"
	}
	return choice{}, e
}

// mayBeChoice reports whether text is a choice, or could still become one.
func mayBeChoice(text string) bool {
	text = strings.Join(strings.Fields(clip.Bytes(strings.TrimSpace(text), 64)), "")
	return slices.ContainsFunc([]string{`{"kind"`, `{"read"`, "```json" + `{"kind"`, "```json" + `{"read"`}, func(start string) bool {
		return strings.HasPrefix(text, start) || strings.HasPrefix(start, text)
	})
}

// cutChoice returns an answer without the choice that the model wrote in it, if
// it did, and that choice.
func cutChoice(answer string) (string, choice) {
	for _, start := range []string{`{"kind"`, `{"read"`} {
		if before, _, found := strings.Cut(answer, start); found {
			var c choice
			d := json.NewDecoder(strings.NewReader(answer[len(before):]))
			after := ""
			if d.Decode(&c) == nil {
				after = answer[len(before)+int(d.InputOffset()):]
			}
			if unfenced, ok := strings.CutSuffix(strings.TrimSuffix(strings.TrimSpace(before), "json"), "```"); ok {
				before, after = unfenced, strings.TrimPrefix(strings.TrimSpace(after), "```")
			}
			return strings.TrimSpace(before + after), c
		}
	}
	if mayBeChoice(answer) { // spaced in another way, or cut off
		return "", choice{}
	}
	return answer, choice{}
}

// String returns c spaced as models write it. A server then finds the model's
// own words in the next request, and need not read them again.
func (c choice) String() string {
	calls := make([]string, len(c.Read))
	for i, call := range c.Read {
		calls[i] = fmt.Sprintf(`{"name": %s}`, wire.JSON(call.Name))
		if len(call.Arguments) > len("{}") {
			calls[i] = fmt.Sprintf(`{"name": %s, "arguments": %s}`, wire.JSON(call.Name), call.Arguments)
		}
	}
	if c.Kind == "" {
		return fmt.Sprintf(`{"read": [%s]}`, strings.Join(calls, ", "))
	}
	return fmt.Sprintf(`{"kind": %s, "read": [%s]}`, wire.JSON(c.Kind), strings.Join(calls, ", "))
}

// asReply returns calls as any model's would come.
func asReply(calls []call, s state, usage provider.Usage) provider.Reply {
	m := provider.Message{Role: provider.RoleAssistant, State: wire.JSON(s)}
	for _, call := range calls {
		m.Blocks = append(m.Blocks, provider.Block{Kind: provider.KindToolUse, Name: call.Name, Input: wire.OrEmpty(call.Arguments)})
	}
	return provider.Reply{Message: m, Stop: provider.StopToolUse, Usage: usage}
}

// callsIn returns the calls of an assistant's message.
func callsIn(m provider.Message) (calls []call) {
	for _, b := range m.Blocks {
		if b.Kind == provider.KindToolUse {
			calls = append(calls, call{b.Name, b.Input})
		}
	}
	return calls
}

// A state is saved with a reply, so that later requests can show again how it
// came about.
type state struct {
	Chose    *kind `json:"chose,omitempty"`     // the kind of the choice before it, if there was one
	InAnswer bool  `json:"in_answer,omitempty"` // its calls came when the model was asked to answer
}

// repeats reports whether c asks for nothing beyond an earlier call: it is the
// same call, or one for a part of what that read whole.
func (c call) repeats(earlier call) bool {
	arguments, before := wire.ParseObject(c.Arguments), wire.ParseObject(earlier.Arguments)
	if before["part"] == nil {
		delete(arguments, "part")
	}
	return c.Name == earlier.Name && string(wire.JSON(arguments)) == string(wire.JSON(before))
}

var noSchemas = &lang.Advice{Cause: "the server does not take the JSON schema of guided calls", Sentence: lang.Text{
	EN: "This server cannot guide its model's use of tools; update it, or turn guided calls off.",
	ES: "Este servidor no puede guiar el uso de herramientas de su modelo; actualízalo o desactiva las llamadas guiadas.",
	FR: "Ce serveur ne peut pas guider l'usage des outils par son modèle ; mettez-le à jour ou désactivez les appels guidés.",
}}
