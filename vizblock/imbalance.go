package vizblock

import (
	"fmt"
	"math"
)

// The thresholds of an imbalance. Traders set their own, so every ladder says
// which were used.
const (
	imbalanceRatio   = 3
	imbalanceMinimum = 20 // contracts, on the larger side
)

// An imbalance is a diagonal of a ladder on which one side outweighs the other.
// A diagonal joins the ask of one row to the bid of the row below.
type imbalance struct {
	askRow int
	buy    bool // the ask is the larger
}

// findImbalances returns those of a ladder whose prices are highest first.
func findImbalances(bars []Bar, prices []float64) []imbalance {
	tick := math.Inf(1)
	for i := 1; i < len(prices); i++ {
		tick = min(tick, prices[i-1]-prices[i])
	}
	outweighs := func(a, b float64) bool { return a >= imbalanceMinimum && a >= imbalanceRatio*b }
	var found []imbalance
	for i := 1; i < len(prices); i++ {
		if prices[i-1]-prices[i] > 1.5*tick {
			continue // a row is missing, and its volume is unknown rather than zero
		}
		if ask, bid := *bars[i-1].Ask, *bars[i].Bid; outweighs(ask, bid) || outweighs(bid, ask) {
			found = append(found, imbalance{askRow: i - 1, buy: ask > bid})
		}
	}
	return found
}

// The signs that tell the two sides apart without colour.
const (
	buySign  = "▲"
	sellSign = "▼"
)

func (im imbalance) sign() string {
	if im.buy {
		return buySign
	}
	return sellSign
}

// buyAt is the imbalance that marks a row's ask.
func buyAt(row int) imbalance { return imbalance{askRow: row, buy: true} }

// sellAt is the imbalance that marks a row's bid.
func sellAt(row int) imbalance { return imbalance{askRow: row - 1} }

func (c *chart) describeImbalance(im imbalance) string {
	price := newScale(c.prices).format
	ask, bid := plain(*c.bars[im.askRow].Ask), plain(*c.bars[im.askRow+1].Bid)
	if im.buy {
		return fmt.Sprintf(c.phrases.buy, price(c.prices[im.askRow]), ask, bid)
	}
	return fmt.Sprintf(c.phrases.sell, price(c.prices[im.askRow+1]), bid, ask)
}

// cells returns the bid and the ask of each row of a ladder, with the sign of
// an imbalance on their outer side.
func (c *chart) cells() (bids, asks []string) {
	bids = c.each(func(bar Bar) string { return plain(*bar.Bid) })
	asks = c.each(func(bar Bar) string { return plain(*bar.Ask) })
	for _, im := range c.imbalances {
		if im.buy {
			asks[im.askRow] += " " + buySign
		} else {
			bids[im.askRow+1] = sellSign + " " + bids[im.askRow+1]
		}
	}
	return bids, asks
}
