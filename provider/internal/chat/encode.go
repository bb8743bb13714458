// Package chat speaks OpenAI's chat completions, and holds what Ollama's
// dialect has in common with them.
package chat

import (
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// A Dialect says how one engine wants its history.
type Dialect struct {
	Origin string // of the messages that this engine writes
	Strict bool   // it refuses fields beyond the standard ones, even its own
	Ollama bool   // arguments are an object, and a result names its tool
}

// Messages writes req's system prompt and history as the member "messages".
func (d Dialect) Messages(j *wire.Body, req *provider.Request) {
	j.Next(`"messages":[`)
	if req.System != "" {
		j.Long(`{"role":"system","content":`, req.System)
		j.Put("}")
	}
	own := false // the last assistant message is this engine's
	for _, m := range req.Messages {
		if m.Role != provider.RoleAssistant {
			d.user(j, m, own)
			continue
		}
		if own = m.Origin == d.Origin; !own || d.Strict {
			m = history.Portable(m)
		}
		d.assistant(j, m, own)
	}
	j.Put("]")
}

// Tools writes the member "tools", if there are any.
func Tools(j *wire.Body, tools []provider.ToolSpec) {
	if len(tools) == 0 {
		return
	}
	j.Next(`"tools":[`)
	for _, t := range tools {
		j.Next(`{"type":"function","function":{`)
		j.Text(`"name":`, t.Name)
		j.Long(`,"description":`, t.Description)
		j.Schema(`,"parameters":`, t.Schema)
		j.Put("}}")
	}
	j.Put("]")
}

func (d Dialect) user(j *wire.Body, m provider.Message, ownCalls bool) {
	results := wire.Results(m.Blocks)
	if len(results) == 0 {
		j.Next(`{"role":"user"`)
		j.Prose(`,"content":`, m.Blocks)
		j.Put("}")
	}
	for i, b := range results {
		j.Next(`{"role":"tool"`)
		j.Text(`,"tool_call_id":`, callID(b.ID, ownCalls))
		if d.Ollama && b.Name != "" {
			j.Text(`,"tool_name":`, wire.Identifier(b.Name))
		}
		j.Result(history.Inert(b.Text), m.Blocks, i)
		j.Put("}")
	}
}

func (d Dialect) assistant(j *wire.Body, m provider.Message, own bool) {
	j.Next(`{"role":"assistant"`)
	j.Prose(`,"content":`, m.Blocks)
	for i := range m.Blocks {
		// A thinking block's Name is the field that it came in.
		if b := &m.Blocks[i]; b.Kind == provider.KindThinking && b.Name != "" {
			j.Text(",", b.Name)
			j.Text(":", b.Text)
		}
	}
	if history.Has(m, provider.KindToolUse) {
		j.Put(`,"tool_calls":[`)
		for i := range m.Blocks {
			if b := &m.Blocks[i]; b.Kind == provider.KindToolUse {
				d.call(j, b, own)
			}
		}
		j.Put("]")
	}
	j.Put("}")
}

func (d Dialect) call(j *wire.Body, b *provider.Block, own bool) {
	j.Next("{")
	j.Text(`"id":`, callID(b.ID, own))
	j.Members(b.Raw, "id", "type", "function")
	j.Text(`,"type":"function","function":{"name":`, wire.Identifier(b.Name))
	if d.Ollama {
		j.Input(`,"arguments":`, b.Input)
	} else if len(b.Input) == 0 {
		j.Put(`,"arguments":"{}"`)
	} else {
		j.Bytes(`,"arguments":`, b.Input)
	}
	j.Put("}}")
}

// callID leaves an engine's own ids alone: its template may depend on their form.
func callID(id string, own bool) string {
	if own {
		return id
	}
	return wire.Identifier(id)
}
