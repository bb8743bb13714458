package providertest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/anthropic"
	"github.com/senzoukria/sen/provider/groq"
	"github.com/senzoukria/sen/provider/providertest"
	"github.com/senzoukria/sen/tools/app/apptest"
)

func Example() {
	engine := providertest.New(
		providertest.Call("read_autopilot", `{}`),
		providertest.Say("The autopilot is off."),
	)
	agent, err := sen.New(sen.Config{Provider: engine, App: apptest.Sample(time.Now).Sources()})
	if err != nil {
		log.Fatal(err)
	}

	answer, err := agent.Ask(context.Background(), nil, "Is the autopilot armed?")
	fmt.Println(answer.Text, err)
	result := engine.Requests()[1].Messages[2].Blocks[0]
	fmt.Println(result.Kind, result.Name)
	// Output:
	// The autopilot is off. <nil>
	// tool_result read_autopilot
}

func ExampleJoin() {
	engine := providertest.New(
		providertest.Join(providertest.Say("Your stop is at 214"), providertest.Fail(provider.FaultNoCredit)),
	)
	agent, err := sen.New(sen.Config{Provider: engine})
	if err != nil {
		log.Fatal(err)
	}

	answer, _ := agent.Ask(context.Background(), nil, "Where is my stop?")
	fmt.Printf("%q %s %s\n", answer.Text, answer.Stop, answer.Failure.Kind)
	// Output: "Your stop is at 214" failed no_credit
}

func ExampleCheckHistory() {
	fmt.Println(providertest.CheckHistory([]provider.Message{
		{Role: provider.RoleUser, Blocks: []provider.Block{{Kind: provider.KindText, Text: "Read my chart."}}},
		{Role: provider.RoleAssistant, Blocks: []provider.Block{
			{Kind: provider.KindToolUse, ID: "a", Name: "read_chart", Input: json.RawMessage(`{}`)},
		}},
		{Role: provider.RoleUser, Blocks: []provider.Block{{Kind: provider.KindText, Text: "Never mind."}}},
	}))
	// Output: message 2: call "a" has no result before the text
}

// askClaude asks one question through the Anthropic adapter and client.
func askClaude(client *http.Client, key string) sen.Answer {
	claude, err := anthropic.New(anthropic.Config{APIKey: key, BaseURL: "http://engine.test", HTTPClient: client})
	if err != nil {
		log.Fatal(err)
	}
	agent, err := sen.New(sen.Config{Provider: claude})
	if err != nil {
		log.Fatal(err)
	}
	answer, _ := agent.Ask(context.Background(), nil, "What is a POC?") // the answer holds any failure
	return answer
}

func ExampleServer() {
	server := providertest.NewServer(providertest.Anthropic, providertest.New(providertest.Say("The point of control.")))
	server.Key = "the-right-key"

	fmt.Println(askClaude(server.Client(), "the-wrong-key").Failure.Kind)
	fmt.Println(askClaude(server.Client(), "the-right-key").Text)
	fmt.Println(len(server.Refusals()), "refusal")
	// Output:
	// auth
	// The point of control.
	// 1 refusal
}

func ExampleRecorder() {
	// In the host. Leave Transport nil to record the real engine.
	server := providertest.NewServer(providertest.Anthropic, providertest.New(providertest.Say("The point of control.")))
	recorder := &providertest.Recorder{Transport: server.Client().Transport}
	askClaude(&http.Client{Transport: recorder}, "the-real-key")
	report, err := json.Marshal(recorder.Exchanges())
	if err != nil {
		log.Fatal(err)
	}

	// In the test that the report becomes.
	var exchanges []providertest.Exchange
	if err := json.Unmarshal(report, &exchanges); err != nil {
		log.Fatal(err)
	}
	fmt.Println(askClaude(providertest.Replay(exchanges), "any-key").Text)
	// Output: The point of control.
}

// A Server's fields turn on the rules of an account or of a chat template.
func ExampleServer_limits() {
	server := providertest.NewServer(providertest.Groq, providertest.New(
		providertest.Call("read_chart", `{}`),
		providertest.Say("Price is up."),
	))
	server.OutputTokensPerMinute, server.MistralIDs = 1000, true
	server.Models = []provider.Engine{{Model: "newer", ClientTools: true, Images: true}}

	engine, err := groq.New(groq.Config{APIKey: "my-key", Model: "newer", Images: true, HTTPClient: server.Client()})
	if err != nil {
		log.Fatal(err)
	}
	agent, err := sen.New(sen.Config{Provider: engine, App: apptest.Sample(time.Now).Sources()})
	if err != nil {
		log.Fatal(err)
	}
	answer, _ := agent.Ask(context.Background(), nil, "Where is price?")
	fmt.Println(answer.Text, "The call's id has", len(answer.Calls[0].ID), "characters.")
	fmt.Println(server.Refusals()[0].Fault, "was met", len(server.Refusals()), "time")
	// Output:
	// Price is up. The call's id has 9 characters.
	// rate_limit was met 1 time
}
