package sen

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/plan"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/internal/turn"
	"github.com/senzoukria/sen/prompt"
	"github.com/senzoukria/sen/provider"
)

// A run is the work on one question. Only record is for other goroutines.
type run struct {
	agent    *Agent
	host     *listener
	engine   guarded
	question string
	asked    time.Time
	past     past
	turn     *turn.Turn

	plan     *plan.Plan
	runner   *round.Runner
	mode     plan.Mode
	requests int
}

// answer runs one turn and stores it in c, however it ends.
func (a *Agent) answer(ctx context.Context, c *Conversation, question string, host *listener) (answer Answer, err error) {
	ctx, host.stop = context.WithCancelCause(ctx)
	defer host.stop(nil)
	now := a.now()
	r := &run{agent: a, host: host, engine: a.guard(host), question: question, asked: now}
	err = c.begin(question, func(p past) recorder {
		r.past, r.plan = p, &plan.Plan{Window: p.window}
		r.turn = turn.New(p.turns(), question, now, host, host.stop)
		return r.record
	})
	if err != nil {
		return a.ending(Answer{Stop: StopFailed}, err), err
	}

	// Deferred, so that a panic in the host's range body leaves c usable.
	stop := StopCanceled
	defer func() { answer = c.end(stop, err, r.plan.Window) }()

	stop, err = r.loop(ctx)
	switch cause := context.Cause(ctx); {
	case err == nil || cause == nil:
	case errors.Is(cause, turn.ErrTooLarge):
		err = &provider.Error{Fault: provider.FaultBadReply, Err: cause}
	default:
		stop, err = StopCanceled, ctx.Err()
	}
	r.turn.End(stop == StopCanceled)
	a.config.Logger.DebugContext(ctx, "turn ended", "stop", stop, "requests", r.requests)
	return Answer{}, err
}

// record is the run's recorder.
func (r *run) record(stop Stop, err error) (record, bool) {
	s := r.turn.Snapshot()
	answer := Answer{Text: s.Text, Stop: stop, Engine: s.Engine, Rounds: s.Rounds, Sources: s.Sources, Usage: s.Usage}
	answer.Calls = slices.Grow(answer.Calls, len(s.Calls))
	for _, c := range s.Calls {
		answer.Calls = append(answer.Calls, callOf(c))
	}
	return newRecord(Turn{clip.Valid(r.question), history.CleanTime(r.asked), r.agent.ending(answer, err)}, s.Messages), !s.Empty
}

func (r *run) use(engine provider.Engine) {
	r.plan, r.runner = r.agent.plan(engine, r.past)
	r.turn.SetEngine(engine)
}

func (r *run) canGiveUpTools() bool {
	return r.plan.Window.Engine.ClientTools || r.plan.Offer.ServerWeb
}

// giveUpTools plans again after the engine refused the tools on offer.
func (r *run) giveUpTools(ctx context.Context) {
	was := r.plan.Window.Engine
	engine, err := r.engine.Describe(ctx)
	if err != nil {
		engine = was
	}
	// An engine that has lost only its own web tools keeps the host's.
	if !was.ServerWeb || engine.ServerWeb {
		engine.ClientTools, engine.ServerWeb = false, false
	}
	r.use(engine)
	r.plan.Revised = true
}

// plan decides what the requests of a turn offer, and so what may run.
func (a *Agent) plan(engine provider.Engine, past past) (*plan.Plan, *round.Runner) {
	grid := a.resolve(engine, false)
	runner := &round.Runner{Exists: a.hasTool, Timeout: a.config.ToolTimeout, Now: a.now, Logger: a.config.Logger}
	if grid.Offer.App {
		runner.Offered = a.appTools
	}
	if grid.Offer.ClientWeb {
		runner.Offered = slices.Concat(runner.Offered, a.webTools)
	}
	p := &plan.Plan{
		System: prompt.System(grid, a.config.Instructions),
		Tools:  runner.Specs(),
		Offer:  grid.Offer,
		Window: past.window.For(engine),
		Past:   past.turns(),
	}
	if a.config.Switches.AppToolsOff {
		p.WithholdAppResults()
	}
	return p, runner
}
