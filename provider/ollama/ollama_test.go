package ollama_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/ollama"
)

func TestDescribe(t *testing.T) {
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
		{"/elsewhere", "", 0, true, 16384},
	} {
		routes := http.NewServeMux()
		routes.HandleFunc(c.path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, c.body) })
		server := httptest.NewServer(routes)
		defer server.Close()
		p, err := ollama.New(ollama.Config{BaseURL: server.URL + "/api/", Model: "m", ContextTokens: c.configured, HTTPClient: server.Client()})
		if err != nil {
			t.Fatal(err)
		}
		want := provider.Engine{Name: "Ollama", Model: "m", Local: true, ClientTools: c.tools, ContextTokens: c.window}
		got, err := p.Describe(t.Context())
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: error %v (-want +got):\n%s", c.body, err, diff)
		}
	}
}

func TestCloudModelIsNotLocalAndKeepsItsWindow(t *testing.T) {
	for model, remote := range map[string]string{"glm:cloud": "", "gpt-oss:120b-cloud": "", "copy": `"remote_host":"https://ollama.com:443",`} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{`+remote+`"model_info":{"q.context_length":131072}}`)
		}))
		defer server.Close()
		p, err := ollama.New(ollama.Config{BaseURL: server.URL, Model: model, HTTPClient: server.Client()})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := p.Describe(t.Context()); err != nil || got.Local || got.ContextTokens != 131072 {
			t.Errorf("%s is %+v, error %v", model, got, err)
		}
	}
}
