package adaptertest_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

func recorded(t *testing.T, name, file string) string {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "recordings/"+name+"/"+file))
	check(t, err)
	return string(data)
}

func recording(t *testing.T, name string) string { return recorded(t, name, "response.txt") }

// forEachRecording runs test on the cases that match pattern.
func forEachRecording(t *testing.T, pattern string, test func(t *testing.T, name string, want expectation)) {
	root := testenv.Shared(t, "recordings")
	files, _ := filepath.Glob(filepath.Join(root, pattern, "want.json"))
	if len(files) == 0 {
		t.Fatal("no recordings")
	}
	for _, file := range files {
		name := filepath.ToSlash(filepath.Dir(file)[len(root)+1:])
		t.Run(name, func(t *testing.T) { test(t, name, decode[expectation](t, []byte(recorded(t, name, "want.json")))) })
	}
}

func adapterFor(name string) pt.Dialect {
	switch dialect, engine, _ := strings.Cut(name, "/"); {
	case dialect != "openai":
		return pt.Dialect(dialect)
	case strings.HasPrefix(engine, "groq"):
		return pt.Groq
	}
	return pt.LlamaCPP
}

type expectation struct {
	Status                      int
	Text, Thinking, Stop, Error string
	Calls                       []expectedCall
	ServerCalls                 []string `json:"server_calls"`
	Usage                       struct{ Input, Output int }
}

type expectedCall struct {
	ID, Name string
	Input    any
	Partial  string `json:"partial_input"`
}

func TestRecordingsDecode(t *testing.T) {
	stops := map[string]provider.Stop{
		"end_turn": provider.StopEnd, "stop_sequence": provider.StopEnd, "stop": provider.StopEnd,
		"tool_use": provider.StopToolUse, "tool_calls": provider.StopToolUse, "pause_turn": provider.StopPause,
		"max_tokens": provider.StopMaxTokens, "length": provider.StopMaxTokens, "refusal": provider.StopRefusal,
	}
	refusals := map[string]provider.Error{
		"anthropic/error_400_prompt_too_long": {Fault: provider.FaultContextFull, Limit: 200000},
		"openai/llamacpp_error_400_context":   {Fault: provider.FaultContextFull, Limit: 512},
		"openai/groq_error_404_model":         {Fault: provider.FaultNoModel},
		"ollama/error_404_model":              {Fault: provider.FaultNoModel},
	}
	recovered := map[string]map[string]any{
		"openai/groq_error_400_tool_use_failed": {"foo": "bar"},
		"openai/groq_tool_use_failed_stream":    {"invalid_param": "value"},
	}
	forEachRecording(t, "*/*", func(t *testing.T, name string, want expectation) {
		d, source := adapterFor(name), &tape{status: want.Status, bodies: []string{recording(t, name)}}
		o := send(t, connect(t, d, source.client()), question())
		if refusal, ok := refusals[name]; ok {
			refusal.Status, refusal.Message = want.Status, want.Error
			refusal.RequestID, _ = decode[object](t, []byte(source.bodies[0]))["request_id"].(string)
			equal(t, "error", failure(t, o.err, refusal.Fault), refusal)
			return
		}
		check(t, o.err)
		if input, ok := recovered[name]; ok {
			want.Calls, want.Error = []expectedCall{{Name: "get_something_by_name", Input: input}}, ""
		}
		stop := stops[want.Stop]
		if len(want.Calls) > 0 && stop != provider.StopMaxTokens {
			stop = provider.StopToolUse
			equal(t, "calls announced", calls(o.announced), calls(o.Message.Blocks))
		}
		equal(t, "stop", o.Stop, stop)

		got := expectation{Status: want.Status, Stop: want.Stop, Text: o.Message.Text(), Calls: []expectedCall{}, ServerCalls: []string{}}
		got.Usage.Input, got.Usage.Output = o.Usage.Input, o.Usage.Output
		if d == pt.Anthropic {
			got.Usage.Input -= o.Usage.CacheRead + o.Usage.CacheWrite
		}
		for _, b := range o.Message.Blocks {
			switch b.Kind {
			case provider.KindThinking:
				got.Thinking += b.Text
			case provider.KindServerToolUse:
				got.ServerCalls = append(got.ServerCalls, b.Name)
			case provider.KindToolUse:
				call := expectedCall{ID: b.ID, Name: b.Name, Input: decode[any](t, b.Input)}
				if partial, ok := call.Input.(string); ok {
					call.Input, call.Partial = nil, partial
				}
				got.Calls = append(got.Calls, call)
			}
		}
		equal(t, "reply", got, want)
		equal(t, "text deltas", string(o.text), want.Text)
		equal(t, "thinking deltas", string(o.thinking), want.Thinking)
	})
}

type object = map[string]any

// rebuild puts Claude's content together from its events, sharing no code with
// the adapter.
func rebuild(t *testing.T, stream string) []object {
	var blocks []object
	arguments := map[int]string{}
	for line := range strings.Lines(stream) {
		data, ok := strings.CutPrefix(line, "data:")
		if !ok {
			continue
		}
		event := decode[struct {
			Type  string
			Index int
			Block object `json:"content_block"`
			Delta object
		}](t, []byte(data))
		if event.Block != nil {
			blocks = append(blocks, event.Block)
		}
		for name, value := range event.Delta {
			switch {
			case event.Type != "content_block_delta" || name == "type":
			case name == "partial_json":
				arguments[event.Index] += value.(string)
			case name == "citation":
				list, _ := blocks[event.Index]["citations"].([]any)
				blocks[event.Index]["citations"] = append(list, value)
			default:
				text, _ := blocks[event.Index][name].(string)
				blocks[event.Index][name] = text + value.(string)
			}
		}
	}
	for i, text := range arguments {
		if json.Valid([]byte(text)) { // cut-off arguments go back as {}
			blocks[i]["input"] = decode[any](t, []byte(text))
		}
	}
	return slices.DeleteFunc(blocks, func(b object) bool { return b["type"] == "text" && b["text"] == "" })
}

// contents returns the content of each message in a request to Claude.
func contents(t *testing.T, body []byte) (all [][]object) {
	for _, m := range decode[struct{ Messages []struct{ Content []object } }](t, body).Messages {
		all = append(all, m.Content)
	}
	return all
}

func TestClaudeTurnsGoBackAsTheyCame(t *testing.T) {
	forEachRecording(t, "anthropic/*", func(t *testing.T, name string, want expectation) {
		stream := recording(t, name)
		content := rebuild(t, stream)
		if len(content) == 0 || want.Status != http.StatusOK || want.Stop == "refusal" {
			equal(t, "blocks", len(hear(t, pt.Anthropic, stream).Message.Blocks), 0)
			return
		}
		done := shapeOf(pt.Anthropic).whole("Done.")
		if want.Stop != "max_tokens" { // the loop repairs that one
			source := play(stream, done)
			p := connect(t, pt.Anthropic, source.client())
			send(t, p, answered(send(t, p, question()).Message))
			equal(t, "through the adapter", contents(t, source.sent[1])[1], content)
		}
		if !strings.Contains(name, "pause_turn") {
			source, chat := play(stream, done), new(sen.Conversation)
			ask(t, newAgent(t, connect(t, pt.Anthropic, source.client())), chat)
			ask(t, newAgent(t, connect(t, pt.Anthropic, source.client())), reload(t, chat))
			equal(t, "through a saved chat", contents(t, source.sent[len(source.sent)-1])[1], content)
		}
	})
}

func TestRecordedPauseJoinsItsContinuation(t *testing.T) {
	paused, resumed := recording(t, "anthropic/pause_turn"), recording(t, "anthropic/pause_turn_resumed")
	source, chat := play(paused, resumed, shapeOf(pt.Anthropic).whole("Done.")), new(sen.Conversation)
	agent := newAgent(t, connect(t, pt.Anthropic, source.client()))
	answer := ask(t, agent, chat)
	equal(t, "calls and rounds", []int{len(answer.Calls), answer.Rounds}, []int{15, 0})
	for _, c := range answer.Calls {
		if !c.Server || c.Cause != "" || len(c.Sources) == 0 {
			t.Errorf("call %s: server %t, cause %q, %d sources", c.ID, c.Server, c.Cause, len(c.Sources))
		}
	}
	check(t, pt.CheckHistory(chat.Messages()))
	ask(t, agent, reload(t, chat))
	equal(t, "the resumption", contents(t, source.sent[1])[1:], [][]object{rebuild(t, paused)})
	equal(t, "the next question", contents(t, source.sent[2])[1], append(rebuild(t, paused), rebuild(t, resumed)...))
}

func TestRecordedWebUseGivesSources(t *testing.T) {
	for _, names := range [][]string{{"web_search_citations"}, {"web_fetch"}, {"web_fetch_dynamic_filtering"}, {"pause_turn", "pause_turn_resumed"}} {
		t.Run(names[0], func(t *testing.T) {
			source, want := play(), map[string]bool{} // is the page cited?
			for _, name := range names {
				stream := recording(t, "anthropic/"+name)
				source.bodies = append(source.bodies, stream)
				for _, b := range rebuild(t, stream) {
					switch b["type"] {
					case "web_fetch_tool_result":
						want["web_fetch "+b["content"].(object)["url"].(string)] = false
					case "web_search_tool_result":
						for _, hit := range b["content"].([]any) {
							key := "web_search " + hit.(object)["url"].(string)
							if !want[key] {
								want[key] = false
							}
						}
					}
					citations, _ := b["citations"].([]any)
					for _, c := range citations {
						want["web_search "+c.(object)["url"].(string)] = true
					}
				}
			}
			got := map[string]bool{}
			answer := ask(t, newAgent(t, connect(t, pt.Anthropic, source.client())), nil)
			for _, s := range answer.Sources {
				got[s.Tool+" "+s.URL] = s.Cited
				if s.Tool == "web_fetch" && s.AsOf.IsZero() || s.Tool == "web_search" && s.Title == "" {
					t.Errorf("%+v lacks its date or title", s)
				}
			}
			equal(t, "sources", got, want)
			equal(t, "count", len(answer.Sources), max(len(want), 1))
		})
	}
}

func TestRecordedStreamsCutAtEveryByte(t *testing.T) {
	for _, name := range []string{"anthropic/thinking_then_tool", "openai/llamacpp_length_in_tool_args", "openai/groq_usage_only_in_x_groq", "ollama/text"} {
		t.Run(name, func(t *testing.T) { cutAtEveryByte(t, adapterFor(name), recording(t, name)) })
	}
}

func TestSmallStreamsCutAtEveryByte(t *testing.T) {
	for d, stream := range samples {
		t.Run(string(d), func(t *testing.T) { cutAtEveryByte(t, d, stream) })
	}
}

func cutAtEveryByte(t *testing.T, d pt.Dialect, stream string) {
	whole := hear(t, d, stream)
	check(t, whole.err)
	for n := range len(stream) {
		o := hear(t, d, stream[:n])
		if o.err == nil {
			if !reflect.DeepEqual(o.Message, whole.Message) { // far quicker than a diff
				equal(t, "message", o.Message, whole.Message)
			}
			equal(t, "stop", o.Stop, whole.Stop)
			for _, count := range [][2]int{{o.Usage.Input, whole.Usage.Input}, {o.Usage.Output, whole.Usage.Output}} {
				if count[0] != 0 { // usage may be what was lost
					equal(t, "tokens", count[0], count[1])
				}
			}
		} else if e := failure(t, o.err, provider.FaultBrokenStream); !e.Retryable || o.Stop != "" || !strings.HasPrefix(whole.Message.Text(), o.Message.Text()) {
			t.Errorf("stop %q, text %q, error %+v", o.Stop, o.Message.Text(), e)
		}
		if t.Failed() {
			t.Fatalf("cut after %q", stream[max(n-60, 0):n])
		}
	}
}
