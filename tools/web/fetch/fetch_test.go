package fetch_test

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/tools/web/fetch"
	"github.com/senzoukria/sen/tools/web/internal/webtest"
)

// allocated returns the mebibytes that run allocates in all.
func allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return (after.TotalAlloc - before.TotalAlloc) >> 20
}

func TestFetchSendsNothingPrivate(t *testing.T) {
	t.Setenv("HTTP_PROXY", "http://proxy.example")
	f, network := serve(t, func(w http.ResponseWriter, r *http.Request) {
		for _, name := range []string{"Cookie", "Referer", "Authorization"} {
			if r.Header.Get(name) != "" {
				t.Errorf("the request has a %s", name)
			}
		}
		if r.URL.Path == "/" {
			http.SetCookie(w, &http.Cookie{Name: "id", Value: "1"})
			http.Redirect(w, r, "/specs?root=NQ H7", http.StatusMovedPermanently)
			return
		}
		fmt.Fprint(w, "<html><title>NQ &amp; MNQ</title><p>Tick: 0.25")
	})
	got, err := f.Fetch(t.Context(), "http://a.example/")
	want := web.Page{URL: "http://a.example/specs?root=NQ%20H7", Title: "NQ & MNQ", Text: "Tick: 0.25"}
	if err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if diff := cmp.Diff([]string{"a.example", "a.example"}, network.Lookups()); diff != "" {
		t.Errorf("lookups (-want +got):\n%s", diff)
	}
}

func TestCertificateIsChecked(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(redirector))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	f := fetch.New(fetch.Config{
		LookupIP: new(webtest.Network).LookupIP,
		Dial: func(context.Context, netip.AddrPort) (net.Conn, error) {
			return net.Dial("tcp", server.Listener.Addr().String())
		},
	})
	_, err := f.Fetch(t.Context(), "https://example.com/")
	wantError(t, err, "certificate")
}

func TestRedirectLimit(t *testing.T) {
	f, network := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if left, _ := strconv.Atoi(r.URL.Path[1:]); left > 0 {
			http.Redirect(w, r, fmt.Sprint("/", left-1), http.StatusTemporaryRedirect)
		}
		fmt.Fprint(w, "arrived")
	})
	if page, err := f.Fetch(t.Context(), "http://a.example/5"); err != nil || page.URL != "http://a.example/0" {
		t.Errorf("5 redirects: got %+v, %v", page, err)
	}
	_, err := f.Fetch(t.Context(), "http://a.example/6")
	wantError(t, err, "too many redirects")
	if got := len(network.Dials()); got != 12 {
		t.Errorf("%d requests, want 6 for each", got)
	}
}

// A bubble ends only when its goroutines have, so these also show that a fetch
// leaves none behind.
func TestEveryEndingClosesTheConnection(t *testing.T) {
	header := func(name, value string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set(name, value)
			fmt.Fprint(w, "some text")
		}
	}
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	tests := []struct {
		name    string
		handler http.HandlerFunc
		want    string // in the error
		took    time.Duration
	}{
		{"page", redirector, "", 0},
		{"error status", status(http.StatusForbidden), "403 Forbidden", 0},
		{"no content", status(http.StatusNoContent), "no readable text", 0},
		{"redirect to nowhere", status(http.StatusFound), "without a valid address", 0},
		{"short body", header("Content-Length", "1000"), "broke off", 0},
		{"huge header", header("X-Padding", strings.Repeat("a", 1<<20)), "header", 0},
		{"brotli", header("Content-Encoding", "br"), "compressed", 0},
		{"bad gzip", header("Content-Encoding", "gzip"), "broke off", 0},
		{"video", header("Content-Type", "video/mp4"), "video/mp4", 0},
		{"silence", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "within 15s", 15 * time.Second},
		{"drip", func(w http.ResponseWriter, r *http.Request) {
			for r.Context().Err() == nil {
				fmt.Fprint(w, "drip ")
				w.(http.Flusher).Flush()
				select {
				case <-time.After(time.Second):
				case <-r.Context().Done():
				}
			}
		}, "within 15s", 15 * time.Second},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f, network := serve(t, tt.handler)
				start := time.Now()
				_, err := f.Fetch(t.Context(), "http://a.example/")
				if took := time.Since(start); took != tt.took || tt.want == "" && err != nil {
					t.Errorf("took %v, want %v; error %v", took, tt.took, err)
				}
				if tt.want != "" {
					wantError(t, err, tt.want)
				}
				if synctest.Wait(); network.Open() != 0 {
					t.Error("the connection is still open")
				}
			})
		})
	}
}

func TestCancelDuringHandshake(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := net.Pipe()
		f := fetch.New(fetch.Config{
			LookupIP: new(webtest.Network).LookupIP,
			Dial:     func(context.Context, netip.AddrPort) (net.Conn, error) { return client, nil },
		})
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if _, err := f.Fetch(ctx, "https://a.example/"); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want context.Canceled", err)
		}
		synctest.Wait()
		if _, err := server.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("the server read %v, want the connection closed", err)
		}
	})
}

func TestEndlessBodyIsCut(t *testing.T) {
	for _, encoding := range []string{"identity", "gzip"} {
		t.Run(encoding, func(t *testing.T) {
			f, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "text/plain")
				w.Header().Set("Content-Encoding", encoding)
				var out io.Writer = w
				if encoding == "gzip" {
					out, _ = gzip.NewWriterLevel(w, gzip.BestSpeed)
				}
				chunk := []byte(strings.Repeat("€", 10_000)) // 5 MiB ends inside one
				for {
					if _, err := out.Write(chunk); err != nil {
						return
					}
				}
			})
			var page web.Page
			var err error
			if mib := allocated(func() { page, err = f.Fetch(t.Context(), "http://a.example/") }); mib > 64 {
				t.Errorf("allocated %d MiB", mib)
			}
			if err != nil || strings.Count(page.Text, "€") != 5<<20/3 || !strings.Contains(page.Text[5<<20:], "5 MiB") {
				t.Errorf("got %d bytes, %v; want 5 MiB and a note", len(page.Text), err)
			}
		})
	}
}

func TestBinaryPageIsAnError(t *testing.T) {
	const pdf = "%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj"
	for _, tt := range []struct{ contentType, body, want string }{
		{"application/pdf", pdf, "PDF"},
		{"text/html", pdf, "PDF"},
		{"text/plain", "\n\n" + pdf, "PDF"},
		{"application/octet-stream", pdf, "PDF"},
		{"", pdf, "PDF"},
		{"image/png", "\x89PNG\r\n\x1a\n", "image/png"},
		{"image/svg+xml", "<svg/>", "image/svg+xml"},
		{"text/html", "PK\x03\x04" + strings.Repeat("a", 2000), "application/zip"},
		{"text/csv", "\x00\x01\x02\xff\xfe\x03 quote", "binary"},
		{"", "\x00\x01\x02\xff\xfe\x03 quote", "binary"},
	} {
		f, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", tt.contentType)
			fmt.Fprint(w, tt.body)
		})
		page, err := f.Fetch(t.Context(), "http://a.example/")
		wantError(t, err, tt.want)
		if page != (web.Page{}) {
			t.Errorf("%q as %q gave %+v", tt.body, tt.contentType, page)
		}
	}
}
