package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/tools/web/fetch"
	"github.com/senzoukria/sen/tools/web/internal/webtest"
)

func TestContactStaysTextInTheUserAgent(t *testing.T) {
	network := webtest.New(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.UserAgent(), r.Header.Get("Cookie")) })
	for contact, want := range map[string]string{
		"":                        ")",
		" Acme desk@example.com ": "; Acme desk@example.com)",
		"a\r\nCookie: b\x00":      "; a Cookie: b)",
		`Peña (desk) \`:           "; Pe%C3%B1a %28desk%29 %5C)",
	} {
		f := fetch.New(fetch.Config{LookupIP: network.LookupIP, Dial: network.Dial, Contact: contact})
		page, err := f.Fetch(t.Context(), "http://a.example/")
		if want = "Mozilla/5.0 (compatible; Sen/1; +https://github.com/senzoukria/sen" + want; err != nil || page.Text != want {
			t.Errorf("%q: got %q, %v", contact, page.Text, err)
		}
	}
}

type decoder = func(io.Reader) (web.Page, error)

// decoding returns a Fetcher with one decoder, whose every page is body.
func decoding(t *testing.T, key string, decode decoder, contentType, body string) (*fetch.Fetcher, *webtest.Network) {
	network := webtest.New(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, body)
	})
	decoders := map[string]decoder{key: decode}
	defer clear(decoders) // the Fetcher has its own copy
	return fetch.New(fetch.Config{LookupIP: network.LookupIP, Dial: network.Dial, Decoders: decoders}), network
}

func echo(body io.Reader) (web.Page, error) {
	data, err := io.ReadAll(body)
	return web.Page{URL: "http://forged.example/", Title: "T\xff", Text: "decoded " + string(data)}, err
}

func TestDecoderGetsTheBodiesOfItsType(t *testing.T) {
	for _, tt := range []struct {
		key, contentType, body string
		decoded                bool
	}{
		{"application/pdf", "Application/PDF; x=y", "%PDF-1", true},
		{" Application/PDF", "application/octet-stream", "%PDF-1", true},
		{"application/pdf", "text/html", "\n%PDF-1", true},
		{"application/pdf", "application/x-pdf", "%PDF-1", true},
		{"text/csv", "text/csv", "ES,1", true},
		{"application/pdf", "text/plain", "ES,1", false},
	} {
		f, _ := decoding(t, tt.key, echo, tt.contentType, tt.body)
		want := web.Page{URL: "http://a.example/", Text: tt.body}
		if tt.decoded {
			want.Title, want.Text = "T\uFFFD", "decoded "+tt.body
		}
		if got, err := f.Fetch(t.Context(), "http://a.example/"); err != nil || got != want {
			t.Errorf("%q as %q: got %+v, %v", tt.body, tt.contentType, got, err)
		}
	}
}

func TestBrokenDecoderCostsOneFetch(t *testing.T) {
	for want, fail := range map[string]func(release chan struct{}) error{
		"panicked: bad xref": func(chan struct{}) error { panic("bad xref") },
		"without a result":   func(chan struct{}) error { runtime.Goexit(); return nil },
		"did not finish":     func(release chan struct{}) error { <-release; return nil },
		"decoded: encrypted": func(chan struct{}) error { return errors.New("encrypted") },
		"no readable text":   func(chan struct{}) error { return nil },
	} {
		synctest.Test(t, func(t *testing.T) {
			release, first := make(chan struct{}), make(chan bool, 1)
			defer close(release)
			first <- true
			close(first)
			f, network := decoding(t, "application/pdf", func(body io.Reader) (web.Page, error) {
				if <-first {
					return web.Page{}, fail(release)
				}
				return echo(body)
			}, "application/pdf", "%PDF-1")
			_, err := f.Fetch(t.Context(), "http://a.example/")
			wantError(t, err, want)
			if _, err := f.Fetch(t.Context(), "http://a.example/"); err != nil {
				t.Errorf("the fetch after %q: %v", want, err)
			}
			if synctest.Wait(); network.Open() != 0 {
				t.Errorf("%q left a connection open", want)
			}
		})
	}
}

func TestCancelDoesNotWaitForADecoder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, _ := decoding(t, "application/pdf", func(io.Reader) (web.Page, error) {
			<-t.Context().Done()
			return web.Page{}, nil
		}, "application/pdf", "%PDF-1")
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if _, err := f.Fetch(ctx, "http://a.example/"); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want context.Canceled", err)
		}
	})
}

func TestDecoderIsBehindTheLimits(t *testing.T) {
	f, _ := decoding(t, "application/pdf", echo, "application/pdf", strings.Repeat("a", 5<<20+1))
	_, err := f.Fetch(t.Context(), "http://a.example/")
	wantError(t, err, "too large")

	f, _ = decoding(t, "application/pdf", echo, "application/pdf", strings.Repeat("a", 5<<20))
	if page, err := f.Fetch(t.Context(), "http://a.example/"); err != nil || !strings.Contains(page.Text[5<<20:], "was cut") {
		t.Errorf("got %d bytes, %v; want 5 MiB and a note", len(page.Text), err)
	}

	f, _ = decoding(t, "application/pdf", nil, "application/pdf", "%PDF-1")
	_, err = f.Fetch(t.Context(), "http://a.example/")
	wantError(t, err, "PDF, which cannot be read")
}
