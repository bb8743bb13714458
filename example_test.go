package sen_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/provider/providertest"
	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app/apptest"
)

// A first question. A scripted engine stands in for anthropic.New, groq.New,
// ollama.New or openaicompat.New, and the sample workspace for the host's data.
func Example() {
	engine := providertest.New(
		providertest.Call("read_calendar", `{"hours":24}`),
		providertest.Say("Crude stocks come out tomorrow."),
	)
	agent, err := sen.New(sen.Config{Provider: engine, App: apptest.Sample(time.Now).Sources()})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := agent.Ask(context.Background(), nil, "What is on the calendar?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Calls[0].Name)
	fmt.Println(answer.Text)
	// Output:
	// read_calendar
	// Crude stocks come out tomorrow.
}

// A host must handle EventRetract: here the stream breaks, and the half price
// that was shown is taken back before the loop tries again.
func ExampleAgent_Stream() {
	engine := providertest.New(
		providertest.Call("read_chart", `{}`),
		providertest.Join(providertest.Say("The POC is 214"), providertest.Cut()),
		providertest.Say("The POC is 21440.00."),
	)
	agent, err := sen.New(sen.Config{Provider: engine, App: apptest.Sample(time.Now).Sources()})
	if err != nil {
		log.Fatal(err)
	}
	var chat sen.Conversation
	var screen string
	for event, err := range agent.Stream(context.Background(), &chat, "Where is the POC?") {
		switch event.Kind {
		case sen.EventText:
			screen += event.Text
		case sen.EventRetract:
			screen = screen[:len(screen)-len(event.Text)]
		case sen.EventToolStart:
			fmt.Println("running", event.Call.Name)
		case sen.EventRetry:
			fmt.Println("retrying after", event.Failure.Kind)
		case sen.EventDone:
			fmt.Println(event.Answer.Stop, err)
		}
	}
	fmt.Println(screen)
	// Output:
	// running read_chart
	// retrying after broken_stream
	// answered <nil>
	// The POC is 21440.00.
}

// A tool of the host's own.
func ExampleConfig_tools() {
	type contract struct {
		Symbol string `json:"symbol" jsonschema:"required"`
	}
	margin := tools.New(tools.Spec{Name: "read_margin", Description: "The broker's day margin for one contract."},
		func(_ context.Context, _ tools.Call, c contract) (tools.Result, error) {
			return tools.Result{Text: c.Symbol + " day margin: 100.00 USD"}, nil
		})

	engine := providertest.New(providertest.Call("read_margin", `{"symbol":"MNQ"}`), providertest.Say("100 USD."))
	agent, err := sen.New(sen.Config{Provider: engine, Tools: []sen.Tool{margin}})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := agent.Ask(context.Background(), nil, "What is the margin for MNQ?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Calls[0].Result)
	// Output: MNQ day margin: 100.00 USD
}

func ExampleAgent_Capabilities() {
	sources := apptest.Sample(time.Now).Sources()
	sources.Accounts = nil
	agent, err := sen.New(sen.Config{
		Provider: providertest.New(),
		App:      sources,
		Switches: capability.Switches{InternetOff: true},
	})
	if err != nil {
		log.Fatal(err)
	}
	grid, _ := agent.Capabilities(context.Background()) // with an error, the grid says so
	fmt.Println(grid.Title)
	for _, item := range grid.Items {
		if item.On {
			fmt.Println("on: ", item.Label)
		} else {
			fmt.Println("off:", item.Label+".", item.Why)
		}
	}
	// Output:
	// What I can do here
	// on:  Read your chart and your modules
	// off: Search the web and read pages. The Internet access switch is off.
	// off: Read your broker account. This is not connected in the app.
	// on:  Read the calendar and news
	// on:  Read your backtests
	// on:  Know your scripts and the autopilot
}

// A chat is saved, and goes on with another engine.
func ExampleConversation() {
	ask := func(chat *sen.Conversation, engine sen.Provider, question string) {
		agent, err := sen.New(sen.Config{Provider: engine})
		if err != nil {
			log.Fatal(err)
		}
		if _, err := agent.Ask(context.Background(), chat, question); err != nil {
			log.Fatal(err)
		}
	}
	chat := new(sen.Conversation)
	ask(chat, providertest.New(providertest.Say("Aggressive buys minus sells.")), "What is delta?")
	saved, err := json.Marshal(chat)
	if err != nil {
		log.Fatal(err)
	}

	loaded := new(sen.Conversation)
	if err := loaded.UnmarshalJSON(saved); err != nil {
		log.Fatal(err)
	}
	ask(loaded, providertest.New(providertest.Say("Its running sum.")), "And CVD?")
	for _, turn := range loaded.Turns() {
		fmt.Println(turn.Question, turn.Answer.Text)
	}
	// Output:
	// What is delta? Aggressive buys minus sells.
	// And CVD? Its running sum.
}

// A harness checks what the model is told when a source fails, and what the
// trader is told when the engine does.
func Example_harness() {
	workspace := &apptest.Workspace{Fail: map[string]error{"read_account": errors.New("broker disconnected")}}
	engine := providertest.New(providertest.Call("read_account", `{}`), providertest.Fail("auth"))
	agent, err := sen.New(sen.Config{Provider: engine, App: workspace.Sources()})
	if err != nil {
		log.Fatal(err)
	}
	var chat sen.Conversation
	answer, err := agent.Ask(context.Background(), &chat, "Am I flat?")
	fmt.Println("call:", answer.Calls[0].Cause)
	fmt.Println("error:", err != nil, answer.Failure.Kind)
	fmt.Println("the chat can go on:", providertest.CheckHistory(chat.Messages()) == nil)
	// Output:
	// call: failed
	// error: true auth
	// the chat can go on: true
}
