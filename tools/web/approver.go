package web

import "context"

// An Approver lets the trader see each query or address before it leaves the
// machine. The calls of one round ask at the same time, so it must be safe for
// concurrent use.
//
// It is not asked about what is refused anyway: a query that holds an amount of
// the account, or an address that the model made up. It is asked about an
// address that only a page or a note gave, and its yes opens that in a private
// chat too. It is not asked when nothing of the model's would leave: for a
// site's own redirects, for reading on in a kept copy, or for a question's reads.
type Approver interface {
	// Approve returns nil to let r go out. An error or a panic refuses it, and
	// the model reads the error's text.
	//
	// It may take as long as the trader needs: the tool's timeout starts after
	// it. ctx ends when the turn is canceled. Approve should then return; if it
	// does not, it is left behind and nothing is sent.
	Approve(ctx context.Context, r Outgoing) error
}

// An Outgoing is a query or an address that is about to leave the machine.
type Outgoing struct {
	Tool string `json:"tool"` // SearchTool, FetchTool, or a host's tool that has Spec.Internet

	// Text is exactly the query that the Searcher will get, the address that the
	// Fetcher will get, or the JSON arguments of a host's tool. The model wrote
	// it, so show all of it, and as plain text.
	Text string `json:"text"`

	// AfterPrivate says that the model has seen the trader's own data in this
	// chat, so Text could hold some of it.
	AfterPrivate bool `json:"after_private"`
}
