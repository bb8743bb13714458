// Package sen is an AI agent for futures order-flow traders: a tool loop over
// Claude, Groq or a local model. The model can read the trader's chart,
// account, calendar, news, backtests, scripts, autopilot and notes, and search
// the web. It cannot place an order, arm anything or change a script.
//
// Make an [Agent] from an engine and your data sources, and ask:
//
//	engine, err := anthropic.New(anthropic.Config{APIKey: key})
//	…
//	agent, err := sen.New(sen.Config{Provider: engine, App: sources})
//	…
//	var chat sen.Conversation
//	answer, err := agent.Ask(ctx, &chat, "How much room is left before my drawdown?")
//
// [Agent.Stream] does the same and reports each step as an [Event]. A
// [Question] can also bring a screenshot, or the chart itself.
//
// # Conversations
//
// An Agent holds no chat and never changes. A [Conversation] holds one chat
// and belongs to no Agent: to change engine or flip a switch, make a new Agent
// and keep the Conversation. However a turn ends, its Conversation can be
// saved as JSON and sent again, to any engine.
//
// # Sources and tools
//
// Every data source is an interface that the host injects: see packages
// [github.com/senzoukria/sen/tools/app] and [github.com/senzoukria/sen/tools/web].
// Package [github.com/senzoukria/sen/tools] makes tools of the host's own, and
// [github.com/senzoukria/sen/provider/providertest] tests a host with no model.
//
// # Data types
//
// [Answer], [Event] and their parts are plain data with snake_case JSON names,
// ready for a web view, and safe to read concurrently. The sets of kinds,
// stops and causes may grow: ignore values that you do not know. The wording
// of prompts, results and errors may change in any release.
package sen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/privacy"
	"github.com/senzoukria/sen/internal/toolrun"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// A Provider carries requests to an engine. The adapters for Claude, Groq,
// Ollama and OpenAI-compatible servers are below package provider.
type Provider = provider.Provider

// A Tool is something that the model can call. It only reads, and is safe for
// concurrent use. [tools.New] makes one from a Go function.
type Tool = tools.Tool

// A CapabilityGrid says what Sen can do with the engine, switches and sources
// in use, in words for the trader. The zero value has nothing on.
type CapabilityGrid = capability.Grid

// Config describes an [Agent]. Only Provider is required. Its sources, tools
// and functions may be called from several goroutines at once.
type Config struct {
	Provider Provider
	Switches capability.Switches // the zero value has both on
	App      app.Sources         // a nil source is "not connected"
	Web      web.Sources         // for engines that have no web tools of their own

	// Tools are the host's own, which it must keep read-only. They follow
	// the App tools switch, and with Spec.Internet the Internet switch too.
	// The arguments of such a tool are then guarded and approved as a query is.
	Tools []Tool

	// Language is that of the grid and of failures: "en", "es" or "fr".
	// "es-MX" means "es", and any other means "en". The model answers in the
	// language of the question.
	Language string

	Location     *time.Location   // the trader's zone; default time.Local
	Now          func() time.Time // default time.Now
	Instructions string           // added to the end of the system prompt
	ToolTimeout  time.Duration    // for each call; default 20 s
	Logger       *slog.Logger     // gets no question, result or answer; default none
}

// An Agent answers questions. It never changes and is safe for concurrent use.
// The zero value is not usable: call [New].
type Agent struct {
	config   Config
	appTools []toolrun.Tool // the nine, then the host's
	webTools []toolrun.Tool
	guard    privacy.Guard
}

// New returns an Agent, or an error that names the fault in config. It is
// cheap and does no I/O, so call it again to change engine or flip a switch.
func New(config Config) (*Agent, error) {
	if config.Provider == nil {
		return nil, errors.New("sen: Config.Provider is nil")
	}
	if field := typedNil(reflect.ValueOf(config)); field != "" {
		return nil, fmt.Errorf("sen: Config.%s holds a nil pointer; give it a value, or leave it unset", field)
	}
	if config.ToolTimeout < 0 {
		return nil, errors.New("sen: Config.ToolTimeout is negative")
	}
	config.ToolTimeout = cmp.Or(config.ToolTimeout, 20*time.Second)
	config.Location = cmp.Or(config.Location, time.Local)
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	a := &Agent{config: config, appTools: toolrun.BuiltIn(app.Tools(config.App)), webTools: toolrun.BuiltIn(web.Tools(config.Web))}
	a.guard = privacy.Guard{Web: config.Web, Logger: config.Logger}
	for i, t := range config.Tools {
		tool, err := toolrun.Check(t)
		if err == nil && a.hasTool(tool.Spec.Name) {
			err = fmt.Errorf("the name %q is already taken", tool.Spec.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("sen: Config.Tools[%d]: %w", i, err)
		}
		if a.guard.Asks(tool.Spec) { // never about a call whose reply may yet be lost
			tool.Spec.Early = false
		}
		a.appTools = append(a.appTools, tool)
	}
	return a, nil
}

// typedNil returns the name of the first interface in a struct of the Config
// that holds a nil pointer or function, which would pass for a connected source.
func typedNil(config reflect.Value) string {
	for field, value := range config.Fields() {
		switch value.Kind() {
		case reflect.Struct:
			if name := typedNil(value); name != "" {
				return field.Name + "." + name
			}
		case reflect.Interface:
			if held := value.Elem(); (held.Kind() == reflect.Pointer || held.Kind() == reflect.Func) && held.IsNil() {
				return field.Name
			}
		}
	}
	return ""
}

// Ask answers a question and adds the turn to c, which may be nil. It is
// [Agent.Stream] without the events. With an error, the Answer holds what was
// said and done so far, and a sentence for the trader.
func (a *Agent) Ask(ctx context.Context, c *Conversation, question string) (Answer, error) {
	return a.AskWith(ctx, c, Question{Text: question})
}

// AskWith is [Agent.Ask] for a question with images or reads.
func (a *Agent) AskWith(ctx context.Context, c *Conversation, q Question) (Answer, error) {
	t := &turn{agent: a}
	return t.ask(ctx, cmp.Or(c, new(Conversation)), q)
}

// Stream answers a question step by step and adds the turn to c, which may be
// nil. Each range over the sequence asks the question anew.
//
// Events come on the caller's goroutine. [EventDone] comes once, last, after
// the turn is stored, and only it carries an error. A cancel gives ctx.Err()
// beside the partial Answer. Breaking out of the range is a cancel, and no
// event follows it. A question that got no text and no finished call leaves no
// trace in c.
//
// The context's values reach the provider, the tools and the sources.
func (a *Agent) Stream(ctx context.Context, c *Conversation, question string) iter.Seq2[Event, error] {
	return a.StreamWith(ctx, c, Question{Text: question})
}

// StreamWith is [Agent.Stream] for a question with images or reads.
func (a *Agent) StreamWith(ctx context.Context, c *Conversation, q Question) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		t := &turn{agent: a, yield: yield}
		answer, err := t.ask(ctx, cmp.Or(c, new(Conversation)), q)
		if !t.hostLeft {
			yield(Event{Kind: EventDone, Answer: &answer}, err)
		}
	}
}

// Capabilities returns the "What I can do here" grid. When the engine cannot
// be reached, it returns the error beside a grid that says so.
func (a *Agent) Capabilities(ctx context.Context) (CapabilityGrid, error) {
	engine, err := a.describe(ctx)
	return a.resolve(engine, err), err
}

// Preview returns the request that Ask would send first, and sends nothing
// but what it takes to describe the engine. It does not change c, which may
// be nil. The request is the caller's own.
func (a *Agent) Preview(ctx context.Context, c *Conversation, question string) (*provider.Request, error) {
	return a.PreviewWith(ctx, c, Question{Text: question})
}

// PreviewWith is [Agent.Preview] for a question with images or reads. It runs
// the reads, since their results are part of the request.
func (a *Agent) PreviewWith(ctx context.Context, c *Conversation, q Question) (*provider.Request, error) {
	t, past := &turn{agent: a}, c.snapshot()
	if err := cmp.Or(t.open(q), past.checkSize()); err != nil {
		return nil, err
	}
	engine, err := a.describe(ctx)
	if err != nil {
		return nil, err
	}
	return t.preview(ctx, past, engine, q.Reads)
}

// Warm has a local engine load its model and read the prompt and c, which may
// be nil, so that the next answer starts sooner. On a CPU that can take a
// minute: call it on a goroutine of its own when the trader opens the chat or
// starts to type. A question may be asked meanwhile, and loses nothing by it.
//
// Warm does not change c, and withholds and fits it as Ask does. It does
// nothing on a hosted engine, or with a Provider that is no [provider.Warmer].
func (a *Agent) Warm(ctx context.Context, c *Conversation) (err error) {
	warmer, ok := a.config.Provider.(provider.Warmer)
	if !ok {
		return nil
	}
	engine, err := a.describe(ctx)
	if err != nil || !engine.Local {
		return err
	}
	t, past := &turn{agent: a}, c.snapshot()
	if err := cmp.Or(t.open(Question{Text: "?"}), past.checkSize()); err != nil {
		return err
	}
	req, err := t.preview(ctx, past, engine, nil)
	if err != nil {
		return err
	}
	defer func() { a.reportPanic(ctx, recover(), &err) }()
	return panicIfTypedNil(warmer.Warm(ctx, req))
}

// describe calls the Provider's Describe, and turns its panic into an error.
func (a *Agent) describe(ctx context.Context) (engine provider.Engine, err error) {
	defer func() { a.reportPanic(ctx, recover(), &err) }()
	engine, err = a.config.Provider.Describe(ctx)
	engine.Name, engine.Model = clip.Valid(engine.Name), clip.Valid(engine.Model)
	return engine, panicIfTypedNil(err)
}

// reportPanic sets *err if the Provider panicked with value.
func (a *Agent) reportPanic(ctx context.Context, value any, err *error) {
	if value != nil {
		a.config.Logger.ErrorContext(ctx, "provider panicked", "panic", value, "stack", string(debug.Stack()))
		*err = fmt.Errorf("sen: the provider panicked: %v", value)
	}
}

// panicIfTypedNil calls err's methods, so that a nil pointer in it panics here,
// where that is recovered, and not later in the host.
func panicIfTypedNil(err error) error {
	if err != nil {
		_, _ = err.Error(), errors.Is(err, ErrBusy)
	}
	return err
}

// resolve returns the grid for what Describe returned.
func (a *Agent) resolve(engine provider.Engine, err error) capability.Grid {
	return capability.Resolve(capability.Setup{
		Engine:      engine,
		Unreachable: err != nil,
		Fault:       engineError(err).Fault,
		Switches:    a.config.Switches,
		App:         a.config.App,
		Web:         a.config.Web,
		Language:    a.config.Language,
	})
}

// hasTool reports whether name is a tool's, on offer or not.
func (a *Agent) hasTool(name string) bool {
	return name == web.SearchTool || name == web.FetchTool || toolrun.Find(a.appTools, name) != nil
}

// allowedTools returns the app and host tools that the switches allow.
func (a *Agent) allowedTools() []toolrun.Tool {
	switch {
	case a.config.Switches.AppToolsOff:
		return nil
	case a.config.Switches.InternetOff:
		return slices.DeleteFunc(slices.Clone(a.appTools), func(t toolrun.Tool) bool { return t.Spec.Internet })
	}
	return a.appTools
}

func (a *Agent) now() time.Time { return a.config.Now().In(a.config.Location) }

// stamp returns the time as an Answer holds it.
func (a *Agent) stamp() time.Time { return history.CleanTime(a.now()) }
