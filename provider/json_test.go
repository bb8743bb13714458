package provider_test

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/provider"
)

func TestJSON(t *testing.T) {
	block := provider.Block{
		Kind: provider.KindToolUse, Text: "t", ID: "i", Name: "n", Input: json.RawMessage(`{"a":1}`), IsError: true,
		Sources: []provider.Source{{Tool: "t", ID: "i", Title: "T", URL: "u", AsOf: time.Date(2026, 9, 15, 9, 30, 0, 0, time.UTC), Cited: true}},
		Raw:     json.RawMessage(`[1]`),
	}
	const blockJSON = `{"kind":"tool_use","text":"t","id":"i","name":"n","input":{"a":1},"is_error":true,` +
		`"sources":[{"tool":"t","id":"i","title":"T","url":"u","as_of":"2026-09-15T09:30:00Z","cited":true}],"raw":[1]}`
	message := provider.Message{Role: provider.RoleAssistant, Blocks: []provider.Block{block}, Origin: "o", State: json.RawMessage(`2`)}
	const messageJSON = `{"role":"assistant","blocks":[` + blockJSON + `],"origin":"o","state":2}`

	for _, test := range []struct {
		value any
		want  string
	}{
		{provider.Source{}, `{"tool":""}`},
		{provider.Request{}, `{"system":"","messages":null}`},
		{
			provider.Engine{Name: "n", Model: "m", Local: true, ClientTools: true, ServerWeb: true, ContextTokens: 1},
			`{"name":"n","model":"m","local":true,"client_tools":true,"server_web":true,"context_tokens":1}`,
		},
		{
			provider.Request{
				System: "s", Messages: []provider.Message{message}, ServerWeb: true, MustAnswer: true,
				Tools:   []provider.ToolSpec{{Name: "n", Description: "d", Schema: json.RawMessage(`{}`)}},
				Omitted: provider.Omitted{Turns: 1, Results: 2, Cut: 3, Withheld: 4},
			},
			`{"system":"s","messages":[` + messageJSON + `],"tools":[{"name":"n","description":"d","schema":{}}],` +
				`"server_web":true,"must_answer":true,"omitted":{"turns":1,"results":2,"cut":3,"withheld":4}}`,
		},
		{
			provider.Reply{Message: message, Stop: provider.StopMaxTokens, Usage: provider.Usage{Input: 4, Output: 3, CacheRead: 2, CacheWrite: 1}},
			`{"message":` + messageJSON + `,"stop":"max_tokens","usage":{"input":4,"output":3,"cache_read":2,"cache_write":1}}`,
		},
		{provider.Delta{Kind: provider.DeltaBlock, Text: "t", Block: &block}, `{"kind":"block","text":"t","block":` + blockJSON + `}`},
		{provider.Error{}, `{"fault":"","retryable":false,"message":""}`},
		{
			provider.Error{
				Fault: provider.FaultRateLimit, Retryable: true, RetryAfter: 1500 * time.Millisecond,
				Limit: 1, Status: 429, Message: "m", RequestID: "r", Err: io.EOF,
			},
			`{"fault":"rate_limit","retryable":true,"limit":1,"status":429,"message":"m","request_id":"r","retry_after_ms":1500,"err":"EOF"}`,
		},
	} {
		data, err := json.Marshal(test.value)
		if err != nil || string(data) != test.want {
			t.Errorf("%T marshals as %s, %v; want %s", test.value, data, err, test.want)
		}
		back := reflect.New(reflect.TypeOf(test.value))
		if err := json.Unmarshal(data, back.Interface()); err != nil {
			t.Fatal(err)
		}
		sameText := cmp.Comparer(func(a, b error) bool { return a == nil && b == nil || a != nil && b != nil && a.Error() == b.Error() })
		if diff := cmp.Diff(test.value, back.Elem().Interface(), sameText); diff != "" {
			t.Errorf("%T changed in a round trip:\n%s", test.value, diff)
		}
	}
}

func TestErrorNamesItsCause(t *testing.T) {
	err := &provider.Error{Fault: provider.FaultBrokenStream, Status: 200, Message: "cut", Err: io.EOF}
	if want := "engine failed: broken stream (HTTP 200): cut: EOF"; err.Error() != want || !errors.Is(err, io.EOF) {
		t.Errorf("got %q, want %q wrapping io.EOF", err, want)
	}
}

func TestMessageTextJoinsOnlyText(t *testing.T) {
	var m provider.Message
	for _, step := range []struct {
		kind       provider.Kind
		text, want string
	}{
		{provider.KindThinking, "x", ""},
		{provider.KindText, "", ""},
		{provider.KindText, "a", "a"},
		{provider.KindNotice, "x", "a"},
		{provider.KindText, "b", "ab"},
		{provider.KindText, "c", "abc"},
	} {
		m.Blocks = append(m.Blocks, provider.Block{Kind: step.kind, Text: step.text})
		if got := m.Text(); got != step.want {
			t.Errorf("Text of %+v = %q, want %q", m.Blocks, got, step.want)
		}
	}
}
