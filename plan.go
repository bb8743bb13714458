package sen

import (
	"slices"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/internal/window"
	"github.com/senzoukria/sen/prompt"
	"github.com/senzoukria/sen/provider"
)

// A mode says what the next reply may do.
type mode int

const (
	mayCall    mode = iota
	mustAnswer      // the rounds are spent
	lastChance      // a reply gave no answer, or the requests are spent
)

const (
	answerNow = "[Notice from the app: answer the question now, in plain words, from what you have. " +
		"Call no tools. Say plainly what you could not find out.]"
	withheld = "[withheld: the App tools switch is off]"
)

// A plan is what all the requests of a turn share.
type plan struct {
	engine    provider.Engine
	system    string
	tools     []provider.ToolSpec
	serverWeb bool
	runner    round.Runner
	window    window.Window
	past      [][]provider.Message // as the switches let the engine see them
	withheld  int
}

func (a *Agent) newPlan(engine provider.Engine, past past) *plan {
	grid := a.resolve(engine, false)
	p := &plan{
		engine:    engine,
		system:    prompt.System(grid, a.config.Instructions),
		serverWeb: grid.Offer.ServerWeb,
		runner:    round.Runner{Exists: a.hasTool, Timeout: a.config.ToolTimeout, Now: a.now, Logger: a.config.Logger},
		window:    window.Window{Engine: engine},
		past:      past.turns(),
	}
	if grid.Offer.App {
		p.runner.Offered = a.appTools
	}
	if grid.Offer.ClientWeb {
		p.runner.Offered = slices.Concat(p.runner.Offered, a.webTools)
	}
	p.tools = p.runner.Specs()
	if past.lesson.engine == engine {
		p.window.Learned = past.lesson.room
	}
	if a.config.Switches.AppToolsOff {
		p.withholdAppResults()
	}
	return p
}

func (p *plan) withholdAppResults() {
	for i, turn := range p.past {
		var n int
		p.past[i], n = history.ReplaceResults(turn, func(result *provider.Block) string {
			if isWebTool(result.Name) {
				return result.Text
			}
			return withheld
		})
		p.withheld += n
	}
}

// request returns the request that follows the turn's messages so far.
func (p *plan) request(turn []provider.Message, mode mode) *provider.Request {
	req := &provider.Request{
		System:     p.system,
		Tools:      p.tools,
		ServerWeb:  p.serverWeb,
		MustAnswer: mode != mayCall,
		Omitted:    provider.Omitted{Withheld: p.withheld},
	}
	p.window.Fit(req, append(p.past, turn))
	if plainFrom := len(req.Messages) - len(turn); !p.engine.ClientTools && !p.serverWeb {
		req.Messages = history.Plain(req.Messages)
	} else if mode == lastChance {
		req.Messages = append(req.Messages[:plainFrom], history.Plain(req.Messages[plainFrom:])...)
	}
	if mode == lastChance {
		req.Messages = history.Add(req.Messages, provider.RoleUser, history.Notice(answerNow))
	}
	return req
}
