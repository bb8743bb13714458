// Package langchain is a hand-written loop on langchaingo's OpenAI model.
package langchain

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/openai"
)

// New builds the client and the loop.
func New(c peer.Config) peer.Run {
	model := peer.Must(openai.New(openai.WithToken("none"), openai.WithBaseURL(workload.BaseURL), openai.WithHTTPClient(c.Client), openai.WithModel(workload.Model)))
	var tools []llms.Tool
	for _, t := range c.Work.Tools {
		tools = append(tools, llms.Tool{Type: "function", Function: &llms.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: json.RawMessage(t.Schema())}})
	}
	history := []llms.MessageContent{llms.TextParts(llms.ChatMessageTypeSystem, c.Work.System)}
	for _, m := range c.Work.History {
		role := llms.ChatMessageTypeAI
		if m.Role == "user" {
			role = llms.ChatMessageTypeHuman
		}
		history = append(history, llms.TextParts(role, m.Text))
	}
	history = append(history, llms.TextParts(llms.ChatMessageTypeHuman, c.Work.Prompt))
	onChunk := llms.WithStreamingFunc(func(context.Context, []byte) error { return nil })
	return func(ctx context.Context) (string, error) {
		msgs := slices.Clip(history)
		for range len(c.Work.Replies) {
			res, err := model.GenerateContent(ctx, msgs, llms.WithTools(tools), onChunk)
			if err != nil {
				return "", err
			}
			m := res.Choices[0]
			if len(m.ToolCalls) == 0 {
				return m.Content, nil
			}
			turn := llms.TextParts(llms.ChatMessageTypeAI, m.Content)
			for _, tc := range m.ToolCalls {
				turn.Parts = append(turn.Parts, tc)
			}
			msgs = append(msgs, turn)
			for i, out := range peer.Parallel(ctx, c, len(m.ToolCalls), func(i int) (string, string) {
				return m.ToolCalls[i].FunctionCall.Name, m.ToolCalls[i].FunctionCall.Arguments
			}) {
				msgs = append(msgs, llms.MessageContent{Role: llms.ChatMessageTypeTool, Parts: []llms.ContentPart{llms.ToolCallResponse{ToolCallID: m.ToolCalls[i].ID, Content: out}}})
			}
		}
		return "", nil
	}
}
