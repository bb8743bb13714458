package app

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/senzoukria/sen/internal/exchange"
	"github.com/senzoukria/sen/internal/plain"
)

// An accountReport writes one account.
type accountReport struct {
	*report
	tense
	account Account
	risk    risk
	label   string
	money   currency

	earlierFills int // how many were taken out of account, being of an earlier trade date

	inUse   bool // it is the one in use, among several
	ownDate bool // the result's first line does not date it
}

func newAccountReport(r *report, a Account, label string) *accountReport {
	at := r.now
	if r.stale(a.AsOf) {
		at = a.AsOf
	}
	start, _ := exchange.Session(at)
	sent := len(a.Fills)
	a.Fills = slices.DeleteFunc(slices.Clone(a.Fills), func(f Fill) bool { return dated(f.Time) && f.Time.Before(start) })
	return &accountReport{
		report: r, tense: r.tense(a.AsOf), account: a, risk: riskOf(a, r.now),
		label: label, money: currency(r.word(a.Currency)), earlierFills: sent - len(a.Fills),
	}
}

// lines writes the named part, or all of the account. The parts overlap, so that
// a model that picks a neighbour of the right one still finds its answer. Beside
// other accounts, lists are cut sooner.
func (w *accountReport) lines(part string, shared bool) []string {
	room := listRoom / 3
	if shared {
		room = listRoom / 5
	}
	a := w.account
	heading := line(w.name(), when(w.inUse, "in use"), a.Kind.describe(), w.connection(), when(w.ownDate, w.dateline(a.AsOf)))
	balance := []string{
		line(required("Balance", w.money.amount(a.Balance)), w.money.ifUnknown()),
		line(required("Equity", w.money.amount(a.Equity))),
		w.pnl(),
	}
	limits := []string{w.drawdown(), w.dailyLoss(), w.profitTarget()}

	var body []string
	switch {
	case part == "balance":
		body = slices.Concat(balance, limits, w.positions(room, briefly), []string{w.fillCount()})
	case part == "risk" || part == "positions":
		body = slices.Concat(balance[:1], limits, w.positions(room, withExits), []string{w.orders(room / 2)})
	case part == "fills":
		body = slices.Concat([]string{w.fillCount(), w.pnl()}, w.fills(room))
	case part == "rules":
		body = slices.Concat(limits, w.rules(room/2))
	case shared:
		d := withRisk
		if w.inUse {
			d = withExits
		}
		body = slices.Concat(balance, limits, w.positions(room, d), []string{w.orders(room / 4), w.fillCount()})
	default:
		body = slices.Concat(balance, limits, w.positions(room, withExits), []string{w.orders(room / 2)}, w.rules(room/2), []string{w.fillCount()}, w.fills(room/10))
	}
	lines := slices.Concat([]string{heading, w.warning, sentence("WARNING", w.dangers(600))}, body)
	return slices.DeleteFunc(lines, func(s string) bool { return s == "" })
}

// summary writes the account on one line.
func (w *accountReport) summary() string {
	a := w.account
	held := series(w.risk.exposures, 60, w.holding)
	return sentence(plain.Join(", ", w.name(), when(w.inUse, "in use"), a.Kind.describe(), w.doubt()),
		required("balance", w.money.amount(a.Balance)),
		when(!a.Drawdown.none(), required("drawdown room", decimal(a.Drawdown.Room, 2, 2))), w.withOpenPnL(),
		when(!a.DailyLoss.none(), required("daily loss room", decimal(new(w.dailyRoom()), 2, 2))),
		cmp.Or(held, when(w.flat(), "flat"), "positions unknown"),
		w.dangers(200))
}

func (w *accountReport) name() string {
	return plain.Join(" ", "Account", w.label, w.quote(w.account.Name, maxWord))
}

func (w *accountReport) connection() string {
	return either(w.account.Connected, "broker connected"+w.then,
		"broker DISCONNECTED, so these are the last values received and may have changed", "connection unknown")
}

// doubt says briefly why the account's figures may no longer hold.
func (w *accountReport) doubt() string {
	asOf := w.account.AsOf
	return plain.Join(", ", when(w.account.disconnected(), "DISCONNECTED"), when(w.stale(asOf), "stale, "+w.age(asOf)+" old"),
		when(w.future(asOf), "age unknown"))
}

func (w *accountReport) flat() bool { return w.account.Flat && !w.account.disconnected() }

func (w *accountReport) pnl() string {
	a := w.account
	fees := when(known(a.RealizedPnL), either(a.NetOfFees, "net of fees", "before fees", "(fees unknown)"))
	return sentence("On "+w.tradeDate,
		plain.Join(" ", required("realized P&L", w.money.pnl(a.RealizedPnL)), fees),
		required("open P&L", w.money.pnl(a.OpenPnL)),
		optional("total P&L", w.money.pnl(new(value(a.RealizedPnL)+value(a.OpenPnL)))))
}

// none reports whether the account is known to have no such limit.
func (d Drawdown) none() bool { return d.Kind == DrawdownNone && !known(d.Floor) && !known(d.Room) }

func (d DailyLoss) none() bool { return d.None && !known(d.Limit) && !known(d.Room) }

func (w *accountReport) drawdown() string {
	d := w.account.Drawdown
	kind := oneOf(d.Kind, DrawdownStatic, DrawdownEndOfDayTrailing, DrawdownIntradayTrailing)
	if kind == "" && !known(d.Floor) && !known(d.Room) {
		return sentence("Drawdown", cmp.Or(when(d.none(), "no limit"), "unknown"))
	}
	return line(w.room("Drawdown room", d.Room), w.withOpenPnL(), required("floor", w.money.amount(d.Floor)),
		cmp.Or(kind, "kind unknown"), either(d.Locked, "locked", "not locked", ""))
}

// withOpenPnL follows a drawdown room that leaves out the open P&L.
func (w *accountReport) withOpenPnL() string {
	room := w.account.roomWithOpenPnL()
	return when(known(&room), "open P&L not counted, "+w.room("room with it", &room))
}

func (w *accountReport) dailyLoss() string {
	d := w.account.DailyLoss
	if !known(d.Limit) && !known(d.Room) {
		return sentence("Daily loss", cmp.Or(when(d.none(), "no limit"), "unknown"))
	}
	return line(w.room("Daily loss room", d.Room), required("limit", w.money.size(d.Limit)),
		either(d.CountsOpenPnL, "open P&L already counted", "open P&L not counted", "unknown whether open P&L counts"),
		plain.Join(" ", optional("resets", w.scheduled(d.Resets)), when(d.outOfDate(w.now), "(already past, so this room is out of date)")))
}

func (w *accountReport) room(name string, x *float64) string {
	return required(name, w.money.amount(x)) + when(value(x) <= 0, " (LIMIT REACHED)")
}

func (w *accountReport) profitTarget() string {
	a := w.account
	if !known(a.ProfitTarget) {
		return ""
	}
	left := cents(*a.ProfitTarget - value(a.Balance))
	progress := required("left to make", w.money.amount(&left))
	if left <= 0 {
		progress = "reached"
	}
	return line("Profit target "+w.money.amount(a.ProfitTarget), progress)
}

func (w *accountReport) rules(room int) []string {
	rules := series(w.account.Rules, room, func(p Parameter) string {
		return required(cmp.Or(w.quote(p.Name, maxName), "unnamed"), w.quote(p.Value, maxSentence))
	})
	return []string{line(optional("Maximum size", count(w.account.MaxContracts, "contract"))), sentence("Firm's rules", cmp.Or(rules, "unknown"))}
}

func (w *accountReport) orders(room int) string {
	a := w.account
	return sentence("Working orders"+w.then, cmp.Or(series(a.Orders, room, w.order), when(a.NoOrders && !a.disconnected(), "none"), "unknown"))
}

func (w *accountReport) order(o Order) string {
	s := scaleOf(o.TickSize)
	stop, limit := optional("stop price", s.price(o.StopPrice)), optional("limit price", s.price(o.LimitPrice))
	if o.Kind.stops() {
		stop = required("stop price", s.price(o.StopPrice))
	}
	if o.Kind == OrderLimit || o.Kind == OrderStopLimit {
		limit = required("limit price", s.price(o.LimitPrice))
	}
	kind := cmp.Or(oneOf(o.Kind, OrderMarket, OrderLimit, OrderStop, OrderStopLimit, OrderTrailingStop), "(type unknown)")
	ordinary := o.Kind == OrderStop && limit == "" || o.Kind == OrderLimit && stop == "" // the price's name says the kind
	return plain.Join(", ", plain.Join(" ", w.trade(o.Side, o.Quantity, o.Symbol), when(!ordinary, kind)), stop, limit)
}

// trade writes "sell 2 MNQZ6".
func (w *accountReport) trade(side Side, quantity int, symbol string) string {
	return plain.Join(" ", cmp.Or(oneOf(side, SideBuy, SideSell), "(side unknown)"),
		cmp.Or(when(quantity > 0, integer(&quantity)), "(size unknown)"), w.symbol(symbol))
}

func (w *accountReport) fillCount() string {
	return plain.Join(" ", w.winnersAndLosers(), when(w.earlierFills > 0, "Skipped "+count(&w.earlierFills, "fill")+" from an earlier trade date."))
}

// winnersAndLosers counts them among the fills that closed contracts.
func (w *accountReport) winnersAndLosers() string {
	a, label := w.account, "Fills on "+w.tradeDate
	if len(a.Fills) == 0 {
		return sentence(label, cmp.Or(when(a.NoFills && !a.disconnected(), "none"), "unknown"))
	}
	var losers, winners, even, others int
	for _, f := range a.Fills {
		switch pnl := cents(value(f.RealizedPnL)); {
		case pnl < 0:
			losers++
		case pnl > 0:
			winners++
		case pnl == 0:
			even++
		default:
			others++
		}
	}
	if others == len(a.Fills) {
		return fmt.Sprintf("%s: %d, none with a P&L, so losers and winners are unknown.", label, others)
	}
	return sentence(label, fmt.Sprintf("losers %d, winners %d", losers, winners),
		when(even > 0, fmt.Sprintf("zero P&L %d", even)), when(others > 0, fmt.Sprintf("entries or no P&L given %d", others)))
}

// fills writes the newest fills that fit in room.
func (w *accountReport) fills(room int) []string {
	fills := oldestFirst(w.account.Fills, func(f Fill) time.Time { return f.Time })
	slices.Reverse(fills)
	lines := fitting(fills, len(fills), room, func(f Fill) string {
		return "  " + sentence(cmp.Or(w.minute(f.Time), "Time unknown"), w.trade(f.Side, f.Quantity, f.Symbol),
			required("price", scaleOf(f.TickSize).price(f.Price)), optional("P&L", w.money.pnl(f.RealizedPnL)))
	})
	heading := "Fills, " + tally{total: len(fills)}.describe(len(lines)) + ", newest first:"
	return append([]string{when(len(fills) > 0, heading)}, lines...)
}
