// Package antrunner is the Anthropic SDK's streaming tool runner.
package antrunner

import (
	"context"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/toolrunner"
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

// New turns server-side threads off, so that each request carries the whole
// history, as with every other loop.
func New(c peer.Config) peer.Run {
	client := anthropic.NewClient(option.WithoutEnvironmentDefaults(), option.WithAPIKey("none"), option.WithBaseURL(workload.BaseURL), option.WithHTTPClient(c.Client))
	var tools []anthropic.BetaTool
	for _, t := range c.Work.Tools {
		tools = append(tools, peer.Must(toolrunner.NewBetaToolFromBytes(t.Name, t.Description, []byte(t.Schema()),
			func(ctx context.Context, a workload.Args) (anthropic.BetaToolResultBlockParamContentUnion, error) {
				s, err := c.Tool(ctx, t.Name, a)
				return anthropic.BetaToolResultBlockParamContentUnion{OfText: &anthropic.BetaTextBlockParam{Text: s}}, err
			})))
	}
	var history []anthropic.BetaMessageParam
	for _, m := range c.Work.History {
		var p anthropic.BetaMessageParam
		if m.Role == "user" {
			p = anthropic.NewBetaUserMessage(anthropic.NewBetaTextBlock(m.Text))
		} else {
			p = assistant(m.Text)
		}
		history = append(history, p)
	}
	history = append(history, anthropic.NewBetaUserMessage(anthropic.NewBetaTextBlock(c.Work.Prompt)))
	return func(ctx context.Context) (string, error) {
		r := client.Beta.Messages.NewToolRunnerStreaming(tools, anthropic.BetaToolRunnerParams{
			BetaMessageNewParams: anthropic.BetaMessageNewParams{Model: workload.Model, MaxTokens: 4096, System: []anthropic.BetaTextBlockParam{{Text: c.Work.System}}, Messages: history},
			MaxIterations:        len(c.Work.Replies), DisableThread: true,
		})
		for events, err := range r.AllStreaming(ctx) {
			if err != nil {
				return "", err
			}
			for e, err := range events {
				if err != nil {
					return "", err
				}
				if e.Delta.Text != "" {
					c.OnText(e.Delta.Text)
				}
			}
		}
		answer := ""
		if m := r.LastMessage(); m != nil {
			for i := range m.Content {
				answer += m.Content[i].Text
			}
		}
		return answer, nil
	}
}

func assistant(text string) anthropic.BetaMessageParam {
	m := anthropic.BetaMessageParam{OfAssistant: &anthropic.BetaAssistantMessageParam{}}
	m.OfAssistant.Content = append(m.OfAssistant.Content, anthropic.NewBetaTextBlock(text))
	return m
}
