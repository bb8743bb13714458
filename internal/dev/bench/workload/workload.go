// Package workload plays fixed, streamed tool-use conversations from memory,
// so that agent loops can be compared without a network or a model.
//
// Configure the loop under test from a [Workload], give it a [Player] as its
// HTTP transport, and route its tools to [Player.RunTool]. Call [Player.Reset]
// before each conversation and [Player.Check] after it.
package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const (
	// Model is the model name the replies carry.
	Model = "bench-model"
	// BaseURL is a placeholder for clients that want one. It is never dialled.
	BaseURL = "http://workload.invalid"

	query = `notes about "quarterly planning" and open follow-ups`
)

// Args is the input of every tool that takes one.
type Args struct {
	Query string `json:"query"`
	Limit int    `json:"limit"` // also numbers the call within a conversation, from 1
}

// Tool is a tool offered to the model.
type Tool struct {
	Name, Description string
	NoArgs            bool // takes an empty object instead of Args
}

// Schema returns the JSON Schema of the tool's input.
func (t Tool) Schema() string {
	if t.NoArgs {
		return `{"type":"object","properties":{}}`
	}
	return `{"type":"object","properties":{"query":{"type":"string"},"limit":{"type":"integer"}},"required":["query","limit"]}`
}

// Message is a text message that precedes the prompt.
type Message struct {
	Role string // "user" or "assistant"
	Text string
}

// Workload is one conversation: what the client sends and what it gets back.
type Workload struct {
	Name    string
	System  string
	History []Message
	Prompt  string
	Tools   []Tool
	Replies []Reply         // one per request; the last is the answer
	Result  string          // what every tool returns
	Delays  []time.Duration // how long each call's tool takes, in call order
}

// Turn is 6 rounds of 3 parallel calls, then an answer in 500 deltas. It
// offers 11 tools, has a 4 KB system prompt, and each result is 1 KB.
func Turn() *Workload { return build("turn", 6, 500) }

// Long is Turn after 200 earlier text messages of 500 bytes each.
func Long() *Workload {
	w := build("long", 6, 500)
	for i := range 200 {
		w.History = append(w.History, Message{Role: [...]string{"user", "assistant"}[i%2], Text: prose(500)})
	}
	return w
}

// Paced is one round of 3 calls that finish streaming at 0, 100 and 200 ms and
// whose tools take 300, 50 and 50 ms. A loop needs about 300 ms if it starts
// tools mid-stream, 500 ms if it runs them in parallel once the stream ends,
// and 600 ms if it then runs them one by one.
func Paced() *Workload {
	w := build("paced", 1, 10)
	w.Replies[0].Gap = 100 * time.Millisecond
	w.Delays = []time.Duration{300 * time.Millisecond, 50 * time.Millisecond, 50 * time.Millisecond}
	return w
}

// Answer is a single reply of n deltas, with no calls.
func Answer(n int) *Workload { return build("answer", 0, n) }

// Chat is the replies to n questions in a row. Each has one round of 3 calls,
// then an answer in 100 deltas. Its call ids are in no other workload.
func Chat(n int) *Workload {
	w := build("chat", n, 100)
	rounds, answer := w.Replies[:n], w.Replies[n]
	w.Replies = nil
	for _, round := range rounds {
		for i := range round.Calls {
			round.Calls[i].ID += "_chat"
		}
		w.Replies = append(w.Replies, round, answer)
	}
	return w
}

// Short is one round of 3 calls, then an answer in 10 deltas.
func Short() *Workload { return build("short", 1, 10) }

func build(name string, rounds, answerDeltas int) *Workload {
	w := &Workload{Name: name, System: prose(4096), Prompt: "What is still open from planning?", Result: prose(1024)}
	sources := strings.Fields("notes mail calendar tasks files contacts chats wiki tickets bookmarks")
	for _, source := range sources {
		w.Tools = append(w.Tools, Tool{Name: "search_" + source, Description: "Search the user's " + source + " and return the best matches."})
	}
	w.Tools = append(w.Tools, Tool{Name: "current_time", Description: "Return the current time.", NoArgs: true})

	n := 0
	for range rounds {
		reply := Reply{Text: deltas(40)}
		for range 3 {
			reply.Calls = append(reply.Calls, Call{
				ID:   fmt.Sprintf("call_%024d", n),
				Name: w.Tools[n%len(sources)].Name,
				Args: fmt.Sprintf(`{"query":%s,"limit":%d}`, quote(query), n+1),
			})
			n++
		}
		w.Replies = append(w.Replies, reply)
	}
	w.Replies = append(w.Replies, Reply{Text: deltas(answerDeltas)})
	return w
}

// words has a little of what JSON must escape, and some multi-byte UTF-8.
var words = []string{
	"The", " team", " agreed", " to", " move", " the", " review", " to", " Friday", ",", " and",
	" the", " café", " budget", " is", " still", ` "open"`, " for", " comments", ".\n",
}

// deltas returns n words in a fixed, shuffled order. Sen would not take one
// sentence over and over for an answer.
func deltas(n int) []string {
	pick := rand.New(rand.NewPCG(1, 2))
	out := make([]string, n)
	for i := range out {
		out[i] = words[pick.IntN(len(words))]
	}
	out[0], out[n-1] = "The", "." // some loops trim space at the ends
	return out
}

// prose returns whole words that add up to at least size bytes.
func prose(size int) string {
	var b strings.Builder
	for _, word := range deltas(size) {
		if b.Len() >= size {
			break
		}
		b.WriteString(word)
	}
	return b.String()
}
