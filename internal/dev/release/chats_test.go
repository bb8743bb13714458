package release_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/provider/providertest"
)

const loader = `package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/senzoukria/sen"
)

func main() {
	for _, path := range os.Args[1:] {
		data, _ := os.ReadFile(path)
		var chat sen.Conversation
		if err := chat.UnmarshalJSON(data); err != nil {
			fmt.Println("newer:", errors.Is(err, sen.ErrNewerVersion))
		} else {
			fmt.Println(chat.Turns()[0].Answer.Text)
		}
	}
}
`

func TestFirstReleaseOpensATextChatAndKnowsANewerOne(t *testing.T) {
	if os.Getenv("SEN_INSTALL_CHECK") != "1" {
		testenv.Skip(t, "set SEN_INSTALL_CHECK=1 to build the first release, which downloads its dependencies")
	}
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	agent, err := sen.New(sen.Config{Provider: providertest.New(providertest.Call("read_chart", "{}"), providertest.Say("No chart."))})
	must(err)
	var chat sen.Conversation
	_, err = agent.Ask(t.Context(), &chat, "Where is the POC?")
	must(err)
	saved, err := json.Marshal(&chat)
	must(err)

	root := testenv.Root(t)
	tree := releasedTree(t, root)
	must(os.Mkdir(filepath.Join(tree, "load"), 0o755))
	must(os.WriteFile(filepath.Join(tree, "load", "main.go"), []byte(loader), 0o644))
	must(os.WriteFile(filepath.Join(tree, "text.json"), saved, 0o644))
	first := shell{t, tree, nil}
	first.run("go", "build", "-o", "loader", "./load")
	if got, want := first.run("./loader", "text.json", filepath.Join(root, "testdata", "chat-v2.json")), "No chart.\nnewer: true"; got != want {
		t.Errorf("the first release printed %q, want %q", got, want)
	}
}
