package app_test

import (
	"context"
	"fmt"
	"time"

	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app"
)

// A feed is the host's market data.
type feed struct {
	price    float64
	lastTick time.Time
}

func (f feed) Chart(context.Context, app.ChartQuery) (app.Chart, error) {
	return app.Chart{Symbol: "MNQZ6", AsOf: f.lastTick, Feed: app.FeedLive, TickSize: new(0.25), Last: new(f.price)}, nil
}

// A host gives its Sources to sen.Config.App, and the agent runs the tools.
// Here two are run directly, to show what the model reads.
func Example() {
	now := time.Date(2026, 9, 15, 14, 42, 10, 0, time.UTC)
	sources := app.Sources{Chart: feed{price: 21462.5, lastTick: now.Add(-12 * time.Minute)}}

	for _, tool := range app.Tools(sources)[:2] {
		result, err := tool.Run(context.Background(), tools.Call{Now: now})
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(result.Text)
	}
	// Output:
	// Chart, as of Tue 2026-09-15 14:30:10 UTC, 12 min old; read Tue 2026-09-15 14:42:10 UTC.
	// Symbol MNQZ6, tick size 0.25, feed live at that time. The snapshot is stale; prices may have moved.
	// Last 21462.50.
	// Accounts, read Tue 2026-09-15 14:42:10 UTC: not connected. The app gives Sen no source for this, so it is unknown.
}
