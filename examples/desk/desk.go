package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/examples/internal/chatfile"
	"github.com/senzoukria/sen/examples/internal/engines"
	"github.com/senzoukria/sen/examples/internal/offline"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// A host is what a desktop app brings to Sen.
type host struct {
	dir      string
	location *time.Location
	app      app.Sources
	web      web.Sources
	getenv   func(string) string // for the engines' keys
	pace     time.Duration       // of the offline engine
}

// A desk is one chat and the agent that currently answers in it.
type desk struct {
	host
	file        *chatfile.File
	keyedServer string // the one OpenAI-compatible server that may get the key

	turn sync.Mutex // held while the chat is answered in or cleared, and saved

	mu         sync.Mutex // guards the rest
	settings   settings
	engine     sen.Provider
	agent      *sen.Agent
	cancel     context.CancelFunc  // stops the answer in progress
	live       *live               // that answer, or the last one
	sent       []*provider.Request // those of the last question
	unanswered []unanswered
}

// openDesk loads what h.dir holds, and contacts no engine. A choice from the
// command line wins over the saved one.
func openDesk(h host, choice engines.Choice) (*desk, error) {
	if err := os.MkdirAll(h.dir, 0o700); err != nil {
		return nil, err
	}
	file, err := chatfile.Open(filepath.Join(h.dir, "chat.json"))
	if err != nil {
		return nil, fmt.Errorf("%w\nMove it away, or give another -dir", err)
	}
	s, err := loadSettings(h.dir)
	if err != nil {
		return nil, err
	}
	if choice != (engines.Choice{}) {
		if choice.Engine == "" {
			return nil, errors.New("-model, -address, -context, -effort and -guided need -engine")
		}
		s.Choice = choice
	}
	s.remember()
	d := &desk{host: h, file: file, cancel: func() {}, live: newLive("")}
	d.keyedServer, _ = s.Remembered[engines.OpenAICompatible].BaseURL() // with no address, none gets it
	if err := d.apply(s, true); err != nil {
		return nil, fmt.Errorf("%w\nTo start without it, give -engine offline", err)
	}
	return d, nil
}

// apply makes an agent for s. An Agent never changes and is cheap to make, so
// every change of engine, switch or language gets a new one, and the
// Conversation stays. The caller holds d.mu, once d is shared.
//
// An engine remembers what its model can do, so it is kept unless reopen is
// set: another model may have been loaded at the same address.
func (d *desk) apply(s settings, reopen bool) error {
	engine := d.engine
	if reopen || s.Choice != d.settings.Choice || s.Engine == engines.Offline {
		choice := s.Choice
		choice.Offline = offline.Config{Language: s.Language, Pace: d.pace}
		var err error
		if engine, err = choice.Open(d.keysFor(choice)); err != nil {
			return err
		}
	}
	sources := d.web
	sources.Approver = d
	agent, err := sen.New(sen.Config{
		Provider: engine,
		Switches: s.Switches,
		App:      d.app,
		Web:      sources,
		Language: s.Language,
		Location: d.location,
	})
	if err != nil {
		return err
	}
	// An answer in progress has the old agent, which would go on using what is now off.
	if s.InternetOff && !d.settings.InternetOff || s.AppToolsOff && !d.settings.AppToolsOff {
		d.cancel()
	}
	d.settings, d.engine, d.agent = s, engine, agent
	return nil
}

// keysFor returns the environment as choice may see it. Any program on this
// machine can reach the desk's port and name a server of its own, so a server's
// key goes only to the address that the desk started with.
func (d *desk) keysFor(choice engines.Choice) func(string) string {
	address, _ := choice.BaseURL() // a bad one is reported when the engine is opened
	return func(name string) string {
		if name == engines.ServerKeyVariable && address != d.keyedServer {
			return ""
		}
		return d.getenv(name)
	}
}

func (d *desk) current() (*sen.Agent, settings) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.agent, d.settings
}
