package openaicompat_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/openaicompat"
)

func TestDescribe(t *testing.T) {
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
		{"/elsewhere", "", "m", 8192, "Local server", true, 8192},
	} {
		routes := http.NewServeMux()
		routes.HandleFunc(c.path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, c.body) })
		server := httptest.NewServer(routes)
		defer server.Close()
		p, err := openaicompat.New(openaicompat.Config{BaseURL: server.URL, Model: c.model, ContextTokens: c.configured, HTTPClient: server.Client()})
		if err != nil {
			t.Fatal(err)
		}
		want := provider.Engine{Name: c.name, Model: c.model, Local: true, ClientTools: c.tools, ContextTokens: c.window}
		if c.model == "" && c.name != "llama.cpp" { // which ignores the name
			want.Model = "m"
		}
		got, err := p.Describe(t.Context())
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s, model %q: error %v (-want +got):\n%s", c.path, c.model, err, diff)
		}
	}
}
