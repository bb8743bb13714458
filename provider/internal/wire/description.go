package wire

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"github.com/senzoukria/sen/provider"
)

// A Description remembers what a server said of its model, and what the
// server's refusals have shown since. It is safe for concurrent use.
type Description struct {
	assumed provider.Engine
	ask     func(context.Context, *provider.Engine) error
	asking  singleflight.Group
	known   atomic.Pointer[provider.Engine]
	noTools atomic.Bool
}

// NewDescription returns a Description that starts from assumed. Ask, unless it
// is nil, corrects that from the server; it runs alone, until it succeeds once.
func NewDescription(assumed provider.Engine, ask func(context.Context, *provider.Engine) error) *Description {
	return &Description{assumed: assumed, ask: ask}
}

// Get implements provider.Provider's Describe. With an error, the Engine still
// has its name.
func (d *Description) Get(ctx context.Context) (provider.Engine, error) {
	for d.ask != nil && d.known.Load() == nil {
		select {
		case result := <-d.asking.DoChan("", func() (any, error) { return nil, d.askServer(ctx) }):
			if result.Err != nil {
				return d.assumed, result.Err
			}
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return d.assumed, ctx.Err()
		}
	}
	return d.Current(), nil
}

// askServer runs for all the callers of Get who are waiting. If the one that
// started it gives up, it returns nil with nothing known, and another starts again.
func (d *Description) askServer(ctx context.Context) (err error) {
	defer func() { // this goroutine is outside the agent's guard
		if v := recover(); v != nil {
			err = fmt.Errorf("the HTTP client panicked: %v", v)
		}
	}()
	engine := d.assumed
	if err = d.ask(ctx, &engine); err == nil {
		d.known.Store(&engine)
	} else if ctx.Err() != nil {
		return nil
	}
	return err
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
