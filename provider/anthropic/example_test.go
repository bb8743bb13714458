package anthropic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider/anthropic"
	"github.com/senzoukria/sen/provider/providertest"
)

func Example() {
	// A fake engine keeps this example offline. A host sets only APIKey.
	fake := providertest.NewServer(providertest.Anthropic, providertest.New(providertest.Join(
		providertest.Search("CPI schedule", "https://example.com/cpi"),
		providertest.Say("CPI is due at 08:30 ET."),
	)))
	claude, err := anthropic.New(anthropic.Config{APIKey: "my-key", HTTPClient: fake.Client()})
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
	fmt.Println(answer.Sources[0].URL)
	// Output:
	// CPI is due at 08:30 ET.
	// https://example.com/cpi
}
