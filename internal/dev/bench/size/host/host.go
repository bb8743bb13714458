// Package host is a small host that uses all of the agent and all four
// adapters. Its arguments decide which run, so the linker can drop none.
package host

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider/anthropic"
	"github.com/senzoukria/sen/provider/groq"
	"github.com/senzoukria/sen/provider/ollama"
	"github.com/senzoukria/sen/provider/openaicompat"
	"github.com/senzoukria/sen/tools/web"
)

// Main continues a saved chat and prints, as JSON, what a web view would get.
func Main(internet web.Sources) {
	if len(os.Args) != 5 || os.Args[2] == "" {
		log.Fatal("arguments: ENGINE URL SAVED-CHAT QUESTION")
	}
	engine, err := connect(os.Args[1], os.Args[2])
	if err == nil {
		err = ask(sen.Config{Provider: engine, Web: internet}, os.Args[3], os.Args[4])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func connect(engine, url string) (sen.Provider, error) {
	const key, model = "none", "model"
	switch engine {
	case "anthropic":
		return anthropic.New(anthropic.Config{BaseURL: url, APIKey: key})
	case "groq":
		return groq.New(groq.Config{BaseURL: url, APIKey: key})
	case "ollama":
		return ollama.New(ollama.Config{BaseURL: url, Model: model})
	}
	return openaicompat.New(openaicompat.Config{BaseURL: url, Model: model})
}

func ask(config sen.Config, saved, question string) error {
	agent, err := sen.New(config)
	var chat sen.Conversation
	if err := errors.Join(err, json.Unmarshal([]byte(saved), &chat)); err != nil {
		return err
	}
	ctx := context.Background()
	grid, gridErr := agent.Capabilities(ctx)
	preview, previewErr := agent.Preview(ctx, &chat, question)
	answer, askErr := agent.Ask(ctx, &chat, question)
	printErr := json.NewEncoder(os.Stdout).Encode([]any{grid, preview, answer.Parts(), chat.Turns(), chat.Messages(), &chat})
	return errors.Join(gridErr, previewErr, askErr, printErr, chat.Truncate(0))
}
