package providertest_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

const (
	baseURL = "http://engine.test"
	testKey = "sk-test-0123456789"
)

var chatPaths = map[pt.Dialect]string{
	pt.Anthropic: "/v1/messages",
	pt.OpenAI:    "/v1/chat/completions",
	pt.Groq:      "/openai/v1/chat/completions",
	pt.LlamaCPP:  "/v1/chat/completions",
	pt.Ollama:    "/api/chat",
}

type response struct {
	status int
	header http.Header
	body   string
	err    error
}

// do posts body, or makes a GET if there is none.
func do(ctx context.Context, client *http.Client, url, body string) response {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	req, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return response{err: err}
	}
	req.Header.Set("Authorization", "Bearer "+testKey)
	req.Header.Set("Anthropic-Version", "2026-10-21")
	res, err := client.Do(req)
	if err != nil {
		return response{err: err}
	}
	defer res.Body.Close()
	data, err := io.ReadAll(res.Body)
	return response{res.StatusCode, res.Header, string(data), err}
}

func chat(t *testing.T, srv *pt.Server, d pt.Dialect, body string) (int, string) {
	t.Helper()
	res := do(t.Context(), srv.Client(), baseURL+chatPaths[d], body)
	if res.err != nil {
		t.Fatal(res.err)
	}
	return res.status, res.body
}

// play returns the response of a new server to one request.
func play(ctx context.Context, d pt.Dialect, steps ...pt.Step) response {
	return do(ctx, pt.NewServer(d, pt.New(pt.Join(steps...))).Client(), baseURL+chatPaths[d], request(d))
}

func TestServerCutsAtAnyByte(t *testing.T) {
	for d := range chatPaths {
		whole := play(t.Context(), d, pt.Say("a")).body
		for n := 1; n <= len(whole)+1; n += 7 {
			if got := play(t.Context(), d, pt.Say("a"), pt.Step{Cut: true, After: n}); got.body != whole[:min(n, len(whole))] || got.err != nil {
				t.Fatalf("%s, after %d bytes: got %q, %v", d, n, got.body, got.err)
			}
		}
	}
}

func TestServerStallsUntilCancel(t *testing.T) {
	for d := range chatPaths {
		for _, before := range []pt.Step{{}, pt.Say("Your")} {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
				defer cancel()
				got := play(ctx, d, before, pt.Stall())
				if strings.Contains(got.body, "Your") != (before.Blocks != nil) || !errors.Is(got.err, context.DeadlineExceeded) {
					t.Errorf("%s: got %q, %v", d, got.body, got.err)
				}
			})
		}
	}
}

func TestServerFailures(t *testing.T) {
	limited := pt.Step{Err: &provider.Error{Fault: provider.FaultRateLimit, RetryAfter: 1500 * time.Millisecond, Message: "slow down"}}
	for d := range chatPaths {
		if got := play(t.Context(), d, limited); got.status != 429 || got.header.Get("Retry-After") != "1.5" {
			t.Errorf("%s: got %+v, want a 429 with its wait", d, got)
		}
		got := play(t.Context(), d, pt.Say("Your"), limited)
		if _, after, _ := strings.Cut(got.body, "Your"); got.status != 200 || !strings.Contains(after, "slow down") {
			t.Errorf("%s: got %+v, want the error after the text", d, got)
		}
		if got := play(t.Context(), d, pt.Say("Your"), limited, pt.Step{After: 1}); got.status != 200 || strings.Contains(got.body, "Your") {
			t.Errorf("%s: got %+v, want the error in place of the text", d, got)
		}
		if got := play(t.Context(), d, pt.Fail(provider.FaultUnreachable)); got.status != 0 || got.err == nil {
			t.Errorf("%s: got %+v, want no response", d, got)
		}
		if got := play(t.Context(), d, pt.Say("Your"), pt.Fail(provider.FaultBrokenStream)); !strings.Contains(got.body, "Your") || got.err == nil {
			t.Errorf("%s: got %+v, want text and a dropped connection", d, got)
		}
		if got := play(t.Context(), d, pt.Fail(provider.FaultBadReply)); got.status != 200 || !strings.Contains(got.body, "not JSON") {
			t.Errorf("%s: got %+v, want garbage", d, got)
		}
	}
}

func TestGroqRejectsItsModelsCall(t *testing.T) {
	for _, test := range []struct {
		options string
		call    pt.Step
		fails   bool
	}{
		{``, pt.Call("f", `{}`), false},
		{``, pt.Call("f", `{"a`), true},
		{``, pt.Call("place_order", `{}`), true},
		{`"disable_tool_validation":true,`, pt.Call("place_order", `{}`), false},
		{`"tool_choice":"none",`, pt.Call("f", `{}`), true},
	} {
		_, body := chat(t, pt.NewServer(pt.Groq, pt.New(test.call)), pt.Groq, "{"+test.options+completion[1:])
		if strings.Contains(body, "tool_use_failed") != test.fails || strings.Contains(body, "[DONE]") == test.fails {
			t.Errorf("%+v: got %s", test, body)
		}
	}
}

func TestServerDescribesTheModel(t *testing.T) {
	for _, test := range []struct {
		d                pt.Dialect
		path, body, want string
	}{
		{pt.Anthropic, "/v1/models/m", "", `"max_input_tokens":777`},
		{pt.Anthropic, "/v1/models/x", "", `not_found_error`},
		{pt.Groq, "/openai/v1/models", "", `"context_window":777`},
		{pt.LlamaCPP, "/props", "", `"n_ctx":777`},
		{pt.OpenAI, "/props", "", `404 page not found`},
		{pt.Ollama, "/api/show", `{"model":"m"}`, `"llama.context_length":777`},
		{pt.Ollama, "/api/show", `{"model":"x"}`, `model 'x' not found`},
	} {
		engine := &pt.Provider{Engine: provider.Engine{Model: "m", ContextTokens: 777}}
		if got := do(t.Context(), pt.NewServer(test.d, engine).Client(), baseURL+test.path, test.body); !strings.Contains(got.body, test.want) {
			t.Errorf("%s %s: got %+v, want %s", test.d, test.path, got, test.want)
		}
	}
}

func TestServerOnLoopbackMatchesMemory(t *testing.T) {
	for d, path := range chatPaths {
		for _, step := range []pt.Step{pt.Say("a b"), pt.Fail(provider.FaultUnreachable), pt.Join(pt.Say("a"), pt.Fail(provider.FaultBrokenStream))} {
			srv := pt.NewServer(d, pt.New(step))
			srv.Key = testKey
			listening := httptest.NewServer(srv)
			got, want := do(t.Context(), listening.Client(), listening.URL+path, request(d)), play(t.Context(), d, step)
			listening.Close()
			if got.status != want.status || got.body != want.body || (got.err == nil) != (want.err == nil) {
				t.Errorf("%s: got %+v on loopback and %+v in memory", d, got, want)
			}
		}
	}
}
