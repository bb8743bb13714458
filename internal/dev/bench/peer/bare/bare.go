// Package bare is the obvious loop on net/http and encoding/json, with no
// fault handling. It is a yardstick, not a peer.
package bare

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

type function struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
	Arguments   string          `json:"arguments,omitempty"`
}

type call struct {
	Index    int      `json:"index,omitempty"`
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type"`
	Function function `json:"function"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	Calls   []call `json:"tool_calls,omitempty"`
	CallID  string `json:"tool_call_id,omitempty"`
}

type block struct {
	Type    string          `json:"type"`
	Text    string          `json:"text,omitempty"`
	ID      string          `json:"id,omitempty"`
	Name    string          `json:"name,omitempty"`
	Input   json.RawMessage `json:"input,omitempty"`
	UseID   string          `json:"tool_use_id,omitempty"`
	Content string          `json:"content,omitempty"`
}

type blocks struct {
	Role    string  `json:"role"`
	Content []block `json:"content"`
}

func post[E any](ctx context.Context, c peer.Config, body any, each func(*E)) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	res, err := c.Client.Do(peer.Must(http.NewRequestWithContext(ctx, "POST", workload.BaseURL, bytes.NewReader(data))))
	if err != nil {
		return err
	}
	defer res.Body.Close()
	lines := bufio.NewScanner(res.Body)
	for lines.Scan() {
		if data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); ok && string(data) != "[DONE]" {
			var e E
			if err := json.Unmarshal(data, &e); err != nil {
				return err
			}
			each(&e)
		}
	}
	return lines.Err()
}

// OpenAI speaks chat completions.
func OpenAI(c peer.Config) peer.Run {
	var tools []call
	for _, t := range c.Work.Tools {
		tools = append(tools, call{Type: "function", Function: function{Name: t.Name, Description: t.Description, Parameters: json.RawMessage(t.Schema())}})
	}
	history := []message{{Role: "system", Content: c.Work.System}}
	for _, m := range c.Work.History {
		history = append(history, message{Role: m.Role, Content: m.Text})
	}
	history = append(history, message{Role: "user", Content: c.Work.Prompt})
	type chunk struct{ Choices []struct{ Delta message } }
	return func(ctx context.Context) (string, error) {
		for msgs := slices.Clip(history); ; {
			var text strings.Builder
			var calls []call
			err := post(ctx, c, map[string]any{"model": workload.Model, "stream": true, "messages": msgs, "tools": tools}, func(e *chunk) {
				for _, ch := range e.Choices {
					text.WriteString(ch.Delta.Content)
					c.OnText(ch.Delta.Content)
					for _, tc := range ch.Delta.Calls {
						if tc.Index == len(calls) {
							calls = append(calls, tc)
						} else {
							calls[tc.Index].Function.Arguments += tc.Function.Arguments
						}
					}
				}
			})
			if err != nil || len(calls) == 0 {
				return text.String(), err
			}
			msgs = append(msgs, message{Role: "assistant", Content: text.String(), Calls: calls})
			for i, out := range peer.Parallel(ctx, c, len(calls), func(i int) (string, string) { return calls[i].Function.Name, calls[i].Function.Arguments }) {
				msgs = append(msgs, message{Role: "tool", Content: out, CallID: calls[i].ID})
			}
		}
	}
}

// Anthropic speaks the Messages API.
func Anthropic(c peer.Config) peer.Run {
	var tools []map[string]any
	for _, t := range c.Work.Tools {
		tools = append(tools, map[string]any{"name": t.Name, "description": t.Description, "input_schema": json.RawMessage(t.Schema())})
	}
	var history []blocks
	for _, m := range append(slices.Clip(c.Work.History), workload.Message{Role: "user", Text: c.Work.Prompt}) {
		history = append(history, blocks{m.Role, []block{{Type: "text", Text: m.Text}}})
	}
	type event struct {
		Block *block `json:"content_block"`
		Delta struct {
			Text string `json:"text"`
			JSON string `json:"partial_json"`
		} `json:"delta"`
	}
	return func(ctx context.Context) (string, error) {
		for msgs := slices.Clip(history); ; {
			var text strings.Builder
			var calls []block
			err := post(ctx, c, map[string]any{"model": workload.Model, "stream": true, "max_tokens": 4096, "system": c.Work.System, "messages": msgs, "tools": tools}, func(e *event) {
				switch {
				case e.Block != nil && e.Block.Type == "tool_use":
					e.Block.Input = nil
					calls = append(calls, *e.Block)
				case e.Delta.JSON != "":
					calls[len(calls)-1].Input = append(calls[len(calls)-1].Input, e.Delta.JSON...)
				case e.Delta.Text != "":
					text.WriteString(e.Delta.Text)
					c.OnText(e.Delta.Text)
				}
			})
			if err != nil || len(calls) == 0 {
				return text.String(), err
			}
			var results []block
			for i, out := range peer.Parallel(ctx, c, len(calls), func(i int) (string, string) { return calls[i].Name, string(calls[i].Input) }) {
				results = append(results, block{Type: "tool_result", UseID: calls[i].ID, Content: out})
			}
			msgs = append(msgs, blocks{"assistant", append([]block{{Type: "text", Text: text.String()}}, calls...)}, blocks{"user", results})
		}
	}
}
