package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app/internal/search"
)

type accountInput struct {
	Part    string `json:"part" jsonschema:"enum=balance,enum=risk,enum=positions,enum=fills,enum=rules" jsonschema_description:"Omit for all. fills: today's trades"`
	Account string `json:"account" jsonschema_description:"Only for one of several: its name or id ending"`
}

func (s Sources) readAccount(ctx context.Context, source AccountSource, in accountInput, r *report) error {
	replaying := s.replaying(ctx)
	list, err := source.Accounts(ctx, AccountQuery{})
	if err != nil {
		return r.unavailable(err)
	}
	r.masker = newMasker(idsOf(list.Items))
	all := make([]*accountReport, len(list.Items))
	for i, a := range list.Items {
		a.AsOf = cmp.Or(knownTime(a.AsOf), knownTime(list.AsOf))
		all[i] = newAccountReport(r, a, r.labels[i])
	}
	accounts, notice := r.choose(all, oneLine(in.Account))

	// The first line must not make any account look fresher than it is.
	oldest := list.AsOf
	for i, w := range accounts {
		if i == 0 || w.account.AsOf.Before(oldest) {
			oldest = w.account.AsOf
		}
	}
	for _, w := range accounts {
		w.ownDate = !w.account.AsOf.Equal(oldest)
	}
	r.open("", oldest, list.Sample)
	r.add(notice, when(replaying, "The chart is in a REPLAY. These figures are the broker's, not the replay's."))

	unsent := max(list.Total-len(all), 0)
	switch {
	case len(accounts) == 0:
		r.list(nil, tally{total: unsent}, "", "The app has no accounts.")
		r.citeList(list.AsOf, list.Sample)
	case len(accounts) == 1:
		r.add(when(len(all)+unsent > 1, "Showing "+tally{total: len(all) + unsent}.describe(1)+" accounts."))
		r.add(accounts[0].lines(in.Part, false)...)
	default:
		all[0].inUse = true
		accounts = r.severalAccounts(accounts, in.Part, unsent)
	}
	for _, w := range accounts {
		r.cite(provider.Source{ID: w.label, Title: "Account " + w.label, AsOf: w.account.AsOf}, list.Sample)
	}
	return nil
}

// choose returns the accounts that the model asked for, by the strictest test
// that any passes. If none does, it returns them all, and a notice.
func (r *report) choose(all []*accountReport, asked string) (chosen []*accountReport, notice string) {
	if asked == "" || len(all) == 0 {
		return all, ""
	}
	wanted := strings.TrimSpace(strings.TrimPrefix(strings.ToLower(asked), "account "))
	ending := strings.TrimLeft(wanted, "*….")
	words := search.Parse(wanted)
	for _, passes := range []func(w *accountReport) bool{
		func(w *accountReport) bool {
			return strings.EqualFold(w.label, "****"+ending) || strings.EqualFold(oneLine(w.account.ID), wanted) ||
				strings.EqualFold(oneLine(w.account.Name), wanted) || strings.EqualFold(oneLine(w.account.Name), asked)
		},
		func(w *accountReport) bool {
			return ending != "" && strings.HasSuffix(strings.ToLower(oneLine(w.account.ID)), ending)
		},
		func(w *accountReport) bool {
			return !words.Empty() && words.Matches(w.account.Name, w.account.ID, string(w.account.Kind), "account")
		},
	} {
		if chosen = slices.DeleteFunc(slices.Clone(all), func(w *accountReport) bool { return !passes(w) }); len(chosen) > 0 {
			return chosen, when(len(chosen) > 1, fmt.Sprintf("Accounts that match %s: %d of %d.", r.quote(asked, maxWord), len(chosen), len(all)))
		}
	}
	return all, "No account matches " + r.quote(asked, maxWord) + ", so this is every account."
}

// severalAccounts gives each account a line, and more to the one in use and to
// those in most danger. It returns the accounts that it showed.
func (r *report) severalAccounts(accounts []*accountReport, part string, unsent int) []*accountReport {
	byDanger := slices.Clone(accounts)
	sortStable(byDanger, func(a, b *accountReport) int {
		switch unprotected := a.risk.unprotected(); {
		case unprotected == b.risk.unprotected():
		case unprotected: // its loss has no limit
			return -1
		default:
			return 1
		}
		return cmp.Or(unknownLast(a.leastRoom(), b.leastRoom()), unknownLast(a.drawdownRoom(), b.drawdownRoom()))
	})
	closest := lowest(byDanger, (*accountReport).drawdownRoom)
	var unprotected *accountReport
	if byDanger[0].risk.unprotected() {
		unprotected = byDanger[0]
	}

	var featured []*accountReport
	for _, w := range []*accountReport{accounts[0], closest, unprotected, lowest(byDanger, (*accountReport).leastRoom)} {
		if w != nil && !slices.Contains(featured, w) {
			featured = append(featured, w)
		}
	}
	if len(accounts) == 2 { // both fit in an ordinary result
		featured = accounts
	}
	order := slices.Concat(featured, slices.DeleteFunc(byDanger, func(w *accountReport) bool { return slices.Contains(featured, w) }))

	// Lines come first, so that no account is left out for another's detail.
	records := fitting(order, len(order), listRoom-3<<10, (*accountReport).summary)
	room := listRoom - len(strings.Join(records, "\n- "))
	for i, w := range featured[:min(len(featured), len(records))] {
		detail := strings.Join(w.lines(part, true), "\n  ")
		if extra := len(detail) - len(records[i]); extra <= room {
			records[i], room = detail, room-extra
		}
	}
	r.add(closestToFailing(accounts, closest, unsent)...)
	r.list(records, tally{total: len(accounts) + unsent}, "not to be summed", "")
	r.add("For all of one account, call " + ReadAccount + " with its account.")
	return order[:len(records)]
}

// closestToFailing names the account with the least drawdown room, and the one
// with the least daily loss room if that is less still.
func closestToFailing(accounts []*accountReport, closest *accountReport, unsent int) []string {
	unknown, currencies := unsent, false
	for _, w := range accounts {
		if math.IsNaN(w.drawdownRoom()) && w.account.Drawdown.Kind != DrawdownNone {
			unknown++
		}
		currencies = currencies || w.money != accounts[0].money
	}
	var lines []string
	limit := math.Inf(1)
	if closest != nil {
		limit = closest.drawdownRoom()
		lines = append(lines, sentence("Closest to failing", closest.name(), closest.room("drawdown room", closest.account.Drawdown.Room), closest.withOpenPnL(), closest.doubt()))
	}
	if w := lowest(accounts, (*accountReport).dailyRoom); w != nil && w.dailyRoom() < limit {
		lines = append(lines, sentence("Closest to its daily loss limit", w.name(), w.room("daily loss room", w.account.DailyLoss.Room), w.doubt()))
	}
	return append(lines,
		when(unknown > 0, "The drawdown room of "+count(&unknown, "account")+" is unknown, and may be the least."),
		when(currencies && len(lines) > 0, "The currencies differ, and were compared without conversion."))
}

// lowest returns the first account with the least known measure, or nil.
func lowest(accounts []*accountReport, measure func(*accountReport) float64) *accountReport {
	w := slices.MinFunc(accounts, func(a, b *accountReport) int { return unknownLast(measure(a), measure(b)) })
	if math.IsNaN(measure(w)) {
		return nil
	}
	return w
}

// unknownLast orders numbers from the least, with NaN after them all.
func unknownLast(a, b float64) int { return cmp.Compare(-b, -a) }

// drawdownRoom is the room with any open P&L that the host's figure leaves out.
func (w *accountReport) drawdownRoom() float64 {
	if room := w.account.roomWithOpenPnL(); known(&room) {
		return room
	}
	return value(w.account.Drawdown.Room)
}

func (w *accountReport) dailyRoom() float64 {
	if w.account.DailyLoss.outOfDate(w.now) {
		return math.NaN()
	}
	return value(w.account.DailyLoss.Room)
}

// leastRoom is how near the account is to either limit, now or at its stops.
func (w *accountReport) leastRoom() float64 {
	_, daily := w.risk.lowestRooms()
	return least(least(w.drawdownRoom(), w.dailyRoom()), least(w.risk.worstDrawdownRoom(), daily))
}
