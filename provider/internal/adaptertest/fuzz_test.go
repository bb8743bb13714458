package adaptertest_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

// Small streams with most of what each dialect can hold.
var samples = map[pt.Dialect]string{
	pt.Anthropic: sse(
		`{"type":"message_start","message":{"usage":{"input_tokens":12,"cache_read_input_tokens":100,"cache_creation_input_tokens":30}}}`,
		`{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"","signature":""}}`,
		`{"type":"content_block_delta","index":0,"delta":{"thinking":"Hm."}}`,
		`{"type":"content_block_delta","index":0,"delta":{"signature":"c2ln"}}`,
		`{"type":"content_block_start","index":1,"content_block":{"type":"server_tool_use","id":"s","name":"web_search","input":{"query":"cpi"}}}`,
		`{"type":"content_block_start","index":2,"content_block":{"type":"web_search_tool_result","tool_use_id":"s","content":[{"url":"u","title":"t"}]}}`,
		`{"type":"content_block_start","index":3,"content_block":{"type":"text","text":""}}`,
		`{"type":"content_block_delta","index":3,"delta":{"citation":{"url":"u"}}}`,
		`{"type":"content_block_delta","index":3,"delta":{"text":"Está en 21450.25"}}`,
		`{"type":"content_block_start","index":4,"content_block":{"type":"novel","content":null}}`,
		`{"type":"content_block_delta","index":4,"delta":{"content":"x"}}`,
		`{"type":"content_block_start","index":5,"content_block":{"type":"tool_use","id":"a","name":"read_news","input":{}}}`,
		`{"type":"content_block_delta","index":5,"delta":{"partial_json":"{\"limit\":1"}}`,
		`{"type":"content_block_delta","index":5,"delta":{"partial_json":"2}"}}`,
		`{"type":"content_block_stop","index":5}`,
		`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":345}}`,
		`{"type":"message_stop"}`),
	pt.LlamaCPP: sse(
		`{"choices":[{"delta":{"reasoning_content":"Hm."}}]}`,
		`{"choices":[{"delta":{"content":"Está en 21450.25"}}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"index":0,"id":"a","extra":{"k":1},"function":{"name":"read_news","arguments":"{\"limit\":1"}}]}}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"2}"}}]}}]}`,
		`{"choices":[{"delta":{},"finish_reason":"tool_calls"}]}`,
		`{"choices":[],"usage":{"prompt_tokens":142,"completion_tokens":345,"prompt_tokens_details":{"cached_tokens":100}}}`,
		`[DONE]`),
	pt.Ollama: `{"message":{"thinking":"Hm."},"done":false}
{"message":{"content":"Está en 21450.25"},"done":false}
{"message":{"tool_calls":[{"id":"a","function":{"index":0,"name":"read_news","arguments":{"limit":12}}}]},"done":false}
{"message":{"content":""},"done":true,"done_reason":"stop","prompt_eval_count":142,"eval_count":345}
`,
}

func FuzzAnthropicStream(f *testing.F) { fuzzStream(f, pt.Anthropic) }

func FuzzOpenAIStream(f *testing.F) {
	f.Add(sse(`{"error":{"code":"tool_use_failed","failed_generation":"<function=read_chart>{}</function>"}}`))
	fuzzStream(f, pt.LlamaCPP)
}

func FuzzOllamaStream(f *testing.F) { fuzzStream(f, pt.Ollama) }

// fuzzStream demands of any body a typed outcome, a reply that can be saved and
// sent back, and deltas that agree with it.
func fuzzStream(f *testing.F, d pt.Dialect) {
	f.Add(samples[d])
	f.Add(shapeOf(d).whole(`<think>a</think>b<tool_call>{\"name\":\"read_chart\",\"arguments\":{}}</tool_call>`))
	f.Add(shapeOf(d).start + sse(`{"type":"error","error":{"type":"overloaded_error","message":"try again in 1s"}}`))
	f.Add(`{"error":"context length is 4096"}`)
	f.Fuzz(func(t *testing.T, stream string) {
		recording := play(stream, "")
		p := connect(t, d, recording.client())
		o := send(t, p, question())
		if e, typed := errors.AsType[*provider.Error](o.err); o.err != nil && (!typed || e.Fault == "") || (o.err == nil) != (o.Stop != "") {
			t.Fatalf("stop %q with error %v", o.Stop, o.err)
		}
		text := o.Message.Text()
		interleaved := strings.Count(stream, "content_block") > 1 && len(text) == len(o.text) // the loop mends that
		if string(o.text) != text && !interleaved || !utf8.ValidString(text) {
			t.Fatalf("the deltas give %q, and the reply %q", o.text, text)
		}
		if _, err := json.Marshal(o.Reply); err != nil {
			t.Fatal(err)
		}
		send(t, p, answered(o.Message))
		if !json.Valid(recording.sent[1]) {
			t.Fatalf("the reply goes back as %s", recording.sent[1])
		}
	})
}
