package provider

import (
	"encoding/json"
	"strings"
	"time"
)

// A Message is what one side of a conversation said before the other spoke.
type Message struct {
	Role   Role    `json:"role"`
	Blocks []Block `json:"blocks"`

	// Origin names the dialect and model that wrote the message. Only that
	// one reads State and the blocks' Raw.
	Origin string          `json:"origin,omitempty"`
	State  json.RawMessage `json:"state,omitempty"` // the adapter's own, saved with the message
}

// Text returns the message's [KindText] blocks, joined with nothing between
// them: an engine may split a sentence at a citation.
func (m Message) Text() string {
	var first string
	var joined strings.Builder
	for i := range m.Blocks {
		switch b := &m.Blocks[i]; {
		case b.Kind != KindText:
		case first == "":
			first = b.Text // most messages have one, which needs no copy
		case joined.Len() == 0:
			joined.WriteString(first)
			fallthrough
		default:
			joined.WriteString(b.Text)
		}
	}
	if joined.Len() == 0 {
		return first
	}
	return joined.String()
}

// A Role says who wrote a message. An empty one is not valid.
type Role string

// The roles. Tool results are the user's.
const (
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
)

// A Block is one part of a message. Its Kind says which fields are set.
type Block struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text,omitempty"`
	ID   string `json:"id,omitempty"`   // of a call; a result carries its call's
	Name string `json:"name,omitempty"` // the tool's, on a call and its result; on thinking, the engine's field for it, if any

	// Input holds a call's arguments. In a Reply, arguments that do not parse
	// are a JSON string. In a Request they are always an object.
	Input json.RawMessage `json:"input,omitempty"`

	IsError bool     `json:"is_error,omitempty"` // the result reports a failure
	Sources []Source `json:"sources,omitempty"`  // what a result read, or what a text cites

	Image *Image `json:"image,omitempty"` // set on a KindImage block

	// Raw is the block as it arrived, where the other fields do not hold all
	// of it. ID and Input win over it.
	Raw json.RawMessage `json:"raw,omitempty"`
}

// A Kind says what a [Block] holds. An empty one is not valid.
type Kind string

// The kinds of block.
const (
	KindText             Kind = "text"               // Text by the trader or the model
	KindNotice           Kind = "notice"             // Text by the library, such as the date; with a Name, what that tool read for the question
	KindThinking         Kind = "thinking"           // the model's reasoning; Text may be empty
	KindToolUse          Kind = "tool_use"           // a call for the host to run: ID, Name, Input
	KindToolResult       Kind = "tool_result"        // its result: ID, Name, Text, IsError, Sources
	KindServerToolUse    Kind = "server_tool_use"    // a call that the engine runs itself
	KindServerToolResult Kind = "server_tool_result" // its result
	KindImage            Kind = "image"              // a picture that the trader sent: Image
	KindOther            Kind = "other"              // only the engine that wrote it can read it: Raw
)

// An Image is a picture in a question, such as a screenshot.
type Image struct {
	// MediaType is image/png, image/jpeg, image/gif or image/webp. In a
	// question it may be empty: the agent sets it from Data.
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"` // the file's bytes; base64 in JSON
}

// A Source is something that an answer rests on: a page, a note, a snapshot.
type Source struct {
	Tool  string    `json:"tool"`         // the tool that read it
	ID    string    `json:"id,omitempty"` // its id in the host, if it has one
	Title string    `json:"title,omitempty"`
	URL   string    `json:"url,omitempty"`
	AsOf  time.Time `json:"as_of,omitzero"`  // the time of its data; zero when unknown
	Cited bool      `json:"cited,omitempty"` // the engine cited it in its text
}
