// Package fantasyloop drives fantasy's agent with any provider.
package fantasyloop

import (
	"context"

	"charm.land/fantasy"
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

// New builds an agent whose tools run in parallel.
func New(c peer.Config, p fantasy.Provider) peer.Run {
	var tools []fantasy.AgentTool
	for _, t := range c.Work.Tools {
		run := func(ctx context.Context, a workload.Args, _ fantasy.ToolCall) (fantasy.ToolResponse, error) {
			s, err := c.Tool(ctx, t.Name, a)
			return fantasy.NewTextResponse(s), err
		}
		if t.NoArgs {
			tools = append(tools, fantasy.NewParallelAgentTool(t.Name, t.Description, func(ctx context.Context, _ struct{}, tc fantasy.ToolCall) (fantasy.ToolResponse, error) {
				return run(ctx, workload.Args{}, tc)
			}))
		} else {
			tools = append(tools, fantasy.NewParallelAgentTool(t.Name, t.Description, run))
		}
	}
	agent := fantasy.NewAgent(peer.Must(p.LanguageModel(context.Background(), workload.Model)),
		fantasy.WithSystemPrompt(c.Work.System), fantasy.WithTools(tools...), fantasy.WithMaxOutputTokens(4096),
		fantasy.WithStopConditions(fantasy.StepCountIs(len(c.Work.Replies))))
	var history []fantasy.Message
	for _, m := range c.Work.History {
		history = append(history, fantasy.Message{Role: fantasy.MessageRole(m.Role), Content: []fantasy.MessagePart{fantasy.TextPart{Text: m.Text}}})
	}
	return func(ctx context.Context) (string, error) {
		res, err := agent.Stream(ctx, fantasy.AgentStreamCall{
			Prompt: c.Work.Prompt, Messages: history,
			OnTextDelta: func(_, s string) error { c.OnText(s); return nil },
		})
		if err != nil {
			return "", err
		}
		return res.Response.Content.Text(), nil
	}
}
