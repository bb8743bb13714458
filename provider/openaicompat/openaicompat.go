// Package openaicompat connects Sen to a local server that speaks OpenAI's
// chat completions: llama.cpp, LM Studio or vLLM.
//
//	p, err := openaicompat.New(openaicompat.Config{BaseURL: "http://localhost:8080"})
//
// It takes local models as they are: it turns think tags into thinking and
// calls written as text into calls, and does without ids and indexes. For
// Ollama use package ollama, since only its own API can set the window.
//
// A server outside this machine and its private network works too, but is not
// [provider.Engine.Local].
package openaicompat

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/chat"
	"github.com/senzoukria/sen/provider/internal/guided"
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

	// Effort is sent as reasoning_effort, until the server refuses it. What it
	// does depends on the model's chat template.
	Effort provider.Effort

	// Images says that the model can see, on a server that does not say so
	// itself, such as vLLM.
	Images bool

	// Guided is for a small model, which seldom calls a tool by itself: one
	// under about 7 billion parameters, or whose template has no tools. The
	// adapter then has it choose its tools under a JSON schema, and answer in a
	// second request. The agent sees ordinary calls. The model does not think
	// unless Effort is set.
	Guided bool
}

// A Provider is one model on one server. It is safe for concurrent use. The
// zero value is not usable: call [New].
type Provider struct {
	model         wire.Sender
	unnamedOrigin string
}

// New returns a Provider, or an error that names the fault in config. It does
// no I/O.
func New(config Config) (*Provider, error) {
	client, err := config.client()
	if err != nil {
		return nil, err
	}
	settings := wire.Settings{Engine: config.engine(client, "", model{id: config.Model}), MaxTokens: config.MaxTokens, Effort: config.Effort}
	return &Provider{guided.If(config.Guided, wire.NewModel(client, settings, config.probe)), unnamedOrigin(config.BaseURL)}, nil
}

// client checks c, and returns a client for its server.
func (c Config) client() (*wire.Client, error) {
	if c.MaxTokens < 0 || c.ContextTokens < 0 {
		return nil, errors.New("openaicompat: MaxTokens or ContextTokens is negative")
	}
	if err := wire.CheckEffort(c.Effort); err != nil {
		return nil, fmt.Errorf("openaicompat: %w", err)
	}
	client, err := wire.NewClient(c.BaseURL, c.HTTPClient, "Authorization", c.APIKey)
	if err != nil {
		return nil, fmt.Errorf("openaicompat: %w", err)
	}
	client.SelfHosted = true
	return client, nil
}

// unnamedOrigin tells a model with no name by its server, whose address may be
// secret and so is not saved.
func unnamedOrigin(baseURL string) string {
	sum := sha256.Sum256([]byte(baseURL))
	return fmt.Sprintf("openai/@%x", sum[:2])
}

// Describe implements [provider.Provider]. It asks the server what the model
// can do, and keeps the answer until the server fails: after loading another
// model on a running server, make a new Provider. Where the server cannot say,
// it assumes tools until the first refusal, and asks again next time.
//
// A llama.cpp router loads the model to answer, which may take minutes.
func (p *Provider) Describe(ctx context.Context) (provider.Engine, error) {
	return p.model.Describe(ctx)
}

// Send implements [provider.Provider].
func (p *Provider) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	return p.model.Send(ctx, req, progress, p.newCall)
}

// Warm implements [provider.Warmer]. It sends req as Send would, and stops the
// reply at its first token.
func (p *Provider) Warm(ctx context.Context, req *provider.Request) error {
	return p.model.Warm(ctx, req, p.newCall)
}

func (p *Provider) newCall(req *provider.Request, s wire.Settings) wire.Call {
	body := chat.Request{Model: s.Engine.Model, MaxTokens: s.MaxTokens, ReasoningEffort: s.Effort}
	if !req.MustAnswer { // these servers may ignore tool_choice
		body.Tools = chat.Tools(req.Tools)
	}
	if s.Engine.Guided {
		body.Guide(s)
	}
	dialect := chat.Dialect{Origin: "openai/" + body.Model, ShortIDs: s.ShortIDs}
	if body.Model == "" {
		dialect.Origin = p.unnamedOrigin
	}
	return dialect.Completion(req, body)
}
