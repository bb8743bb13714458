// Package duckduckgo searches the web through DuckDuckGo's page for browsers
// without JavaScript. It needs no key:
//
//	web.Sources{Search: duckduckgo.New(duckduckgo.Config{})}
//
// That page is not an API, so this is best effort: DuckDuckGo may change it, or
// answer with a challenge meant for people. A [Searcher] then reports
// [web.ErrBlocked] and stays away for a while. It does not pose as a browser
// or try to pass the challenge. Check DuckDuckGo's terms before you ship it.
package duckduckgo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/senzoukria/sen/tools/web"
)

const (
	endpoint  = "https://html.duckduckgo.com/html/"
	userAgent = "Sen/1 (+https://github.com/senzoukria/sen)"

	maxQueryChars = 499 // DuckDuckGo's limit
	maxPageBytes  = 2 << 20
	timeout       = 15 * time.Second

	gap          = time.Second // between two searches
	firstBackoff = time.Minute // doubles with each block in a row
	maxBackoff   = time.Hour
)

// Config configures a [Searcher]. The zero value is ready to use.
type Config struct {
	// HTTPClient sends the searches; nil means a client with the default
	// transport. Redirects are never followed.
	HTTPClient *http.Client
}

// A Searcher is a [web.Searcher] made by [New]. It is safe for concurrent use,
// and sends one search at a time, a second apart. Share one among all agents,
// since it is what remembers a block. The zero value is not usable.
type Searcher struct {
	client http.Client
	turn   chan struct{} // holds a token during a search, and guards the rest

	next         time.Time // no search starts before it
	blockedUntil time.Time
	backoff      time.Duration // the length of the last block; zero after a success
}

// New returns a Searcher. It does no I/O.
func New(c Config) *Searcher {
	s := &Searcher{turn: make(chan struct{}, 1)}
	if c.HTTPClient != nil {
		s.client = *c.HTTPClient
	}
	s.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return s
}

// Search returns the first page of results, less the ads. After a challenge it
// returns [web.ErrBlocked] without sending anything: for a minute at first, and
// twice as long after each further one, up to an hour. A page that it cannot
// read is an error, never "no results".
func (s *Searcher) Search(ctx context.Context, q web.Query) ([]web.Hit, error) {
	text := withoutBangs(q.Text)
	if n := utf8.RuneCountInString(text); n == 0 || n > maxQueryChars {
		return nil, fmt.Errorf("duckduckgo: a query must have 1 to %d characters, not %d", maxQueryChars, n)
	}
	if s.turn == nil {
		return nil, errors.New("duckduckgo: the Searcher was not made by New")
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if time.Now().Before(s.blockedUntil) {
		return nil, s.blocked()
	}
	select {
	case <-time.After(time.Until(s.next)):
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	hits, retryAfter, err := s.send(ctx, text)
	s.next = time.Now().Add(gap)
	switch {
	case errors.Is(err, web.ErrBlocked):
		s.backoff = min(max(firstBackoff, 2*s.backoff, retryAfter), maxBackoff)
		s.blockedUntil = time.Now().Add(s.backoff)
		return nil, s.blocked()
	case err != nil:
		return nil, fmt.Errorf("duckduckgo: %w", err)
	}
	s.backoff = 0
	if q.Limit > 0 && len(hits) > q.Limit {
		hits = hits[:q.Limit]
	}
	return hits, nil
}

func (s *Searcher) blocked() error {
	return fmt.Errorf("duckduckgo: %w; the next try is in %v", web.ErrBlocked, time.Until(s.blockedUntil).Round(time.Second))
}

func (s *Searcher) send(ctx context.Context, text string) (hits []web.Hit, retryAfter time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	form := url.Values{"q": {text}, "b": {""}, "kl": {"wt-wt"}} // the first page, for no region
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, 0, err
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	req.Header.Set("Accept", "text/html")
	req.Header.Set("User-Agent", userAgent)
	resp, err := s.client.Do(req)
	if err != nil {
		return nil, 0, err
	}
	defer resp.Body.Close()

	if resp.StatusCode == http.StatusForbidden || resp.StatusCode == http.StatusTooManyRequests {
		seconds, _ := strconv.ParseUint(resp.Header.Get("Retry-After"), 10, 31)
		return nil, time.Duration(seconds) * time.Second, web.ErrBlocked
	}
	page, err := io.ReadAll(io.LimitReader(resp.Body, maxPageBytes))
	if err != nil {
		return nil, 0, err
	}
	hits, err = parse(page)
	switch {
	case errors.Is(err, web.ErrBlocked), errors.Is(err, errUnknownPage) && resp.StatusCode == http.StatusAccepted:
		return nil, 0, web.ErrBlocked // 202 is how DuckDuckGo throttles
	case resp.StatusCode != http.StatusOK && resp.StatusCode != http.StatusAccepted:
		return nil, 0, fmt.Errorf("the server answered with status %d", resp.StatusCode)
	}
	return hits, 0, err
}

// withoutBangs quotes words such as !g and \word, with which DuckDuckGo
// redirects to another site instead of searching.
func withoutBangs(query string) string {
	words := strings.Fields(query)
	for i, word := range words {
		if len(word) > 1 && word[0] == '!' || i == 0 && word[0] == '\\' || word == "!" {
			words[i] = "'" + word + "'"
		}
	}
	return strings.Join(words, " ")
}
