package app

import (
	"cmp"
	"context"
	"math"
	"time"
)

// A BacktestSource feeds read_backtests.
type BacktestSource interface {
	// Runs returns the newest backtests and replay sessions, in any order.
	Runs(ctx context.Context, q RunQuery) (List[Run], error)
}

// A RunQuery asks for the newest runs of both kinds.
type RunQuery struct {
	Limit int `json:"limit,omitempty"` // how many will be shown; 0, which no tool sends, means all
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
	Limit *int `json:"limit" jsonschema_description:"1 to 20, default 5"`
}

func readBacktests(ctx context.Context, source BacktestSource, in runsInput, r *report) error {
	limit, clamped := clamp("limit", in.Limit, DefaultRuns, MaxRuns)
	list, err := source.Runs(ctx, RunQuery{Limit: limit})
	if err != nil {
		return r.unavailable(err)
	}
	lines := fitting(newestFirst(list.Items, func(n Run) time.Time { return n.Time }), limit, listRoom, r.run)
	r.open("", list.AsOf, list.Sample)
	r.add(clamped)
	r.list(lines, tallyOf(list, limit), "newest first", "No backtests or replay sessions.")
	r.add(when(len(lines) > 0, "These results are simulated, not real money."))
	r.citeList(list.AsOf, list.Sample)
	return nil
}

func (r *report) run(n Run) string {
	about := join(", ",
		cmp.Or(r.past(n.Time), "Time unknown"),
		cmp.Or(oneOf(n.Kind, RunBacktest, RunReplay), "kind unknown"),
		n.Status.describe(),
		join(" ", quote(n.Strategy, maxName), optional("version", word(n.Version))),
		word(n.Symbol),
		optional("on", word(n.Data)),
		period(format(n.From, time.DateOnly), format(n.To, time.DateOnly)))
	return sentence(about, cmp.Or(figures(n), "results unknown"))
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
	return join(" ", optional("from", from), optional("to", to))
}

func figures(n Run) string {
	money := currencyOf(n.Currency)
	var wins string
	if known(n.WinPercent) && 0 <= *n.WinPercent && *n.WinPercent <= 100 {
		wins = decimal(n.WinPercent, 0, 2) + "% wins"
	}
	factor := decimal(n.ProfitFactor, 2, 2)
	if n.ProfitFactor != nil && math.IsInf(*n.ProfitFactor, 1) {
		factor = "undefined"
	}
	trades := count(n.Trades, "trade")
	if trades+wins+factor == "" && !known(n.NetPnL) && !known(n.MaxDrawdown) {
		return ""
	}
	return join(", ", cmp.Or(trades, "trade count unknown"), wins,
		required("net P&L", money.pnl(n.NetPnL)),
		optional("profit factor", factor),
		required("max drawdown", money.size(n.MaxDrawdown)),
		money.ifUnknown(),
		"fees "+either(n.FeesIncluded, "included", "excluded", "unknown"),
		"slippage "+either(n.SlippageIncluded, "included", "excluded", "unknown"))
}
