package adaptertest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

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

func TestClaudeUsageCountsTheWholePrompt(t *testing.T) {
	equal(t, "usage", hear(t, pt.Anthropic, samples[pt.Anthropic]).Usage, provider.Usage{Input: 142, Output: 345, CacheRead: 100, CacheWrite: 30})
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
