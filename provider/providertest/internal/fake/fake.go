// Package fake holds the server's side of each engine's HTTP dialect: what it
// refuses, and how it streams a reply. It shares no code with the adapters, so
// that a mistake in one is not repeated in the other.
package fake

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
)

// A Dialect is one engine's wire. It is safe for concurrent use.
type Dialect interface {
	// IsChat reports whether a POST to path asks for a reply.
	IsChat(path string) bool

	// Accept reads a chat request, or refuses it.
	Accept(e Engine, header http.Header, body []byte) (*Chat, *provider.Error)

	// Describe answers any other request with JSON, or with nil for a bare 404.
	Describe(e Engine, r *http.Request, body []byte) ([]byte, *provider.Error)

	// Error returns the status and the body that report err.
	Error(e Engine, err *provider.Error) (int, []byte)

	// Event frames data, the body of an error, for the inside of a stream.
	Event(data []byte) []byte
}

// An Engine is the model behind a server, and the account's limits.
type Engine struct {
	provider.Engine
	TokensPerMinute       int
	OutputTokensPerMinute int
	MistralIDs            bool
	Others                []provider.Engine // the server's other models
}

// A Chat is an accepted request.
type Chat struct {
	Request provider.Request
	Tokens  int     // the size of the prompt
	Warming bool    // it allows at most one token, and wants only the prompt read
	Schema  *Schema // that the reply must follow, if any

	// Stream renders reply in deltas of chunk bytes.
	Stream func(reply provider.Reply, chunk int) *Stream
}

// A Stream is the body of a response.
type Stream struct {
	ContentType string
	Events      [][]byte
	Ending      [][]byte // the events that say how the reply ended
}

// An object is JSON on its way out.
type object = map[string]any

func marshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic("providertest: " + err.Error()) // only values built here, from valid JSON, get this far
	}
	return data
}

func decodeStrict[T any](data []byte, v *T) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	if err := d.Decode(v); err != nil {
		return err
	}
	if len(bytes.TrimSpace(data[d.InputOffset():])) > 0 {
		return errors.New("there is more after the JSON value")
	}
	return nil
}

func sse(name string, data []byte) []byte {
	if name == "" {
		return fmt.Appendf(nil, "data: %s\n\n", data)
	}
	return fmt.Appendf(nil, "event: %s\ndata: %s\n\n", name, data)
}

func malformed(format string, args ...any) *provider.Error {
	return &provider.Error{Fault: provider.FaultBadRequest, Message: fmt.Sprintf(format, args...)}
}

// checkBasics refuses what no dialect takes.
func checkBasics(e Engine, model string, stream bool, messages int) *provider.Error {
	switch {
	case model == "":
		return malformed("model is required")
	case !e.serves(model):
		return &provider.Error{Fault: provider.FaultNoModel}
	case !stream:
		return malformed("providertest: this server only streams")
	case messages == 0:
		return malformed("messages: at least one message is required")
	}
	return nil
}

func (e Engine) serves(model string) bool { return e.Model == "" || e.Model == model }

// All returns each of the server's models that has a name.
func (e Engine) All() (all []Engine) {
	for _, model := range append([]provider.Engine{e.Engine}, e.Others...) {
		if e.Engine = model; model.Model != "" {
			all = append(all, e)
		}
	}
	return all
}

// window returns the size to report for a model, which always has one.
func (e Engine) window() int { return cmp.Or(e.ContextTokens, 131072) }

// admit refuses a well-formed chat that the model cannot take.
func (c *Chat) admit(e Engine, window int) *provider.Error {
	names := map[string]bool{}
	size := len(c.Request.System)
	for i, t := range c.Request.Tools {
		var schema struct {
			Type       string          `json:"type"`
			Properties json.RawMessage `json:"properties"`
			Required   json.RawMessage `json:"required"`
		}
		switch err := json.Unmarshal(t.Schema, &schema); {
		case !isName(t.Name) || len(t.Name) > 64:
			return malformed("tools.%d.name: should match ^[a-zA-Z0-9_-]{1,64}$", i)
		case names[t.Name]:
			return malformed("tools: Tool names must be unique")
		case err != nil || schema.Type != "object" || isNull(schema.Properties) || isNull(schema.Required):
			return malformed("tools.%d: the schema must be of type object, with no null in it", i)
		}
		names[t.Name] = true
		size += len(t.Name) + len(t.Description) + len(t.Schema)
	}
	if len(c.Request.Tools) > 0 && !e.ClientTools {
		return &provider.Error{Fault: provider.FaultNoTools}
	}
	for _, m := range c.Request.Messages {
		size += blocksSize(m.Blocks)
	}
	c.Tokens = size / bytesPerToken
	if window > 0 && c.Tokens > window {
		return &provider.Error{Fault: provider.FaultContextFull, Limit: window, Err: promptSize(c.Tokens)}
	}
	return nil
}

const (
	bytesPerToken = 4
	imageTokens   = 768
)

// imageBlock returns the block for an image, if it is of the type that it claims.
func imageBlock(mediaType string, data []byte) (provider.Block, error) {
	if actual := http.DetectContentType(data); actual != mediaType || !strings.HasPrefix(actual, "image/") {
		return provider.Block{}, fmt.Errorf("the image does not match the media type %q", mediaType)
	}
	return provider.Block{Kind: provider.KindImage, Image: &provider.Image{MediaType: mediaType, Data: data}}, nil
}

// imageTypes returns the media type of each image in the request.
func (c *Chat) imageTypes() (types []string) {
	for _, m := range c.Request.Messages {
		for _, b := range m.Blocks {
			if b.Image != nil {
				types = append(types, b.Image.MediaType)
			}
		}
	}
	return types
}

// isEffort reports whether a request's level of reasoning is absent or known.
func isEffort(level string) bool {
	return slices.Contains([]string{"", "none", "low", "medium", "high", "max"}, level)
}

func blocksSize(blocks []provider.Block) int {
	size := 0
	for _, b := range blocks {
		size += len(b.Text) + len(b.Name) + len(b.Input) + 2*bytesPerToken
		if b.Image != nil {
			size += imageTokens * bytesPerToken
		}
	}
	return size
}

// A promptSize is the cause of a FaultContextFull: the tokens that were sent.
type promptSize int

func (n promptSize) Error() string { return fmt.Sprintf("the prompt has %d tokens", int(n)) }

// overflow returns the tokens sent and the tokens allowed, for a FaultContextFull.
func overflow(e Engine, err *provider.Error) (sent, limit int) {
	limit = cmp.Or(err.Limit, e.window())
	if n, ok := err.Err.(promptSize); ok { //nolint:errorlint // admit does not wrap it
		return int(n), limit
	}
	return limit + limit/8, limit
}

// usage returns the counts to report for reply.
func (c *Chat) usage(reply provider.Reply) provider.Usage {
	counted := provider.Usage{Input: c.Tokens, Output: blocksSize(reply.Message.Blocks) / bytesPerToken}
	for _, b := range reply.Message.Blocks {
		if b.Kind == provider.KindServerToolResult && b.Name == "web_search" && !b.IsError && c.Request.ServerWeb {
			counted.Searches++
		}
	}
	return cmp.Or(reply.Usage, counted)
}

// add appends b to the chat, in a new message if the role changes.
func (c *Chat) add(role provider.Role, b provider.Block) {
	messages := &c.Request.Messages
	if n := len(*messages); n == 0 || (*messages)[n-1].Role != role {
		*messages = append(*messages, provider.Message{Role: role})
	}
	last := &(*messages)[len(*messages)-1]
	last.Blocks = append(last.Blocks, b)
}

// arguments returns a call's input as the model would write it. A JSON string
// stands for text that does not parse, unless it is JSON encoded twice.
func arguments(input json.RawMessage) string {
	var text string
	if json.Unmarshal(input, &text) == nil && text != "" && !json.Valid([]byte(text)) {
		return text
	}
	return string(input)
}

func isName(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return s != "" && strings.Trim(s, allowed) == ""
}

func isObject(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && json.Valid(data)
}

func isNull(data json.RawMessage) bool { return string(data) == "null" }

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }
