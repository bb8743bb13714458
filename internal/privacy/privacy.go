// Package privacy decides what may leave the machine once a chat holds the
// trader's own data.
//
// It judges the whole chat, not what a request has room or leave to carry,
// since Sen's answers keep the figures of a result that is withheld or
// forgotten. It judges a call by the messages before the call's own reply: the
// model cannot give away what it has not yet been shown.
package privacy

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/seen"
	"github.com/senzoukria/sen/internal/toolrun"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// The model reads these, so they repeat neither the figure nor the address.
var (
	errAmount = errors.New("refused: it holds a figure from the trader's own data, which must stay private, so nothing was sent. " +
		"Try again without the figure, and do not write it another way: find the general rule, and apply it to the figure yourself")
	errNotOffered = errors.New("refused: this chat holds the trader's own data, so only an address from the trader, " +
		"a search hit or a headline can be opened, and not one that a page, a redirect or a note gave. " +
		"Use such an address, search for the page, or ask the trader to paste its address")
)

// A Chat is the messages of each turn, before any is withheld or left out.
type Chat [][]provider.Message

// Private reports whether c holds an image or a result with the trader's data.
func (c Chat) Private() bool {
	for _, turn := range c {
		for _, m := range turn {
			for i := range m.Blocks {
				if b := &m.Blocks[i]; b.Kind == provider.KindImage || isPrivateResult(m.Role, b) {
					return true
				}
			}
		}
	}
	return false
}

// isPrivateResult takes a tool for private unless it is known to be public,
// which covers the host's, also those that only an earlier Agent had.
func isPrivateResult(role provider.Role, b *provider.Block) bool {
	switch b.Name {
	case app.ReadChart, app.ReadCalendar, app.ReadNews, web.SearchTool, web.FetchTool:
		return false
	}
	return history.IsResult(role, b) && (!b.IsError || mayQuoteSource(b.Text))
}

// mayQuoteSource tells a tool's own error, which may quote the broker, from that
// of a call which never ran or never ended.
func mayQuoteSource(failure string) bool {
	reason, toolsOwn := strings.CutPrefix(failure, toolrun.Failed)
	if toolsOwn {
		return !strings.HasPrefix(reason, toolrun.NotApproved)
	}
	return len(amountsIn(failure)) > 0 // a complaint about the arguments
}

// amounts returns the amounts of the trader's that c has read.
func (c Chat) amounts() (found []float64) {
	for _, turn := range c {
		for _, m := range turn {
			for i := range m.Blocks {
				if b := &m.Blocks[i]; isPrivateResult(m.Role, b) {
					found = append(found, amountsIn(b.Text)...)
				}
			}
		}
	}
	return found
}

// A Guard stands between the model and the network.
type Guard struct {
	Web    web.Sources
	Logger *slog.Logger
}

// Asks reports whether the trader must approve each call of a tool.
func (g Guard) Asks(spec tools.Spec) bool { return spec.Internet && g.Web.Approver != nil }

// Screen returns the screen for a call that the model makes after chat, or nil
// if its tool stays on the machine.
func (g Guard) Screen(chat Chat, spec tools.Spec) toolrun.Screen {
	if !spec.Internet {
		return nil
	}
	return func(ctx context.Context, text string) error {
		private := chat.Private()
		if private {
			if err := g.check(chat, spec.Name, text); err != nil {
				return err
			}
		}
		if !g.Asks(spec) {
			return nil
		}
		outgoing := web.Outgoing{Tool: spec.Name, Text: showInvisible(text), AfterPrivate: private}
		return toolrun.AwaitApproval(ctx, g.Logger, func() error { return g.Web.Approver.Approve(ctx, outgoing) })
	}
}

// check applies the rules of a private chat to what a tool would send.
func (g Guard) check(chat Chat, tool, text string) error {
	if tool == web.FetchTool && seen.In(chat, text) {
		// The model did not write this address, so only its choice can tell anything.
		if g.Web.AnyURL || g.Web.Approver != nil || seen.Offered(chat, text) {
			return nil
		}
		return errNotOffered
	}
	if strings.ContainsFunc(text, unicode.IsDigit) && reveals(text, chat.amounts()) {
		return errAmount
	}
	return nil
}

// showInvisible escapes the characters in a tool's JSON arguments that the trader
// could not see, which leaves their meaning as it is. The web tools send none.
func showInvisible(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if !clip.Invisible(r) || r == '\r' { // which JSON allows only as white space
			shown.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&shown, `\u%04x`, unit)
		}
	}
	return shown.String()
}
