package adaptertest_test

import (
	"strings"
	"testing"

	"github.com/senzoukria/sen"
	pt "github.com/senzoukria/sen/provider/providertest"
)

const pocAnswer = "The POC is 21450."

// A watched turn is what the trader was shown, even for a moment, and the
// calls that ran.
type watchedTurn struct {
	Shown, Answer string
	Calls         []string
}

// wantFromLocalServers plays the replies on each local server, whole and a
// character at a time.
func wantFromLocalServers(t *testing.T, want watchedTurn, replies ...pt.Step) {
	t.Helper()
	for _, d := range []pt.Dialect{pt.LlamaCPP, pt.Ollama} {
		for _, size := range []int{1, 1 << 20} {
			for i := range replies {
				replies[i].Chunk = size
			}
			equal(t, string(d), watchTurn(t, newRig(t, d, replies...).agent), want)
		}
	}
}

func watchTurn(t *testing.T, agent *sen.Agent) (got watchedTurn) {
	t.Helper()
	chat := new(sen.Conversation)
	for e, err := range agent.Stream(t.Context(), chat, "What is ahead?") {
		check(t, err)
		if e.Kind == sen.EventText {
			got.Shown += e.Text
		}
	}
	answer := chat.Turns()[0].Answer
	got.Answer = answer.Text
	for _, c := range answer.Calls {
		got.Calls = append(got.Calls, strings.TrimSpace(c.Name+" "+strings.ReplaceAll(string(c.Input), " ", "")+" "+string(c.Cause)))
	}
	return got
}

func TestCallInAnyNotationRunsAndIsNotShown(t *testing.T) {
	want := watchedTurn{pocAnswer, pocAnswer, []string{`read_calendar {"hours":24}`}}
	const qwen = "<tool_call>\n<function=read_calendar>\n<parameter=hours>\n24\n</parameter>\n</function>\n</tool_call>"
	for name, reply := range map[string]pt.Step{
		"gemma":          pt.Say("<|tool_call>call:read_calendar{hours:24}<tool_call|>"),
		"gemma stripped": pt.Say("call:read_calendar{hours:24}"),
		"deepseek": pt.Say("<｜DSML｜tool_calls>\n<｜DSML｜invoke name=\"read_calendar\">\n" +
			"<｜DSML｜parameter name=\"hours\" string=\"false\">24</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜tool_calls>"),
		"kimi": pt.Say("<|tool_calls_section_begin|><|tool_call_begin|>functions.read_calendar:0" +
			`<|tool_call_argument_begin|>{"hours":24}<|tool_call_end|><|tool_calls_section_end|>`),
		"minimax":       pt.Say("<minimax:tool_call>\n<invoke name=\"read_calendar\">\n<parameter name=\"hours\">24</parameter>\n</invoke>\n</minimax:tool_call>"),
		"lfm2":          pt.Say("<|tool_call_start|>[read_calendar(hours=24)]<|tool_call_end|>"),
		"glm":           pt.Say("<tool_call>read_calendar<arg_key>hours</arg_key><arg_value>24</arg_value></tool_call>"),
		"smollm3":       pt.Say("<tools>\n{\"name\": \"read_calendar\", \"arguments\": {\"hours\": 24}}\n</tools>"),
		"in reasoning":  pt.Think("I need the events.\n" + qwen),
		"in think tags": pt.Say("<think>I need the events.\n" + qwen + "</think>"),
	} {
		t.Run(name, func(t *testing.T) { wantFromLocalServers(t, want, reply, pt.Say(pocAnswer)) })
	}
}

func TestReasoningAndEchoesBeforeAnAnswerAreNotShown(t *testing.T) {
	for _, before := range []string{
		"<|channel>thought\nMaybe 21400? No.<channel|>",
		"<seed:think>Maybe 21400? No.</seed:think>",
		"[Now: Tuesday 2026-12-15 15:30:00 UTC (UTC+00:00)]\n\n",
		"[Notice from the app: answer the question now.] ",
	} {
		wantFromLocalServers(t, watchedTurn{Shown: pocAnswer, Answer: pocAnswer}, pt.Say(before+pocAnswer))
	}
}

func TestUnknownMarkupIsNeverTheAnswer(t *testing.T) {
	replies := []pt.Step{pt.Say("<|use_tool|>calendar, 24 hours<|/use_tool|>"), pt.Say(pocAnswer)}
	equal(t, "a host's own Provider", watchTurn(t, newAgent(t, pt.New(replies...))).Answer, pocAnswer)
	wantFromLocalServers(t, watchedTurn{Shown: pocAnswer, Answer: pocAnswer}, replies...)
	wantFromLocalServers(t, watchedTurn{Shown: "<5 ticks", Answer: "<5 ticks"}, pt.Say("<5 ticks"))
}
