package markup_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/internal/markup"
	"github.com/senzoukria/sen/provider"
)

var offered = []provider.ToolSpec{
	{Name: "read_chart"},
	{Name: "read_calendar", Schema: json.RawMessage(`{"properties":{"hours":{"type":"integer"}}}`)},
	{Name: "read_notes", Schema: json.RawMessage(`{"properties":{"query":{"type":"string"}}}`)},
}

// A screen shows deltas as a host would.
type screen struct {
	t               *testing.T
	text, retracted string
	thinking        string
}

func (s *screen) emit(d provider.Delta) {
	if d.Text == "" || !utf8.ValidString(d.Text) {
		s.t.Errorf("delta %+v is empty or splits a character", d)
	}
	switch d.Kind {
	case provider.DeltaText:
		s.text += d.Text
	case provider.DeltaThinking:
		s.thinking += d.Text
	case provider.DeltaRetract:
		var ok bool
		if s.text, ok = strings.CutSuffix(s.text, d.Text); !ok {
			s.t.Errorf("retracted %q, which does not end %q", d.Text, s.text)
		}
		s.retracted += d.Text
	default:
		s.t.Errorf("unexpected delta %+v", d)
	}
}

// stream filters the chunks, checks that the outcome is Parse's and that the
// deltas add up to it, and returns what was retracted.
func stream(t *testing.T, want markup.Result, tools []provider.ToolSpec, chunks ...string) string {
	t.Helper()
	s := screen{t: t}
	f := markup.Filter{Tools: tools, Emit: s.emit}
	for _, chunk := range chunks {
		f.Write([]byte(chunk))
	}
	if got := f.Close(); !cmp.Equal(want, got) {
		t.Fatalf("chunks %q (-want +got):\n%s", chunks, cmp.Diff(want, got))
	}
	if s.text != want.Text || strings.TrimSpace(s.thinking) != want.Thinking {
		t.Fatalf("chunks %q showed %q and thought %q, want %+v", chunks, s.text, s.thinking, want)
	}
	return s.retracted
}

type example struct {
	name, content string
	want          markup.Result
	retracted     string
}

// check runs each example whole, split at every byte, and a character at a time.
func check(t *testing.T, tools []provider.ToolSpec, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if diff := cmp.Diff(e.want, markup.Parse(e.content, tools)); diff != "" {
				t.Fatalf("Parse(%q) (-want +got):\n%s", e.content, diff)
			}
			for i := range len(e.content) {
				stream(t, e.want, tools, e.content[:i], e.content[i:])
			}
			if got := stream(t, e.want, tools, strings.Split(e.content, "")...); got != e.retracted {
				t.Errorf("%q flashed on screen, want %q", got, e.retracted)
			}
		})
	}
}

func calls(namesAndArguments ...string) markup.Result {
	var r markup.Result
	for i := 0; i < len(namesAndArguments); i += 2 {
		r.Calls = append(r.Calls, markup.Call{Name: namesAndArguments[i], Arguments: namesAndArguments[i+1]})
	}
	return r
}

func withText(text string, r markup.Result) markup.Result {
	r.Text = text
	return r
}

func prose(contents ...string) []example {
	var examples []example
	for _, content := range contents {
		examples = append(examples, example{content: content, want: markup.Result{Text: content}})
	}
	return examples
}

const (
	hours      = `{"hours":24}`
	jsonCall   = `{"name": "read_calendar", "arguments": {"hours":24}}`
	hermesCall = "<tool_call>\n" + jsonCall + "\n</tool_call>"
)

var (
	calendar = calls("read_calendar", hours)
	both     = calls("read_calendar", hours, "read_chart", "{}")
)

var tagged = []example{
	{name: "hermes", content: hermesCall, want: calendar},
	{name: "hermes twice", content: hermesCall + "\n<tool_call>" + `{"name":"read_chart","arguments":{}}</tool_call>` + "\n", want: both},
	{name: "hermes unclosed", content: "<tool_call>" + jsonCall, want: calendar},
	{name: "hermes extra brace", content: "<tool_call>" + jsonCall + "}\n</tool_call>", want: calendar},
	{name: "hermes missing brace", content: "<tool_call>" + jsonCall[:len(jsonCall)-1] + "\n</tool_call>", want: calendar},
	{name: "hermes without arguments", content: `<tool_call>{"name":"read_chart"}</tool_call>`, want: calls("read_chart", "")},
	{name: "llama json", content: `<|python_tag|>{"type": "function", "name": "read_calendar", "parameters": {"hours":24}}<|eom_id|>`, want: calendar},
	{name: "llama python", content: `<|python_tag|>read_calendar(hours=24)`, want: calendar},
	{name: "llama function", content: `<function=read_calendar>{"hours":24}</function>`, want: calendar},
	{name: "llama function misspelt", content: `<function=read_calendar({"hours":24})</function>`, want: calendar},
	{name: "mistral list", content: `[TOOL_CALLS] [` + jsonCall + `, {"name": "read_chart", "arguments": {}}]`, want: both},
	{name: "mistral", content: `[TOOL_CALLS]read_calendar[ARGS]{"hours":24}[TOOL_CALLS]read_chart[ARGS]{}`, want: both},
	{
		name: "harmony",
		content: `<|channel|>analysis<|message|>Need events.<|end|><|start|>assistant` +
			`<|channel|>commentary to=functions.read_calendar <|constrain|>json<|message|>{"hours":24}<|call|>`,
		want: markup.Result{Thinking: "Need events.", Calls: calendar.Calls},
	},
	{name: "harmony recipient first", content: `<|start|>assistant to=functions.read_calendar<|channel|>commentary json<|message|>{"hours":24}`, want: calendar},
	{name: "harmony stripped", content: `commentary to=functions.read_calendar json{"hours":24}`, want: calendar},
	{name: "xml", content: "<tool_call>\n<function=read_calendar>\n<parameter=hours>\n24\n</parameter>\n</function>\n</tool_call>", want: calendar},
	{name: "xml without outer tag", content: "<function=read_chart>\n</function>", want: calls("read_chart", "")},
	{name: "xml parameter unclosed", content: "<function=read_calendar>\n<parameter=hours>\n24\n</function>", want: calendar},
}

var untagged = []example{
	{name: "json", content: jsonCall, want: calendar},
	{name: "json joined", content: `{"name": "read_calendar", "parameters": {"hours":24}}; {"name": "read_chart", "parameters": {}}`, want: both},
	{name: "json list", content: "[\n  " + jsonCall + "\n]\n", want: calendar},
	{name: "json name last", content: `{"arguments": {"hours":24}, "name": "read_calendar"}`, want: calendar},
	{name: "json wrapped", content: `{"type":"function","function":` + jsonCall + `}`, want: calendar},
	{name: "python", content: "read_calendar(hours=24)", want: calendar},
	{name: "python list", content: "[read_calendar(hours=24), read_chart()]", want: both},
}

var amidProse = []example{
	{name: "preamble", content: "Miro tu gráfico.\n" + hermesCall, want: withText("Miro tu gráfico.\n", calendar)},
	{name: "same line", content: "Let me look " + hermesCall, want: withText("Let me look ", calendar)},
	{name: "between sentences", content: "Looking. " + hermesCall + " Wait.", want: withText("Looking.  Wait.", calendar)},
	{name: "json after preamble", content: "Let me look:\n" + jsonCall + "\n", want: withText("Let me look:\n", calendar)},
	{name: "json before prose", content: jsonCall + "\nOne moment.", want: withText("One moment.", calendar)},
	{name: "after code", content: "See `a`.\n```\nb\n```\n" + hermesCall, want: withText("See `a`.\n```\nb\n```\n", calendar)},
	{name: "after a stray backtick", content: "It`s here\n" + hermesCall, want: withText("It`s here\n", calendar)},
	{name: "junk opener", content: "portun\n" + jsonCall + "\n</tool_call>", want: calendar, retracted: "portun\n"},
	{name: "lost opener", content: "I will look\n" + jsonCall + "\n</tool_call>", want: withText("I will look\n", calendar)},
}

func TestCallWrittenAsTextIsACall(t *testing.T) {
	check(t, offered, tagged)
	check(t, offered, untagged)
	check(t, offered, amidProse)
}

func TestOnlyTagsCallAToolThatIsNotOffered(t *testing.T) {
	for _, tools := range [][]provider.ToolSpec{nil, {{Name: "read_news"}}} {
		check(t, tools, tagged)
		for _, e := range untagged {
			check(t, tools, prose(e.content))
		}
	}
}

func TestArgumentsBecomeJSON(t *testing.T) {
	check(t, offered, []example{
		{
			name:    "tags in a string",
			content: `<tool_call>{"name":"read_notes","arguments":{"query":"}\"</tool_call>"}}</tool_call>`,
			want:    calls("read_notes", `{"query":"}\"</tool_call>"}`),
		},
		{
			name:    "encoded twice",
			content: `{"name":"read_calendar","arguments":"{\"hours\":24}"}`,
			want:    calls("read_calendar", `"{\"hours\":24}"`),
		},
		{
			name:    "python literals",
			content: `read_notes(query='l\'été "a=(b"\n', all=True, tags=["x", None], n=-1.5,)`,
			want:    calls("read_notes", `{"query":"l'été \"a=(b\"\n","all":true,"tags":["x",null],"n":-1.5}`),
		},
		{name: "python positional", content: `read_calendar(2 4)`, want: calls("read_calendar", `(2 4)`)},
		{
			name:    "xml types",
			content: "<function=read_notes><parameter=query>\n1.50\n</parameter><parameter=x>\na <b>\nc\n</parameter></function>",
			want:    calls("read_notes", `{"query":"1.50","x":"a <b>\nc"}`),
		},
		{
			name:    "broken",
			content: "<function=read_notes>{\"query\":\"a}\n</function>Sorry.",
			want:    withText("Sorry.", calls("read_notes", `{"query":"a}`)),
		},
		{name: "python's quotes", content: "<tool_call>{'name': 'x', 'arguments': {'a': None}}</tool_call>", want: calls("x", `{"a":null}`)},
		{name: "beside the name", content: `<tool_call>{"name":"read_calendar","hours":24}</tool_call>`, want: calendar},
		{name: "unreadable", content: "<tool_call>{?}</tool_call>", want: calls("unnamed", "{")},
		{name: "unknown notation", content: "<tool_call>read_chart<arg>1</arg></tool_call>", want: calls("read_chart", "{<arg>1</arg>")},
	})
}

func TestCutOffCallLeavesNoMarkupAndNoWrongArguments(t *testing.T) {
	for _, e := range slices.Concat(tagged, untagged, families) {
		t.Run(e.name, func(t *testing.T) {
			// Anything shorter could as well be prose.
			for n := len("[read_calendar("); n < len(e.content); n++ {
				if !utf8.RuneStart(e.content[n]) {
					continue
				}
				got := markup.Parse(e.content[:n], offered)
				if got.Text != "" {
					t.Errorf("%q left %q on screen", e.content[:n], got.Text)
				}
				for i, call := range got.Calls {
					want := e.want.Calls[i]
					runs := call.Arguments == "" || json.Valid([]byte(call.Arguments))
					if call.Name != want.Name || runs && call != want {
						t.Errorf("%q gave %+v, want %+v or broken arguments", e.content[:n], call, want)
					}
				}
			}
		})
	}
	check(t, offered, []example{
		{content: `<tool_call>{"name":"read_notes","arguments":{"query":"opening ra`, want: calls("read_notes", `{"query":"opening ra`)},
		{content: "Looking.\n<tool_c", want: markup.Result{Text: "Looking.\n"}},
	})
}

func TestToolNameLosesControlTokens(t *testing.T) {
	for name, want := range map[string]string{
		"read_chart<|channel|>commentary": "read_chart",
		" functions.read_chart <|x":       "read_chart",
		"read_charts":                     "read_charts",
		"Read_Chart":                      "Read_Chart",
	} {
		if got := markup.ToolName(name); got != want {
			t.Errorf("ToolName(%q) = %q, want %q", name, got, want)
		}
	}
	check(t, offered, []example{
		{content: `{"name":"functions.read_chart<|channel|>commentary","arguments":{}}`, want: calls("read_chart", "{}")},
	})
}

var reasoning = []example{
	{name: "tags", content: "\n<think>\nquizá baje\n</think>\n\nEl POC.", want: markup.Result{Thinking: "quizá baje", Text: "El POC."}},
	{name: "empty", content: "<think>\n\n</think>\n\nEl POC.", want: markup.Result{Text: "El POC."}},
	{name: "mistral", content: "[THINK]a < b[/THINK]Oui.", want: markup.Result{Thinking: "a < b", Text: "Oui."}},
	{name: "cut off", content: "<think>quizá</thi", want: markup.Result{Thinking: "quizá"}},
	{name: "closed twice", content: "<think>a</think>Yes.</think>", want: markup.Result{Thinking: "a", Text: "Yes."}},
	{name: "then a call", content: "<think>a</think>\n" + jsonCall, want: markup.Result{Thinking: "a", Calls: calendar.Calls}},
	{name: "call considered", content: "<think>" + hermesCall + "</think>No.", want: markup.Result{Thinking: hermesCall, Text: "No."}},
	{
		name:      "no opening tag",
		content:   "quizá baje</think>El POC está en 21450.00",
		want:      markup.Result{Thinking: "quizá baje", Text: "El POC está en 21450.00"},
		retracted: "quizá baje",
	},
	{
		name:    "harmony",
		content: "<|channel|>analysis<|message|>Easy.<|end|><|start|>assistant<|channel|>final<|message|>Yes.<|return|>",
		want:    markup.Result{Thinking: "Easy.", Text: "Yes."},
	},
}

func TestReasoningIsNotText(t *testing.T) { check(t, offered, reasoning) }

var quoted = prose(
	"Models write `<think>` first and `</think>` last.",
	"`<think>` opens it.",
	"Reasoning goes between <think> and </think>\nin Qwen.",
	"The </think> tag ends it, as does [/THINK].",
	"It ends with </think>",
	"The <tool_call> tag, the <function=name> tag, [TOOL_CALLS] and <|channel|> are markup.",
	"<tool_call> is a tag.",
	"Qwen writes <tool_call>"+jsonCall+"</tool_call> to call a tool.",
	`Llama writes "<function=read_chart>{}</function>"`,
	"Like ``a ` <function=read_chart>{}</function>``",
	"```\n"+hermesCall+"\n```",
	"~~~json\n"+jsonCall+"\n~~~",
	"````md\n```\n"+hermesCall+"\n```\n````",
	"```senz-viz\n{\"type\":\"steps\",\"title\":\"``` </think>\",\n\"x\":\n"+jsonCall,
	"A call looks like "+jsonCall,
	jsonCall+" is a call.",
	"A call:\n"+jsonCall+"\nThe host runs it.",
	"I use\nread_chart()\nfor that.",
	"read_chart() reads the chart.",
	"read_chart",
	`{"name": "read_chart"}`,
	`{"name": "read_chart", "description": "Reads.", "parameters": {}}`,
	`{"type": "chart", "bars": [`,
	"commentary to the rule",
	"  [1] a < b, {x}, [link](u) and <b>bold</b> <",
	"[",
)

func TestProseAboutMarkupStaysText(t *testing.T) { check(t, offered, quoted) }

func TestProseIsNotHeldBack(t *testing.T) {
	s := screen{t: t}
	f := markup.Filter{Tools: offered, Emit: s.emit}
	var want string
	for _, chunk := range []string{"The", " POC ", "is\n", "re-tested", " `", "<`", " a < b", " [1", "] {x", "\n```", "senz-viz\n{"} {
		f.Write([]byte(chunk))
		if want += chunk; s.text != want {
			t.Fatalf("showed %q, want %q", s.text, want)
		}
	}
}

func TestProseCostsNoAllocation(t *testing.T) {
	content := strings.Repeat("The POC [1] is at `21450.00` < VAH.\n> read “on”:\n", 50)
	if n := testing.AllocsPerRun(10, func() { markup.Parse(content, offered) }); n != 0 {
		t.Errorf("Parse made %v allocations", n)
	}
}

func FuzzFilter(f *testing.F) {
	for _, examples := range [][]example{tagged, untagged, amidProse, reasoning, quoted, madeUp, cited, dressed, families, typedValues, stripped, otherReasoning, unknown, answers, echoes} {
		for _, e := range examples {
			f.Add(e.content, uint8(3), true)
		}
	}
	f.Fuzz(func(t *testing.T, content string, size uint8, offer bool) {
		var tools []provider.ToolSpec
		if offer {
			tools = offered
		}
		runes := []rune(content)
		content = string(runes)
		var chunks []string
		for chunk := range slices.Chunk(runes, int(size)+1) {
			chunks = append(chunks, string(chunk))
		}
		want := markup.Parse(content, tools)
		stream(t, want, tools, chunks...)
		stream(t, want, tools, strings.Split(content, "")...)
		blank := strings.TrimSpace(content) == ""
		if blank && want.Text != "" || !blank && !strings.ContainsAny(content, "<[{(=:`") && !strings.Contains(content, "thought\n") && want.Text != content {
			t.Errorf("prose %q became %q", content, want.Text)
		}
	})
}

func BenchmarkProse(b *testing.B) {
	chunk := []byte("the POC ")
	for b.Loop() {
		f := markup.Filter{Tools: offered, Emit: func(provider.Delta) {}}
		for range 500 {
			f.Write(chunk)
		}
		f.Close()
	}
}

// BenchmarkRepeats shows that time is linear: the rate is the same at each size.
func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{
		"<", "[", " ", "`a", "<tool_call>", "a <tool_call>{", "<function=a><parameter=b>", `{"name":`,
		"read_chart(", "read_chart()\n", "a\n" + jsonCall, "<|channel|>", "a</think>", "[TOOL_CALLS]a", "a <function=a",
		"> <tool_call>{", "a:\n" + hermesCall, "a: " + jsonCall, "```json\n", "\n", `"a `, "a <tool_response> b",
		"<a>", `<a b="`, "<|tool_call>call:a{b:<|\"|>", "call:a{b:c,", "<think><", "a <tools>x ", "<tools>{} a", "[Now:", "a. read_chart ",
	} {
		for _, size := range []int{1 << 14, 1 << 18} {
			content := []byte(strings.Repeat(unit, size/len(unit)))
			b.Run(fmt.Sprintf("%.14q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(content)))
				for b.Loop() {
					f := markup.Filter{Tools: offered}
					for chunk := range slices.Chunk(content, 4) {
						f.Write(chunk)
					}
					f.Close()
				}
			})
		}
	}
}
