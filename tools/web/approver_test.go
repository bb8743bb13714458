package web_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/web"
)

func TestApproverDecidesWithoutAnAgent(t *testing.T) {
	errNo := errors.New("no")
	for name, tt := range map[string]struct {
		decide func() error
		sent   int
		is     error
	}{
		"yes":   {func() error { return nil }, 2, nil},
		"no":    {func() error { return errNo }, 0, errNo},
		"panic": {func() error { panic("boom") }, 0, nil},
	} {
		var asked []web.Outgoing
		sent := 0
		approver := approveFunc(func(r web.Outgoing) error { asked = append(asked, r); return tt.decide() })
		search := searchFunc(func(web.Query) ([]web.Hit, error) { sent++; return nil, nil })
		fetch := fetchFunc(func(string) (web.Page, error) { sent++; return web.Page{Text: "text"}, nil })

		_, searchErr := run(t, web.Sources{Search: search, Approver: approver}, `{"query":" CPI "}`, nil)
		_, fetchErr := run(t, web.Sources{Fetch: fetch, Approver: approver, AnyURL: true}, `{"url":"`+address+`"}`, nil)
		for _, err := range []error{searchErr, fetchErr} {
			if sent != tt.sent || (err == nil) != (sent > 0) || tt.is != nil && !errors.Is(err, tt.is) {
				t.Errorf("%s: %d sent, with the error %v", name, sent, err)
			}
		}
		if diff := cmp.Diff([]web.Outgoing{{Tool: web.SearchTool, Text: "CPI"}, {Tool: web.FetchTool, Text: address}}, asked); diff != "" {
			t.Errorf("%s: asked (-want +got):\n%s", name, diff)
		}
	}
}

func TestSlowApprovalMovesTheDateOrEndsWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := finding(nil, web.Hit{URL: address})
		s.Approver = approveFunc(func(web.Outgoing) error { time.Sleep(time.Hour); return nil })
		search, call := web.Tools(s)[0], tools.Call{Input: []byte(`{"query":"CPI"}`), Now: now}

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		start := time.Now()
		if _, err := search.Run(ctx, call); !errors.Is(err, context.DeadlineExceeded) || time.Since(start) != time.Minute {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
		result, err := search.Run(t.Context(), call)
		if err != nil || !result.Sources[0].AsOf.Equal(now.Add(time.Hour)) {
			t.Errorf("got %+v, %v", result, err)
		}
	})
}
