package groq

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// Models lists Groq's chat models that take tools, by name, for a picker. It
// ignores config.Model and config.Images. It is also the check of a key: a
// wrong one is a *[provider.Error] with [provider.FaultAuth].
func Models(ctx context.Context, config Config) ([]provider.Engine, error) {
	client, err := config.client()
	if err != nil {
		return nil, err
	}
	var list struct {
		Data []struct {
			ID       string
			Active   *bool
			Window   int      `json:"context_window"`
			Inputs   []string `json:"input_modalities"`
			Features []string `json:"supported_features"`
		}
	}
	if err := client.Ask(ctx, wire.Query{Path: "/v1/models"}, &list); err != nil {
		return nil, err
	}
	if list.Data == nil {
		return nil, wire.UnknownShape()
	}
	var engines []provider.Engine
	for _, m := range list.Data {
		e := engine(m.ID)
		e.ContextTokens = cmp.Or(m.Window, e.ContextTokens)
		if m.Inputs != nil {
			e.Images = slices.Contains(m.Inputs, "image")
		}
		if m.Features != nil {
			e.ClientTools = slices.Contains(m.Features, "tools")
		}
		if e.ClientTools && wire.IsChatModel(m.ID) && (m.Active == nil || *m.Active) {
			engines = append(engines, e)
		}
	}
	slices.SortFunc(engines, func(a, b provider.Engine) int { return strings.Compare(a.Model, b.Model) }) // Groq's order varies
	return engines, nil
}
