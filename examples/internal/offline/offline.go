// Package offline is an engine that needs no model and no network, so that the
// examples run anywhere.
//
// It is not a language model, and each answer says so. It picks tools by
// keyword, in English, Spanish or French, and quotes what they return. It also
// has a few written lessons with diagrams. Everything around it, from the loop
// to the tools, is the real thing.
package offline

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/senzoukria/sen/provider"
)

// Config sets up a [Provider]. The zero value answers at once.
type Config struct {
	// Language is for a question whose own language is not clear: "en", "es"
	// or "fr". Any other means "en".
	Language string

	// Pace is the wait before each word of an answer, which leaves time to stop it.
	Pace time.Duration
}

// A Provider is the offline engine. It is safe for concurrent use.
type Provider struct{ config Config }

// New returns the offline engine.
func New(config Config) *Provider { return &Provider{config} }

// Describe implements [provider.Provider].
func (*Provider) Describe(ctx context.Context) (provider.Engine, error) {
	return provider.Engine{Name: "Offline", Model: "keywords", Local: true, ClientTools: true}, ctx.Err()
}

// Send implements [provider.Provider]. It counts no tokens.
func (p *Provider) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	if progress == nil {
		progress = func(provider.Delta) {}
	}
	reply := provider.Reply{Message: provider.Message{Role: provider.RoleAssistant, Origin: "offline"}}
	if err := ctx.Err(); err != nil {
		return reply, err
	}

	t := readTurn(req, p.config.Language)
	if calls := t.nextCalls(); len(calls) > 0 && !req.MustAnswer {
		for i := range calls {
			calls[i].ID = "offline_" + strconv.Itoa(len(req.Messages)) + "_" + strconv.Itoa(i)
			progress(provider.Delta{Kind: provider.DeltaBlock, Block: &calls[i]})
		}
		reply.Message.Blocks, reply.Stop = calls, provider.StopToolUse
		return reply, nil
	}

	said, err := p.say(ctx, t.answer(), progress)
	if said != "" {
		reply.Message.Blocks = []provider.Block{{Kind: provider.KindText, Text: said}}
	}
	if err == nil {
		reply.Stop = provider.StopEnd
	}
	return reply, err
}

// say streams text a word at a time and returns as much as it got through.
func (p *Provider) say(ctx context.Context, text string, progress func(provider.Delta)) (string, error) {
	said := 0
	for word := range strings.SplitAfterSeq(text, " ") {
		if p.config.Pace > 0 {
			select {
			case <-time.After(p.config.Pace):
			case <-ctx.Done():
			}
		}
		if err := ctx.Err(); err != nil {
			return text[:said], err
		}
		progress(provider.Delta{Kind: provider.DeltaText, Text: word})
		said += len(word)
	}
	return text, nil
}
