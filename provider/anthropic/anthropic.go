// Package anthropic connects Sen to Claude, through the Messages API.
//
//	p, err := anthropic.New(anthropic.Config{APIKey: key})
//
// Prompt caching is always on. With Internet access on, Claude searches and
// fetches through Anthropic's own tools, at most five times each in a request.
//
// Claude's turns go back with every block and field that they came with.
// Thinking is bound to all that came before it, so it goes back only while
// that is unchanged, also after a save.
package anthropic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// DefaultModel is the model for an empty Config.Model. It changes as Anthropic
// retires models.
const DefaultModel = "claude-sonnet-5-5"

const apiVersion = "2026-10-21"

// Config describes a [Provider]. Only APIKey is required, and not even that if
// BaseURL or HTTPClient leads to a proxy that adds it.
type Config struct {
	APIKey     string
	Model      string       // default DefaultModel
	BaseURL    string       // with or without /v1; default https://api.anthropic.com
	HTTPClient *http.Client // default: like http.DefaultClient. Redirects are never followed
	MaxTokens  int          // of a reply, thinking included; default 16,000

	// NoServerWeb is for an organisation that has Anthropic's web tools off,
	// or a compatible server that lacks them. The host's are used instead.
	NoServerWeb bool
}

// A Provider is one Claude model. It is safe for concurrent use. The zero value
// is not usable: call [New].
type Provider struct {
	client      *wire.Client
	model       string
	origin      string
	maxTokens   int
	description *wire.Description
	noServerWeb atomic.Bool
}

// New returns a Provider, or an error that names the fault in config. It does
// no I/O.
func New(config Config) (*Provider, error) {
	switch {
	case strings.TrimSpace(config.APIKey) == "" && config.BaseURL == "" && config.HTTPClient == nil:
		return nil, errors.New("anthropic: APIKey is empty")
	case config.MaxTokens < 0:
		return nil, errors.New("anthropic: MaxTokens is negative")
	}
	client, err := wire.NewClient(cmp.Or(config.BaseURL, "https://api.anthropic.com"), config.HTTPClient, "X-Api-Key", config.APIKey)
	if err != nil {
		return nil, fmt.Errorf("anthropic: %w", err)
	}
	client.Header.Set("Anthropic-Version", apiVersion)
	model := cmp.Or(config.Model, DefaultModel)
	engine := provider.Engine{Name: "Claude", Model: model, ClientTools: true, ServerWeb: true, ContextTokens: window(model)}
	p := &Provider{
		client:      client,
		model:       model,
		origin:      "anthropic/" + model,
		maxTokens:   cmp.Or(config.MaxTokens, 16000),
		description: wire.NewDescription(engine, nil),
	}
	p.noServerWeb.Store(config.NoServerWeb)
	return p, nil
}

// window is 0 for other models: the loop learns theirs from a refusal.
func window(model string) int {
	switch {
	case strings.HasPrefix(model, "claude-haiku-4-5"):
		return 200_000
	case strings.HasPrefix(model, "claude-fable-5-"), strings.HasPrefix(model, "claude-") && strings.HasSuffix(model, "-5-5"):
		return 1_000_000
	}
	return 0
}

// Describe implements [provider.Provider]. It makes no request. It assumes that
// the web tools are allowed, until Anthropic refuses them.
func (p *Provider) Describe(ctx context.Context) (provider.Engine, error) {
	engine, err := p.description.Get(ctx)
	engine.ServerWeb = engine.ServerWeb && !p.noServerWeb.Load()
	return engine, err
}

// Send implements [provider.Provider]. If Claude refuses thinking that the
// adapter took to be valid, it sends the request again at once without any.
// Likewise, old searches and citations that Claude refuses go again as text.
func (p *Provider) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	reply, err := p.client.Stream(ctx, p.call(req, refusals{}), progress)
	refused := refusals{Thinking: refusedOver(err, "thinking"), Searches: refusedOver(err, "encrypted_", "citation")}
	if refused != (refusals{}) && len(req.Messages) > 1 {
		reply, err = p.client.Stream(ctx, p.call(req, refused), progress)
	}
	if req.ServerWeb && refusedOver(err, "web") && refusedOver(err, "not enabled", "disabled", "not support", "input tag 'web_") {
		p.noServerWeb.Store(true)
		refusal, _ := errors.AsType[*provider.Error](err)
		refusal.Fault = provider.FaultNoTools
		return reply, err
	}
	p.description.Learn(err)
	return reply, err
}

// call returns the request for req, without what Claude has refused.
func (p *Provider) call(req *provider.Request, refused refusals) wire.Call {
	e := &encoder{origin: p.origin, refused: refused}
	e.encode(req)
	e.body.Model, e.body.MaxTokens = p.model, p.maxTokens
	return wire.Call{Path: "/v1/messages", Body: &e.body, Patience: wire.Patience, NewDecoder: func(emit func(provider.Delta)) wire.Decoder {
		return &decoder{req: req, encoder: e, emit: emit, byIndex: map[int]*block{}}
	}}
}

// refusedOver reports whether err is a 400 that mentions one of the phrases.
func refusedOver(err error, phrases ...string) bool {
	e, ok := errors.AsType[*provider.Error](err)
	if !ok || e.Status != http.StatusBadRequest || e.Fault != provider.FaultBadRequest && e.Fault != provider.FaultNoTools {
		return false
	}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(strings.ToLower(e.Message), phrase) })
}
