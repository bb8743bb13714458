// Package openaicompat connects Sen to a local server that speaks OpenAI's
// chat completions: llama.cpp, LM Studio or vLLM.
//
//	p, err := openaicompat.New(openaicompat.Config{BaseURL: "http://localhost:8080"})
//
// It takes local models as they are: it turns think tags into thinking and
// calls written as text into calls, and does without ids and indexes. For
// Ollama use package ollama, since only its own API can set the window.
package openaicompat

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/chat"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// Config describes a [Provider]. Only BaseURL is required.
type Config struct {
	BaseURL    string       // with or without /v1
	Model      string       // may be empty if the server has only one
	APIKey     string       // if the server wants one
	HTTPClient *http.Client // default: like http.DefaultClient. Redirects are never followed
	MaxTokens  int          // of a reply; default: the server's own limit

	// ContextTokens is the window that the server was started with. By default
	// the server is asked. If it reports a smaller one, that is used.
	ContextTokens int
}

// A Provider is one model on one server. It is safe for concurrent use. The
// zero value is not usable: call [New].
type Provider struct {
	client      *wire.Client
	maxTokens   int
	unnamed     string // the origin of a model that has no name
	description *wire.Description
}

// New returns a Provider, or an error that names the fault in config. It does
// no I/O.
func New(config Config) (*Provider, error) {
	if config.MaxTokens < 0 || config.ContextTokens < 0 {
		return nil, errors.New("openaicompat: MaxTokens or ContextTokens is negative")
	}
	client, err := wire.NewClient(config.BaseURL, config.HTTPClient, "Authorization", config.APIKey)
	if err != nil {
		return nil, fmt.Errorf("openaicompat: %w", err)
	}
	p := &Provider{client: client, maxTokens: config.MaxTokens, unnamed: unnamedOrigin(config.BaseURL)}
	assumed := provider.Engine{Name: "Local server", Model: config.Model, Local: true, ClientTools: true, ContextTokens: config.ContextTokens}
	p.description = wire.NewDescription(assumed, p.probe)
	return p, nil
}

// unnamedOrigin tells a model with no name by its server, whose address may be
// secret and so is not saved.
func unnamedOrigin(baseURL string) string {
	sum := sha256.Sum256([]byte(baseURL))
	return fmt.Sprintf("openai/@%x", sum[:2])
}

// Describe implements [provider.Provider]. It asks the server whether the model
// has tools and how large its window is, and keeps the answer: after loading
// another model, make a new Provider. Where the server cannot say, it assumes
// tools until the first refusal.
func (p *Provider) Describe(ctx context.Context) (provider.Engine, error) {
	return p.description.Get(ctx)
}

// Send implements [provider.Provider].
func (p *Provider) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	body, dialect := chat.Request{Model: p.description.Current().Model, MaxTokens: p.maxTokens}, chat.Dialect{Origin: p.unnamed}
	if body.Model != "" { // the server may have named it
		dialect.Origin = "openai/" + body.Model
	}
	if !req.MustAnswer { // these servers may ignore tool_choice
		body.Tools = chat.Tools(req.Tools)
	}
	call := dialect.Completion(req, body)
	call.Patience = wire.LongPatience
	reply, err := p.client.Stream(ctx, call, progress)
	p.description.Learn(err)
	return reply, err
}
