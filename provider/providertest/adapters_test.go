package providertest_test

import (
	"testing"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/anthropic"
	"github.com/senzoukria/sen/provider/groq"
	"github.com/senzoukria/sen/provider/ollama"
	"github.com/senzoukria/sen/provider/openaicompat"
	pt "github.com/senzoukria/sen/provider/providertest"
)

func TestAdaptersConform(t *testing.T) {
	for d := range chatPaths {
		t.Run(string(d), func(t *testing.T) {
			pt.Run(t, func(t *testing.T, engine *pt.Provider) provider.Provider {
				engine.Engine.Model, engine.Engine.Images = "m", true
				p, err := adapter(d, pt.NewServer(d, engine))
				if err != nil {
					t.Fatal(err)
				}
				return p
			})
		})
	}
}

func TestGuidedAdaptersConform(t *testing.T) {
	for _, d := range []pt.Dialect{pt.Ollama, pt.LlamaCPP, pt.OpenAI} {
		t.Run(string(d), func(t *testing.T) {
			pt.Run(t, func(t *testing.T, engine *pt.Provider) provider.Provider {
				engine.Engine = provider.Engine{Model: "m", Images: true}
				client := pt.NewServer(d, engine).Client()
				var p provider.Provider
				var err error
				if d == pt.Ollama {
					p, err = ollama.New(ollama.Config{Guided: true, Model: "m", BaseURL: baseURL, HTTPClient: client})
				} else {
					p, err = openaicompat.New(openaicompat.Config{Guided: true, Images: true, Model: "m", BaseURL: baseURL, HTTPClient: client})
				}
				if err != nil {
					t.Fatal(err)
				}
				return p
			})
		})
	}
}

func adapter(d pt.Dialect, srv *pt.Server) (provider.Provider, error) {
	if d == pt.Ollama {
		return ollama.New(ollama.Config{Model: "m", BaseURL: baseURL, HTTPClient: srv.Client()})
	}
	srv.Key = testKey
	switch d {
	case pt.Anthropic:
		return anthropic.New(anthropic.Config{APIKey: testKey, Model: "m", BaseURL: baseURL, HTTPClient: srv.Client()})
	case pt.Groq:
		return groq.New(groq.Config{Images: true, APIKey: testKey, Model: "m", BaseURL: baseURL, HTTPClient: srv.Client()})
	}
	return openaicompat.New(openaicompat.Config{Images: true, APIKey: testKey, Model: "m", BaseURL: baseURL, HTTPClient: srv.Client()})
}
