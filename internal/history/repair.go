package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

// Limits on a call's arguments.
const (
	MaxArgumentBytes = 64 << 10
	maxArgumentDepth = 32
)

// IDs is a set of call ids. The zero value is empty.
type IDs map[string]bool

func (ids *IDs) add(id string) {
	if *ids == nil {
		*ids = IDs{}
	}
	(*ids)[id] = true
}

// Collect adds the ids of the calls in messages.
func (ids *IDs) Collect(messages []provider.Message) {
	for _, m := range messages {
		for i := range m.Blocks {
			if b := &m.Blocks[i]; b.ID != "" && (b.Kind == provider.KindToolUse || b.Kind == provider.KindServerToolUse || IsResult(m.Role, b)) {
				ids.add(b.ID)
			}
		}
	}
}

// Free reports whether a new call can keep id.
func (ids IDs) Free(id string) bool { return id != "" && !ids[id] }

// Claim adds id to the set, or a new one if id is not free, and returns it.
func (ids *IDs) Claim(id string) string {
	for n := len(*ids) + 1; !ids.Free(id); n++ {
		id = fmt.Sprintf("call%05d", n) // nine letters and digits, as Mistral's templates demand
	}
	ids.add(id)
	return id
}

// Clean returns a copy of a provider's reply that can be saved, without the
// blocks that no engine takes from the assistant.
func Clean(m provider.Message) provider.Message {
	blocks := make([]provider.Block, 0, len(m.Blocks))
	for _, b := range m.Blocks {
		b.Text, b.ID, b.Name = clip.Valid(b.Text), clip.Valid(b.ID), clip.Valid(b.Name)
		b.Raw, b.Sources, b.Image = validJSON(b.Raw), CleanSources(b.Sources, b.Name), nil
		if b.Kind != provider.KindToolUse && b.Kind != provider.KindServerToolUse {
			b.Input = validJSON(b.Input)
		}
		empty := b.Text == "" && (b.Kind == provider.KindText || b.Kind == provider.KindNotice)
		if !empty && b.Kind != "" && b.Kind != provider.KindToolResult && b.Kind != provider.KindImage {
			blocks = append(blocks, b)
		}
	}
	if allBlank(blocks) {
		blocks = nil
	}
	return provider.Message{Role: provider.RoleAssistant, Blocks: blocks, Origin: clip.Valid(m.Origin), State: validJSON(m.State)}
}

func allBlank(blocks []provider.Block) bool {
	return !slices.ContainsFunc(blocks, func(b provider.Block) bool {
		return b.Kind != provider.KindText && b.Kind != provider.KindNotice || !clip.Blank(b.Text)
	})
}

func validJSON(raw json.RawMessage) json.RawMessage {
	if len(raw) == 0 || !json.Valid(raw) {
		return nil
	}
	return bytes.ToValidUTF8(raw, []byte("\uFFFD"))
}

// Repair mends, in place, a reply from [Clean] that is to follow turn: every
// call gets an id of its own and an object of arguments, and a server result
// that answers no call is dropped. It returns, by id, what was wrong with the
// arguments that it had to replace.
func (ids *IDs) Repair(reply *provider.Message, turn []provider.Message) (badInput map[string]error) {
	awaited := map[string]string{} // the id that a server result will carry, to its call's
	for id := range OpenServerCalls(turn) {
		awaited[id] = id
	}
	kept := reply.Blocks[:0]
	for _, b := range reply.Blocks {
		switch b.Kind {
		case provider.KindToolUse, provider.KindServerToolUse:
			id := ids.Claim(b.ID)
			if b.Kind == provider.KindServerToolUse {
				awaited[b.ID] = id
			}
			input, err := Arguments(b.Input)
			if err != nil {
				if badInput == nil {
					badInput = map[string]error{}
				}
				badInput[id] = err
			}
			b.ID, b.Input = id, input
		case provider.KindServerToolResult:
			id, ok := awaited[b.ID]
			if !ok {
				continue
			}
			delete(awaited, b.ID)
			b.ID = id
		}
		kept = append(kept, b)
	}
	reply.Blocks = kept
	return badInput
}

// Arguments returns a copy of a call's input as a JSON object. Empty and null
// mean {}, and an object encoded twice is unwrapped. For anything else it
// returns {} and what is wrong.
func Arguments(input json.RawMessage) (json.RawMessage, error) {
	if len(input) > MaxArgumentBytes {
		return json.RawMessage("{}"), fmt.Errorf("the arguments are over %d KiB", MaxArgumentBytes>>10)
	}
	input = bytes.TrimSpace(input)
	if len(input) > 0 && input[0] == '"' {
		var inner string
		if json.Unmarshal(input, &inner) == nil {
			input = bytes.TrimSpace([]byte(inner))
		}
	}
	if len(input) == 0 || string(input) == "null" {
		return json.RawMessage("{}"), nil
	}
	input = bytes.ToValidUTF8(input, []byte("\uFFFD"))
	if err := checkObject(input); err != nil {
		return json.RawMessage("{}"), err
	}
	return input, nil
}

// errInvalid does not quote the arguments: an address in them would come back
// looking like a result's.
var errInvalid = errors.New("the arguments must be one valid JSON object")

// checkObject is stricter than json.Valid, as engines are: half a surrogate
// pair or an infinite number would make them refuse every later request.
func checkObject(input []byte) error {
	d := jsontext.NewDecoder(bytes.NewBuffer(input), jsontext.AllowDuplicateNames(true))
	for input[0] == '{' {
		start := d.InputOffset()
		token, err := d.ReadToken()
		if err == nil && token.Kind() == '0' {
			_, err = strconv.ParseFloat(string(bytes.TrimLeft(input[start:d.InputOffset()], ",: \t\r\n")), 64)
		}
		switch depth := d.StackDepth(); {
		case err != nil, depth == 0 && int(d.InputOffset()) < len(input):
			return errInvalid
		case depth > maxArgumentDepth:
			return fmt.Errorf("the arguments are nested over %d deep", maxArgumentDepth)
		case depth == 0:
			return nil
		}
	}
	return errInvalid
}
