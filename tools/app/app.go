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
// A result is text of at most 12 KiB, written for a small model: each figure
// follows its name, and the tool does the comparing and the arithmetic. Its
// wording may change.
//
// The first line gives the time of the data in the zone of the call's Now, with
// the exchange's time if that differs, and its age once that is ten seconds.
// Data that is a minute old is called stale. Data dated over a minute ahead has
// an unknown age. Prices are padded to the tick's decimals, and lose only
// floating-point noise.
//
// A source that is nil or that fails gives an error whose text is dated in the
// same way and which wraps the source's error.
//
// # Account ids
//
// An id shows as its last four characters, or as none if it has no more. Where
// two ids end alike, each shows up to six characters but never more than
// half, or else gets a number.
//
// To mask ids in runs, scripts, notes and the autopilot's texts, those tools
// also ask the [AccountSource]. Any text also loses words that look like an id:
// those that start with a letter and have six digits in a row, dates aside. In
// an error, any word of five characters or more with four digits is masked,
// dates and durations aside, and a URL loses its user and query. A note's own id
// and a headline's address are never masked, since the model must repeat them.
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
// not have, and a [ChartSource] for a symbol.
var ErrNotFound = errors.New("not found")

// Sources feeds the tools. A nil field is "not connected", and one value may
// serve as all of them.
//
// A source only reads. It must be safe for concurrent use and should return
// when its context ends. When it cannot read, it returns an error and not an
// empty record. The model sees the start of that error's text.
//
// Two sources are also asked by other tools than their own: Accounts for the
// ids to mask, and Chart, by read_account, for whether a replay is running.
// Those tools wait half a second at most, and go on without the answer.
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
			"Where price is and what the order flow shows: POC, value area, VWAP, opening range, gamma, delta, CVD, imbalances, absorption. Says if the feed is live."),
		newTool(ReadAccount, "Accounts", s.Accounts, s.readAccount,
			"How the trader's accounts stand: balance, P&L, positions, stops, drawdown and daily loss room, risk if a stop hits, profit target, today's trades, firm rules."),
		newTool(ReadCalendar, "Calendar", s.Calendar, readCalendar,
			"When the next economic release is (CPI, FOMC, jobs) and what the last 12 hours' releases printed."),
		newTool(ReadNews, "News", s.News, readNews,
			"What is in the news or moving a market: the latest headlines."),
		newTool(ReadBacktests, "Backtests and replays", s.Backtests, masking(s, readBacktests),
			"How the trader's backtests and replay sessions went, and with which parameters."),
		newTool(ListStrategies, "Scripts", s.Strategies, masking(s, listStrategies),
			"Which strategy and indicator scripts the trader has, with their settings and errors."),
		newTool(ReadAutopilot, "Autopilot", s.Autopilot, masking(s, readAutopilot),
			"Whether the autopilot (the bot) is armed, and its strategy, account, limits and last action."),
		newTool(ReadNotes, "Notes", s.Notes, masking(s, readNotes),
			"What the trader wrote in their notes, journal or trading plan: up to 8 ids, titles and excerpts."),
		newTool(ReadNote, "Note", s.Notes, masking(s, readNote),
			"What one note says, in full."),
	}
}

// A reader asks a source of type S and writes what it said.
type reader[S, In any] func(ctx context.Context, source S, in In, r *report) error

// masking tells a reader the trader's account ids first. It is for the sources
// whose texts the trader or the app wrote, and so may name an account.
func masking[S, In any](s Sources, read reader[S, In]) reader[S, In] {
	return func(ctx context.Context, source S, in In, r *report) error {
		r.masker = newMasker(s.accountIDs(ctx))
		return read(ctx, source, in, r)
	}
}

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
