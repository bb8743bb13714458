package groq_test

import (
	"context"
	"fmt"
	"log"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/groq"
	"github.com/senzoukria/sen/provider/providertest"
)

func Example() {
	// A fake engine keeps this example offline. A host sets only APIKey.
	fake := providertest.NewServer(providertest.Groq, providertest.New(providertest.Say("The price with the most volume.")))
	engine, err := groq.New(groq.Config{APIKey: "my-key", Effort: provider.EffortLow, HTTPClient: fake.Client()})
	if err != nil {
		log.Fatal(err)
	}
	agent, err := sen.New(sen.Config{Provider: engine})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := agent.Ask(context.Background(), nil, "What is the POC?")
	fmt.Println(answer.Engine.Name, "says:", answer.Text, err)
	// Output: Groq says: The price with the most volume. <nil>
}

func ExampleModels() {
	// A fake engine keeps this example offline.
	model := providertest.New()
	model.Engine = provider.Engine{Model: "qwen/qwen3.8-27b", ClientTools: true, Images: true}
	fake := providertest.NewServer(providertest.Groq, model)

	models, err := groq.Models(context.Background(), groq.Config{APIKey: "my-key", HTTPClient: fake.Client()})
	if err != nil {
		log.Fatal(err) // with FaultAuth if a key is wrong
	}
	for _, m := range models {
		fmt.Println(m.Model, "sees:", m.Images)
	}
	// Output: qwen/qwen3.8-27b sees: true
}
