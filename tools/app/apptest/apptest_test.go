package apptest_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

func TestSampleRollsItsContract(t *testing.T) {
	for date, want := range map[string]string{"2026-09-01": "MNQU6", "2026-09-15": "MNQZ6", "2026-12-25": "MNQH7"} {
		now, _ := time.Parse(time.DateOnly, date)
		if got := apptest.Sample(func() time.Time { return now }).Chart.Symbol; got != want {
			t.Errorf("%s: got %s, want %s", date, got, want)
		}
	}
}

func TestSampleAddsUp(t *testing.T) {
	w := apptest.Sample(nil)
	a := w.Accounts[0]
	p := a.Positions[0]
	open := (*w.Chart.Last - *p.AveragePrice) * float64(p.Quantity) * *p.PointValue
	want := []float64{open, open, *a.Balance + open, *a.Equity - *a.Drawdown.Floor, *a.DailyLoss.Limit + *a.RealizedPnL + open}
	got := []float64{*p.OpenPnL, *a.OpenPnL, *a.Equity, *a.Drawdown.Room, *a.DailyLoss.Room}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("open P&L twice, equity and the two rooms (-want +got):\n%s", diff)
	}
	for _, s := range []app.Session{w.Chart.Session, w.Chart.PriorSession} {
		if levels := []float64{*s.Low, *s.VAL, *s.POC, *s.VAH, *s.High}; !slices.IsSorted(levels) {
			t.Errorf("levels out of order: %v", levels)
		}
	}
}

func TestEveryResultSaysSample(t *testing.T) {
	var wg sync.WaitGroup
	for _, tool := range app.Tools(apptest.Sample(nil).Sources()) {
		wg.Go(func() {
			result, err := tool.Run(t.Context(), tools.Call{Input: json.RawMessage(`{"id":"n-17"}`)})
			first, _, _ := strings.Cut(result.Text, "\n")
			if err != nil || !strings.Contains(first, "SAMPLE") || !strings.Contains(result.Sources[0].Title, "sample") {
				t.Errorf("%s: got %+v, %v", tool.Spec().Name, result, err)
			}
		})
	}
	wg.Wait()
}

func TestChangedFieldIsServedAsLeft(t *testing.T) {
	now := time.Date(2026, 9, 15, 14, 0, 0, 0, time.UTC)
	then := now
	w := apptest.Sample(func() time.Time { return now })
	sources := w.Sources()
	*w.Chart.Last = 21000
	now = now.Add(time.Hour)
	chart, _ := sources.Chart.Chart(t.Context(), app.ChartQuery{})
	autopilot, _ := sources.Autopilot.Autopilot(t.Context(), app.AutopilotQuery{})
	if *chart.Last != 21000 || !chart.AsOf.Equal(then) || !autopilot.AsOf.Equal(now) {
		t.Errorf("last %v as of %v, autopilot as of %v", *chart.Last, chart.AsOf, autopilot.AsOf)
	}
}

func TestNoteSearchTakesATradersWords(t *testing.T) {
	notes := apptest.Sample(nil).Sources().Notes
	for query, want := range map[string][]string{
		"":                   {"n-21", "n-19", "n-17", "n-12"},
		"ABSORCION":          {"n-17"},
		"absorcio\u0301n":    {"n-17"},
		"desequilibres  gc":  {"n-12"},
		"plán":               {"n-21"},
		"setup":              {"n-17", "n-12"},
		"my trading plan":    {"n-21"},
		"imbalances":         {"n-12"},
		"mes notes sur l'or": {"n-12"},
		"setup bitcoin":      nil,
	} {
		list, err := notes.SearchNotes(t.Context(), app.NoteQuery{Text: query})
		var got []string
		for _, n := range list.Items {
			got = append(got, n.ID)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v; want %v", query, got, err, want)
		}
	}
	if list, _ := notes.SearchNotes(t.Context(), app.NoteQuery{Limit: 1}); len(list.Items) != 1 || list.Total != 4 {
		t.Errorf("got %d of %d, want 1 of 4", len(list.Items), list.Total)
	}
}

func TestSourcesStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, tool := range app.Tools(new(apptest.Workspace).Sources()) {
		if _, err := tool.Run(ctx, tools.Call{Input: json.RawMessage(`{"id":"x"}`)}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", tool.Spec().Name, err)
		}
	}
}
