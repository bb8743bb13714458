// Package senloop drives Sen through the workloads, with its real adapters.
// It imports no peer, so its benchmarks build quickly.
package senloop

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
	"github.com/senzoukria/sen/provider/anthropic"
	"github.com/senzoukria/sen/provider/openaicompat"
	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app/apptest"
)

// wholeWindow is a context window, in tokens, that holds every chat here, so
// that Sen leaves out nothing that a peer sends.
const wholeWindow = 1 << 20

// New returns Sen as a loop that speaks dialect d.
func New(d workload.Dialect) peer.New {
	return func(c peer.Config) peer.Run {
		e := engine{d, wholeWindow}
		return e.resume(e.textChat(c.Work.History), c)
	}
}

// An engine is what Sen takes to be at the other end.
type engine struct {
	dialect workload.Dialect
	window  int // in tokens; Claude's adapter asks for none
}

// resume returns a loop that asks c's question after chat. Each run starts by
// dropping the turn that the last one stored.
func (e engine) resume(chat *sen.Conversation, c peer.Config) peer.Run {
	agent, keep := peer.Must(sen.New(e.config(c))), len(chat.Turns())
	peer.Must(agent.Capabilities(context.Background())) // the one probe
	return func(ctx context.Context) (string, error) {
		if err := chat.Truncate(keep); err != nil {
			return "", err
		}
		var answer *sen.Answer
		for event, err := range agent.Stream(ctx, chat, c.Work.Prompt) {
			switch {
			case err != nil:
				return "", err
			case event.Kind == sen.EventText:
				c.OnText(event.Text)
			case event.Kind == sen.EventDone:
				answer = event.Answer
			}
		}
		return lastReply(answer), nil
	}
}

// lastReply returns the text after the last call.
func lastReply(a *sen.Answer) string {
	if len(a.Calls) == 0 {
		return a.Text
	}
	return strings.TrimPrefix(a.Text[a.Calls[len(a.Calls)-1].Offset:], "\n\n")
}

// config puts the workload's prompt and tools on top of Sen's own.
func (e engine) config(c peer.Config) sen.Config {
	config := sen.Config{Provider: e.provider(c.Client), App: apptest.Sample(time.Now).Sources(), Instructions: c.Work.System}
	for _, t := range c.Work.Tools {
		config.Tools = append(config.Tools, newTool(t, c))
	}
	return config
}

func (e engine) provider(client *http.Client) sen.Provider {
	if e.dialect == workload.Anthropic {
		return peer.Must(anthropic.New(anthropic.Config{APIKey: "none", Model: workload.Model, BaseURL: workload.BaseURL, HTTPClient: client}))
	}
	client = &http.Client{Transport: describer{e.window, client.Transport}}
	return peer.Must(openaicompat.New(openaicompat.Config{APIKey: "none", Model: workload.Model, BaseURL: workload.BaseURL, HTTPClient: client}))
}

// arguments is workload.Args, with both fields required as in the peers' schema.
type arguments struct {
	Query string `json:"query" jsonschema:"required"`
	Limit int    `json:"limit" jsonschema:"required"`
}

func newTool(t workload.Tool, c peer.Config) sen.Tool {
	spec := tools.Spec{Name: t.Name, Description: t.Description, Early: true}
	run := func(ctx context.Context, _ tools.Call, in arguments) (tools.Result, error) {
		text, err := c.Tool(ctx, t.Name, workload.Args(in))
		return tools.Result{Text: text}, err
	}
	if t.NoArgs {
		return tools.New(spec, func(ctx context.Context, call tools.Call, _ struct{}) (tools.Result, error) {
			return run(ctx, call, arguments{})
		})
	}
	return tools.New(spec, run)
}

// textChat returns history as Sen would hold it, had it been asked each
// question and given each answer.
func (e engine) textChat(history []workload.Message) *sen.Conversation {
	var questions []string
	w := new(workload.Workload)
	for _, m := range history {
		if m.Role == "user" {
			questions = append(questions, m.Text)
		} else {
			w.Replies = append(w.Replies, workload.Reply{Text: []string{m.Text}})
		}
	}
	return e.chat(w, questions)
}

// chat asks the questions in turn, and w replies.
func (e engine) chat(w *workload.Workload, questions []string) *sen.Conversation {
	p := workload.NewPlayer(w, e.dialect)
	agent := peer.Must(sen.New(e.config(peer.Config{Work: w, Client: &http.Client{Transport: p}, Tool: p.RunTool})))
	chat := new(sen.Conversation)
	for _, q := range questions {
		peer.Must(agent.Ask(context.Background(), chat, q))
	}
	return chat
}

// A describer answers Describe's probes as llama.cpp does, since a Player would
// count them as requests of the conversation.
type describer struct {
	window int
	next   http.RoundTripper
}

func (d describer) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method != http.MethodGet {
		return d.next.RoundTrip(req)
	}
	props := fmt.Sprintf(`{"chat_template_caps":{"supports_tools":true},"default_generation_settings":{"n_ctx":%d}}`, d.window)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(props)), Request: req}, nil
}
