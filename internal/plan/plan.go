// Package plan builds the requests of one turn.
package plan

import (
	"slices"

	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/window"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/web"
)

// A Mode says what the next reply may do.
type Mode int

// The modes.
const (
	MayCall    Mode = iota
	MustAnswer      // the rounds are spent
	LastChance      // a reply gave no answer, or the requests are spent
)

const (
	answerNow = "[Notice from the app: answer the question now, in plain words, from what you have. " +
		"Call no tools. Say plainly what you could not find out.]"
	goOn     = "[Notice from the app: those tools are no longer available. Go on without them.]"
	withheld = "[withheld: the App tools switch is off]"
)

// A Plan is what all the requests of a turn share.
type Plan struct {
	System string
	Tools  []provider.ToolSpec
	Offer  capability.Offer
	Window window.Window
	Past   [][]provider.Message

	// Revised says that the engine refused the tools of an earlier plan.
	Revised bool

	withheld int
}

// WithholdAppResults hides what app and host tools read in earlier turns.
func (p *Plan) WithholdAppResults() {
	p.Past = slices.Clone(p.Past)
	for i, turn := range p.Past {
		var n int
		p.Past[i], n = history.ReplaceResults(turn, func(result *provider.Block) string {
			if result.Name == web.SearchTool || result.Name == web.FetchTool {
				return result.Text
			}
			return withheld
		})
		p.withheld += n
	}
}

// Request returns the request that follows the turn's messages so far.
func (p *Plan) Request(turn []provider.Message, mode Mode) *provider.Request {
	req := &provider.Request{
		System:     p.System,
		Tools:      p.Tools,
		ServerWeb:  p.Offer.ServerWeb,
		MustAnswer: mode != MayCall,
		Omitted:    provider.Omitted{Withheld: p.withheld},
	}
	// What the engine had paused cannot be resumed once its tools are gone.
	paused := turn[len(turn)-1].Role == provider.RoleAssistant
	stranded := p.Revised && (paused || len(history.OpenServerCalls(turn)) > 0)

	p.Window.Fit(req, p.Past, turn)
	switch start := len(req.Messages) - len(turn); {
	case !p.Window.Engine.ClientTools && !req.ServerWeb:
		req.Messages = history.Plain(req.Messages)
	case mode == LastChance || stranded:
		req.Messages = append(req.Messages[:start], history.Plain(req.Messages[start:])...)
	}
	switch {
	case mode == LastChance:
		req.Messages = history.Add(req.Messages, provider.RoleUser, history.Notice(answerNow))
	case stranded && paused:
		req.Messages = history.Add(req.Messages, provider.RoleUser, history.Notice(goOn))
	}
	return req
}
