package main

import (
	"context"
	"fmt"

	"github.com/senzoukria/sen/examples/internal/engines"
	"github.com/senzoukria/sen/provider"
)

// openEngines returns the chosen engine once for each kind of calls to grade.
func openEngines(choice engines.Choice, calls string, getenv func(string) string) ([]provider.Provider, error) {
	if calls == "" {
		engine, err := choice.Open(getenv)
		return []provider.Provider{engine}, err
	}
	kinds := map[string][]string{"guided": {engines.GuidedOn}, "unguided": {engines.GuidedOff}, "both": {engines.GuidedOn, engines.GuidedOff}}[calls]
	if kinds == nil {
		return nil, fmt.Errorf("-calls: %q is not guided, unguided or both", calls)
	}
	var providers []provider.Provider
	if name := choice.Name(getenv); calls != "unguided" && name != engines.Ollama && name != engines.OpenAICompatible {
		return nil, fmt.Errorf("-calls: the engine %s has no guided calls", name)
	}
	for _, choice.Guided = range kinds {
		engine, err := choice.Open(getenv)
		if err != nil {
			return nil, err
		}
		providers = append(providers, engine)
	}
	return providers, nil
}

// toolless is an engine made to look as if it could only talk.
type toolless struct{ provider.Provider }

func (t toolless) Describe(ctx context.Context) (provider.Engine, error) {
	engine, err := t.Provider.Describe(ctx)
	engine.ClientTools, engine.ServerWeb = false, false
	return engine, err
}

func (t toolless) Warm(ctx context.Context, req *provider.Request) error {
	if warmer, ok := t.Provider.(provider.Warmer); ok {
		return warmer.Warm(ctx, req)
	}
	return nil
}
