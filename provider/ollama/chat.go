package ollama

import (
	"encoding/json"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/chat"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// A request is the body of a POST to /api/chat.
type request struct {
	Model    string          `json:"model"`
	Messages []chat.Message  `json:"messages"`
	Tools    []chat.Tool     `json:"tools,omitempty"`
	Stream   bool            `json:"stream"`
	Options  options         `json:"options"`
	Think    json.RawMessage `json:"think,omitempty"`  // a level, or true or false
	Format   json.RawMessage `json:"format,omitempty"` // a schema that the reply must follow

	// Both are sent as false, or Ollama cuts a long prompt without a word.
	Truncate bool `json:"truncate"`
	Shift    bool `json:"shift"`
}

type options struct {
	NumCtx     int `json:"num_ctx,omitempty"`     // the window
	NumPredict int `json:"num_predict,omitempty"` // the output limit

	Temperature   *float64 `json:"temperature,omitempty"`
	RepeatPenalty float64  `json:"repeat_penalty,omitempty"` // 1 is none
}

func newCall(req *provider.Request, s wire.Settings) wire.Call {
	dialect := chat.Dialect{Origin: "ollama/" + s.Engine.Model, Ollama: true, ShortIDs: s.ShortIDs}
	body := &request{
		Model:    s.Engine.Model,
		Messages: dialect.Messages(req),
		Stream:   true,
		Options:  options{NumCtx: s.Engine.ContextTokens, NumPredict: s.MaxTokens},
	}
	if s.Effort != "" {
		body.Think = wire.JSON(s.Effort)
	} else if s.Engine.Guided {
		body.Think = wire.JSON(false)
	}
	if s.Engine.Guided { // a penalty would also make it avoid the figures that it is to copy
		body.Options.RepeatPenalty = 1
	}
	if s.Schema != "" {
		body.Format, body.Options.Temperature = json.RawMessage(s.Schema), new(0.0)
	}
	if !req.MustAnswer { // Ollama has no tool_choice
		body.Tools = chat.Tools(req.Tools)
	}
	return wire.Call{Path: "/api/chat", Body: body, Lines: true, NewDecoder: func(emit func(provider.Delta)) wire.Decoder {
		return lineDecoder{chat.NewReply(dialect.Origin, req.Tools, emit)}
	}}
}

// A lineDecoder reads the lines of a reply.
type lineDecoder struct{ *chat.Reply }

func (r lineDecoder) Event(line []byte) (wire.Status, error) {
	d, done, failed := &r.JSON, false, false
	var stop provider.Stop
	d.Reset(line)
	for name := range d.Members() {
		switch string(name) {
		case "message":
			r.ReadDelta()
		case "done":
			done = string(d.Raw()) == "true"
		case "done_reason":
			stop = chat.StopOf(d.Text())
		case "prompt_eval_count":
			d.Int(&r.Usage.Input)
		case "eval_count":
			d.Int(&r.Usage.Output)
		case "error":
			failed = d.Raw() != nil
		}
	}
	switch {
	case d.Err() != nil:
		return wire.Idle, d.Err()
	case failed:
		return wire.Failed, nil
	case done:
		r.Stop = stop
		return wire.Ended, nil
	}
	return r.Status()
}

func (r lineDecoder) Document(data []byte) bool {
	status, _ := r.Event(data)
	return status == wire.Ended
}
