package duckduckgo_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/tools/web/duckduckgo"
	"github.com/senzoukria/sen/tools/web/internal/webtest"
)

const (
	oneHit    = `<div class="result"><a class="result__a" href="https://a.example/">A</a></div>`
	challenge = `<form id="challenge-form"><div class="anomaly-modal__title">Select the ducks</div></form>`
	noResults = `<div class="result result--no-result"><div class="no-results">No results.</div></div>`
	lite      = `<table>
		<tr class="result-sponsored"><td><a class='result-link' href="https://ad.example/">Ad</a>
			<a class='result-link' href="https://duckduckgo.com/help">more info</a>
		<tr><td><a class='result-link' href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fa.example%2F%3Fq%3Da%2520b&amp;rut=1">A &amp; <b>B</b></a>
		<tr><td><a class='result-link' href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fduckduckgo.com%2Fy.js%3Fad">Ad</a>
		<tr><td class='result-snippet'>Buy now
		<tr><td><a class='result-link' href="javascript:go()">Script</a>
		<tr><td><a class='result-link' href="https://b.example/l/?uddg=x">challenge-form</a>
		<tr><td class='result-snippet'> The <b>tick</b>s
			are small</table>`
)

var query = web.Query{Text: "NQ tick size"}

func serve(t *testing.T, handler http.HandlerFunc) *duckduckgo.Searcher {
	return duckduckgo.New(duckduckgo.Config{HTTPClient: webtest.New(t, handler).Client()})
}

func searchPage(page string) ([]web.Hit, error) {
	return duckduckgo.New(duckduckgo.Config{HTTPClient: &http.Client{Transport: canned(page)}}).Search(context.Background(), query)
}

func TestSavedPages(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "pages/duckduckgo"), "*.html"))
	if len(paths) < 8 {
		t.Fatalf("found %d pages, want 8", len(paths))
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var want struct {
				Kind    string
				Results []web.Hit
			}
			page, pageErr := os.ReadFile(path)
			truth, truthErr := os.ReadFile(strings.TrimSuffix(path, "html") + "json")
			if err := errors.Join(pageErr, truthErr, json.Unmarshal(truth, &want)); err != nil {
				t.Fatal(err)
			}
			hits, err := searchPage(string(page))
			if errors.Is(err, web.ErrBlocked) != (want.Kind == "challenge") {
				t.Errorf("got error %v for a page of kind %q", err, want.Kind)
			}
			got := []web.Hit{}
			for _, hit := range hits {
				if hit.Snippet == "" {
					t.Errorf("%s has no snippet", hit.URL)
				}
				got = append(got, web.Hit{Title: hit.Title, URL: hit.URL})
			}
			if diff := cmp.Diff(want.Results, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestAdsAndWrappedLinks(t *testing.T) {
	got, err := searchPage(lite)
	want := []web.Hit{
		{Title: "A & B", URL: "https://a.example/?q=a%20b"},
		{Title: "challenge-form", URL: "https://b.example/l/?uddg=x", Snippet: "The ticks are small"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; hits (-want +got):\n%s", err, diff)
	}
}

func TestOutcomes(t *testing.T) {
	for _, tt := range []struct {
		status     int
		page, want string
	}{
		{200, noResults, ""},
		{202, noResults, ""},
		{200, challenge, "blocked"},
		{202, "", "blocked"},
		{403, "", "blocked"},
		{429, "", "blocked"},
		{200, "<p>Welcome to the hotel network. No results.", "not understood"},
		{200, "", "not understood"},
		{500, oneHit, "status 500"},
		{302, "", "status 302"},
	} {
		hits, err := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "https://elsewhere.example/")
			w.WriteHeader(tt.status)
			fmt.Fprint(w, tt.page)
		}).Search(t.Context(), query)
		if hits != nil || (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) ||
			errors.Is(err, web.ErrBlocked) != (tt.want == "blocked") {
			t.Errorf("%d %q: got %v, %v; want %q", tt.status, tt.page, hits, err, tt.want)
		}
	}
}

func TestRequest(t *testing.T) {
	var sent []string
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		sent = append(sent, r.Method+" "+r.Host+r.URL.String()+" "+r.PostFormValue("q"))
		fmt.Fprint(w, lite)
	})
	for _, text := range []string{" ", strings.Repeat("é", 500)} {
		if _, err := s.Search(t.Context(), web.Query{Text: text}); err == nil {
			t.Errorf("no error for a query of %d bytes", len(text))
		}
	}
	if hits, err := s.Search(t.Context(), web.Query{Text: "\\S&P !g\nNQ1!", Limit: 1}); err != nil || len(hits) != 1 {
		t.Errorf("got %v, %v; want one hit", hits, err)
	}
	if diff := cmp.Diff([]string{`POST html.duckduckgo.com/html/ '\S&P' '!g' NQ1!`}, sent); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBlockedSearchIsAnErrorAndBacksOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requests atomic.Int32
		var lifted atomic.Bool
		s := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1); lifted.Load() {
				fmt.Fprint(w, oneHit)
				return
			}
			w.WriteHeader(http.StatusAccepted)
			fmt.Fprint(w, challenge)
		})
		for i, step := range []struct {
			wait     time.Duration
			lifted   bool
			requests int32
		}{
			{0, false, 1}, {59 * time.Second, false, 1},
			{time.Second, false, 2}, {119 * time.Second, false, 2}, // twice as long
			{time.Second, true, 3},
			{0, false, 4}, {time.Minute, true, 5}, // a success starts it afresh
		} {
			<-time.After(step.wait)
			lifted.Store(step.lifted)
			_, err := s.Search(t.Context(), query)
			if errors.Is(err, web.ErrBlocked) == step.lifted || requests.Load() != step.requests {
				t.Fatalf("step %d: error %v after %d requests, want %d", i, err, requests.Load(), step.requests)
			}
		}
	})
}

func TestOneSearchAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		starts := make(chan time.Duration, 4)
		s := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			starts <- time.Since(start)
			<-time.After(2 * time.Second)
			fmt.Fprint(w, oneHit)
		})
		var searches sync.WaitGroup
		for range 3 {
			searches.Go(func() {
				if _, err := s.Search(t.Context(), query); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := s.Search(ctx, query); !errors.Is(err, context.DeadlineExceeded) || time.Since(start) != time.Second {
			t.Errorf("a waiting search ended with %v after %v", err, time.Since(start))
		}
		searches.Wait()
		got := []time.Duration{<-starts, <-starts, <-starts}
		if diff := cmp.Diff([]time.Duration{0, 3 * time.Second, 6 * time.Second}, got); diff != "" {
			t.Errorf("starts (-want +got):\n%s", diff)
		}
	})
}

func FuzzResultPage(f *testing.F) {
	for _, page := range []string{oneHit, challenge, noResults, lite} {
		f.Add(page)
	}
	f.Fuzz(func(t *testing.T, page string) {
		hits, err := searchPage(page)
		if err != nil && hits != nil {
			t.Errorf("got both %v and %v", hits, err)
		}
		for _, hit := range hits {
			if u, err := url.Parse(hit.URL); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
				t.Errorf("%q is not a web address", hit.URL)
			}
			if text := hit.Title + " " + hit.Snippet; !utf8.ValidString(text) || strings.Contains(text, "\n") {
				t.Errorf("%q is not one line of UTF-8", text)
			}
		}
	})
}
