package main

import (
	"context"
	"errors"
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
	kinds := map[string][]bool{"guided": {true}, "unguided": {false}, "both": {true, false}}[calls]
	if kinds == nil {
		return nil, fmt.Errorf("-calls: %q is not guided, unguided or both", calls)
	}
	var providers []provider.Provider
	for _, guided := range kinds {
		engine, err := openGuided(choice, guided, getenv)
		if err != nil {
			return nil, err
		}
		providers = append(providers, engine)
	}
	return providers, nil
}

// openGuided opens the chosen engine with guided calls on or off.
func openGuided(choice engines.Choice, guided bool, getenv func(string) string) (provider.Provider, error) {
	if guided {
		return nil, errors.New("-calls: no adapter has guided calls")
	}
	return choice.Open(getenv)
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
