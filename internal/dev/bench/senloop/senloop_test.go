package senloop_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/senloop"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
)

func eachDialect(t *testing.T, test func(*testing.T, workload.Dialect)) {
	for _, d := range workload.Dialects() {
		t.Run(d.String(), func(t *testing.T) { test(t, d) })
	}
}

func TestPacedTakesOnlyAsLongAsItsSlowestTool(t *testing.T) {
	eachDialect(t, func(t *testing.T, d workload.Dialect) {
		synctest.Test(t, func(t *testing.T) {
			w := workload.Paced()
			play, _ := peer.Prepare(senloop.New(d), w, d)
			start := time.Now()
			if err := play(t.Context()); err != nil {
				t.Fatal(err)
			}
			if got := time.Since(start); got != w.Delays[0] {
				t.Errorf("took %v, want %v", got, w.Delays[0])
			}
		})
	})
}

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func TestTextDoesNotWaitForTheNextDelta(t *testing.T) {
	type arrival struct {
		Text   string
		Second int
	}
	eachDialect(t, func(t *testing.T, d workload.Dialect) {
		synctest.Test(t, func(t *testing.T) {
			w := workload.Answer(20)
			events := w.Replies[0].Events(d, 0)
			for i := range events {
				events[i].Wait = time.Second
			}
			opening := map[workload.Dialect]int{workload.Anthropic: 3, workload.OpenAI: 1}[d] // events before the text
			var got, want []arrival
			for i, text := range w.Replies[0].Text {
				want = append(want, arrival{text, opening + i + 1})
			}
			slow := transport(func(req *http.Request) (*http.Response, error) { return workload.Respond(req, events), nil })
			start := time.Now()
			run := senloop.New(d)(peer.Config{Work: w, Client: &http.Client{Transport: slow}, OnText: func(text string) {
				got = append(got, arrival{text, int(time.Since(start).Seconds())})
			}})
			if _, err := run(t.Context()); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("arrivals (-want +got):\n%s", diff)
			}
		})
	})
}

func TestTurnUsesOneConnection(t *testing.T) {
	eachDialect(t, func(t *testing.T, d workload.Dialect) {
		w := workload.Turn()
		p := workload.NewPlayer(w, d)
		server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, req *http.Request) {
			resp, err := p.RoundTrip(req)
			if err != nil {
				http.Error(out, err.Error(), http.StatusBadRequest)
				return
			}
			defer resp.Body.Close()
			out.Header().Set("Content-Type", resp.Header.Get("Content-Type"))
			for buf := make([]byte, 4096); err == nil; {
				var n int
				n, err = resp.Body.Read(buf)
				_, _ = out.Write(buf[:n]) // the client reports a loss
				out.(http.Flusher).Flush()
			}
		}))
		defer server.Close()
		var dials atomic.Int32
		counting := &http.Transport{DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			dials.Add(1)
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		}}
		defer counting.CloseIdleConnections()

		run := senloop.New(d)(peer.Config{Work: w, Client: &http.Client{Transport: counting}, Tool: p.RunTool, OnText: func(string) {}})
		answer, err := run(t.Context())
		if err == nil {
			err = p.Check(answer)
		}
		if err != nil {
			t.Fatal(err)
		}
		if n := dials.Load(); n != 1 {
			t.Errorf("%d requests took %d connections, want 1", len(w.Replies), n)
		}
	})
}
