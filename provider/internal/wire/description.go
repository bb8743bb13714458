package wire

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/senzoukria/sen/provider"
)

// A Description remembers what a server said of its model, and what the
// server's refusals have shown since. It is safe for concurrent use.
type Description struct {
	assumed provider.Engine
	ask     func(context.Context, *provider.Engine) error
	asking  chan struct{} // a lock that a context can interrupt
	known   atomic.Pointer[provider.Engine]
	noTools atomic.Bool
}

// NewDescription returns a Description that starts from assumed. Ask, unless it
// is nil, corrects that from the server; it runs alone, until it succeeds once.
func NewDescription(assumed provider.Engine, ask func(context.Context, *provider.Engine) error) *Description {
	return &Description{assumed: assumed, ask: ask, asking: make(chan struct{}, 1)}
}

// Get implements provider.Provider's Describe. With an error, the Engine still
// has its name.
func (d *Description) Get(ctx context.Context) (provider.Engine, error) {
	if d.ask == nil || d.known.Load() != nil {
		return d.Current(), nil
	}
	select {
	case d.asking <- struct{}{}:
		defer func() { <-d.asking }()
	case <-ctx.Done():
		return d.assumed, ctx.Err()
	}
	if d.known.Load() == nil {
		engine := d.assumed
		if err := d.ask(ctx, &engine); err != nil {
			return d.assumed, err
		}
		d.known.Store(&engine)
	}
	return d.Current(), nil
}

// Current returns what is known without asking.
func (d *Description) Current() provider.Engine {
	engine := d.assumed
	if known := d.known.Load(); known != nil {
		engine = *known
	}
	if d.noTools.Load() {
		engine.ClientTools, engine.ServerWeb = false, false
	}
	return engine
}

// Learn takes note of a request's error, which may be nil.
func (d *Description) Learn(err error) {
	if FaultOf(err) == provider.FaultNoTools {
		d.noTools.Store(true)
	}
}

// FaultOf returns the fault of a *provider.Error, and otherwise "".
func FaultOf(err error) provider.Fault {
	if e, ok := errors.AsType[*provider.Error](err); ok {
		return e.Fault
	}
	return ""
}

// Unanswered reports whether a probe's error only means that the server cannot
// say: it lacks the route, or has another shape for it.
func Unanswered(err error) bool {
	if e, ok := errors.AsType[*provider.Error](err); ok {
		// Those are a server that is busy or loading, or a proxy whose server is down.
		return !slices.Contains([]int{0, 408, 429, 502, 503, 504}, e.Status)
	}
	return errors.Is(err, ErrUnknownShape)
}
