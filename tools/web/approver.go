package web

import "context"

// An Approver lets the trader see each query or address before it leaves the
// machine. It must be safe for concurrent use.
type Approver interface {
	// Approve returns nil to let r go out. An error refuses it, and the model
	// is told. Approve must return soon after ctx ends.
	Approve(ctx context.Context, r Outgoing) error
}

// An Outgoing is a query or an address that is about to leave the machine.
type Outgoing struct {
	Tool string `json:"tool"` // SearchTool or FetchTool
	Text string `json:"text"` // the query or the address

	// AfterPrivate says that the model has seen the trader's own data in this
	// chat, so Text could hold some of it.
	AfterPrivate bool `json:"after_private"`
}
