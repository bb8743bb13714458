package app

import (
	"cmp"
	"context"
	"time"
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
	ID        string      `json:"id,omitempty"`   // a result shows only its last characters
	Name      string      `json:"name,omitempty"` // what the trader calls it: "Apex 3"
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

	// ProfitTarget is the balance to reach: 53000 for a target of 3000 on an
	// account of 50000. The tool works out how much is left to make.
	ProfitTarget *float64 `json:"profit_target,omitempty"`

	// Rules are the firm's other rules, which are shown as they are written.
	Rules []Parameter `json:"rules,omitempty"`

	// Fills are all those of this trade date, in any order. None at all is
	// unknown, unless NoFills confirms it. Any from before the CME's trade date
	// are skipped.
	Fills   []Fill `json:"fills,omitempty"`
	NoFills bool   `json:"no_fills,omitempty"`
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
//
// The tool works out the risk to its stops, which are the account's stop orders
// on the other side of the same contract. For that in money it needs
// AveragePrice, OpenPnL and PointValue.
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

// A Fill is an order, or a part of one, that was executed. In the zero value all
// is unknown.
type Fill struct {
	Time     time.Time `json:"time,omitzero"`
	Symbol   string    `json:"symbol,omitempty"`
	Side     Side      `json:"side,omitempty"`
	Quantity int       `json:"quantity,omitempty"` // above zero
	Price    *float64  `json:"price,omitempty"`
	TickSize *float64  `json:"tick_size,omitempty"`

	// RealizedPnL is that of the contracts which the fill closed, and nil if it
	// closed none. Its sign makes the fill a winner or a loser.
	RealizedPnL *float64 `json:"realized_pnl,omitempty"`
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
// so the tool works out neither Floor nor Room. In the zero value all is unknown.
//
// Room counts open P&L if it is the equity less the floor, and does not if it is
// the balance less the floor. Otherwise only an intraday trailing one is taken to
// count it, and for the other kinds the room after a stop is unknown.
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
