package anthropic

import (
	"cmp"
	"context"
	"net/url"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// Models lists the models that config's key may use, newest first, for a picker.
// It ignores config.Model. It is also the check of a key, and costs nothing: a
// wrong one is a *[provider.Error] with [provider.FaultAuth].
func Models(ctx context.Context, config Config) ([]provider.Engine, error) {
	const maxPages = 100 // a proxy that drops the query would send the first for ever
	client, err := config.client()
	if err != nil {
		return nil, err
	}
	var engines []provider.Engine
	query := url.Values{"limit": {"1000"}}
	for range maxPages {
		var page struct {
			Data    []listedModel
			HasMore bool   `json:"has_more"`
			LastID  string `json:"last_id"`
		}
		if err := client.Ask(ctx, wire.Query{Path: "/v1/models?" + query.Encode()}, &page); err != nil {
			return nil, err
		}
		if page.Data == nil {
			break
		}
		for _, m := range page.Data {
			if m.ID != "" && m.Lifecycle != "retired" {
				engines = append(engines, m.correct(config.engine(m.ID)))
			}
		}
		if !page.HasMore || page.LastID == "" {
			return engines, nil
		}
		query.Set("after_id", page.LastID)
	}
	return nil, wire.UnknownShape()
}

// A listedModel is one element of /v1/models. Any of its facts may be null.
type listedModel struct {
	ID, Lifecycle string
	Window        int `json:"max_input_tokens"`
	Capabilities  struct {
		Images      *capability `json:"image_input"`
		ServerTools struct {
			Search *capability `json:"web_search"`
		} `json:"server_tools"`
	}
}

type capability struct{ Supported bool }

func (c *capability) isDenied() bool { return c != nil && !c.Supported }

// correct returns e with what the list says of it.
func (m listedModel) correct(e provider.Engine) provider.Engine {
	e.ContextTokens = cmp.Or(m.Window, e.ContextTokens)
	e.Images = !m.Capabilities.Images.isDenied()
	e.ServerWeb = e.ServerWeb && !m.Capabilities.ServerTools.Search.isDenied()
	return e
}
