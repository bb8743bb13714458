// Package capability decides what Sen can do with a given engine, switches
// and sources, and says so in words for the trader.
//
// A host gets the grid from its agent, and draws it:
//
//	grid, err := agent.Capabilities(ctx)
//	for _, item := range grid.Items { … item.Label, item.On, item.Why … }
//
// The grid, the system prompt's account of what Sen can do, and the tools
// that are offered and run all come from [Resolve], so they cannot disagree.
//
// The types here are plain data, safe to read concurrently. The sets of ids
// and reasons may grow: ignore values that you do not know.
package capability

import (
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// Switches are the trader's two choices. The zero value has both on.
type Switches struct {
	InternetOff bool `json:"internet_off"`  // no web search and no pages
	AppToolsOff bool `json:"app_tools_off"` // no app tools and none of the host's own
}

// A Grid is the "What I can do here" panel. The zero value has nothing on.
type Grid struct {
	Title  string          `json:"title"`
	Items  []Item          `json:"items"` // always six, in the order of the ID constants
	Note   string          `json:"note"`  // names the engine, and says where the switches are
	Engine provider.Engine `json:"engine"`
	Offer  Offer           `json:"offer"`
}

// An Offer says which tools the model gets. The zero value is none.
type Offer struct {
	App       bool `json:"app"`        // all nine app tools, connected or not, and the host's own
	ClientWeb bool `json:"client_web"` // the web tools that the host runs
	ServerWeb bool `json:"server_web"` // the engine's own web tools
}

// An Item is one thing that Sen can or cannot do. The zero value is off.
type Item struct {
	ID     ID       `json:"id"`
	Label  string   `json:"label"`
	On     bool     `json:"on"`
	Reason Reason   `json:"reason,omitempty"` // why it is off
	Why    string   `json:"why,omitempty"`    // the reason as a sentence for the trader
	Tools  []string `json:"tools"`            // the names of the tools behind it
}

// An ID names an [Item]. It is never empty in a resolved grid.
type ID string

// The items, in the grid's order. Notes have none.
const (
	IDChart        ID = "chart"
	IDWeb          ID = "web"
	IDAccount      ID = "account"
	IDCalendarNews ID = "calendar_news"
	IDBacktests    ID = "backtests"
	IDScripts      ID = "scripts" // and the autopilot
)

// A Reason says why an [Item] is off. It is empty when the item is on.
type Reason string

// The reasons. An item gives the first that holds.
const (
	ReasonSwitchOff     Reason = "switch_off"      // the trader turned its switch off
	ReasonUnreachable   Reason = "unreachable"     // the engine could not be described; Why gives the cause
	ReasonNoClientTools Reason = "no_client_tools" // the model cannot call tools
	ReasonNotConnected  Reason = "not_connected"   // the host set none of its sources
)

// A Setup is all that [Resolve] looks at. The zero value is an engine that
// can only talk, in English.
type Setup struct {
	Engine      provider.Engine
	Unreachable bool // Describe failed, and Engine may be incomplete
	Switches    Switches
	App         app.Sources
	Web         web.Sources
	Language    string // as in sen.Config

	// Fault is why Describe failed, if that is known, so that the grid can
	// name the cause, such as a wrong key. Setting it implies Unreachable.
	Fault provider.Fault
}

// Resolve decides what is on. Web follows the Internet switch, and the other
// five follow App tools. An item is on if any of its sources is set.
//
// An engine with web tools of its own uses those, unless the host has set a
// [web.Approver]. It then gets the host's, or none if the host has none.
//
// Resolve calls no source, and is safe for concurrent use.
func Resolve(s Setup) Grid {
	appOff := s.blocked(s.Switches.AppToolsOff, s.Engine.ClientTools)
	webOff := s.blocked(s.Switches.InternetOff, s.Engine.ClientTools || s.serverWeb())
	webTools := s.webTools()
	return Grid{
		Title: title.In(s.Language),
		Items: []Item{
			s.item(IDChart, appOff, s.App.Chart != nil, app.ReadChart),
			s.item(IDWeb, webOff, len(webTools) > 0, webTools...),
			s.item(IDAccount, appOff, s.App.Accounts != nil, app.ReadAccount),
			s.item(IDCalendarNews, appOff, s.App.Calendar != nil || s.App.News != nil, app.ReadCalendar, app.ReadNews),
			s.item(IDBacktests, appOff, s.App.Backtests != nil, app.ReadBacktests),
			s.item(IDScripts, appOff, s.App.Strategies != nil || s.App.Autopilot != nil, app.ListStrategies, app.ReadAutopilot),
		},
		Note:   note(s.Engine, s.Language),
		Engine: s.Engine,
		Offer: Offer{
			App:       appOff == "",
			ClientWeb: webOff == "" && !s.serverWeb() && len(webTools) > 0,
			ServerWeb: webOff == "" && s.serverWeb(),
		},
	}
}

// blocked returns what turns off all the items under one switch, if anything.
func (s *Setup) blocked(switchOff, engineCan bool) Reason {
	switch {
	case switchOff:
		return ReasonSwitchOff
	case s.Unreachable || s.Fault != "":
		return ReasonUnreachable
	case !engineCan:
		return ReasonNoClientTools
	}
	return ""
}

// serverWeb reports whether the engine's own web tools serve the web item. They
// run on the vendor's side, where no Approver could stop a query.
func (s *Setup) serverWeb() bool { return s.Engine.ServerWeb && s.Web.Approver == nil }

func (s *Setup) webTools() []string {
	names := make([]string, 0, 2)
	if s.serverWeb() || s.Web.Search != nil {
		names = append(names, web.SearchTool)
	}
	if s.serverWeb() || s.Web.Fetch != nil {
		names = append(names, web.FetchTool)
	}
	return names
}

func (s *Setup) item(id ID, reason Reason, connected bool, tools ...string) Item {
	if reason == "" && !connected {
		reason = ReasonNotConnected
	}
	return Item{
		ID:     id,
		Label:  labels[id].In(s.Language),
		On:     reason == "",
		Reason: reason,
		Why:    s.why(id, reason).In(s.Language),
		Tools:  tools,
	}
}
