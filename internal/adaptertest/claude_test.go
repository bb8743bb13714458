package adaptertest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

// thoughts lists the thinking in the last request.
func (r *rig) thoughts(t *testing.T) (list []string) {
	for _, b := range slices.Concat(contents(t, []byte(r.last().Request))...) {
		if b["type"] == "thinking" {
			list = append(list, b["thinking"].(string))
		}
	}
	return list
}

// extend sends req, and adds the reply and another question to it.
func (r *rig) extend(t *testing.T, req *provider.Request, thought string) {
	t.Helper()
	r.engine.Add(pt.Join(pt.Think(thought), pt.Say("Up.")))
	o := send(t, r.provider, req)
	check(t, o.err)
	req.Messages = append(req.Messages, o.Message, user("And now?"))
}

func TestThinkingIsBoundToItsPrefix(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*provider.Request)
		kept   []string
	}{
		"nothing":       {func(*provider.Request) {}, []string{"one", "two"}},
		"must answer":   {func(r *provider.Request) { r.MustAnswer = true }, []string{"one", "two"}},
		"system":        {func(r *provider.Request) { r.System += "!" }, nil},
		"a tool":        {func(r *provider.Request) { r.Tools[1].Description = "New." }, nil},
		"web tools":     {func(r *provider.Request) { r.ServerWeb = true }, nil},
		"first message": {func(r *provider.Request) { r.Messages[0] = user("Edited.") }, nil},
		"later message": {func(r *provider.Request) { r.Messages[2] = user("Edited.") }, []string{"one"}},
		"oldest turn":   {func(r *provider.Request) { r.Messages = r.Messages[2:] }, nil},
		"damaged state": {func(r *provider.Request) { r.Messages[1].State = json.RawMessage(`[7]`) }, nil},
		"signature":     {func(r *provider.Request) { r.Messages[3].Blocks[0].Raw = json.RawMessage(`{"type":"thinking"}`) }, []string{"one"}},
	} {
		t.Run(name, func(t *testing.T) {
			r, req := newRig(t, pt.Anthropic), question()
			r.extend(t, req, "one")
			r.extend(t, req, "two")
			c.change(req)
			r.extend(t, req, "three")
			equal(t, "after the change", r.thoughts(t), c.kept)
			r.extend(t, req, "four")
			equal(t, "a question later", r.thoughts(t), append(c.kept, "three"))
		})
	}
}

func TestThinkingSurvivesPausesAndASave(t *testing.T) {
	r, chat := newRig(t, pt.Anthropic,
		pt.Join(pt.Think("one"), pt.Search("a", "https://example.com/"), pt.Think("two"), pt.OpenSearch("b")),
		pt.OpenSearch("c"),
		pt.Join(pt.Think("three"), pt.Call("read_chart", `{}`)),
		pt.Join(pt.Think("four"), pt.Say("Up.")), pt.Say("Yes.")), new(sen.Conversation)
	ask(t, r.agent, chat)
	ask(t, newAgent(t, connect(t, pt.Anthropic, &http.Client{Transport: r.recorder})), reload(t, chat))
	equal(t, "thinking", r.thoughts(t), []string{"one", "two", "three", "four"})
}

func TestRefusedThinkingIsDroppedForGood(t *testing.T) {
	refusal := pt.Step{Err: &provider.Error{Fault: provider.FaultBadRequest, Message: "messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation"}}
	r, chat := newRig(t, pt.Anthropic, pt.Join(pt.Think("one"), pt.Say("Up.")), refusal,
		pt.Join(pt.Think("two"), pt.OpenSearch("a")), pt.Join(pt.Think("three"), pt.Say("Up.")), pt.Say("Yes.")), new(sen.Conversation)
	ask(t, r.agent, chat)
	ask(t, r.agent, chat)
	equal(t, "recorded in State", decode[object](t, chat.Messages()[3].State)["reset"], true)
	ask(t, newAgent(t, connect(t, pt.Anthropic, &http.Client{Transport: r.recorder})), reload(t, chat))
	equal(t, "thinking", r.thoughts(t), []string{"two", "three"})

	r.engine.Respond = func(*provider.Request) pt.Step { return refusal }
	_, err := r.agent.Ask(t.Context(), chat, "Again?")
	failure(t, err, provider.FaultBadRequest)
	equal(t, "requests, with one resend for each refusal", len(r.engine.Requests()), 7)
}

func TestClaudeRequest(t *testing.T) {
	r, req := newRig(t, pt.Anthropic, pt.Say("Up.")), question()
	req.Tools, req.ServerWeb = nil, true
	check(t, send(t, r.provider, req).err)
	equal(t, "request", decode[any](t, []byte(r.last().Request)), decode[any](t, []byte(`{
		"model": "m", "max_tokens": 16000, "stream": true, "cache_control": {"type": "ephemeral"},
		"system": [{"type": "text", "text": "Teach.", "cache_control": {"type": "ephemeral"}}],
		"tools": [
			{"type": "web_search_20250305", "name": "web_search", "max_uses": 5},
			{"type": "web_fetch_20250910", "name": "web_fetch", "max_uses": 5, "max_content_tokens": 20000, "citations": {"enabled": true}}],
		"messages": [{"role": "user", "content": [{"type": "text", "text": "Where is price?"}]}]}`)))
	equal(t, "usage", hear(t, pt.Anthropic, samples[pt.Anthropic]).Usage, provider.Usage{Input: 142, Output: 345, CacheRead: 100, CacheWrite: 30})
}

func TestRefusedWebToolsLeaveTheOthers(t *testing.T) {
	for _, message := range []string{
		"Web search is not enabled for this organization",
		"'m' does not support tool types: web_fetch_20250910",
		"tools.9: Input tag 'web_fetch_20250910' found using 'type' does not match any of the expected tags",
	} {
		r := newRig(t, pt.Anthropic, pt.Step{Err: &provider.Error{Fault: provider.FaultBadRequest, Message: message}}, pt.Say("Up."))
		engine := ask(t, r.agent, nil).Engine
		if resent := r.engine.Requests()[1]; engine.ServerWeb || !engine.ClientTools || resent.ServerWeb || len(resent.Tools) == 0 {
			t.Errorf("after %q: %+v", message, engine)
		}
	}
}

// claudeStream returns a whole stream. Each block is its start and then its deltas.
func claudeStream(blocks ...[]string) string {
	var events []string
	for i, b := range blocks {
		events = append(events, fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, i, b[0]))
		for _, delta := range b[1:] {
			events = append(events, fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":%s}`, i, delta))
		}
	}
	return sse(append(events, `{"type":"novel_event"}`, `{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`)...)
}

func TestUnknownBlocksAndFieldsGoBack(t *testing.T) {
	stream := claudeStream(
		[]string{`{"type":"thinking","thinking":"","signature":""}`, `{"signature":"c2"}`, `{"signature":"ln"}`},
		[]string{`{"type":"novel","text":"a","body":"b","n":1}`, `{"text":"\"c"}`, `{"body":"d"}`},
		[]string{`{"type":"novel_tool_use","id":"n","name":"novel","input":{},"caller":{"type":"direct"}}`, `{"partial_json":"{\"a\":1}"}`},
		[]string{`{"type":"novel_tool_result","tool_use_id":"n","id":"r","content":[1]}`},
		[]string{`{"type":"text","text":" "}`},
		[]string{`{"type":"text","text":"Up","tone":"dry"}`, `{"text":"."}`})
	source, chat := play(stream), new(sen.Conversation)
	agent := newAgent(t, connect(t, pt.Anthropic, source.client()))
	ask(t, agent, chat)
	ask(t, agent, reload(t, chat))
	equal(t, "content", contents(t, source.sent[1])[1], rebuild(t, stream))
}

func TestUnsignedThinkingIsNotSentBack(t *testing.T) {
	source := play(claudeStream([]string{`{"type":"thinking","thinking":"Hm."}`, `{"signature":null}`}, []string{`{"type":"text","text":"Up."}`}))
	p := connect(t, pt.Anthropic, source.client())
	send(t, p, answered(send(t, p, question()).Message))
	equal(t, "content", contents(t, source.sent[1])[1], []object{{"type": "text", "text": "Up."}})
}

func TestFetchesAreCitedAndFailuresReported(t *testing.T) {
	var blocks [][]string
	for i, content := range []string{
		`{"type":"web_fetch_result","url":"https://example.com/a","content":{"title":"Same"}}`,
		`{"type":"web_fetch_tool_result_error","error_code":"url_not_accessible"}`,
		`{"type":"web_fetch_result","url":"https://example.com/b","content":{"title":"Same"}}`,
	} {
		blocks = append(blocks, []string{fmt.Sprintf(`{"type":"server_tool_use","id":"s%d","name":"web_fetch","input":{}}`, i)},
			[]string{fmt.Sprintf(`{"type":"web_fetch_tool_result","tool_use_id":"s%d","content":%s}`, i, content)})
	}
	blocks = append(blocks, []string{`{"type":"text","text":"Up."}`, `{"citation":{"type":"char_location","document_index":1,"document_title":"Same"}}`})
	answer := ask(t, newAgent(t, connect(t, pt.Anthropic, play(claudeStream(blocks...)).client())), nil)
	equal(t, "sources", answer.Sources, []provider.Source{
		{Tool: "web_fetch", Title: "Same", URL: "https://example.com/a"},
		{Tool: "web_fetch", Title: "Same", URL: "https://example.com/b", Cited: true},
	})
	if failed := answer.Calls[1]; failed.Cause != sen.CauseFailed || !strings.Contains(failed.Result, "url_not_accessible") {
		t.Errorf("the failed fetch is %+v", failed)
	}
}
