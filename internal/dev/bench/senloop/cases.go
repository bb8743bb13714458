package senloop

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/internal/dev/bench/peer"
	"github.com/senzoukria/sen/internal/dev/bench/workload"
	"github.com/senzoukria/sen/tools/web"
)

// An Op is the timed part of a measurement.
type Op = func(context.Context) error

// A Growth is work whose cost should grow no faster than its size.
type Growth struct {
	Name    string
	Unit    string // of the size
	Small   int    // the size that is compared with ten times itself
	Prepare func(size int) Op
}

// Growths returns the ways in which a chat grows.
func Growths() []Growth {
	claude, local := engine{workload.Anthropic, wholeWindow}, engine{workload.OpenAI, wholeWindow}
	cramped := engine{workload.OpenAI, 16 << 10}
	return []Growth{
		{"history/anthropic", "turns", 20, claude.afterHistory},
		{"history/openai", "turns", 20, local.afterHistory},
		{"history/openai-16k-window", "turns", 20, cramped.afterHistory},
		{"answer/anthropic", "deltas", 5000, claude.longAnswer},
		{"answer/openai", "deltas", 5000, local.longAnswer},
		{"save", "turns", 20, claude.save},
		{"load", "turns", 20, claude.load},
	}
}

// toolChat returns a chat in which each turn has a round of calls.
func (e engine) toolChat(turns int) *sen.Conversation {
	w := workload.Chat(turns)
	return e.chat(w, slices.Repeat([]string{w.Prompt}, turns))
}

// afterHistory asks a short question, so that the history is most of the cost.
func (e engine) afterHistory(turns int) Op {
	build := func(c peer.Config) peer.Run { return e.resume(e.toolChat(turns), c) }
	play, _ := peer.Prepare(build, workload.Short(), e.dialect)
	return play
}

func (e engine) longAnswer(deltas int) Op {
	play, _ := peer.Prepare(New(e.dialect), workload.Answer(deltas), e.dialect)
	return play
}

func (e engine) save(turns int) Op {
	chat := e.toolChat(turns)
	return func(context.Context) error {
		_, err := chat.MarshalJSON()
		return err
	}
}

func (e engine) load(turns int) Op {
	saved := peer.Must(e.toolChat(turns).MarshalJSON())
	return func(context.Context) error { return new(sen.Conversation).UnmarshalJSON(saved) }
}

// NewAgent returns a call of sen.New that is not the first, with the app's
// sources, the web's, and the workload's 11 tools as the host's own.
func NewAgent() Op {
	config := engine{dialect: workload.Anthropic}.config(peer.Config{Work: workload.Turn(), Client: new(http.Client)})
	config.Web = web.Sources{Search: noWeb{}, Fetch: noWeb{}}
	peer.Must(sen.New(config))
	return func(context.Context) error {
		_, err := sen.New(config)
		return err
	}
}

type noWeb struct{}

func (noWeb) Search(context.Context, web.Query) ([]web.Hit, error) { return nil, errors.ErrUnsupported }

func (noWeb) Fetch(context.Context, string) (web.Page, error) {
	return web.Page{}, errors.ErrUnsupported
}
