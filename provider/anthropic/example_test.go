package anthropic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/anthropic"
	"github.com/senzoukria/sen/provider/providertest"
)

func Example() {
	// A fake engine keeps this example offline. A host sets only APIKey.
	fake := providertest.NewServer(providertest.Anthropic, providertest.New(providertest.Join(
		providertest.Search("CPI schedule", "https://example.com/cpi"),
		providertest.Say("CPI is due at 08:30 ET."),
	)))
	claude, err := anthropic.New(anthropic.Config{APIKey: "my-key", Effort: provider.EffortLow, HTTPClient: fake.Client()})
	if err != nil {
		log.Fatal(err)
	}
	agent, err := sen.New(sen.Config{Provider: claude})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := agent.Ask(context.Background(), nil, "When is CPI?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Text)
	fmt.Println(answer.Sources[0].URL, "from", answer.Usage.Searches, "search")
	// Output:
	// CPI is due at 08:30 ET.
	// https://example.com/cpi from 1 search
}

func ExampleModels() {
	// A fake engine keeps this example offline.
	model := providertest.New()
	model.Engine = provider.Engine{Model: "claude-opus-5-6", ContextTokens: 1_000_000, Images: true}
	fake := providertest.NewServer(providertest.Anthropic, model)

	models, err := anthropic.Models(context.Background(), anthropic.Config{APIKey: "my-key", WorkspaceID: "wrkspc_01", HTTPClient: fake.Client()})
	if err != nil {
		log.Fatal(err) // with FaultAuth if a key is wrong
	}
	for _, m := range models {
		fmt.Println(m.Model, m.ContextTokens, "sees:", m.Images)
	}
	// Output: claude-opus-5-6 1000000 sees: true
}
