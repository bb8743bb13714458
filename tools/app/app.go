// Package app gives the model nine read-only tools over the trader's
// workspace: chart, account, calendar, news, backtests, scripts, autopilot and
// notes.
//
// A host implements the sources that it has and puts them in sen.Config.App:
//
//	func (h *host) Chart(context.Context, app.ChartQuery) (app.Chart, error) {
//		return app.Chart{Symbol: "MNQZ6", AsOf: h.lastTick, Last: new(h.lastPrice)}, nil
//	}
//
//	sources := app.Sources{Chart: h}
//
// Package apptest has sources that live in memory, and a sample workspace.
//
// # Records
//
// Fill in what you know and leave the rest. A nil pointer, a zero time, an
// empty string and a state that has no constant here all mean unknown. So do
// NaN, an infinity, a number of 1e15 or more in size, and a time outside the
// years 1 to 9999. An unknown field that bears on risk reads "unknown", and any
// other is left out. Quantities are contracts.
//
// Records are plain data. The tools never change one, or a slice that a source
// returned, so a source may hand the same one to calls that run at once.
//
// # Results
//
// A result is text of at most 12 KiB. Its first line gives the time of the
// data in the zone of the call's Now, and its age once that is ten seconds.
// Its wording may change.
//
// A source that is nil or that fails gives an error whose text is dated in the
// same way and which wraps the source's error.
package app

import (
	"context"
	"errors"

	"github.com/senzoukria/sen/tools"
)

// The names of the tools.
const (
	ReadChart      = "read_chart"
	ReadAccount    = "read_account"
	ReadCalendar   = "read_calendar"
	ReadNews       = "read_news"
	ReadBacktests  = "read_backtests"
	ListStrategies = "list_strategies"
	ReadAutopilot  = "read_autopilot"
	ReadNotes      = "read_notes"
	ReadNote       = "read_note"
)

// The defaults and upper bounds of the tools' arguments. Every lower bound is 1.
const (
	DefaultCalendarHours = 48
	MaxCalendarHours     = 168
	MaxHeadlines         = 15 // also the default
	DefaultRuns          = 5
	MaxRuns              = 20
	MaxNotes             = 8
)

// ErrNotFound is what a [NoteSource] returns, or wraps, for an id that it does
// not have.
var ErrNotFound = errors.New("not found")

// Sources feeds the tools. A nil field is "not connected", and one value may
// serve as all of them.
//
// A source only reads. It must be safe for concurrent use and should return
// when its context ends. When it cannot read, it returns an error and not an
// empty record. The model sees the start of that error's text.
type Sources struct {
	Chart      ChartSource
	Accounts   AccountSource
	Calendar   CalendarSource
	News       NewsSource
	Backtests  BacktestSource
	Strategies StrategySource
	Autopilot  AutopilotSource
	Notes      NoteSource
}

// Tools returns all nine tools, whichever sources are set, in the order of the
// name constants. They are safe for concurrent use, and all are Early.
func Tools(s Sources) []tools.Tool {
	return []tools.Tool{
		newTool(ReadChart, "Chart", s.Chart, readChart,
			"The chart now: price, feed mode, session levels (POC, value area, VWAP), delta, CVD, imbalances, modules such as gamma."),
		newTool(ReadAccount, "Accounts", s.Accounts, readAccount,
			"Broker accounts: kind, balance, P&L, positions, working orders, drawdown and daily loss room."),
		newTool(ReadCalendar, "Calendar", s.Calendar, readCalendar,
			"Economic events ahead, soonest first."),
		newTool(ReadNews, "News", s.News, readNews,
			"Latest market headlines, newest first."),
		newTool(ReadBacktests, "Backtests and replays", s.Backtests, readBacktests,
			"Results of backtests and replay sessions, newest first."),
		newTool(ListStrategies, "Scripts", s.Strategies, listStrategies,
			"The trader's strategy and indicator scripts, with parameters."),
		newTool(ReadAutopilot, "Autopilot", s.Autopilot, readAutopilot,
			"Whether the autopilot is armed; its strategy, account and limits."),
		newTool(ReadNotes, "Notes", s.Notes, readNotes,
			"Search the trader's notes: up to 8 ids, titles and excerpts."),
		newTool(ReadNote, "Note", s.Notes, readNote,
			"One whole note."),
	}
}

// A reader asks a source of type S and writes what it said.
type reader[S, In any] func(ctx context.Context, source S, in In, r *report) error

func newTool[S comparable, In any](name, subject string, source S, read reader[S, In], description string) tools.Tool {
	spec := tools.Spec{Name: name, Description: description, Early: true}
	return tools.New(spec, func(ctx context.Context, call tools.Call, in In) (tools.Result, error) {
		r := newReport(name, subject, call.Now)
		var unset S
		if source == unset {
			return tools.Result{}, r.fail(nil, "not connected. The app gives Sen no source for this, so it is unknown.")
		}
		if err := read(ctx, source, in, r); err != nil {
			return tools.Result{}, err
		}
		return r.result(), nil
	})
}
