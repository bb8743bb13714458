// Package groq connects Sen to Groq.
//
//	p, err := groq.New(groq.Config{APIKey: key})
//
// It is the OpenAI dialect with Groq's defaults and quirks. It sends only the
// fields that Groq knows. When Groq rejects a call by its own model
// (tool_use_failed), the adapter recovers the call, so that the model is told
// what was wrong. A request that is over a plan's tokens per minute is
// [provider.FaultContextFull], since only a smaller one can work.
package groq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/chat"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// DefaultModel is the model for an empty Config.Model. It changes as Groq
// retires models.
const DefaultModel = "openai/gpt-oss-120b"

// Config describes a [Provider]. Only APIKey is required, and not even that if
// BaseURL or HTTPClient leads to a proxy that adds it.
type Config struct {
	APIKey     string
	Model      string       // default DefaultModel
	BaseURL    string       // with or without /v1; default https://api.groq.com/openai/v1
	HTTPClient *http.Client // default: like http.DefaultClient. Redirects are never followed

	// MaxTokens limits a reply, reasoning included. Groq counts it against the
	// free plan's 8,000 tokens a minute, hence the default of 2,000. Raise it
	// on a paid plan.
	MaxTokens int
}

// A Provider is one model on Groq. It is safe for concurrent use. The zero
// value is not usable: call [New].
type Provider struct {
	client      *wire.Client
	maxTokens   int
	description *wire.Description
}

// New returns a Provider, or an error that names the fault in config. It does
// no I/O.
func New(config Config) (*Provider, error) {
	switch {
	case strings.TrimSpace(config.APIKey) == "" && config.BaseURL == "" && config.HTTPClient == nil:
		return nil, errors.New("groq: APIKey is empty")
	case config.MaxTokens < 0:
		return nil, errors.New("groq: MaxTokens is negative")
	}
	client, err := wire.NewClient(cmp.Or(config.BaseURL, "https://api.groq.com/openai"), config.HTTPClient, "Authorization", config.APIKey)
	if err != nil {
		return nil, fmt.Errorf("groq: %w", err)
	}
	model := cmp.Or(config.Model, DefaultModel)
	engine := provider.Engine{Name: "Groq", Model: model, ClientTools: !strings.HasPrefix(model, "groq/compound")}
	if strings.HasPrefix(model, "openai/gpt-oss") || strings.HasPrefix(model, "qwen/qwen3") {
		engine.ContextTokens = 131072
	}
	return &Provider{client: client, maxTokens: cmp.Or(config.MaxTokens, 2000), description: wire.NewDescription(engine, nil)}, nil
}

// Describe implements [provider.Provider]. It makes no request. It assumes that
// the model has tools, until Groq refuses them.
func (p *Provider) Describe(ctx context.Context) (provider.Engine, error) {
	return p.description.Get(ctx)
}

// Send implements [provider.Provider].
func (p *Provider) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	body := chat.Request{Model: p.description.Current().Model, Tools: chat.Tools(req.Tools), MaxCompletionTokens: p.maxTokens}
	if req.MustAnswer && len(req.Tools) > 0 {
		body.ToolChoice = "none"
	}
	call := chat.Dialect{Origin: "groq/" + body.Model, Strict: true}.Completion(req, body)
	call.Patience = wire.Patience
	reply, err := p.client.Stream(ctx, call, progress)
	p.description.Learn(err)
	for i, b := range reply.Message.Blocks {
		if b.Kind == provider.KindThinking {
			reply.Message.Blocks[i].Name = "" // it goes back in no field
		}
	}
	return reply, err
}
