package chat

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/markup"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// Completions is one model behind /v1/chat/completions.
type Completions struct {
	Client *wire.Client
	Dialect
	Model     string
	MaxTokens int // 0 leaves it to the server
	Local     bool
}

// Send implements provider.Provider's Send.
func (c *Completions) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	call := &wire.Call{Path: "/v1/chat/completions", Body: c.encode(req), Patience: c.patience(), Progress: progress}
	reply := NewReply(req.Tools, call.Emit)
	call.Event = reply.readChunk
	err := c.Client.Stream(ctx, call)
	if failed, ok := errors.AsType[*wire.FailedCall](err); ok {
		return reply.recoverFrom(failed.Generation, c.Origin, err)
	}
	return reply.Finish(c.Origin, err == nil), err
}

func (c *Completions) patience() time.Duration {
	if c.Local {
		return wire.LongPatience
	}
	return wire.Patience
}

func (c *Completions) encode(req *provider.Request) []byte {
	j := c.Client.NewBody(req)
	j.Text(`{"model":`, c.Model)
	j.Put(`,"stream":true,"stream_options":{"include_usage":true}`)
	switch {
	case c.MaxTokens == 0:
	case c.Local:
		j.Int(`,"max_tokens":`, c.MaxTokens)
	default:
		j.Int(`,"max_completion_tokens":`, c.MaxTokens)
	}
	c.Messages(j, req)
	switch {
	case !req.MustAnswer:
		Tools(j, req.Tools)
	case !c.Local && len(req.Tools) > 0: // local servers may ignore tool_choice, so they get no tools
		Tools(j, req.Tools)
		j.Put(`,"tool_choice":"none"`)
	}
	j.Put("}")
	return j.Finish()
}

func (r *Reply) readChunk(data []byte) (wire.Status, error) {
	if string(data) == "[DONE]" {
		return wire.Ended, nil
	}
	d, failed := &r.JSON, false
	var finish []byte
	d.Reset(r.head.cut(data))
	for name := range d.Members() {
		switch string(name) {
		case "choices":
			r.head.learn(d.Done())
			for i := range d.Elements() {
				if i == 0 {
					finish = r.readChoice()
				}
			}
		case "usage":
			r.readUsage()
		case "error":
			failed = d.Present() || failed
		case "x_groq":
			for name := range d.Members() {
				switch string(name) {
				case "usage":
					r.readUsage()
				case "error":
					failed = d.Present() || failed
				}
			}
		}
	}
	switch {
	case d.Err() != nil:
		return wire.Idle, d.Err()
	case failed || string(finish) == "error" || string(finish) == "abort":
		return wire.Failed, nil
	case len(finish) > 0 && r.Stop != provider.StopMaxTokens:
		r.grew = r.grew || r.Stop == ""
		r.Stop = StopOf(finish)
	}
	return r.Status()
}

func (r *Reply) readChoice() (finish []byte) {
	for name := range r.JSON.Members() {
		switch string(name) {
		case "delta":
			r.ReadDelta()
		case "finish_reason":
			finish = r.JSON.Text()
		}
	}
	return finish
}

func (r *Reply) readUsage() {
	d := &r.JSON
	for name := range d.Members() {
		switch string(name) {
		case "prompt_tokens":
			d.Int(&r.Usage.Input)
		case "completion_tokens":
			d.Int(&r.Usage.Output)
		case "prompt_tokens_details":
			for name := range d.Members() {
				if string(name) == "cached_tokens" {
					d.Int(&r.Usage.CacheRead)
				}
			}
		}
	}
}

// recoverFrom makes an ordinary reply of one whose call the engine rejected.
// The loop then tells the model what was wrong, which a plain retry would not.
func (r *Reply) recoverFrom(generation, origin string, rejection error) (provider.Reply, error) {
	written := markup.Parse(generation, r.content.Tools)
	if text := strings.TrimSpace(written.Text); len(written.Calls) == 0 && strings.IndexAny(text, "{[") == 0 {
		// The engine says that this is a call, so it counts as one in a tag
		// does: even if its tool is not on offer.
		tagged := markup.Parse("<tool_call>"+text, r.content.Tools)
		written.Calls = slices.DeleteFunc(tagged.Calls, func(c markup.Call) bool { return c.Name == markup.Unnamed })
	}
	if len(written.Calls) > 0 { // they repeat what had streamed, whole or in part
		r.calls = slices.DeleteFunc(r.calls, func(c *call) bool { return !c.whole })
		for _, c := range r.calls {
			if i := slices.IndexFunc(written.Calls, c.is); i >= 0 {
				written.Calls = slices.Delete(written.Calls, i, i+1)
			}
		}
		r.addWritten(written.Calls)
	}
	reply := r.Finish(origin, true)
	switch text, streamed := written.Text, reply.Message.Text(); {
	case len(r.calls) > 0:
	case clip.Blank(streamed+text) || looksLikeCall(streamed) || looksLikeCall(text):
		reply.Stop = ""
		return reply, rejection
	case streamed == "":
		r.emit(provider.Delta{Kind: provider.DeltaText, Text: text})
		reply.Message.Blocks = append(reply.Message.Blocks, provider.Block{Kind: provider.KindText, Text: text})
	}
	return reply, nil
}

// looksLikeCall reports whether text that the engine took for a call is one in
// a notation that could not be read, rather than an answer.
func looksLikeCall(text string) bool {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") {
		return !strings.HasPrefix(strings.TrimLeft(text, "`~ "), "senz-viz")
	}
	return strings.IndexAny(text, "{[<") == 0 || strings.Contains(text, "<function") || strings.Contains(text, "<tool_call")
}

// is reports whether written is c again, spacing aside.
func (c *call) is(written markup.Call) bool {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	return markup.ToolName(c.name) == written.Name && squeeze(string(c.arguments.Input())) == cmp.Or(squeeze(written.Arguments), "{}")
}
