package adaptertest_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/anthropic"
	"github.com/senzoukria/sen/provider/groq"
	"github.com/senzoukria/sen/provider/ollama"
	"github.com/senzoukria/sen/provider/openaicompat"
	pt "github.com/senzoukria/sen/provider/providertest"
)

var locals = []pt.Dialect{pt.LlamaCPP, pt.Ollama}

// routes returns a client that answers one path with body, and others with a
// bare 404.
func routes(path, body string) *http.Client {
	return transport(func(r *http.Request) (*http.Response, error) {
		if r.URL.Path != path {
			return response(http.StatusNotFound, strings.NewReader("Cannot GET "+r.URL.Path)), nil
		}
		return response(http.StatusOK, strings.NewReader(body)), nil
	}).client()
}

func describe(t *testing.T, p provider.Provider, err error) provider.Engine {
	t.Helper()
	check(t, err)
	engine, err := p.Describe(t.Context())
	check(t, err)
	return engine
}

func TestDescribeOpenAIServers(t *testing.T) {
	const (
		props    = `{"chat_template_caps":{"supports_tools":false},"default_generation_settings":{"n_ctx":4096}}`
		lmStudio = `{"models":[
			{"key":"e","type":"embedding","loaded_instances":[{"id":"e","config":{"context_length":512}}]},
			{"key":"idle","type":"llm","max_context_length":40960,"capabilities":{"trained_for_tool_use":false},"loaded_instances":[]},
			{"key":"m","type":"llm","max_context_length":40960,"capabilities":{"trained_for_tool_use":true},"loaded_instances":[
				{"id":"m","config":{"context_length":4096}},{"id":"m:2","config":{"context_length":8192}}]}]}`
		older = `{"data":[
			{"id":"e","type":"embeddings","state":"loaded","loaded_context_length":512},
			{"id":"idle","state":"not-loaded","max_context_length":40960,"capabilities":[]},
			{"id":"m","state":"loaded","max_context_length":40960,"loaded_context_length":4096,"capabilities":["tool_use"]}]}`
		vLLM = `{"data":[{"id":"other","max_model_len":1},{"id":"m","max_model_len":32768}]}`
	)
	for _, c := range []struct {
		path, body, model string
		configured        int
		name              string
		tools             bool
		window            int
	}{
		{"/props", props, "m", 0, "llama.cpp", false, 4096},
		{"/props", props, "m", 2048, "llama.cpp", false, 2048},
		{"/props", props, "m", 8192, "llama.cpp", false, 4096},
		{"/props", `{"default_generation_settings":{"n_ctx":512}}`, "", 0, "llama.cpp", true, 512},
		{"/api/v1/models", lmStudio, "m", 0, "LM Studio", true, 4096},
		{"/api/v1/models", lmStudio, "m:2", 0, "LM Studio", true, 8192},
		{"/api/v1/models", lmStudio, "", 0, "LM Studio", true, 4096},
		{"/api/v1/models", lmStudio, "idle", 0, "LM Studio", false, 0},
		{"/api/v0/models", older, "m", 0, "LM Studio", true, 4096},
		{"/api/v0/models", older, "", 0, "LM Studio", true, 4096},
		{"/api/v0/models", older, "idle", 0, "LM Studio", false, 0},
		{"/v1/models", vLLM, "m", 0, "vLLM", true, 32768},
		{"/v1/models", `{"data":[{"id":"m","max_model_len":9}]}`, "", 0, "vLLM", true, 9},
		{"/v1/models", vLLM, "absent", 0, "Local server", true, 0},
		{"/props", "<html>", "m", 0, "Local server", true, 0},
		{"/props", `{"error":"Unexpected endpoint"}`, "m", 0, "Local server", true, 0},
		{"/api/v1/models", `{"models":7}`, "m", 0, "Local server", true, 0},
		{"", "", "m", 8192, "Local server", true, 8192},
	} {
		p, err := openaicompat.New(openaicompat.Config{BaseURL: nowhere, Model: c.model, ContextTokens: c.configured, HTTPClient: routes(c.path, c.body)})
		if c.model == "" && c.name != "llama.cpp" { // which ignores the name
			c.model = "m"
		}
		equal(t, c.path+" "+c.model, describe(t, p, err), provider.Engine{Name: c.name, Model: c.model, Local: true, ClientTools: c.tools, ContextTokens: c.window})
	}
}

func TestDescribeOllama(t *testing.T) {
	const info = `"model_info":{"general.architecture":"q","q.context_length":32768,"q.vision.context_length":77}`
	for _, c := range []struct {
		path, body string
		configured int
		tools      bool
		window     int
	}{
		{"/api/show", `{"capabilities":["completion","tools"],` + info + `}`, 0, true, 16384},
		{"/api/show", `{"capabilities":["completion"],` + info + `}`, 65536, false, 32768},
		{"/api/show", `{` + info + `}`, 4096, true, 4096},
		{"/api/show", `[]`, 0, true, 16384},
		{"", "", 0, true, 16384},
	} {
		p, err := ollama.New(ollama.Config{BaseURL: nowhere + "/api/", Model: "m", ContextTokens: c.configured, HTTPClient: routes(c.path, c.body)})
		equal(t, c.body, describe(t, p, err), provider.Engine{Name: "Ollama", Model: "m", Local: true, ClientTools: c.tools, ContextTokens: c.window})
	}
}

func TestDescribeHostedEnginesAsksNothing(t *testing.T) {
	hc := transport(func(*http.Request) (*http.Response, error) { return nil, errors.New("it made a request") }).client()
	claude, err := anthropic.New(anthropic.Config{HTTPClient: hc})
	equal(t, "Claude", describe(t, claude, err), provider.Engine{Name: "Claude", Model: anthropic.DefaultModel, ClientTools: true, ServerWeb: true, ContextTokens: 1_000_000})
	claude, err = anthropic.New(anthropic.Config{HTTPClient: hc, Model: "m", NoServerWeb: true})
	equal(t, "without its web tools", describe(t, claude, err), provider.Engine{Name: "Claude", Model: "m", ClientTools: true})
	fast, err := groq.New(groq.Config{HTTPClient: hc})
	equal(t, "Groq", describe(t, fast, err), provider.Engine{Name: "Groq", Model: groq.DefaultModel, ClientTools: true, ContextTokens: 131072})
	fast, err = groq.New(groq.Config{HTTPClient: hc, Model: "groq/compound"})
	equal(t, "compound", describe(t, fast, err), provider.Engine{Name: "Groq", Model: "groq/compound"})
}

func TestFailedDescribeIsNotRemembered(t *testing.T) {
	for _, d := range locals {
		faults := map[int]provider.Fault{0: provider.FaultUnreachable, 401: provider.FaultAuth, 429: provider.FaultRateLimit, 502: provider.FaultOverload, 503: provider.FaultOverload}
		if d == pt.Ollama {
			faults[404] = provider.FaultNoModel
		}
		for status, fault := range faults {
			up, model := false, pt.New()
			model.Engine.ContextTokens = 4096
			p := connect(t, d, transport(func(r *http.Request) (*http.Response, error) {
				switch {
				case up:
					return pt.NewServer(d, model).Client().Transport.RoundTrip(r)
				case status == 0:
					return nil, errors.New("refused")
				}
				return response(status, strings.NewReader(`{"error":"model 'm' not found"}`)), nil
			}).client())
			engine, err := p.Describe(t.Context())
			failure(t, err, fault)
			equal(t, "model", engine.Model, "m")
			up = true
			equal(t, "window", describe(t, p, nil).ContextTokens, 4096)
		}
	}
}

func TestDescribeProbesOnce(t *testing.T) {
	for _, d := range locals {
		synctest.Test(t, func(t *testing.T) {
			var probes atomic.Int32
			model := pt.New()
			model.Engine.ContextTokens = 4096
			p := connect(t, d, transport(func(r *http.Request) (*http.Response, error) {
				probes.Add(1)
				time.Sleep(2 * time.Second)
				return pt.NewServer(d, model).Client().Transport.RoundTrip(r)
			}).client())
			var wg sync.WaitGroup
			for range 20 {
				wg.Go(func() {
					if _, err := p.Describe(t.Context()); err != nil {
						t.Error(err)
					}
				})
			}
			synctest.Wait()
			impatient, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			if _, err := p.Describe(impatient); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("a waiting Describe ended with %v", err)
			}
			wg.Wait()
			describe(t, p, nil)
			equal(t, "probes", probes.Load(), 1)
		})
	}
}

func TestDescribeGivesUpOnAHungServer(t *testing.T) {
	for _, d := range locals {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			_, err := connect(t, d, transport(func(r *http.Request) (*http.Response, error) {
				<-r.Context().Done()
				return nil, r.Context().Err()
			}).client()).Describe(t.Context())
			failure(t, err, provider.FaultUnreachable)
			equal(t, "time taken", time.Since(start), 15*time.Second)
			if errors.Is(err, context.DeadlineExceeded) {
				t.Error("it passes for the caller's own deadline")
			}
		})
	}
}

func errorOf[P any](_ P, err error) error { return err }

func TestBadConfigIsNamed(t *testing.T) {
	for want, err := range map[string]error{
		"anthropic: APIKey":                        errorOf(anthropic.New(anthropic.Config{APIKey: " "})),
		"anthropic: MaxTokens":                     errorOf(anthropic.New(anthropic.Config{APIKey: "k", MaxTokens: -1})),
		"groq: APIKey":                             errorOf(groq.New(groq.Config{})),
		"groq: MaxTokens":                          errorOf(groq.New(groq.Config{APIKey: "k", MaxTokens: -1})),
		"ollama: Model":                            errorOf(ollama.New(ollama.Config{})),
		"ollama: MaxTokens or ContextTokens":       errorOf(ollama.New(ollama.Config{Model: "m", ContextTokens: -1})),
		"openaicompat: BaseURL":                    errorOf(openaicompat.New(openaicompat.Config{})),
		"openaicompat: MaxTokens or ContextTokens": errorOf(openaicompat.New(openaicompat.Config{BaseURL: nowhere, MaxTokens: -1})),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestDefaultsAndLimitsReachTheWire(t *testing.T) {
	var got *http.Request
	source := play("")
	hc := transport(func(r *http.Request) (*http.Response, error) { // in memory, whatever the address
		got = r
		return source.RoundTrip(r)
	}).client()
	want := func(p provider.Provider, err error) func(address, header, value, limit string) {
		check(t, err)
		send(t, p, question())
		return func(address, header, value, limit string) {
			equal(t, "address and "+header, []string{got.URL.String(), got.Header.Get(header)}, []string{address, value})
			if body := string(source.sent[len(source.sent)-1]); !strings.Contains(body, limit) {
				t.Errorf("no %s in %s", limit, body)
			}
		}
	}
	want(anthropic.New(anthropic.Config{APIKey: "k\n", HTTPClient: hc}))("https://api.anthropic.com/v1/messages", "X-Api-Key", "k", `"max_tokens":16000`)
	want(anthropic.New(anthropic.Config{BaseURL: nowhere, MaxTokens: 7, HTTPClient: hc}))(nowhere+"/v1/messages", "Anthropic-Version", "2026-10-21", `"max_tokens":7`)
	want(groq.New(groq.Config{APIKey: "k", HTTPClient: hc}))("https://api.groq.com/openai/v1/chat/completions", "Authorization", "Bearer k", `"max_completion_tokens":2000`)
	want(ollama.New(ollama.Config{Model: "m", MaxTokens: 7, HTTPClient: hc}))("http://localhost:11434/api/chat", "Authorization", "", `"num_predict":7`)
	want(openaicompat.New(openaicompat.Config{BaseURL: nowhere, MaxTokens: 7, HTTPClient: hc}))(nowhere+"/v1/chat/completions", "Authorization", "", `"max_tokens":7`)
}
