package adaptertest_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

func TestCallThatGroqRejectedIsNeverTheAnswer(t *testing.T) {
	const diagram = "```senz-viz\n{\"type\":\"steps\",\"steps\":[{\"title\":\"Wait\"}]}\n```"
	for _, c := range []struct {
		streamed, generation, text string
		calls                      []string
	}{
		{generation: `[{"name":"place_order","parameters":{"size":1}}]`, calls: []string{`place_order {"size":1}`}},
		{generation: `{"name":"place_order","parameters":{"size":1}}`, calls: []string{`place_order {"size":1}`}},
		{generation: "```json\n{\"name\":\"read_chart\",\"arguments\":{}}\n```", calls: []string{"read_chart {}"}},
		{generation: "```json\n{\"name\":\"place_order\",\"arguments\":{}}\n```"},
		{generation: "~~~\nread_chart()\n~~~"},
		{generation: "\n<function read_chart>{}"},
		{generation: "Let me look. <function read_chart>{}"},
		{generation: `[{"hours":24}]`},
		{streamed: "Let me look.", generation: "<function read_chart>{}"},
		{streamed: "<function read_chart>{}"},
		{generation: "<think>Hm.</think>Up.", text: "Up."},
		{generation: diagram, text: diagram},
	} {
		t.Run(c.streamed+c.generation, func(t *testing.T) {
			body, _ := json.Marshal(object{"error": object{"code": "tool_use_failed", "failed_generation": c.generation}})
			o := hear(t, pt.Groq, sse(fmt.Sprintf(`{"choices":[{"delta":{"content":%q}}]}`, c.streamed), string(body)))
			equal(t, "calls", calls(o.Message.Blocks), c.calls)
			if c.text != "" || c.calls != nil {
				check(t, o.err)
				equal(t, "text and deltas", []string{o.Message.Text(), string(o.text)}, []string{c.text, c.text})
			} else if !failure(t, o.err, provider.FaultBadReply).Retryable {
				t.Error("it is not retryable")
			}
		})
	}
}

func TestWhiteSpaceBeforeNativeCallsIsNoText(t *testing.T) {
	o := hear(t, pt.LlamaCPP, chunks("tool_calls", `{"content":"\n\n"}`, fragment(`"id":"a",`, "read_chart", "{}")))
	check(t, o.err)
	equal(t, "calls", calls(o.Message.Blocks), []string{"a read_chart {}"})
	equal(t, "text blocks", ofKind(o.Message, provider.KindText), nil)
	equal(t, "deltas", string(o.text), "")
}
