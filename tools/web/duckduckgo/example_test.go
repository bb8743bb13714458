package duckduckgo_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"

	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/tools/web/duckduckgo"
)

// A canned transport answers every request with one page.
type canned string

func (c canned) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(c)))}, nil
}

func Example() {
	// A real host leaves HTTPClient nil.
	offline := &http.Client{Transport: canned(`<a class="result__a" href="https://exchange.example/nq">NQ specs</a>`)}
	searcher := duckduckgo.New(duckduckgo.Config{HTTPClient: offline})

	hits, err := searcher.Search(context.Background(), web.Query{Text: "NQ tick size"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hits[0].Title, hits[0].URL)
	// Output: NQ specs https://exchange.example/nq
}
