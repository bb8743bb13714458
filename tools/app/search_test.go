package app_test

import (
	"strings"
	"testing"

	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

func TestNewsSearchTakesATradersWords(t *testing.T) {
	headlines := []app.Headline{
		{Title: "Gold steady"},
		{Title: "Goldman lifts its rate forecast"},
		{Title: "Bullion slips", Symbols: []string{"MGCZ6"}},
		{Title: "La inflación es alta"},
		{Title: "S&P 500 losses deepen"},
		{Title: "Treasuries flat", Symbols: []string{"ZNZ6"}},
		{Title: "日本銀行が利上げ"},
	}
	for query, want := range map[string]string{
		"any news on gold?": "0 2", "oro": "0 2", "l'or": "0 2", "GC": "0 2", "rates": "1", "INFLACION": "3",
		"ES": "4", "loss": "4", "50": "", "zn": "5", "銀行": "6", "gold rate": "", "latest news": "0 1 2 3 4 5 6",
	} {
		text := read(serve(apptest.Workspace{Headlines: headlines}), app.ReadNews, `{"query":"`+query+`"}`)
		for i, h := range headlines {
			if strings.Contains(text, h.Title) != strings.ContainsRune(want, rune('0'+i)) {
				t.Errorf("%q: want headlines %q:\n%s", query, want, text)
			}
		}
	}
}

func TestSearchThatFindsNothingSuggestsFewerWords(t *testing.T) {
	for _, name := range []string{app.ReadNews, app.ReadBacktests, app.ReadNotes} {
		has(t, read(sampleAt(now).Sources(), name, `{"query":"gold bitcoin"}`), `match "gold bitcoin"`, "fewer words")
	}
}

func TestSourceIsToldTheWordsThatCount(t *testing.T) {
	source := &careless{}
	read(source.sources(), app.ReadNews, `{"query":"any news on S&P 500","limit":3}`)
	if want := (app.NewsQuery{Limit: 500, Text: "S&P 500"}); source.asked != want {
		t.Errorf("got %+v, want %+v", source.asked, want)
	}
	read(source.sources(), app.ReadBacktests, `{"query":"my last ORB-15"}`)
	if want := (app.RunQuery{Limit: 500, Text: "ORB-15"}); source.asked != want {
		t.Errorf("got %+v, want %+v", source.asked, want)
	}
}

func TestBestRunIsAmongThoseThatCompare(t *testing.T) {
	text := func(runs ...app.Run) string { return read(serve(apptest.Workspace{Runs: runs}), app.ReadBacktests, "") }
	low, high := app.Run{Parameters: "stop 40", NetPnL: new(-50.0)}, app.Run{Parameters: "stop 80", NetPnL: new(-5.0)}
	has(t, text(low, high, app.Run{Status: app.RunFailed, NetPnL: new(900.0)}, app.Run{}), "these 2 runs", "stop 80", "-5.00")
	high.Currency = "EUR"
	lacks(t, text(low, high), "best")
	lacks(t, text(low), "best")
}
