package providertest_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider/ollama"
	"github.com/senzoukria/sen/provider/providertest"
	"github.com/senzoukria/sen/tools/app/apptest"
)

func ExampleChoose() {
	model := providertest.New(providertest.Choose("The POC is 1234.50."))
	client := providertest.NewServer(providertest.Ollama, model).Client()
	local, err := ollama.New(ollama.Config{Model: "smollm3", Guided: true, HTTPClient: client})
	if err != nil {
		log.Fatal(err)
	}
	agent, err := sen.New(sen.Config{Provider: local, App: apptest.Sample(time.Now).Sources()})
	if err != nil {
		log.Fatal(err)
	}
	if answer, err := agent.Ask(context.Background(), nil, "Where is the POC?"); err != nil {
		fmt.Printf("%s %q\n", answer.Failure.Kind, answer.Text)
	}
	// Output: bad_reply ""
}
