package providertest_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

func TestReplayRepeatsEveryEnding(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		script := []pt.Step{
			pt.Say("Fine."),
			{Err: &provider.Error{Fault: provider.FaultRateLimit, RetryAfter: time.Second}},
			pt.Fail(provider.FaultUnreachable),
			pt.Join(pt.Say("Your"), pt.Fail(provider.FaultBrokenStream)),
			pt.Join(pt.Say("Your"), pt.Stall()),
			pt.Stall(),
		}
		converse := func(client *http.Client, base string) (got []string) {
			for range script {
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				res := do(ctx, client, base+chatPaths[pt.OpenAI], completion)
				got = append(got, fmt.Sprint(res.status, res.header, res.body, res.err != nil, ctx.Err()))
				cancel()
			}
			return got
		}
		rec := &pt.Recorder{Transport: pt.NewServer(pt.OpenAI, pt.New(script...)).Client().Transport}
		want := converse(&http.Client{Transport: rec}, baseURL)

		replay := pt.Replay(viaJSON(t, rec.Exchanges()))
		if diff := cmp.Diff(want, converse(replay, "http://other.test/proxy")); diff != "" {
			t.Error(diff)
		}
		if res := do(t.Context(), replay, baseURL+chatPaths[pt.OpenAI], completion); res.status != 400 || !strings.Contains(res.body, "no more") {
			t.Errorf("past the end: got %+v", res)
		}
	})
}

func TestRecordingHoldsNoKey(t *testing.T) {
	echo := pt.Step{Err: &provider.Error{Fault: provider.FaultAuth, Message: "wrong key " + testKey + " or k9", RequestID: testKey}}
	rec := &pt.Recorder{Transport: pt.NewServer(pt.OpenAI, pt.New(echo)).Client().Transport}
	url := "http://trader:hunter2@private.test" + chatPaths[pt.OpenAI] + "?api_key=k9"
	if res := do(t.Context(), &http.Client{Transport: rec}, url, strings.Replace(completion, "Hi", testKey, 1)); !strings.Contains(res.body, testKey) {
		t.Fatalf("the caller got %+v, want the response unchanged", res)
	}
	got := fmt.Sprint(rec.Exchanges())
	for _, secret := range []string{testKey, "k9", "hunter2", "private.test"} {
		if strings.Contains(got, secret) {
			t.Errorf("the recording holds %q: %s", secret, got)
		}
	}
	if !strings.Contains(got, "Be brief.") || !strings.Contains(got, "wrong key") {
		t.Errorf("the recording lacks what was said: %s", got)
	}
}
