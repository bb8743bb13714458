// Package ollama connects Sen to Ollama, through its own API.
//
//	p, err := ollama.New(ollama.Config{Model: "qwen3:8b"})
//
// Left to itself, Ollama uses a small window and cuts a longer prompt without
// a word. The adapter sets the window and turns cutting off, so that the loop
// decides what to leave out. Like package openaicompat, it turns think tags
// into thinking and calls written as text into calls.
package ollama

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/chat"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// Config describes a [Provider]. Only Model is required.
type Config struct {
	Model      string
	BaseURL    string       // with or without /v1 or /api; default http://localhost:11434
	HTTPClient *http.Client // default: like http.DefaultClient. Redirects are never followed
	MaxTokens  int          // of a reply; default: as many as the window holds

	// ContextTokens is the window to load the model with, at most the model's
	// own. The default is 16,384; a larger one takes more memory.
	ContextTokens int
}

// A Provider is one model on one Ollama server. It is safe for concurrent use.
// The zero value is not usable: call [New].
type Provider struct {
	client      *wire.Client
	dialect     chat.Dialect
	maxTokens   int
	description *wire.Description
}

// New returns a Provider, or an error that names the fault in config. It does
// no I/O.
func New(config Config) (*Provider, error) {
	switch {
	case config.Model == "":
		return nil, errors.New("ollama: Model is empty")
	case config.MaxTokens < 0 || config.ContextTokens < 0:
		return nil, errors.New("ollama: MaxTokens or ContextTokens is negative")
	}
	base := strings.TrimSuffix(strings.TrimRight(cmp.Or(config.BaseURL, "http://localhost:11434"), "/ \r\n"), "/api")
	client, err := wire.NewClient(base, config.HTTPClient, "", "")
	if err != nil {
		return nil, fmt.Errorf("ollama: %w", err)
	}
	p := &Provider{client: client, dialect: chat.Dialect{Origin: "ollama/" + config.Model, Ollama: true}, maxTokens: config.MaxTokens}
	assumed := provider.Engine{Name: "Ollama", Model: config.Model, Local: true, ClientTools: true, ContextTokens: cmp.Or(config.ContextTokens, 16384)}
	p.description = wire.NewDescription(assumed, p.show)
	return p, nil
}

// Describe implements [provider.Provider]. It asks the server whether the model
// has tools and how large its window can be, and keeps the answer. A model that
// has not been pulled is [provider.FaultNoModel]. Where the server cannot say,
// it assumes tools until the first refusal.
func (p *Provider) Describe(ctx context.Context) (provider.Engine, error) {
	return p.description.Get(ctx)
}

func (p *Provider) show(ctx context.Context, engine *provider.Engine) error {
	question := wire.JSON(struct {
		Model string `json:"model"`
	}{engine.Model})
	var model struct {
		Capabilities []string
		Info         map[string]json.RawMessage `json:"model_info"`
	}
	if err := p.client.Probe(ctx, "/api/show", question, &model); err != nil {
		if fault := wire.FaultOf(err); wire.Unanswered(err) && fault != provider.FaultNoModel && fault != provider.FaultAuth {
			return nil
		}
		return err
	}
	engine.ClientTools = model.Capabilities == nil || slices.Contains(model.Capabilities, "tools")
	architecture := strings.Trim(string(model.Info["general.architecture"]), `"`)
	for key, value := range model.Info {
		owner, isWindow := strings.CutSuffix(key, ".context_length")
		var window int
		if isWindow && (owner == architecture || architecture == "") && json.Unmarshal(value, &window) == nil && window > 0 {
			engine.ContextTokens = min(engine.ContextTokens, window)
		}
	}
	return nil
}

// Send implements [provider.Provider].
func (p *Provider) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	reply, err := p.client.Stream(ctx, p.call(req), progress)
	p.description.Learn(err)
	return reply, err
}
