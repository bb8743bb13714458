// Package apptest has sources for the app tools that live in memory.
//
// [Sample] is a ready workspace for demonstrations:
//
//	sources := apptest.Sample(time.Now).Sources()
//
// A test fills a [Workspace] with just what it needs, and can make a source
// fail:
//
//	w := &apptest.Workspace{
//		Chart: app.Chart{Symbol: "MNQZ6", AsOf: now, Last: new(21462.25)},
//		Fail:  map[string]error{app.ReadAccount: errors.New("broker disconnected")},
//	}
package apptest

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/senzoukria/sen/tools/app"
)

// A Workspace holds what the app tools read. In the zero value every list is
// empty, and the chart and the autopilot are unknown.
//
// Its sources are safe for concurrent use. They see a change to a field, which
// must not be made while a tool runs.
type Workspace struct {
	Chart      app.Chart      `json:"chart,omitzero"`
	Accounts   []app.Account  `json:"accounts,omitempty"`
	Events     []app.Event    `json:"events,omitempty"`
	Headlines  []app.Headline `json:"headlines,omitempty"`
	Runs       []app.Run      `json:"runs,omitempty"`
	Strategies []app.Strategy `json:"strategies,omitempty"`
	Autopilot  app.Autopilot  `json:"autopilot,omitzero"`
	Notes      []app.Note     `json:"notes,omitempty"`

	AsOf   time.Time `json:"as_of,omitzero"`   // of the lists; the chart and the autopilot have their own
	Sample bool      `json:"sample,omitempty"` // every result says that its data is made up

	// Fail holds, under a tool's name, the error that its source returns.
	Fail map[string]error `json:"-"`

	// Set by Sample.
	now      func() time.Time
	original *Workspace
}

// Sources returns all eight sources. Set one to nil for "not connected".
//
// A note matches a search if its title, tags or body hold every word of it,
// whatever the case and accents. The latest notes come first.
func (w *Workspace) Sources() app.Sources {
	s := source{w}
	return app.Sources{Chart: s, Accounts: s, Calendar: s, News: s, Backtests: s, Strategies: s, Autopilot: s, Notes: s}
}

// MarshalJSON leaves out an AsOf that JSON cannot hold, and so never fails.
func (w Workspace) MarshalJSON() ([]byte, error) {
	type plain Workspace
	if _, err := w.AsOf.MarshalJSON(); err != nil {
		w.AsOf = time.Time{}
	}
	return json.Marshal(plain(w))
}

type source struct{ w *Workspace }

// read returns a copy of the workspace as it is now, for one tool.
func (s source) read(ctx context.Context, tool string) (Workspace, error) {
	if err := ctx.Err(); err != nil {
		return Workspace{}, err
	}
	w := *s.w
	if err := w.Fail[tool]; err != nil {
		return Workspace{}, err
	}
	if w.now != nil {
		was, is := w.original, sampleAt(w.now())
		renew(&w.Chart, was.Chart, is.Chart)
		renew(&w.Accounts, was.Accounts, is.Accounts)
		renew(&w.Events, was.Events, is.Events)
		renew(&w.Headlines, was.Headlines, is.Headlines)
		renew(&w.Runs, was.Runs, is.Runs)
		renew(&w.Strategies, was.Strategies, is.Strategies)
		renew(&w.Autopilot, was.Autopilot, is.Autopilot)
		renew(&w.Notes, was.Notes, is.Notes)
		renew(&w.AsOf, was.AsOf, is.AsOf)
	}
	return w, nil
}

// renew brings a field of the sample up to date, unless its user changed it.
func renew[T any](field *T, was, is T) {
	if reflect.DeepEqual(*field, was) {
		*field = is
	}
}

// listOf returns a copy of the first limit items, or of all if limit is 0.
func listOf[T any](w Workspace, items []T, limit int) app.List[T] {
	list := app.List[T]{Items: slices.Clone(items), Total: len(items), AsOf: w.AsOf, Sample: w.Sample}
	if 0 < limit && limit < len(items) {
		list.Items = list.Items[:limit]
	}
	return list
}

func newest[T any](items []T, timeOf func(T) time.Time) []T {
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return timeOf(b).Compare(timeOf(a)) })
}

func (s source) Chart(ctx context.Context, _ app.ChartQuery) (app.Chart, error) {
	w, err := s.read(ctx, app.ReadChart)
	w.Chart.Sample = w.Chart.Sample || w.Sample
	return w.Chart, err
}

func (s source) Accounts(ctx context.Context, _ app.AccountQuery) (app.List[app.Account], error) {
	w, err := s.read(ctx, app.ReadAccount)
	return listOf(w, w.Accounts, 0), err
}

func (s source) Events(ctx context.Context, q app.EventQuery) (app.List[app.Event], error) {
	w, err := s.read(ctx, app.ReadCalendar)
	events := slices.DeleteFunc(slices.Clone(w.Events), func(e app.Event) bool { return !q.Holds(e) })
	return listOf(w, events, 0), err
}

func (s source) Headlines(ctx context.Context, q app.NewsQuery) (app.List[app.Headline], error) {
	w, err := s.read(ctx, app.ReadNews)
	return listOf(w, newest(w.Headlines, func(h app.Headline) time.Time { return h.Time }), q.Limit), err
}

func (s source) Runs(ctx context.Context, q app.RunQuery) (app.List[app.Run], error) {
	w, err := s.read(ctx, app.ReadBacktests)
	return listOf(w, newest(w.Runs, func(r app.Run) time.Time { return r.Time }), q.Limit), err
}

func (s source) Strategies(ctx context.Context, _ app.StrategyQuery) (app.List[app.Strategy], error) {
	w, err := s.read(ctx, app.ListStrategies)
	return listOf(w, w.Strategies, 0), err
}

func (s source) Autopilot(ctx context.Context, _ app.AutopilotQuery) (app.Autopilot, error) {
	w, err := s.read(ctx, app.ReadAutopilot)
	w.Autopilot.Sample = w.Autopilot.Sample || w.Sample
	return w.Autopilot, err
}

func (s source) SearchNotes(ctx context.Context, q app.NoteQuery) (app.List[app.Note], error) {
	w, err := s.read(ctx, app.ReadNotes)
	terms := strings.Fields(fold(q.Text))
	notes := slices.DeleteFunc(newest(w.Notes, func(n app.Note) time.Time { return n.Edited }), func(n app.Note) bool {
		text := fold(n.Title + " " + strings.Join(n.Tags, " ") + " " + n.Body)
		return slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(text, term) })
	})
	return listOf(w, notes, q.Limit), err
}

func (s source) Note(ctx context.Context, id string) (app.Note, error) {
	w, err := s.read(ctx, app.ReadNote)
	if err != nil {
		return app.Note{}, err
	}
	for _, n := range w.Notes {
		if n.ID == id {
			n.Sample = n.Sample || w.Sample
			return n, nil
		}
	}
	return app.Note{}, app.ErrNotFound
}

// fold drops case and accents.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(s))
}
