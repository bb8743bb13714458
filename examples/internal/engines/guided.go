package engines

import (
	"context"
	"fmt"

	"github.com/senzoukria/sen/provider"
)

// The values of [Choice.Guided]. Empty is the same as GuidedAuto.
const (
	GuidedAuto = "auto" // on for a local model that is known to be small, or to have no tools
	GuidedOn   = "on"
	GuidedOff  = "off"
)

// smallModel is the size under which a model seldom calls tools by itself.
const smallModel = 7_000_000_000

// A local is the adapter of a server that the trader runs.
type local interface {
	provider.Provider
	provider.Warmer
}

// guide returns the adapter that open makes, with guided calls as c says.
func (c Choice) guide(open func(guided bool) (local, error)) (provider.Provider, error) {
	switch c.Guided {
	case GuidedOn, GuidedOff:
		return opened(open(c.Guided == GuidedOn))
	case GuidedAuto, "":
		free, err := open(false)
		if err != nil {
			return nil, err
		}
		guided, err := open(true)
		return opened(bySize{free, guided}, err)
	}
	return nil, fmt.Errorf("-guided is %q: choose auto, on or off", c.Guided)
}

// bySize is one model, guided or not once its server has described it.
type bySize struct{ free, guided local }

func (b bySize) pick(ctx context.Context) (local, provider.Engine, error) {
	e, err := b.free.Describe(ctx) // the adapter keeps the answer
	if err == nil && e.Local && (!e.ClientTools || 0 < e.Parameters && e.Parameters < smallModel) {
		e, err = b.guided.Describe(ctx)
		return b.guided, e, err
	}
	return b.free, e, err
}

func (b bySize) Describe(ctx context.Context) (provider.Engine, error) {
	_, engine, err := b.pick(ctx)
	return engine, err
}

func (b bySize) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	p, _, err := b.pick(ctx)
	if err != nil {
		return provider.Reply{}, err
	}
	return p.Send(ctx, req, progress)
}

func (b bySize) Warm(ctx context.Context, req *provider.Request) error {
	p, _, err := b.pick(ctx)
	if err != nil {
		return err
	}
	return p.Warm(ctx, req)
}
