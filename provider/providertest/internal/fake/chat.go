package fake

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
)

// A chatMessage is a message of chat completions, or of Ollama's near copy.
type chatMessage struct {
	Role       string          `json:"role"`
	Content    json.RawMessage `json:"content"`
	Name       string          `json:"name"`
	ToolCallID string          `json:"tool_call_id"`
	ToolCalls  []struct {
		ID       string `json:"id"`
		Type     string `json:"type"`
		Function struct {
			Name      string          `json:"name"`
			Arguments json.RawMessage `json:"arguments"`
		} `json:"function"`
	} `json:"tool_calls"`

	attached []provider.Block // the images that Ollama takes beside the content
}

type chatTool struct {
	Type     string `json:"type"`
	Function struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Parameters  json.RawMessage `json:"parameters"`
		Strict      bool            `json:"strict"`
	} `json:"function"`
}

// content returns the text and the images in a string or a list of parts.
func (m *chatMessage) content() (text string, images []provider.Block, err error) {
	if m.Content == nil || json.Unmarshal(m.Content, &text) == nil {
		return text, nil, nil
	}
	var parts []struct {
		Type     string
		Text     string
		ImageURL struct{ URL string } `json:"image_url"`
	}
	if json.Unmarshal(m.Content, &parts) != nil {
		return "", nil, errors.New("content is neither a string nor a list of parts")
	}
	for _, part := range parts {
		if text += part.Text; part.Type != "image_url" {
			continue
		}
		mediaType, encoded, _ := strings.Cut(strings.TrimPrefix(part.ImageURL.URL, "data:"), ";base64,")
		data, decodeErr := base64.StdEncoding.DecodeString(encoded)
		image, err := imageBlock(mediaType, data)
		if err = cmp.Or(decodeErr, err); err != nil {
			return "", nil, err
		}
		images = append(images, image)
	}
	return text, images, nil
}

// A chatReader checks the messages of a request, in order.
type chatReader struct {
	Chat
	model   string
	native  bool // Ollama's own form: arguments are an object, and ids are optional
	mistral bool // the template takes only ids of nine letters and digits
	used    map[string]bool
	due     []provider.Block // calls that await a result
}

func (c *chatReader) read(messages []chatMessage, tools []chatTool) *provider.Error {
	c.used = map[string]bool{}
	for i, t := range tools {
		if t.Type != "function" {
			return malformed("tools.%d.type: must be 'function'", i)
		}
		f := t.Function
		c.Request.Tools = append(c.Request.Tools, provider.ToolSpec{Name: f.Name, Description: f.Description, Schema: f.Parameters})
	}
	for i := range messages {
		if err := c.readMessage(&messages[i]); err != nil {
			return malformed("messages.%d: %v", i, err)
		}
	}
	for id := range c.used {
		if c.mistral && id != MistralID(id) {
			return &provider.Error{Fault: provider.FaultBadRequest, Status: 500, Message: "Tool call IDs should be alphanumeric strings with length 9!"}
		}
	}
	if len(c.due) > 0 {
		return malformed("messages: %v", c.orphaned())
	}
	if n := len(c.Request.Messages); n == 0 || c.Request.Messages[n-1].Role != provider.RoleUser {
		return malformed("messages: the last message must have the role user or tool")
	}
	return nil
}

func (c *chatReader) readMessage(m *chatMessage) error {
	text, images, err := m.content()
	if c.native && images != nil {
		return errors.New("cannot unmarshal array into content of type string")
	}
	images = append(images, m.attached...)
	switch {
	case err != nil:
		return err
	case images != nil && m.Role != "user":
		return errors.New("only a user message may have an image")
	case m.Role == "tool":
		return c.readResult(m, text)
	case len(c.due) > 0:
		return c.orphaned()
	case m.ToolCalls != nil && (len(m.ToolCalls) == 0 || m.Role != "assistant"):
		return errors.New("tool_calls must be the assistant's, and must not be empty")
	case isBlank(text) && m.ToolCalls == nil && images == nil:
		return errors.New("content must not be empty")
	}
	switch role := provider.Role(m.Role); role {
	case "system":
		c.Request.System += text
	case provider.RoleUser, provider.RoleAssistant:
		for _, image := range images {
			c.add(role, image)
		}
		if text != "" {
			c.add(role, provider.Block{Kind: provider.KindText, Text: text})
		}
	default:
		return fmt.Errorf("role %q is not known", m.Role)
	}
	return c.readCalls(m)
}

func (c *chatReader) readCalls(m *chatMessage) error {
	for _, call := range m.ToolCalls {
		input := call.Function.Arguments
		if !c.native {
			var text string
			if json.Unmarshal(input, &text) != nil || call.ID == "" || call.Type != "function" {
				return errors.New("a tool call needs an id, the type 'function', and arguments as a string")
			}
			input = json.RawMessage(text)
		}
		switch {
		case c.used[call.ID]:
			return fmt.Errorf("tool call id %q is repeated", call.ID)
		case call.Function.Name == "":
			return errors.New("a tool call needs a name")
		case !isObject(input):
			return errors.New("tool call arguments must be a JSON object")
		}
		c.used[call.ID] = call.ID != ""
		block := provider.Block{Kind: provider.KindToolUse, ID: call.ID, Name: call.Function.Name, Input: input}
		c.due = append(c.due, block)
		c.add(provider.RoleAssistant, block)
	}
	return nil
}

func (c *chatReader) readResult(m *chatMessage, text string) error {
	i := slices.IndexFunc(c.due, func(call provider.Block) bool {
		return call.ID == m.ToolCallID || c.native && (call.ID == "" || m.ToolCallID == "")
	})
	if i < 0 {
		return fmt.Errorf("a tool message must answer a preceding tool call, and %q does not", m.ToolCallID)
	}
	if !c.native && (m.Content == nil || isNull(m.Content)) {
		return errors.New("a tool message needs content")
	}
	c.add(provider.RoleUser, provider.Block{Kind: provider.KindToolResult, ID: c.due[i].ID, Name: c.due[i].Name, Text: text})
	c.due = slices.Delete(c.due, i, i+1)
	return nil
}

func (c *chatReader) orphaned() error {
	return fmt.Errorf("tool call %q has no tool message after it", c.due[0].ID)
}

// MistralID returns id as a Mistral model would have written it: as nine
// letters and digits. An empty one stays empty.
func MistralID(id string) string {
	if id == "" || len(id) == 9 && isName(id) && !strings.ContainsAny(id, "_-") {
		return id
	}
	return seal(id)[:9]
}
