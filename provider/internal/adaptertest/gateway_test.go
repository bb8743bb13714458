package adaptertest_test

import (
	"strings"
	"testing"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

func TestContentInPartsIsTextAndThinking(t *testing.T) {
	for _, d := range []pt.Dialect{pt.Groq, pt.LlamaCPP} {
		o := hear(t, d, chunks("stop",
			`{"content":[{"type":"thinking","thinking":[{"type":"text","text":"Be "}]},{"type":"reasoning","text":"brief"}]}`,
			`{"content":[{"type":"thinking","thinking":"."},{"type":"text","text":"Do "},{"type":"reference","text":"[1]"},7]}`,
			`{"content":{"type":"output_text","text":"not "}}`,
			`{"content":["hold ",{"text":{"value":"through "}}]}`,
			`{"content":"the release."}`))
		check(t, o.err)
		const text = "Do not hold through the release."
		equal(t, "text, its deltas and thinking", []string{o.Message.Text(), string(o.text), string(o.thinking)}, []string{text, text, "Be brief."})
	}
}

func TestArgumentsSentAgainCountOnce(t *testing.T) {
	for want, sequences := range map[string][][]string{
		`{"hours":168}`: {
			{`{}`, `{"hours":168}`},
			{`{ }`, `{"hours"`, `:168}`},
			{`{`, `{"hours":`, `{"hours":16`, `{"hours":168}`},
			{`{"hours"`, `:168}`, `{"hours":168}`},
			{`{"hours":168}`, `{"hours"`, `:168}`},
			{`{"hours":168}`, `{}`},
		},
		`{"a":1,"b":2}`:           {{`{"a":1}`, `{"a":1,"b":2}`}},
		`{"query":"{}"}`:          {{`{"query":"`, `{}`, `"}`}},
		`{"a":{"a":1}}`:           {{`{"a":`, `{"a":1}`, `}`}},
		`"{\"filter\":{\"a\":1}"`: {{`{"filter":`, `{"a":1}`}},
		`"{\"a\":1}{\"b\":2}"`:    {{`{"a":1}`, `{"b":2}`}},
	} {
		for _, pieces := range sequences {
			for _, later := range [][2]string{{`"index":0,`, ""}, {`"index":0,"id":"a",`, "read_calendar"}} {
				if later[1] != "" && pieces[len(pieces)-1] == `{"b":2}` { // with its name, that is a second call
					continue
				}
				deltas := []string{fragment(`"index":0,"id":"a",`, "read_calendar", pieces[0])}
				for _, piece := range pieces[1:] {
					deltas = append(deltas, fragment(later[0], later[1], piece))
				}
				equal(t, strings.Join(pieces, " + ")+later[1], calls(hear(t, pt.LlamaCPP, chunks("tool_calls", deltas...)).Message.Blocks), []string{"a read_calendar " + want})
			}
		}
	}
}

func TestPlaceholderArgumentsStartNoTool(t *testing.T) {
	wantCalls(t, []string{fragment(`"index":0,"id":"a",`, "read_calendar", `{}`), fragment(`"index":0,`, "", `{"hours":168}`), fragment(`"index":1,"id":"b",`, "read_chart", `{}`)},
		`a read_calendar {"hours":168}`, `b read_chart {}`)
}

func TestNameInPiecesIsOneCall(t *testing.T) {
	for _, names := range [][]string{{"read_", "calendar"}, {"re", "ad_cal", "endar"}, {"read_", "read_calendar"}} {
		var deltas []string
		for _, name := range names {
			deltas = append(deltas, fragment(`"index":0,"id":"a",`, name, ""))
		}
		wantCalls(t, append(deltas, fragment(`"index":0,`, "", `{"hours":24}`)), `a read_calendar {"hours":24}`)
	}
	wantCalls(t, []string{fragment(`"index":0,"id":"a",`, "place_", ""), fragment(`"index":0,`, "order", `{"size":1}`)}, `a place_order {"size":1}`)
	wantCalls(t, []string{fragment(`"index":0,`, "read_chart", ""), fragment(`"index":0,`, "read_news", "")}, `read_chart {}`, `read_news {}`)
}

func TestWholeJSONReplyIsRead(t *testing.T) {
	const completion = `{"object":"chat.completion","choices":[{"message":{"content":"Up.","tool_calls":[
		{"id":"a","function":{"name":"read_news","arguments":"{\"limit\":1}"}},{"id":"b","function":{"name":"read_news","arguments":"{}"}}]},
		"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":9,"completion_tokens":3}}`
	for _, c := range []struct {
		d    pt.Dialect
		body string
	}{
		{pt.Groq, completion},
		{pt.LlamaCPP, "\n " + strings.Replace(completion, "{", `{"padding":"`+strings.Repeat("x", 40_000)+`",`+"\n", 1)},
		{pt.LlamaCPP, sse(strings.ReplaceAll(completion, "\n", ""), "[DONE]")},
		{pt.Anthropic, `{"type":"message","content":[{"type":"text","text":"Up."},{"type":"tool_use","id":"a","name":"read_news","input":{"limit":1}},
			{"type":"tool_use","id":"b","name":"read_news","input":{}}],"stop_reason":"tool_use","usage":{"input_tokens":9,"output_tokens":3}}`},
		{pt.Ollama, `{
			"message":{"content":"Up.","tool_calls":[{"id":"a","function":{"name":"read_news","arguments":{"limit":1}}},{"id":"b","function":{"name":"read_news","arguments":{}}}]},
			"done":true,"prompt_eval_count":9,"eval_count":3}`},
	} {
		o := hear(t, c.d, c.body)
		check(t, o.err)
		equal(t, string(c.d), []any{string(o.text), calls(o.Message.Blocks), o.Stop, o.Usage},
			[]any{"Up.", []string{`a read_news {"limit":1}`, "b read_news {}"}, provider.StopToolUse, provider.Usage{Input: 9, Output: 3}})
	}
}

func TestReasoningDetailsGoBackToTheSameModel(t *testing.T) {
	source, chat := play(chunks("tool_calls",
		`{"reasoning":"Look","reasoning_details":[{"type":"reasoning.text","text":"Look","format":"f","index":0}]}`,
		`{"reasoning":" first.","reasoning_details":[{"type":"reasoning.text","text":" first.","format":"f","index":0}]}`,
		`{"reasoning_details":[{"type":"reasoning.text","text":null,"signature":"c2ln","index":0}]}`,
		`{"reasoning_details":[{"type":"reasoning.encrypted","data":"MQ==","id":"c1","index":0},{"type":"reasoning.encrypted","data":"Mg==","id":"c2","index":0}]}`,
		fragment(`"id":"c1",`, "read_chart", "{}")), shapeOf(pt.LlamaCPP).whole("Up.")), new(sen.Conversation)
	agent := newAgent(t, connect(t, pt.LlamaCPP, source.client()))
	ask(t, agent, chat)
	ask(t, agent, reload(t, chat))
	for _, body := range source.sent[1:] {
		equal(t, "reasoning_details", decode[chatRequest](t, body).Messages[2]["reasoning_details"], decode[any](t, []byte(`[
			{"type":"reasoning.text","text":"Look first.","signature":"c2ln","format":"f","index":0},
			{"type":"reasoning.encrypted","data":"MQ==","id":"c1","index":0},{"type":"reasoning.encrypted","data":"Mg==","id":"c2","index":0}]`)))
	}
	other := newRig(t, pt.Ollama, pt.Say("Yes."))
	ask(t, other.agent, chat)
	equal(t, "another model gets them", strings.Contains(other.last().Request, "reasoning_details"), false)
}

func TestCallsThatEndTheReasoningRun(t *testing.T) {
	const call = `I need the events.\n<tool_call>\n<function=read_calendar>\n<parameter=hours>\n24\n</parameter>\n</function>\n</tool_call>`
	for _, delta := range []string{
		`{"reasoning_content":"` + call + `"}`,
		`{"reasoning":"` + call + `","content":"\n\n"}`,
		`{"content":"<think>` + call + `</think>"}`,
		`{"content":[{"type":"thinking","thinking":"` + call + `"}]}`,
	} {
		o := hear(t, pt.LlamaCPP, chunks("stop", delta))
		if got := calls(o.Message.Blocks); len(got) != 1 || !strings.HasPrefix(got[0], "read_calendar") || !strings.Contains(got[0], "24") || o.Stop != provider.StopToolUse {
			t.Errorf("%s gave %q and stop %q", delta, got, o.Stop)
		}
	}
	equal(t, "on Ollama", len(calls(hear(t, pt.Ollama, `{"message":{"thinking":"`+call+`"},"done":true}`).Message.Blocks)), 1)
	equal(t, "beside an answer", calls(hear(t, pt.LlamaCPP, chunks("stop", `{"reasoning":"`+call+`","content":"No need."}`)).Message.Blocks), nil)
	equal(t, "cut off", calls(hear(t, pt.LlamaCPP, chunks("length", `{"reasoning":"`+call+`"}`)).Message.Blocks), nil)
}

func TestCitationGoesBackWithoutItsFileID(t *testing.T) {
	source := play(claudeStream([]string{`{"type":"text","text":"Up."}`, `{"citation":{"type":"char_location","document_index":0,"file_id":null}}`}))
	p := connect(t, pt.Anthropic, source.client())
	send(t, p, answered(send(t, p, question()).Message))
	equal(t, "citations", contents(t, source.sent[1])[1][0]["citations"], any([]any{object{"type": "char_location", "document_index": 0.0}}))
}
