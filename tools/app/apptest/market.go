package apptest

import (
	"strconv"
	"time"

	"github.com/senzoukria/sen/internal/exchange"
)

// lastTrade returns now, or the last close if the market is closed.
func lastTrade(now time.Time) time.Time {
	if _, end := exchange.Session(now); !now.Before(end) {
		return end
	}
	return now
}

// tradingAgo steps back from now by d, counting only time in which the market
// was open.
func tradingAgo(now time.Time, d time.Duration) time.Time {
	for {
		now = lastTrade(now)
		start, _ := exchange.Session(now)
		if d <= now.Sub(start) {
			return now.Add(-d)
		}
		d -= now.Sub(start)
		now = start.Add(-time.Second)
	}
}

// nextOpen returns when the next session starts.
func nextOpen(now time.Time) time.Time {
	for days := 0; ; days++ {
		if start, _ := exchange.Session(exchange.At(now, days, 17, 0)); start.After(now) {
			return start
		}
	}
}

// frontMonth names an index future's contract in the session of t. Volume moves
// to the next one about a week before the third Friday.
func frontMonth(root string, t time.Time) string {
	start, _ := exchange.Session(t)
	t = start.AddDate(0, 0, 20)
	return root + string("HMUZ"[(t.Month()-1)/3]) + strconv.Itoa(t.Year()%10)
}
