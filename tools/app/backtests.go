package app

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/senzoukria/sen/internal/plain"
	"github.com/senzoukria/sen/tools/app/internal/search"
)

// A BacktestSource feeds read_backtests.
type BacktestSource interface {
	// Runs returns the newest backtests and replay sessions, in any order.
	Runs(ctx context.Context, q RunQuery) (List[Run], error)
}

// A RunQuery asks for the newest runs of both kinds.
type RunQuery struct {
	Limit int `json:"limit,omitempty"` // how many are wanted; 0, which no tool sends, means all

	// Text holds the words to look for, if any. A source may ignore it, since the
	// tool searches the kind, status and texts of the runs that it gets, and asks
	// for 500 to do so. Use it to reach further back.
	Text string `json:"text,omitempty"`
}

// A Run is a backtest or a replay session. In the zero value all is unknown.
type Run struct {
	Time     time.Time `json:"time,omitzero"` // when it was run
	Kind     RunKind   `json:"kind,omitempty"`
	Status   RunStatus `json:"status,omitempty"`
	Strategy string    `json:"strategy,omitempty"`
	Version  string    `json:"version,omitempty"`
	Symbol   string    `json:"symbol,omitempty"`
	Data     string    `json:"data,omitempty"` // what it ran on: "ticks", "1-minute bars"

	// Parameters is what the strategy ran with: "stop 80 ticks, target 160 ticks".
	// It is text so that runs can be compared with ==.
	Parameters string `json:"parameters,omitempty"`

	// The first and last day tested, each as it is in its own zone.
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`

	Trades       *int     `json:"trades,omitempty"`
	WinPercent   *float64 `json:"win_percent,omitempty"` // 0 to 100
	Currency     string   `json:"currency,omitempty"`
	NetPnL       *float64 `json:"net_pnl,omitempty"`
	ProfitFactor *float64 `json:"profit_factor,omitempty"` // it has none without a loss
	MaxDrawdown  *float64 `json:"max_drawdown,omitempty"`

	FeesIncluded     *bool `json:"fees_included,omitempty"`
	SlippageIncluded *bool `json:"slippage_included,omitempty"`
}

// A RunKind says how a run was made. The zero value is unknown.
type RunKind string

// The kinds of run.
const (
	RunBacktest RunKind = "backtest"
	RunReplay   RunKind = "replay"
)

// A RunStatus says how far a run got. The zero value is unknown.
type RunStatus string

// The statuses of a run.
const (
	RunDone    RunStatus = "done"
	RunRunning RunStatus = "running"
	RunFailed  RunStatus = "failed"
)

type runsInput struct {
	Query string `json:"query" jsonschema_description:"A strategy, a symbol or replay; empty for all"`
	Limit *int   `json:"limit" jsonschema_description:"1 to 20, default 5"`
}

func readBacktests(ctx context.Context, source BacktestSource, in runsInput, r *report) error {
	limit, clamped := clamp("limit", in.Limit, DefaultRuns, MaxRuns)
	query := search.Parse(in.Query)
	asked := RunQuery{Limit: depth(query, limit), Text: query.String()}
	list, err := source.Runs(ctx, asked)
	if err != nil {
		return r.unavailable(err)
	}
	runs := slices.DeleteFunc(newestFirst(list.Items, func(n Run) time.Time { return n.Time }), func(n Run) bool {
		return !query.Matches(string(n.Kind), when(n.Kind == RunReplay, "session"), string(n.Status),
			n.Strategy, optional("version", n.Version), "v"+n.Version, n.Symbol, n.Data, n.Parameters)
	})
	lines := fitting(runs, limit, listRoom-1<<10, r.run) // the best run may take a line more

	r.open("", list.AsOf, list.Sample)
	r.add(clamped)
	r.findings(lines, "backtests or replay sessions", findings{query: query, matched: len(runs), received: len(list.Items), held: tallyOf(list, asked.Limit)})
	r.add(r.bestRun(runs, len(lines)), when(len(lines) > 0, "These results are simulated, not real money."))
	r.citeList(list.AsOf, list.Sample)
	return nil
}

// bestRun names the run that made the most, in full if it is not among those
// shown. It compares only runs in one currency that did not stop short.
func (r *report) bestRun(runs []Run, shown int) string {
	best, compared := -1, 0
	for i, n := range runs {
		if !known(n.NetPnL) || n.Status == RunRunning || n.Status == RunFailed {
			continue
		}
		if best >= 0 && n.Currency != runs[best].Currency {
			return ""
		}
		if compared++; best < 0 || *n.NetPnL > *runs[best].NetPnL {
			best = i
		}
	}
	if compared < 2 {
		return ""
	}
	n, label := runs[best], "Best by net P&L of these "+count(&compared, "run")
	if best >= shown {
		return label + ": " + r.run(n)
	}
	return sentence(label, r.runName(n), r.minute(n.Time), "net P&L "+currency(r.word(n.Currency)).pnl(n.NetPnL))
}

func (r *report) runName(n Run) string {
	return plain.Join(", ",
		plain.Join(" ", cmp.Or(oneOf(n.Kind, RunBacktest, RunReplay), "kind unknown"), r.quote(n.Strategy, maxName), optional("version", r.word(n.Version))),
		r.word(n.Symbol),
		optional("parameters", r.quote(n.Parameters, maxSentence)))
}

func (r *report) run(n Run) string {
	about := plain.Join(", ",
		cmp.Or(r.past(n.Time), "Time unknown"),
		r.runName(n),
		n.Status.describe(),
		optional("on", r.word(n.Data)),
		period(format(n.From, time.DateOnly), format(n.To, time.DateOnly)))
	return sentence(about, cmp.Or(r.runFigures(n), "results unknown"))
}

func (s RunStatus) describe() string {
	switch s {
	case RunDone:
		return "done"
	case RunRunning:
		return "still running, so any figures are partial"
	case RunFailed:
		return "FAILED, so any figures are partial"
	}
	return "status unknown"
}

func period(from, to string) string {
	if from == to {
		return optional("session of", from)
	}
	return plain.Join(" ", optional("from", from), optional("to", to))
}

func (r *report) runFigures(n Run) string {
	money := currency(r.word(n.Currency))
	var wins string
	if known(n.WinPercent) && 0 <= *n.WinPercent && *n.WinPercent <= 100 {
		wins = "win rate " + decimal(n.WinPercent, 0, 2) + "%"
	}
	factor := decimal(n.ProfitFactor, 2, 2)
	if n.ProfitFactor != nil && math.IsInf(*n.ProfitFactor, 1) {
		factor = "undefined"
	}
	trades := count(n.Trades, "trade")
	if trades+wins+factor == "" && !known(n.NetPnL) && !known(n.MaxDrawdown) {
		return ""
	}
	return plain.Join(", ", cmp.Or(trades, "trade count unknown"), wins,
		required("net P&L", money.pnl(n.NetPnL)),
		optional("profit factor", factor),
		required("max drawdown", money.size(n.MaxDrawdown)),
		money.ifUnknown(),
		"fees "+either(n.FeesIncluded, "included", "excluded", "unknown"),
		"slippage "+either(n.SlippageIncluded, "included", "excluded", "unknown"))
}
