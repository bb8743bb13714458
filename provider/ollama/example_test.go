package ollama_test

import (
	"context"
	"fmt"
	"log"

	"github.com/senzoukria/sen/provider/ollama"
	"github.com/senzoukria/sen/provider/providertest"
)

func Example() {
	// A fake server keeps this example offline. A host sets only Model.
	model := providertest.New()
	model.Engine.ContextTokens = 40960
	fake := providertest.NewServer(providertest.Ollama, model)

	local, err := ollama.New(ollama.Config{Model: "qwen3:8b", HTTPClient: fake.Client()})
	if err != nil {
		log.Fatal(err)
	}
	engine, err := local.Describe(context.Background()) // or give local to sen.New
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: tools %t, window %d\n", engine.Model, engine.ClientTools, engine.ContextTokens)
	// Output: qwen3:8b: tools true, window 16384
}
