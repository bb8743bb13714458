package app

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/senzoukria/sen/provider"
)

// An AccountSource feeds read_account.
type AccountSource interface {
	// Accounts returns the trader's broker accounts, the one in use first.
	Accounts(ctx context.Context, q AccountQuery) (List[Account], error)
}

// An AccountQuery has no fields yet.
type AccountQuery struct{}

// An Account is a broker account. In the zero value all is unknown.
type Account struct {
	ID        string      `json:"id,omitempty"`   // a result shows only its last four characters
	AsOf      time.Time   `json:"as_of,omitzero"` // if zero, the list's
	Connected *bool       `json:"connected,omitempty"`
	Kind      AccountKind `json:"kind,omitempty"`
	Currency  string      `json:"currency,omitempty"` // "USD"

	Balance     *float64 `json:"balance,omitempty"`
	Equity      *float64 `json:"equity,omitempty"`
	RealizedPnL *float64 `json:"realized_pnl,omitempty"` // on this trade date
	NetOfFees   *bool    `json:"net_of_fees,omitempty"`  // said of RealizedPnL
	OpenPnL     *float64 `json:"open_pnl,omitempty"`

	// Empty Positions or Orders are unknown, unless Flat or NoOrders confirms
	// that there are none. Neither is believed of a disconnected account.
	Positions []Position `json:"positions,omitempty"`
	Orders    []Order    `json:"orders,omitempty"` // those still working
	Flat      bool       `json:"flat,omitempty"`
	NoOrders  bool       `json:"no_orders,omitempty"`

	Drawdown     Drawdown  `json:"drawdown,omitzero"`
	DailyLoss    DailyLoss `json:"daily_loss,omitzero"`
	MaxContracts *int      `json:"max_contracts,omitempty"`
}

// An AccountKind says whose money is at stake. The zero value is unknown.
type AccountKind string

// The kinds of account.
const (
	AccountSim        AccountKind = "sim"
	AccountEvaluation AccountKind = "evaluation"
	AccountFunded     AccountKind = "funded"
	AccountLive       AccountKind = "live"
)

func (k AccountKind) describe() string {
	return cmp.Or(oneOf(k, AccountSim, AccountEvaluation, AccountFunded, AccountLive), "kind unknown")
}

// A Position is an open position. In the zero value all is unknown.
type Position struct {
	Symbol       string   `json:"symbol,omitempty"`
	Quantity     int      `json:"quantity,omitempty"` // above zero when long, below when short
	AveragePrice *float64 `json:"average_price,omitempty"`
	OpenPnL      *float64 `json:"open_pnl,omitempty"`
	TickSize     *float64 `json:"tick_size,omitempty"`
	PointValue   *float64 `json:"point_value,omitempty"` // of one contract, in the account's currency
}

// An Order is a working order. In the zero value all is unknown.
type Order struct {
	Symbol     string    `json:"symbol,omitempty"`
	Side       Side      `json:"side,omitempty"`
	Kind       OrderKind `json:"kind,omitempty"`
	Quantity   int       `json:"quantity,omitempty"` // above zero
	LimitPrice *float64  `json:"limit_price,omitempty"`
	StopPrice  *float64  `json:"stop_price,omitempty"`
	TickSize   *float64  `json:"tick_size,omitempty"`
}

// An OrderKind is the type of an order. The zero value is unknown.
type OrderKind string

// The kinds of order.
const (
	OrderMarket       OrderKind = "market"
	OrderLimit        OrderKind = "limit"
	OrderStop         OrderKind = "stop"
	OrderStopLimit    OrderKind = "stop_limit"
	OrderTrailingStop OrderKind = "trailing_stop"
)

// A Drawdown is a prop firm's limit on an account's total loss. Firms differ,
// so the tool works out none of it. In the zero value all is unknown.
type Drawdown struct {
	Kind   DrawdownKind `json:"kind,omitempty"`
	Floor  *float64     `json:"floor,omitempty"`  // the account fails at this value
	Room   *float64     `json:"room,omitempty"`   // what can still be lost
	Locked *bool        `json:"locked,omitempty"` // the floor has stopped trailing
}

// A DrawdownKind says how a floor moves. The zero value is unknown.
type DrawdownKind string

// The kinds of drawdown.
const (
	DrawdownNone             DrawdownKind = "none" // the account has no such limit
	DrawdownStatic           DrawdownKind = "static"
	DrawdownEndOfDayTrailing DrawdownKind = "end_of_day_trailing"
	DrawdownIntradayTrailing DrawdownKind = "intraday_trailing"
)

// A DailyLoss is a limit on one trade date's loss. In the zero value all is
// unknown.
type DailyLoss struct {
	None          bool      `json:"none,omitempty"` // the account has no such limit
	Limit         *float64  `json:"limit,omitempty"`
	Room          *float64  `json:"room,omitempty"`            // what can still be lost
	CountsOpenPnL *bool     `json:"counts_open_pnl,omitempty"` // Room already includes it
	Resets        time.Time `json:"resets,omitzero"`
}

const maxAccounts = 20

func readAccount(ctx context.Context, source AccountSource, _ struct{}, r *report) error {
	list, err := source.Accounts(ctx, AccountQuery{})
	if err != nil {
		return r.unavailable(err)
	}
	timeOf := func(a Account) time.Time { return cmp.Or(knownTime(a.AsOf), knownTime(list.AsOf)) }

	// The first line must not make any account look fresher than it is.
	oldest := list.AsOf
	for i, a := range list.Items[:min(len(list.Items), maxAccounts)] {
		if i == 0 || timeOf(a).Before(oldest) {
			oldest = timeOf(a)
		}
	}
	blocks := fitting(list.Items, maxAccounts, listRoom, func(a Account) string {
		return r.account(a, r.tense(timeOf(a)), when(!timeOf(a).Equal(oldest), r.dateline(timeOf(a))))
	})
	r.open("", oldest, list.Sample)
	r.list(blocks, tallyOf(list, 0), when(len(blocks) > 1, "not to be summed"), "The app has no accounts.")

	seen := make(map[string]int)
	for _, a := range list.Items[:len(blocks)] {
		id := mask(a.ID)
		if seen[id]++; seen[id] > 1 { // two ids may end alike
			id = fmt.Sprintf("%s#%d", id, seen[id])
		}
		r.cite(provider.Source{ID: id, Title: join(" ", "Account", id), AsOf: timeOf(a)}, list.Sample)
	}
	if len(blocks) == 0 {
		r.citeList(list.AsOf, list.Sample)
	}
	return nil
}

func (r *report) account(a Account, t tense, dateline string) string {
	money := currencyOf(hide(a.Currency, a.ID))
	offline := a.Connected != nil && !*a.Connected
	connection := either(a.Connected, "broker connected"+t.then,
		"broker DISCONNECTED, so these are the last values received and may have changed", "connection unknown")
	positions := series(a.Positions, 2500, func(p Position) string {
		p.Symbol = hide(p.Symbol, a.ID)
		return money.position(p)
	})
	orders := series(a.Orders, 4000, func(o Order) string {
		o.Symbol = hide(o.Symbol, a.ID)
		return order(o)
	})
	fees := when(known(a.RealizedPnL), either(a.NetOfFees, "net of fees", "before fees", "(fees unknown)"))
	return join("\n  ",
		join(", ", accountName(a.ID), a.Kind.describe(), connection, dateline)+".",
		t.warning,
		join(", ", required("Balance", money.amount(a.Balance)), required("equity", money.amount(a.Equity)), money.ifUnknown())+".",
		sentence("P&L "+t.tradeDate, join(" ", required("realized", money.pnl(a.RealizedPnL)), fees), required("open", money.pnl(a.OpenPnL))),
		sentence("Positions"+t.then, cmp.Or(positions, when(a.Flat && !offline, "flat"), "unknown")),
		sentence("Working orders"+t.then, cmp.Or(orders, when(a.NoOrders && !offline, "none"), "unknown")),
		sentence("Drawdown", money.drawdown(a.Drawdown)),
		sentence("Daily loss", r.dailyLoss(a.DailyLoss, money)),
		sentence("Maximum size", count(a.MaxContracts, "contract")),
	)
}

func accountName(id string) string { return "Account " + cmp.Or(mask(id), "(id unknown)") }

func (c currency) position(p Position) string {
	size := "side and size unknown,"
	if p.Quantity > 0 {
		size = "long " + integer(&p.Quantity)
	} else if p.Quantity < 0 {
		size = "short " + strings.TrimPrefix(integer(&p.Quantity), "-")
	}
	s := scaleOf(p.TickSize)
	return join(", ", size+" "+symbol(p.Symbol),
		required("average price", s.average(p.AveragePrice)),
		required("open P&L", c.pnl(p.OpenPnL)),
		optional("tick size", s.tickSize()),
		optional("point value", when(known(p.PointValue), join(" ", digits(p.PointValue), string(c), "a contract"))))
}

func symbol(s string) string { return cmp.Or(word(s), "(symbol unknown)") }

func order(o Order) string {
	s := scaleOf(o.TickSize)
	price := func(label string, x *float64, needed bool) string {
		return when(needed || known(x), required(label, s.price(x)))
	}
	return join(", ",
		join(" ", cmp.Or(oneOf(o.Side, SideBuy, SideSell), "(side unknown)"),
			cmp.Or(when(o.Quantity > 0, integer(&o.Quantity)), "(size unknown)"),
			symbol(o.Symbol),
			cmp.Or(oneOf(o.Kind, OrderMarket, OrderLimit, OrderStop, OrderStopLimit, OrderTrailingStop), "(type unknown)")),
		price("stop price", o.StopPrice, o.Kind == OrderStop || o.Kind == OrderStopLimit || o.Kind == OrderTrailingStop),
		price("limit price", o.LimitPrice, o.Kind == OrderLimit || o.Kind == OrderStopLimit))
}

func (c currency) drawdown(d Drawdown) string {
	kind := oneOf(d.Kind, DrawdownStatic, DrawdownEndOfDayTrailing, DrawdownIntradayTrailing)
	if kind == "" && !known(d.Floor) && !known(d.Room) {
		return cmp.Or(when(d.Kind == DrawdownNone, "no limit"), "unknown")
	}
	return join(", ", cmp.Or(kind, "kind unknown"), required("floor", c.amount(d.Floor)),
		either(d.Locked, "locked", "not locked", ""), c.room(d.Room))
}

func (r *report) dailyLoss(d DailyLoss, c currency) string {
	if !known(d.Limit) && !known(d.Room) {
		return cmp.Or(when(d.None, "no limit"), "unknown")
	}
	passed := when(dated(d.Resets) && d.Resets.Before(r.now), "(already past, so this room is out of date)")
	return join(", ", required("limit", c.size(d.Limit)), c.room(d.Room),
		either(d.CountsOpenPnL, "open P&L already counted", "open P&L not counted", "unknown whether open P&L counts"),
		join(" ", optional("resets", r.minute(d.Resets)), passed))
}

func (c currency) room(x *float64) string {
	return required("room", c.amount(x)) + when(known(x) && *x <= 0, " (LIMIT REACHED)")
}
