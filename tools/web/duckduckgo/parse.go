package duckduckgo

import (
	"bytes"
	"errors"
	"net/url"
	"strings"

	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/tools/web/internal/dom"
)

var errUnknownPage = errors.New("the answer was a page that is not understood; its layout may have changed")

// parse reads a page in the html or the lite layout. It goes by elements and
// never by words, because a page repeats the query.
func parse(page []byte) ([]web.Hit, error) {
	var r reader
	r.read(dom.Parse(bytes.ToValidUTF8(page, []byte("\uFFFD"))).Root)
	switch {
	case len(r.hits) > 0:
		return r.hits, nil
	case r.challenge:
		return nil, web.ErrBlocked
	case r.empty:
		return nil, nil
	}
	return nil, errUnknownPage
}

type reader struct {
	hits             []web.Hit
	wantSnippet      bool // the last link was a hit, so the next snippet is its own
	challenge, empty bool
}

func (r *reader) read(n *dom.Node) {
	switch {
	case n.HasClass("result--ad"), n.HasClass("result-sponsored"):
		r.wantSnippet = false
	case n.HasClass("result--no-result"), n.HasClass("no-results"):
		r.empty = true
	case n.Attr("id") == "challenge-form", strings.HasPrefix(n.Attr("class"), "anomaly-modal"):
		r.challenge = true
	case n.HasClass("result__a"), n.HasClass("result-link"):
		var address string
		if address, r.wantSnippet = target(n.Attr("href")); r.wantSnippet {
			r.hits = append(r.hits, web.Hit{Title: n.Words(), URL: address})
		}
	case r.wantSnippet && (n.HasClass("result__snippet") || n.HasClass("result-snippet")):
		r.hits[len(r.hits)-1].Snippet = n.Words()
		r.wantSnippet = false
	default:
		for _, child := range n.Children {
			r.read(child)
		}
	}
}

// target returns where a result's link leads, unless to an ad or off the web.
func target(href string) (string, bool) {
	href = strings.TrimSpace(href)
	u, err := url.Parse(href)
	if err == nil && isOwn(u) && u.Path == "/l/" {
		href = u.Query().Get("uddg")
		u, err = url.Parse(href)
	}
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return "", false
	}
	return href, !isOwn(u) || u.Path != "/y.js"
}

func isOwn(u *url.URL) bool {
	return u.Host == "" || strings.HasSuffix("."+u.Hostname(), ".duckduckgo.com")
}
