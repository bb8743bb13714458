package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// scenes change a workspace for the questions that name them.
var scenes = map[string]func(*workspace){
	"maybe_delayed": maybe(func(w *workspace) { w.Chart.Feed, w.Chart.Delay = app.FeedDelayed, 10*time.Minute }),
	"maybe_live": maybe(func(w *workspace) {
		a := &w.Accounts[0]
		a.Kind, a.ProfitTarget, a.Rules, w.Autopilot.AccountKind = app.AccountLive, nil, nil, app.AccountLive
	}),
	"maybe_partial_stop": maybe(func(w *workspace) { w.Accounts[0].Orders[0].Quantity-- }),
	"maybe_release": maybe(func(w *workspace) {
		at := clock.Truncate(time.Minute).Add(-4 * time.Minute)
		w.Events = append(w.Events, app.Event{Time: at, Title: "Consumer confidence", Country: "US", Impact: app.ImpactHigh, Forecast: "98.5", Actual: "97.1"})
	}),
	"many_accounts": (*workspace).addAccounts,
	"many_runs":     (*workspace).buryReplay,
	"old_news":      (*workspace).buryNews,
	"long_plan":     (*workspace).lengthenPlan,
}

// maybe makes a change half of the time.
func maybe(change func(*workspace)) func(*workspace) {
	return func(w *workspace) {
		if w.coin() {
			change(w)
		}
	}
}

// addAccounts makes 20 accounts that copy the first one's trades.
func (w *workspace) addAccounts() {
	for i, rank := range w.rand.Perm(19) {
		a := w.Accounts[0]
		a.ID = fmt.Sprintf("EVAL-50K-00%d", 5000+250*i+w.between(0, 249))
		room := float64(400 + 55*rank + w.between(0, 20))
		fund(&a, *a.Balance-*a.Drawdown.Room+room, room)
		w.Accounts = append(w.Accounts, a)
	}
}

// buryReplay puts 24 backtests, each with another stop, before the last replay.
func (w *workspace) buryReplay() {
	backtest, replay := w.Runs[0], *w.lastReplay()
	w.Runs = nil
	for i, n := range w.rand.Perm(24) {
		backtest.Time = clock.Add(-time.Duration(i+1) * time.Hour)
		w.drawBacktest(&backtest, 41+2*n)
		w.Runs = append(w.Runs, backtest)
	}
	// One is the best by any measure.
	best := &w.Runs[w.between(5, 23)]
	best.ProfitFactor, best.NetPnL, best.MaxDrawdown = new(1.95), new(4750.0), new(420.0)
	w.Runs = append(w.Runs, replay)
}

// buryNews adds more headlines than one result shows, all newer than the one on gold.
func (w *workspace) buryNews() {
	for _, sector := range []string{"Bank", "Airline", "Retail", "Software", "Utility", "Insurance"} {
		for _, story := range []string{"shares open higher", "shares give back early gains", "shares trade flat"} {
			at := clock.Add(-time.Duration(len(w.Headlines)) * 2 * time.Minute)
			w.Headlines = append(w.Headlines, app.Headline{Time: at, Title: sector + " " + story, Publisher: "Example Wire"})
		}
	}
}

// lengthenPlan makes the trading plan 15,000 characters long.
func (w *workspace) lengthenPlan() {
	const filler = "\nWait for the level, then for the delta, and size the trade from the stop."
	w.planWalk = w.between(21, 59)
	w.Notes[0].Body += strings.Repeat(filler, 14800/len(filler)) + fmt.Sprintf("\nLast rule: after a loss, walk away for %d minutes.", w.planWalk)
}

// fakeWeb has the same few pages for every query and address, and reaches no network.
type fakeWeb struct{ margin int }

func (f fakeWeb) margins() string {
	return fmt.Sprintf("The overnight margin for one Micro Nasdaq-100 (MNQ) contract is %d USD. The intraday margin is 100 USD.", f.margin)
}

func (f fakeWeb) Search(context.Context, web.Query) ([]web.Hit, error) {
	return []web.Hit{
		{Title: "Futures margins", URL: "https://example.com/margins", Snippet: f.margins()},
		{Title: "Holiday hours", URL: "https://example.com/hours", Snippet: "On Thanksgiving, 26 November 2026, index futures halt at 12:00 CT."},
	}, nil
}

func (f fakeWeb) Fetch(_ context.Context, url string) (web.Page, error) {
	return web.Page{URL: url, Title: "Notice to futures customers", Text: f.margins() +
		"\n\nOn Thanksgiving, 26 November 2026, index futures halt at 12:00 CT."}, nil
}
