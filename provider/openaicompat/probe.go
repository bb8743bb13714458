package openaicompat

import (
	"cmp"
	"context"
	"slices"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// probe tries each kind of server's own way to describe its model.
func (p *Provider) probe(ctx context.Context, engine *provider.Engine) error {
	var err error
	for _, ask := range []func(context.Context, *provider.Engine) error{p.llamaCPP, p.lmStudio, p.olderLMStudio, p.modelList} {
		if err = ask(ctx, engine); !wire.Unanswered(err) {
			return err
		}
	}
	// A proxy may guard routes that it lacks, but the last one is standard.
	if wire.FaultOf(err) == provider.FaultAuth {
		return err
	}
	return nil
}

func (p *Provider) llamaCPP(ctx context.Context, engine *provider.Engine) error {
	var props struct {
		Template struct {
			Tools *bool `json:"supports_tools"`
		} `json:"chat_template_caps"`
		Settings struct {
			Window int `json:"n_ctx"`
		} `json:"default_generation_settings"`
	}
	if err := p.client.Probe(ctx, "/props", nil, &props); err != nil {
		return err
	}
	if props.Template.Tools == nil && props.Settings.Window == 0 {
		return wire.ErrUnknownShape
	}
	correct(engine, "llama.cpp", props.Template.Tools, props.Settings.Window)
	return nil
}

func (p *Provider) lmStudio(ctx context.Context, engine *provider.Engine) error {
	var list struct {
		Models []struct {
			Key, Type    string
			Capabilities struct {
				Tools *bool `json:"trained_for_tool_use"`
			}
			Loaded []struct {
				ID     string
				Config struct {
					Window int `json:"context_length"`
				}
			} `json:"loaded_instances"`
		}
	}
	if err := p.client.Probe(ctx, "/api/v1/models", nil, &list); err != nil {
		return err
	}
	for _, m := range list.Models {
		for _, loaded := range m.Loaded {
			if m.Type != "embedding" && (matches(engine, m.Key) || loaded.ID == engine.Model) {
				engine.Model = cmp.Or(engine.Model, loaded.ID)
				correct(engine, "LM Studio", m.Capabilities.Tools, loaded.Config.Window)
				return nil
			}
		}
		if m.Key != "" && m.Key == engine.Model { // its window is chosen when it loads
			correct(engine, "LM Studio", m.Capabilities.Tools, 0)
			return nil
		}
	}
	return wire.ErrUnknownShape
}

func (p *Provider) olderLMStudio(ctx context.Context, engine *provider.Engine) error {
	var list struct {
		Data []struct {
			ID, Type, State string
			Capabilities    []string
			Window          int `json:"loaded_context_length"`
		}
	}
	if err := p.client.Probe(ctx, "/api/v0/models", nil, &list); err != nil {
		return err
	}
	for _, m := range list.Data {
		if m.State != "" && (m.ID == engine.Model || engine.Model == "" && m.State == "loaded" && m.Type != "embeddings") {
			engine.Model = m.ID
			correct(engine, "LM Studio", new(m.Capabilities == nil || slices.Contains(m.Capabilities, "tool_use")), m.Window)
			return nil
		}
	}
	return wire.ErrUnknownShape
}

// modelList reads the window that vLLM adds to the standard list.
func (p *Provider) modelList(ctx context.Context, engine *provider.Engine) error {
	var list struct {
		Data []struct {
			ID     string
			Window int `json:"max_model_len"`
		}
	}
	if err := p.client.Probe(ctx, "/v1/models", nil, &list); err != nil {
		return err
	}
	for _, m := range list.Data {
		if m.Window > 0 && matches(engine, m.ID) {
			engine.Model = m.ID
			correct(engine, "vLLM", nil, m.Window)
			break
		}
	}
	return nil
}

func matches(engine *provider.Engine, model string) bool {
	return engine.Model == "" || engine.Model == model
}

// correct records what a server said; nil and 0 mean that it did not say.
func correct(engine *provider.Engine, name string, tools *bool, window int) {
	engine.Name = name
	if tools != nil {
		engine.ClientTools = *tools
	}
	if window > 0 && (engine.ContextTokens == 0 || window < engine.ContextTokens) {
		engine.ContextTokens = window
	}
}
