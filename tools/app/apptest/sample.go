package apptest

import (
	"time"

	"github.com/senzoukria/sen/tools/app"
)

// Sample returns the made-up workspace of a trader who is long two MNQ in a
// prop firm's evaluation, and who also follows ES, CL and GC. Every result
// says that it is a sample.
//
// Each read is dated from now, or from [time.Now] if now is nil, and there are
// always events tomorrow in that clock's zone. A field that you change is from
// then on served as you left it, dates included.
func Sample(now func() time.Time) *Workspace {
	if now == nil {
		now = time.Now
	}
	t := now()
	w := sampleAt(t)
	w.now, w.original = now, sampleAt(t)
	return w
}

const (
	sampleAccount = "EVAL-50K-004821"
	day           = 24 * time.Hour
)

func sampleAt(now time.Time) *Workspace {
	chart := sampleChart(now)
	return &Workspace{
		Chart:      chart,
		Accounts:   sampleAccounts(now, chart.Symbol),
		Events:     sampleEvents(now),
		Headlines:  sampleHeadlines(now),
		Runs:       sampleRuns(now),
		Strategies: sampleStrategies(now),
		Autopilot:  sampleAutopilot(now, chart.Symbol),
		Notes:      sampleNotes(now),
		AsOf:       now,
		Sample:     true,
	}
}

// lastTrade returns now, or the last close if the market is closed.
func lastTrade(now time.Time) time.Time {
	if _, end := sessionAt(now); !now.Before(end) {
		return end
	}
	return now
}

func sampleChart(now time.Time) app.Chart {
	start, end := sessionAt(now)
	prior, _ := sessionAt(start.Add(-time.Second))
	open := now.Before(end)
	c := app.Chart{
		Symbol: frontMonth("MNQ", now), AsOf: now, TickSize: new(0.25), Bars: "5-minute footprint",
		Feed: app.FeedLive, MarketClosed: !open,
		Last: new(21462.25), Bid: new(21462.0), Ask: new(21462.25),
		Session: app.Session{
			Name: "ETH", Start: start, Open: new(21398.5), High: new(21488.0), Low: new(21371.5), Volume: new(612480),
			POC: new(21440.0), VAH: new(21470.5), VAL: new(21405.25), VWAP: new(21436.8),
		},
		PriorSession: app.Session{
			Name: "ETH", Start: prior, High: new(21455.75), Low: new(21262.0), Close: new(21396.25),
			POC: new(21380.0), VAH: new(21421.5), VAL: new(21318.75),
		},
		BarDelta: new(212), BarForming: new(open), CVD: new(-1840), CVDSince: start,
		Imbalances: []app.Imbalance{
			{Side: app.SideBuy, Low: new(21455.0), High: new(21455.5), Stacked: new(3), Ratio: new(3.0), Minimum: new(20)},
		},
		Modules: []app.Module{
			{
				Name: "Gamma", DataFrom: "NDX options", AsOf: lastTrade(now).Add(-15 * time.Minute), Basis: app.BasisFutures,
				Levels: []app.Level{
					{Name: "flip", Price: new(21400.0)},
					{Name: "call wall", Price: new(21600.0)},
					{Name: "put wall", Price: new(21250.0)},
				},
			},
			{Name: "Liquidity heatmap", Off: true},
		},
	}
	if !open {
		c.MarketTime = end
	}
	return c
}

func sampleAccounts(now time.Time, symbol string) []app.Account {
	resets := daysAhead(now, 0, 17, 0)
	if !resets.After(now) {
		resets = daysAhead(now, 1, 17, 0)
	}
	return []app.Account{{
		ID: sampleAccount, AsOf: now, Connected: new(true), Kind: app.AccountEvaluation, Currency: "USD",
		Balance: new(50420.0), Equity: new(50469.0), RealizedPnL: new(-180.0), NetOfFees: new(true), OpenPnL: new(49.0),
		Positions: []app.Position{
			{Symbol: symbol, Quantity: 2, AveragePrice: new(21450.0), OpenPnL: new(49.0), TickSize: new(0.25), PointValue: new(2.0)},
		},
		Orders: []app.Order{
			{Symbol: symbol, Side: app.SideSell, Kind: app.OrderStop, Quantity: 2, StopPrice: new(21430.0), TickSize: new(0.25)},
			{Symbol: symbol, Side: app.SideSell, Kind: app.OrderLimit, Quantity: 2, LimitPrice: new(21490.0), TickSize: new(0.25)},
		},
		Drawdown:     app.Drawdown{Kind: app.DrawdownIntradayTrailing, Floor: new(48900.0), Room: new(1569.0), Locked: new(false)},
		DailyLoss:    app.DailyLoss{Limit: new(1000.0), Room: new(869.0), CountsOpenPnL: new(true), Resets: resets},
		MaxContracts: new(10),
	}}
}

func sampleEvents(now time.Time) []app.Event {
	return []app.Event{
		{Time: daysAhead(now, 1, 7, 30), Title: "Retail sales, month on month", Country: "US", Impact: app.ImpactHigh, Forecast: "+0.3%", Previous: "+0.5%"},
		{Time: daysAhead(now, 1, 9, 30), Title: "EIA crude stocks", Country: "US", Impact: app.ImpactMedium, Forecast: "-1.2M bbl", Previous: "+0.8M bbl"},
		{Time: daysAhead(now, 1, 13, 0), Title: "FOMC rate decision", Country: "US", Impact: app.ImpactHigh, Previous: "3.75%"},
		{Time: daysAhead(now, 2, 7, 30), Title: "Initial jobless claims", Country: "US", Impact: app.ImpactMedium, Forecast: "228K", Previous: "231K"},
		{Time: daysAhead(now, 3, 12, 0), Title: "Oil rig count", Country: "US", Impact: app.ImpactLow, Previous: "418"},
		{Time: daysAhead(now, 6, 8, 45), Title: "Flash manufacturing PMI", Country: "US", Impact: app.ImpactMedium, Forecast: "51.4", Previous: "51.9"},
	}
}

func sampleHeadlines(now time.Time) []app.Headline {
	headline := func(age time.Duration, title string, symbols ...string) app.Headline {
		return app.Headline{Time: now.Add(-age), Title: title, Publisher: "Example Wire", Symbols: symbols}
	}
	return []app.Headline{
		headline(11*time.Minute, "Crude slips ahead of stock data", "CL"),
		headline(38*time.Minute, "Chip makers lift Nasdaq futures above the prior session's high", "MNQ"),
		headline(95*time.Minute, "Gold steady as traders wait for the Fed", "GC"),
		headline(4*time.Hour, "Index futures hold a narrow range before retail sales", "ES", "MNQ"),
		headline(9*time.Hour, "Dollar eases for a second day", "GC", "CL"),
	}
}

func sampleRuns(now time.Time) []app.Run {
	tradeDate := func(daysAgo int) time.Time {
		_, end := sessionAt(now.AddDate(0, 0, -daysAgo))
		return end
	}
	return []app.Run{
		{
			Time: now.Add(-day), Kind: app.RunBacktest, Status: app.RunDone, Strategy: "ORB 15", Version: "3",
			Symbol: "MNQ", Data: "ticks", From: tradeDate(106), To: tradeDate(15), Currency: "USD",
			Trades: new(140), WinPercent: new(44.3), NetPnL: new(1520.0), ProfitFactor: new(1.32), MaxDrawdown: new(610.0),
			FeesIncluded: new(true),
		},
		{
			Time: now.Add(-3 * day), Kind: app.RunReplay, Status: app.RunDone,
			Symbol: "ES", Data: "ticks", From: tradeDate(26), To: tradeDate(26), Currency: "USD",
			Trades: new(4), WinPercent: new(25.0), NetPnL: new(-87.5), ProfitFactor: new(0.72), MaxDrawdown: new(212.5),
			FeesIncluded: new(false), SlippageIncluded: new(false),
		},
		{
			Time: now.Add(-6 * day), Kind: app.RunBacktest, Status: app.RunDone, Strategy: "ORB 15", Version: "2",
			Symbol: "MNQ", Data: "ticks", From: tradeDate(106), To: tradeDate(15), Currency: "USD",
			Trades: new(188), WinPercent: new(39.9), NetPnL: new(640.0), ProfitFactor: new(1.09), MaxDrawdown: new(1140.0),
			FeesIncluded: new(true), SlippageIncluded: new(true),
		},
		{
			Time: now.Add(-9 * day), Kind: app.RunBacktest, Status: app.RunDone, Strategy: "Inventory breakout", Version: "1",
			Symbol: "CL", Data: "1-minute bars", From: tradeDate(190), To: tradeDate(15), Currency: "USD",
			Trades: new(22), WinPercent: new(59.1), NetPnL: new(1870.0), ProfitFactor: new(1.85), MaxDrawdown: new(780.0),
			FeesIncluded: new(false), SlippageIncluded: new(false),
		},
	}
}

func sampleStrategies(now time.Time) []app.Strategy {
	return []app.Strategy{
		{
			ID: "s-1", Name: "ORB 15", Version: "3", Kind: app.ScriptStrategy, Symbols: []string{"MNQ"},
			Description: "Trades a break of the cash session's first 15 minutes.",
			Parameters:  []app.Parameter{{Name: "stop", Value: "80 ticks"}, {Name: "target", Value: "160 ticks"}},
			Edited:      now.Add(-2 * day), Valid: new(true), InAutopilot: new(true),
		},
		{
			ID: "s-2", Name: "Inventory breakout", Version: "1", Kind: app.ScriptStrategy, Symbols: []string{"CL"},
			Parameters: []app.Parameter{{Name: "stop", Value: "25 ticks"}},
			Edited:     now.Add(-10 * day), Valid: new(true), InAutopilot: new(false),
		},
		{
			ID: "s-3", Name: "VWAP fade", Kind: app.ScriptStrategy, Symbols: []string{"ES"},
			Edited: now.Add(-16 * day), Valid: new(false), Problem: "line 12: unknown name band2", InAutopilot: new(false),
		},
		{
			ID: "s-4", Name: "Absorption marker", Kind: app.ScriptIndicator, Symbols: []string{"ES", "GC"},
			Edited: now.Add(-40 * day), Valid: new(true),
		},
	}
}

func sampleAutopilot(now time.Time, symbol string) app.Autopilot {
	start, _ := sessionAt(now)
	stopped := lastTrade(now)
	stopped = stopped.Add(-min(47*time.Minute, stopped.Sub(start)/2)) // within the session
	return app.Autopilot{
		State: app.AutopilotDisarmed, AsOf: now, Since: stopped, Reason: "by the trader",
		Strategy: "ORB 15", Symbol: symbol, AccountID: sampleAccount, AccountKind: app.AccountEvaluation, RoutingLocked: new(true),
		Currency: "USD", MaxContracts: new(2), DailyLossLimit: new(400.0), Trades: new(1), PnL: new(-82.0),
		LastAction: "Stopped out of 2 contracts for 80 ticks", LastActionTime: stopped,
	}
}

func sampleNotes(now time.Time) []app.Note {
	return []app.Note{
		{
			ID: "n-21", Title: "Trading plan", Tags: []string{"plan", "risk"}, Edited: now.Add(-4 * day),
			Body: "MNQ only during the evaluation, 2 contracts at most.\n" +
				"Every position has a stop, never wider than 80 ticks.\n" +
				"Stop for the day at -400 USD or after three losses.\n" +
				"No position in the ten minutes around a high-impact release.",
		},
		{
			ID: "n-19", Title: "CL on inventory day", Tags: []string{"CL", "news"}, Edited: now.Add(-8 * day),
			Body: "The first move after the EIA number often reverses. Wait five minutes, then trade only with the delta.",
		},
		{
			ID: "n-17", Title: "Absorción en el VAL", Tags: []string{"setup", "absorption", "MNQ"}, Edited: now.Add(-13 * day),
			Body: "En el VAL, esperar delta negativo sin nuevo mínimo. Máximo dos intentos.",
		},
		{
			ID: "n-12", Title: "Déséquilibres sur l'or", Tags: []string{"setup", "imbalance", "GC"}, Edited: now.Add(-27 * day),
			Body: "Sur GC, trois déséquilibres empilés ne comptent qu'après l'ouverture de New York. Avant, le volume est trop faible.",
		},
	}
}
