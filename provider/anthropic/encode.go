package anthropic

import (
	"hash"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// The basic versions run on every model, and outside code execution.
const serverTools = `{"type":"web_search_20250305","name":"web_search","max_uses":5},` +
	`{"type":"web_fetch_20250910","name":"web_fetch","max_uses":5,"max_content_tokens":20000,"citations":{"enabled":true}}`

// An encoder writes one request.
type encoder struct {
	*Provider
	j *wire.Body

	refused      refusals // in this request
	sentThinking bool
	prefix       hash.Hash // of j[:hashed]
	hashed       int

	// When binding a reply, the last fresh blocks of the last message are
	// new, and marks collects the marks of their thinking.
	fresh int
	marks []string
}

// request writes first all that thinking is bound to, and then the rest.
func (e *encoder) request(req *provider.Request) []byte {
	e.j = e.client.NewBody(req)
	j := e.j
	j.Put("{")
	if req.System != "" {
		// This marker serves every chat; the one at the end serves this one.
		j.Long(`"system":[{"type":"text","text":`, req.System)
		j.Put(`,"cache_control":{"type":"ephemeral"}}]`)
	}
	hasTools := len(req.Tools) > 0 || req.ServerWeb
	if hasTools {
		e.tools(req)
	}
	e.messages(req.Messages)
	if hasTools && req.MustAnswer {
		j.Put(`,"tool_choice":{"type":"none"}`)
	}
	j.Text(`,"model":`, e.model)
	j.Int(`,"max_tokens":`, e.maxTokens)
	j.Put(`,"stream":true,"cache_control":{"type":"ephemeral"}}`)
	return j.Finish()
}

func (e *encoder) tools(req *provider.Request) {
	j := e.j
	j.Next(`"tools":[`)
	for _, t := range req.Tools {
		j.Next("{")
		j.Text(`"name":`, t.Name)
		j.Long(`,"description":`, t.Description)
		j.Schema(`,"input_schema":`, t.Schema)
		j.Put("}")
	}
	if req.ServerWeb {
		j.Next(serverTools)
	}
	j.Put("]")
}

func (e *encoder) messages(messages []provider.Message) {
	marks, plain := e.recall(messages)
	e.j.Next(`"messages":[`)
	for i, m := range messages {
		if i < plain {
			m.Origin = "" // as if another engine wrote it
		}
		start := len(e.j.Buffer)
		if m.Role != provider.RoleAssistant {
			e.j.Next(`{"role":"user","content":[`)
			e.user(m)
		} else {
			e.j.Next(`{"role":"assistant","content":[`)
			e.assistant(m, marks[i], i == len(messages)-1)
		}
		if e.j.Buffer[len(e.j.Buffer)-1] == '[' { // nothing was left of it
			e.j.Buffer, e.prefix = e.j.Buffer[:start], nil
			continue
		}
		e.j.Put("]}")
	}
	e.j.Put("]")
}

func (e *encoder) user(m provider.Message) {
	j := e.j
	results := wire.Results(m.Blocks)
	for i, b := range results {
		j.Next(`{"type":"tool_result"`)
		j.Text(`,"tool_use_id":`, wire.Identifier(b.ID))
		j.Result(b.Text, m.Blocks, i)
		if b.IsError {
			j.Put(`,"is_error":true`)
		}
		j.Put("}")
	}
	for i := 0; len(results) == 0 && i < len(m.Blocks); i++ {
		if !clip.Blank(m.Blocks[i].Text) {
			e.text(&m.Blocks[i])
		}
	}
}

func (e *encoder) assistant(m provider.Message, bound []string, last bool) {
	own := m.Origin == e.origin
	if !own {
		m = history.Portable(m)
	}
	for i := range m.Blocks {
		switch b := &m.Blocks[i]; b.Kind {
		case provider.KindText, provider.KindNotice:
			if own && b.Text != "" || !clip.Blank(b.Text) {
				e.text(b)
			}
		case provider.KindToolUse:
			e.call(`"tool_use"`, b)
		case provider.KindServerToolUse:
			e.call(`"server_tool_use"`, b)
		case provider.KindServerToolResult:
			e.j.Next("{")
			e.j.Members(b.Raw, "tool_use_id")
			e.j.Next("")
			e.j.Text(`"tool_use_id":`, wire.Identifier(b.ID))
			e.j.Put("}")
		case provider.KindThinking:
			e.thinking(b, bound, last && i >= len(m.Blocks)-e.fresh)
		default:
			e.verbatim(b)
		}
	}
}

func (e *encoder) text(b *provider.Block) {
	e.j.Next(`{"type":"text"`)
	e.j.Long(`,"text":`, b.Text)
	e.j.Members(b.Raw, "type", "text")
	e.j.Put("}")
}

func (e *encoder) call(kind string, b *provider.Block) {
	j := e.j
	j.Next("{")
	if len(b.Raw) == 0 {
		j.Put(`"type":`)
		j.Put(kind)
	}
	j.Members(b.Raw, "id", "name", "input")
	j.Next("")
	j.Text(`"id":`, wire.Identifier(b.ID))
	j.Text(`,"name":`, wire.Identifier(b.Name))
	j.Input(`,"input":`, b.Input)
	j.Put("}")
}

func (e *encoder) verbatim(b *provider.Block) {
	if len(b.Raw) > 0 {
		e.j.Next("")
		e.j.Raw("", b.Raw)
	}
}
