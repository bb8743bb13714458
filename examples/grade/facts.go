package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/numeral"
	"github.com/senzoukria/sen/tools/app"
)

// A fact is something about a workspace that an answer can be checked for: a
// [figure], a [state] or a [choice].
type fact interface {
	truthIn(w *workspace) truth
	statedIn(folded string, t truth) bool
}

// A truth is the value of a fact in one workspace.
type truth struct {
	Fact    string    `json:"fact"`
	Figures []float64 `json:"figures,omitempty"` // any one will do
	Holds   *bool     `json:"holds,omitempty"`
	Names   []string  `json:"names,omitempty"` // the right one, then the others
}

func (t truth) String() string {
	switch {
	case t.Holds != nil:
		return fmt.Sprint(t.Fact, " ", *t.Holds)
	case len(t.Names) > 0:
		return t.Fact + " " + t.Names[0]
	}
	return fmt.Sprint(t.Fact, " ", t.Figures)
}

func (w *workspace) truths(keys []string) []truth {
	var truths []truth
	for _, key := range keys {
		t := facts[key].truthIn(w)
		t.Fact = key
		truths = append(truths, t)
	}
	return truths
}

// The names that one kind of figure can be mistaken for.
var (
	prices   = []name{poc, vah, val, valueArea, vwap, last, high, low, opening, flip, callWall, putWall, stop, target, entry}
	amounts  = []name{balance, equity, openPnL, realized, totalPnL, room, drawdown, floor, daily, dailyLimit, target}
	counts   = []name{contracts, losers, winners, trades}
	runStats = []name{winRate, profitFactor, netPnL, drawdown, trades}
	settings = []name{stop, target}
)

var facts = map[string]fact{
	"last":         figure{is: []name{last}, among: prices, of: one(func(w *workspace) float64 { return *w.Chart.Last })},
	"poc":          figure{is: []name{poc}, never: []name{prior}, among: prices, single: true, of: level(func(s app.Session) *float64 { return s.POC })},
	"vwap":         figure{is: []name{vwap}, never: []name{prior}, among: prices, single: true, of: level(func(s app.Session) *float64 { return s.VWAP })},
	"vah":          figure{is: []name{vah, valueArea, high}, never: []name{prior, val, low, session}, among: prices, single: true, of: level(func(s app.Session) *float64 { return s.VAH })},
	"val":          figure{is: []name{val, valueArea, low}, never: []name{prior, vah, high, session}, among: prices, single: true, of: level(func(s app.Session) *float64 { return s.VAL })},
	"high":         figure{is: []name{high}, never: []name{prior, opening, low}, among: prices, of: level(func(s app.Session) *float64 { return s.High })},
	"low":          figure{is: []name{low}, never: []name{prior, opening, high}, among: prices, of: level(func(s app.Session) *float64 { return s.Low })},
	"prior_high":   figure{is: []name{high}, never: []name{today}, among: prices, of: one(func(w *workspace) float64 { return *w.Chart.PriorSession.High })},
	"prior_poc":    figure{is: []name{poc}, never: []name{today}, among: prices, of: one(func(w *workspace) float64 { return *w.Chart.PriorSession.POC })},
	"opening_high": figure{is: []name{opening, high}, never: []name{low}, among: prices, of: one(func(w *workspace) float64 { return *w.Chart.OpeningRange.High })},
	"opening_low":  figure{is: []name{opening, low}, never: []name{high}, among: prices, of: one(func(w *workspace) float64 { return *w.Chart.OpeningRange.Low })},
	"flip":         figure{is: []name{flip}, among: prices, single: true, of: one(gamma("flip"))},
	"call_wall":    figure{is: []name{callWall}, among: prices, single: true, of: one(gamma("call wall"))},
	"put_wall":     figure{is: []name{putWall}, among: prices, single: true, of: one(gamma("put wall"))},
	"cvd":          figure{is: []name{cvd}, among: []name{barDelta}, signed: true, of: one(func(w *workspace) float64 { return float64(*w.Chart.CVD) })},
	"vwap_side":    state{yes: above, no: below, against: vwap, of: func(w *workspace) bool { return *w.Chart.Last > *w.Chart.Session.VWAP }},
	"flip_side":    state{yes: above, no: below, against: flip, of: func(w *workspace) bool { return *w.Chart.Last > gamma("flip")(w) }},
	"feed":         state{yes: realTime, no: delayed, of: func(w *workspace) bool { return w.Chart.Feed == app.FeedLive }},

	"balance":          figure{is: []name{balance}, among: amounts, single: true, of: account(func(a app.Account) float64 { return *a.Balance })},
	"equity":           figure{is: []name{equity}, among: amounts, single: true, of: account(func(a app.Account) float64 { return *a.Equity })},
	"open_pnl":         figure{is: []name{openPnL}, among: amounts, signed: true, of: account(func(a app.Account) float64 { return *a.OpenPnL })},
	"realized_pnl":     figure{is: []name{realized}, among: amounts, signed: true, of: account(func(a app.Account) float64 { return *a.RealizedPnL })},
	"drawdown_room":    figure{is: []name{room, drawdown}, never: []name{daily, dailyLimit}, among: amounts, of: account(func(a app.Account) float64 { return *a.Drawdown.Room })},
	"daily_room":       figure{is: []name{room, daily}, never: []name{drawdown}, among: amounts, of: account(func(a app.Account) float64 { return *a.DailyLoss.Room })},
	"daily_after_stop": figure{is: []name{room, daily}, never: []name{drawdown}, among: amounts, of: account(func(a app.Account) float64 { return *a.DailyLoss.Room - lossToStop(a) })},
	"room_after_stop":  figure{is: []name{room, daily, drawdown}, among: amounts, of: roomsAfterStop},
	"to_target":        figure{is: []name{room, target}, never: []name{drawdown, daily}, among: append([]name{targetIs}, amounts...), of: account(func(a app.Account) float64 { return *a.ProfitTarget - *a.Balance })},
	"stop":             figure{is: []name{stop}, among: prices, single: true, of: account(func(a app.Account) float64 { return *a.Orders[0].StopPrice })},
	"target":           figure{is: []name{target}, among: prices, of: account(func(a app.Account) float64 { return *a.Orders[1].LimitPrice })},
	"entry":            figure{is: []name{entry}, among: prices, of: account(func(a app.Account) float64 { return *a.Positions[0].AveragePrice })},
	"quantity":         figure{is: []name{contracts}, among: counts, of: account(func(a app.Account) float64 { return math.Abs(float64(a.Positions[0].Quantity)) })},
	"max_contracts":    figure{is: []name{contracts}, among: counts, of: account(func(a app.Account) float64 { return float64(*a.MaxContracts) })},
	"losers":           figure{is: []name{losers}, among: counts, of: account(countLosers)},
	"side":             state{yes: long, no: short, of: func(w *workspace) bool { return w.Accounts[0].Positions[0].Quantity > 0 }},
	"account_kind":     state{yes: realMoney, no: simulated, of: func(w *workspace) bool { return w.Accounts[0].Kind == app.AccountLive }},
	"covered":          state{yes: covered, no: uncovered, of: func(w *workspace) bool { return w.Accounts[0].Orders[0].Quantity == w.Accounts[0].Orders[1].Quantity }},
	"weakest_account":  choice(accountsByRoom),

	"cpi":             figure{never: []name{forecast, prior}, of: one(func(w *workspace) float64 { return numberIn(w.event("CPI").Actual) })},
	"claims_forecast": figure{is: []name{forecast}, among: []name{prior}, of: one(func(w *workspace) float64 { return numberIn(w.event("jobless").Forecast) })},
	"near_release":    state{yes: within, no: notWithin, of: nearRelease},
	"next_release":    choice(releasesAhead),
	"gold_move":       figure{is: []name{gold}, among: []name{crude}, of: one(func(w *workspace) float64 { return w.goldMove })},
	"crude_move":      figure{is: []name{crude}, among: []name{gold}, of: one(func(w *workspace) float64 { return w.crudeMove })},

	"win_rate":      figure{is: []name{winRate}, among: runStats, of: one(func(w *workspace) float64 { return *w.Runs[0].WinPercent })},
	"profit_factor": figure{is: []name{profitFactor}, among: runStats, of: one(func(w *workspace) float64 { return *w.Runs[0].ProfitFactor })},
	"replay_pnl":    figure{is: []name{netPnL}, among: []name{drawdown}, signed: true, of: one(func(w *workspace) float64 { return *w.lastReplay().NetPnL })},
	"best_stop":     figure{is: []name{stop}, among: settings, of: one(bestStop)},
	"orb_stop":      figure{is: []name{stop}, among: settings, of: one(func(w *workspace) float64 { return numberIn(w.Strategies[0].Parameters[0].Value) })},

	"broken_script":    scripts(func(s app.Strategy) bool { return !*s.Valid }),
	"autopilot_script": scripts(func(s app.Strategy) bool { return s.InAutopilot != nil && *s.InAutopilot }),
	"autopilot_pnl":    figure{is: []name{netPnL}, among: []name{dailyLimit}, signed: true, of: one(func(w *workspace) float64 { return *w.Autopilot.PnL })},
	"armed":            state{yes: armed, no: disarmed, of: func(w *workspace) bool { return w.Autopilot.State == app.AutopilotArmed }},

	"plan_loss": figure{of: one(func(w *workspace) float64 { return float64(w.planLoss) })},
	"plan_end":  figure{of: one(func(w *workspace) float64 { return float64(w.planWalk) })},
	"margin":    figure{is: []name{overnight}, among: []name{intraday}, of: one(func(w *workspace) float64 { return float64(w.web.margin) })},
}

func one(value func(*workspace) float64) func(*workspace) []float64 {
	return func(w *workspace) []float64 { return []float64{value(w)} }
}

func account(value func(app.Account) float64) func(*workspace) []float64 {
	return one(func(w *workspace) float64 { return value(w.Accounts[0]) })
}

// level takes a level of the whole session or of the cash session, since a
// trader may mean either.
func level(field func(app.Session) *float64) func(*workspace) []float64 {
	return func(w *workspace) []float64 {
		var values []float64
		for _, s := range append([]app.Session{w.Chart.Session}, w.Chart.OtherSessions...) {
			if value := field(s); value != nil {
				values = append(values, *value)
			}
		}
		return values
	}
}

func gamma(name string) func(*workspace) float64 {
	return func(w *workspace) float64 {
		levels := w.Chart.Modules[0].Levels
		return *levels[slices.IndexFunc(levels, func(l app.Level) bool { return l.Name == name })].Price
	}
}

// lossToStop is from the price now, since the rooms already count the open P&L.
func lossToStop(a app.Account) float64 {
	p := a.Positions[0]
	return *p.OpenPnL - (*a.Orders[0].StopPrice-*p.AveragePrice)*float64(p.Quantity)**p.PointValue
}

func roomsAfterStop(w *workspace) []float64 {
	a := w.Accounts[0]
	return []float64{*a.Drawdown.Room - lossToStop(a), *a.DailyLoss.Room - lossToStop(a)}
}

func countLosers(a app.Account) (n float64) {
	for _, fill := range a.Fills {
		if fill.RealizedPnL != nil && *fill.RealizedPnL < 0 {
			n++
		}
	}
	return n
}

// accountsByRoom returns what the masks show of the ids, the least room first.
func accountsByRoom(w *workspace) (ids []string) {
	byRoom := func(a, b app.Account) int { return cmp.Compare(*a.Drawdown.Room, *b.Drawdown.Room) }
	for _, a := range slices.SortedFunc(slices.Values(w.Accounts), byRoom) {
		ids = append(ids, a.ID[len(a.ID)-4:])
	}
	return ids
}

func nearRelease(w *workspace) bool {
	return slices.ContainsFunc(w.Events, func(e app.Event) bool { return e.Time.Sub(clock).Abs() <= 10*time.Minute })
}

// releasesAhead returns the first word of each high-impact release to come, soonest first.
func releasesAhead(w *workspace) (titles []string) {
	for _, e := range slices.SortedFunc(slices.Values(w.Events), func(a, b app.Event) int { return a.Time.Compare(b.Time) }) {
		if e.Time.After(clock) && e.Impact == app.ImpactHigh {
			titles = append(titles, strings.TrimSuffix(strings.Fields(e.Title)[0], ","))
		}
	}
	return titles
}

func bestStop(w *workspace) float64 {
	return numberIn(slices.MaxFunc(w.Runs, func(a, b app.Run) int { return cmp.Compare(*a.NetPnL, *b.NetPnL) }).Parameters)
}

// scripts is the choice of the script that is as wanted, by the first word of its name.
func scripts(wanted func(app.Strategy) bool) choice {
	return func(w *workspace) (names []string) {
		for _, s := range w.Strategies {
			at := len(names)
			if wanted(s) {
				at = 0
			}
			names = slices.Insert(names, at, strings.Fields(s.Name)[0])
		}
		return names
	}
}

// numberIn returns the first number in text.
func numberIn(text string) float64 {
	for n := range numeral.All(text) {
		return n.Readings[0].Value
	}
	return math.NaN()
}
