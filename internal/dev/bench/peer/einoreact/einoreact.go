// Package einoreact is eino's ReAct agent with the eino-ext OpenAI model.
package einoreact

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/cloudwego/eino-ext/components/model/openai"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/flow/agent/react"
	"github.com/cloudwego/eino/schema"
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

// findCalls reads a whole reply to look for tool calls. The default check misses
// those that follow text.
func findCalls(c peer.Config) func(context.Context, *schema.StreamReader[*schema.Message]) (bool, error) {
	return func(_ context.Context, s *schema.StreamReader[*schema.Message]) (bool, error) {
		defer s.Close()
		for {
			m, err := s.Recv()
			if errors.Is(err, io.EOF) {
				return false, nil
			} else if err != nil {
				return false, err
			}
			if len(m.ToolCalls) > 0 {
				return true, nil
			}
			c.OnText(m.Content)
		}
	}
}

// New builds the agent.
func New(c peer.Config) peer.Run {
	ctx := context.Background()
	model := peer.Must(openai.NewChatModel(ctx, &openai.ChatModelConfig{APIKey: "none", BaseURL: workload.BaseURL, HTTPClient: c.Client, Model: workload.Model}))
	var tools []tool.BaseTool
	for _, t := range c.Work.Tools {
		if t.NoArgs {
			tools = append(tools, peer.Must(utils.InferTool(t.Name, t.Description, func(ctx context.Context, _ struct{}) (string, error) { return c.Tool(ctx, t.Name, workload.Args{}) })))
		} else {
			tools = append(tools, peer.Must(utils.InferTool(t.Name, t.Description, func(ctx context.Context, a workload.Args) (string, error) { return c.Tool(ctx, t.Name, a) })))
		}
	}
	agent := peer.Must(react.NewAgent(ctx, &react.AgentConfig{ToolCallingModel: model, ToolsConfig: compose.ToolsNodeConfig{Tools: tools}, MaxStep: 2 * len(c.Work.Replies), StreamToolCallChecker: findCalls(c)}))
	history := []*schema.Message{schema.SystemMessage(c.Work.System)}
	for _, m := range c.Work.History {
		history = append(history, &schema.Message{Role: schema.RoleType(m.Role), Content: m.Text})
	}
	history = append(history, schema.UserMessage(c.Work.Prompt))
	return func(ctx context.Context) (string, error) {
		s, err := agent.Stream(ctx, history)
		if err != nil {
			return "", err
		}
		defer s.Close()
		var b strings.Builder
		for {
			m, err := s.Recv()
			if errors.Is(err, io.EOF) {
				return b.String(), nil
			} else if err != nil {
				return "", err
			}
			b.WriteString(m.Content)
		}
	}
}
