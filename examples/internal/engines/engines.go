// Package engines lets the examples choose an engine by name.
//
//	var choice engines.Choice
//	choice.Flags(flag.CommandLine)
//	flag.Parse()
//	engine, err := choice.Open(os.Getenv)
//
// Choosing connects to nothing: no port is probed for a local server.
package engines

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/senzoukria/sen/examples/internal/offline"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/anthropic"
	"github.com/senzoukria/sen/provider/groq"
	"github.com/senzoukria/sen/provider/ollama"
	"github.com/senzoukria/sen/provider/openaicompat"
)

// The names of the engines.
const (
	Offline          = "offline"
	Claude           = "claude"
	Groq             = "groq"
	Ollama           = "ollama"
	OpenAICompatible = "openai-compatible"
)

// Names returns the names of the engines, in the order to show them.
func Names() []string { return []string{Offline, Claude, Groq, Ollama, OpenAICompatible} }

// KeyVariable returns the environment variable that holds the engine's key, or
// "" if the engine needs none.
func KeyVariable(engine string) string {
	switch engine {
	case Claude:
		return "ANTHROPIC_API_KEY"
	case Groq:
		return "GROQ_API_KEY"
	}
	return ""
}

// A Choice says which engine to use. The zero value leaves that to the keys in
// the environment. It never holds a key.
type Choice struct {
	Engine        string `json:"engine"`
	Model         string `json:"model,omitempty"`          // empty for the adapter's default
	Address       string `json:"address,omitempty"`        // likewise
	ContextTokens int    `json:"context_tokens,omitempty"` // a local model's window; 0 leaves it to the adapter
	Guided        string `json:"guided,omitempty"`         // whether a local model's calls are guided: auto, on or off

	Offline offline.Config `json:"-"` // for that engine only
}

// Flags defines -engine, -model, -address, -context and -guided, which fill c.
func (c *Choice) Flags(flags *flag.FlagSet) {
	flags.StringVar(&c.Engine, "engine", c.Engine, "the `name` of an engine: "+strings.Join(Names(), ", ")+
		"\n(default: claude if ANTHROPIC_API_KEY is set, else groq if GROQ_API_KEY is, else offline)")
	flags.StringVar(&c.Model, "model", c.Model, "the `name` of a model (default: the engine's own)")
	flags.StringVar(&c.Address, "address", c.Address, "the base `URL` of the engine (default: its usual one)")
	flags.IntVar(&c.ContextTokens, "context", c.ContextTokens, "the window of a local model, in `tokens`")
	flags.StringVar(&c.Guided, "guided", c.Guided, "`whether` to guide a local model's calls: on, off, or auto,\nwhich is on under 7 billion parameters or without tools (default auto)")
}

// Name returns the engine that c stands for: c.Engine, or else the first one
// whose key is set, or else [Offline].
func (c Choice) Name(getenv func(string) string) string {
	if c.Engine != "" {
		return c.Engine
	}
	for _, engine := range Names() {
		if key(engine, getenv) != "" {
			return engine
		}
	}
	return Offline
}

func key(engine string, getenv func(string) string) string {
	if variable := KeyVariable(engine); variable != "" {
		return strings.TrimSpace(getenv(variable))
	}
	return ""
}

// Open returns the chosen engine. It reads keys through getenv, which is
// usually [os.Getenv], and does no I/O.
func (c Choice) Open(getenv func(string) string) (provider.Provider, error) {
	name := c.Name(getenv)
	key := key(name, getenv)
	switch {
	case c.Engine == "" && c.Address != "":
		// A guess could send a vendor's key to some other server.
		return nil, errors.New("-address needs -engine, to say what listens there")
	case c.Engine == "" && c.Model != "" && name == Offline:
		return nil, errors.New("-model needs -engine, or a key in ANTHROPIC_API_KEY or GROQ_API_KEY")
	case key == "" && KeyVariable(name) != "":
		return nil, fmt.Errorf("the engine %s needs a key in %s", name, KeyVariable(name))
	}

	switch name {
	case Offline:
		return offline.New(c.Offline), nil
	case Claude:
		return opened(anthropic.New(anthropic.Config{APIKey: key, Model: c.Model, BaseURL: c.Address}))
	case Groq:
		return opened(groq.New(groq.Config{APIKey: key, Model: c.Model, BaseURL: c.Address}))
	case Ollama:
		return c.guide(func(guided bool) (local, error) {
			return ollama.New(ollama.Config{Model: c.Model, BaseURL: c.Address, ContextTokens: c.ContextTokens, Guided: guided})
		})
	case OpenAICompatible:
		return c.guide(func(guided bool) (local, error) {
			return openaicompat.New(openaicompat.Config{Model: c.Model, BaseURL: c.Address, ContextTokens: c.ContextTokens, Guided: guided})
		})
	}
	return nil, fmt.Errorf("unknown engine %q: choose one of %s", name, strings.Join(Names(), ", "))
}

// opened keeps an adapter's nil pointer out of the interface.
func opened(p provider.Provider, err error) (provider.Provider, error) {
	if err != nil {
		return nil, err
	}
	return p, nil
}
