package looptest_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"unicode/utf8"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
	"github.com/senzoukria/sen/tools"
)

const kib, mib = 1 << 10, 1 << 20

// allocatesUnder fails the test if f allocates limit bytes or more.
func allocatesUnder(t *testing.T, limit uint64, f func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	if n := after.TotalAlloc - before.TotalAlloc; n >= limit {
		t.Errorf("allocated %d KiB, want under %d KiB", n/kib, limit/kib)
	}
}

func TestQuestionLimit(t *testing.T) {
	s := newSession(t, pt.Say("Done."))
	s.ask(strings.Repeat("x", 256*kib)).ends(t, sen.StopAnswered, "Done.")
	agent := s.agent()
	for _, question := range []string{strings.Repeat("x", 256*kib+1), strings.Repeat("x\xff", 4*mib)} {
		allocatesUnder(t, mib, func() {
			_, err := agent.Ask(t.Context(), s.chat, question)
			isError(t, err, sen.ErrTooLarge)
			_, err = agent.Preview(t.Context(), s.chat, question)
			isError(t, err, sen.ErrTooLarge)
		})
	}
	equal(t, "requests and turns", []int{len(s.engine.Requests()), len(s.chat.Turns())}, []int{1, 1})
}

func TestRequestLimit(t *testing.T) {
	// Every third request gets through: six pauses, then rounds.
	var script []pt.Step
	for _, step := range repeated(6, pt.OpenSearch("CPI"), repeated(3, callsTo("works"))...) {
		script = append(script, pt.Cut(), pt.Cut(), step)
	}
	script = append(script, callsTo("works"), pt.Cut())
	tests := []struct {
		name string
		last pt.Step
		want string
	}{
		{"the last answers", pt.Say("So far."), ""},
		{"the last fails", pt.Fail(provider.FaultOverload), "overload"},
		{"the last calls", callsTo("works"), "no_answer"},
	}
	for _, tt := range tests {
		bubble(t, tt.name, func(t *testing.T) {
			s := newSession(t, script...)
			s.engine.Add(tt.last, pt.Say("Too late."))
			got := s.ask("Q")
			equal(t, "requests", len(got.requests), 30)
			var kind string
			if got.Failure != nil {
				kind = got.Failure.Kind
			}
			equal(t, "failure", kind, tt.want)
		})
	}
}

func TestPauseLimit(t *testing.T) {
	s := newSession(t)
	s.engine.Respond = func(*provider.Request) pt.Step { return pt.OpenSearch("CPI") }
	got := s.ask("Q")
	isError(t, got.err, sen.ErrNoAnswer)
	equal(t, "requests: the first, six resumed and the last", len(got.requests), 8)
	s.goesOn()

	s = newSession(t, repeated(7, pt.OpenSearch("CPI"), pt.Say("So far."))...)
	s.connect(pt.Anthropic)
	got = s.ask("Q")
	got.ends(t, sen.StopAnswered, "So far.")
	equal(t, "MustAnswer", lastOf(got.requests).MustAnswer, true)
	equal(t, "refusals", s.server.Refusals(), nil)
	s.goesOn()
}

func TestCallsInARoundLimit(t *testing.T) {
	for _, early := range []bool{false, true} {
		bubble(t, fmt.Sprint("Early is ", early), func(t *testing.T) {
			var probe earlyProbe
			s := newSession(t, pt.Join(repeated(200, callsTo("probe"))...), pt.Say("Done."))
			s.add(probe.tool(early))
			got := s.ask("Q")
			equal(t, "runs", probe.runs.Load(), 16)
			equal(t, "causes", got.causes(), append(make([]sen.Cause, 16), slices.Repeat([]sen.Cause{sen.CauseNotRun}, 184)...))
		})
	}
}

func TestArgumentLimits(t *testing.T) {
	sized := func(n int) string { return `{"a":"` + strings.Repeat("x", n-8) + `"}` }
	deep := func(n int) string { return `{"a":` + strings.Repeat("[", n-1) + strings.Repeat("]", n-1) + `}` }
	tests := []struct {
		name, input string
		cause       sen.Cause
	}{
		{"64 KiB", sized(64 * kib), ""},
		{"a byte more", sized(64*kib + 1), sen.CauseBadInput},
		{"4 MiB", sized(4 * mib), sen.CauseBadInput},
		{"32 deep", deep(32), ""},
		{"33 deep", deep(33), sen.CauseBadInput},
		{"30,000 deep", deep(30_000), sen.CauseBadInput},
		{"wide", `{"a":[` + strings.Repeat("[],", 100) + `"` + strings.Repeat("[", 100) + `"]}`, ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := newSession(t, pt.Say("Done."))
			reply := replyOf(pt.Step{Blocks: []provider.Block{{Kind: provider.KindToolUse, Name: "works", Input: []byte(tt.input)}}})
			s.sendFirst(replying(reply))
			var got sen.Answer
			allocatesUnder(t, 2*mib, func() { got, _ = s.agent().Ask(t.Context(), s.chat, "Q") })
			equal(t, "cause", got.Calls[0].Cause, tt.cause)
			equal(t, "input is kept", string(got.Calls[0].Input) == tt.input, tt.cause == "")
			if size := len(asJSON(t, s.chat)); tt.cause != "" && size > 4*kib {
				t.Errorf("the chat has %d bytes", size)
			}
		})
	}
}

func TestResultLimit(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("x", 16*kib),
		strings.Repeat("x", 16*kib+1),
		strings.Repeat("€", 16*kib),
		"x" + strings.Repeat("€", 16*kib),
		strings.Repeat("21462.25 ", mib),
	} {
		s := newSession(t, callsTo("long"), pt.Say("Done."))
		s.add(returning("long", text))
		var got sen.Answer
		allocatesUnder(t, mib, func() { got, _ = s.agent().Ask(t.Context(), s.chat, "Q") })
		result := got.Calls[0].Result
		kept, note, _ := strings.Cut(result, "\n")
		if len(result) > 16*kib || len(kept) < 15*kib || !utf8.ValidString(result) || !strings.HasPrefix(text, kept) {
			t.Errorf("%d bytes became %d, ending in %q", len(text), len(result), result[max(0, len(result)-100):])
		}
		equal(t, "says that it was cut", strings.Contains(strings.ToLower(note), "cut"), len(text) > 16*kib)
		equal(t, "ends inside a price", strings.HasPrefix(text, "2") && !strings.HasSuffix(strings.TrimSpace(kept), "21462.25"), false)
		equal(t, "cause", got.Calls[0].Cause, "")
	}
}

// heavy returns a reply of n MiB of thinking, which share one MiB, and then the rest.
func heavy(n int, rest pt.Step) provider.Reply {
	return replyOf(pt.Join(repeated(n, pt.Think(strings.Repeat("x", mib)), rest)...))
}

func TestRepliesLimit(t *testing.T) {
	piece, third := strings.Repeat("x", mib), heavy(22, callsTo("works"))
	tests := []struct {
		name     string
		requests int
		send     sendFunc
	}{
		{"an endless stream", 1, func(ctx context.Context, _ *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
			for i := 0; i < 100 && ctx.Err() == nil; i++ {
				progress(provider.Delta{Kind: provider.DeltaThinking, Text: piece})
			}
			return replyOf(pt.Say("Never stopped.")), ctx.Err()
		}},
		{"replies that add up", 3, replying(third)},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := newSession(t)
			s.config.Provider = handEngine{send: tt.send}
			var got outcome
			allocatesUnder(t, 4*mib, func() { got = s.ask("Q") })
			got.ends(t, sen.StopFailed, "")
			equal(t, "requests", len(got.requests), tt.requests)
			if e, ok := errors.AsType[*provider.Error](got.err); !ok || e.Fault != provider.FaultBadReply {
				t.Errorf("got the error %v, want FaultBadReply", got.err)
			}
		})
	}
}

func TestConversationLimit(t *testing.T) {
	s, reply := newSession(t), heavy(52, pt.Say("Done."))
	s.config.Provider = handEngine{send: replying(reply)}
	allocatesUnder(t, 4*mib, func() {
		for range 5 { // to 260 MiB
			s.ask("Q").ends(t, sen.StopAnswered, "Done.")
		}
		got := s.ask("Q")
		isError(t, got.err, sen.ErrTooLarge)
		equal(t, "events", got.kinds(), "done")
	})
	equal(t, "turns", len(s.chat.Turns()), 5)
	noError(t, s.chat.Truncate(4))
	s.ask("Q").ends(t, sen.StopAnswered, "Done.")
}

// prefixChanges counts the requests that do not start with the one before.
func prefixChanges(requests []*provider.Request) int {
	changes := 0
	for i, req := range requests[1:] {
		before := requests[i].Messages
		if len(req.Messages) < len(before) || !reflect.DeepEqual(req.Messages[:len(before)], before) {
			changes++
		}
	}
	return changes
}

func TestLongChatGoesOnInASmallWindow(t *testing.T) {
	const questions = 40
	reads := []string{"read_chart", "read_account", "read_calendar", "read_news", "read_backtests"}
	tests := []struct {
		name                    string
		dialect                 pt.Dialect
		window, perMinute       int
		readEvery               int // questions
		maxRefusals, maxChanges int
	}{
		{"Ollama at 4,096 tokens", pt.Ollama, 4096, 0, 1, 0, 40},
		{"llama.cpp at 4,096 tokens, mostly talk", pt.LlamaCPP, 4096, 0, 8, 0, 12},
		{"Ollama at 16,384 tokens", pt.Ollama, 16384, 0, 1, 0, 2},
		{"Groq's free plan", pt.Groq, 0, 8000, 1, 1, 14},
	}
	for _, tt := range tests {
		bubble(t, tt.name, func(t *testing.T) {
			s := newSession(t)
			s.config.Tools, s.engine.Engine.ContextTokens = nil, tt.window
			s.connect(tt.dialect)
			s.server.TokensPerMinute = tt.perMinute
			agent := s.agent()
			var requests []*provider.Request
			for i := range questions {
				if i%tt.readEvery == 0 {
					s.engine.Add(callsTo(reads[i%len(reads)]))
				}
				s.engine.Add(pt.Say(fmt.Sprintf("Answer %d: buyers absorbed the selling at the low, and delta turned up while price held.", i)))
				before := s.chat.Messages()
				for e, err := range agent.Stream(t.Context(), s.chat, fmt.Sprintf("Question %d: what do you see?", i)) {
					noError(t, err)
					if e.Kind == sen.EventRequest {
						requests = append(requests, e.Request)
						checkOmitted(t, e.Request, s.chat.Messages()[:len(before)], i)
					}
				}
				if !reflect.DeepEqual(s.chat.Messages()[:len(before)], before) && i > 0 {
					t.Fatalf("question %d changed the earlier turns", i)
				}
			}
			equal(t, "tools", len(lastOf(requests).Tools), 11)
			equal(t, "turns", len(s.chat.Turns()), questions)
			equal(t, "the last request is whole", lastOf(requests).Omitted == provider.Omitted{}, false)
			if refusals := s.server.Refusals(); len(refusals) > tt.maxRefusals {
				t.Errorf("refusals: %v", refusals)
			}
			if n := prefixChanges(requests); n > tt.maxChanges {
				t.Errorf("the prefix changed in %d of %d requests, want at most %d", n, len(requests), tt.maxChanges)
			}
		})
	}
}

// checkOmitted checks req.Omitted against the stored messages of the turns before it.
func checkOmitted(t *testing.T, req *provider.Request, stored []provider.Message, turns int) {
	t.Helper()
	var want provider.Omitted
	want.Turns = turns + 1
	for _, m := range req.Messages {
		if m.Role == provider.RoleUser && m.Text() != "" {
			want.Turns--
		}
	}
	// Ids may repeat once their turns are left out, so results pair up from the end.
	whole := blocksOf(stored, provider.KindToolResult)
	now := len(req.Messages) - 1
	for req.Messages[now].Role != provider.RoleUser || req.Messages[now].Text() == "" {
		now--
	}
	sent := blocksOf(req.Messages[:now], provider.KindToolResult)
	for i, b := range sent {
		if b.Text != whole[len(whole)-len(sent)+i].Text {
			want.Results++
		}
	}
	want.Cut = strings.Count(asJSON(t, req.Messages[now:]), "context window")
	want.Questions = want.Turns - strings.Count(req.Messages[0].Blocks[0].Text, ": Question ")
	if req.Omitted != want {
		t.Errorf("Omitted is %+v, want %+v", req.Omitted, want)
	}
}

func TestNarrowingWindowKeepsCallsAndResultsTogether(t *testing.T) {
	s := newSession(t)
	s.add(returning("long", strings.Repeat("21462.25 ", 300)))
	for i := range 6 {
		s.engine.Add(callsTo("long", "long"), callsTo("works"), pt.Say(strings.Repeat("Words. ", 60)))
		s.ask(fmt.Sprint("Question ", i))
	}
	stored := asJSON(t, s.chat)
	var stages []string
	for window := 20_000; window > 0; window -= 250 {
		s.engine.Engine.ContextTokens = window
		req, err := s.agent().Preview(t.Context(), s.chat, "Question 6")
		noError(t, err)
		noError(t, pt.CheckHistory(req.Messages))
		checkOmitted(t, req, s.chat.Messages(), 6)
		equal(t, "first question", req.Messages[0].Text(), fmt.Sprint("Question ", req.Omitted.Turns))
		equal(t, "messages", len(req.Messages), 6*(6-req.Omitted.Turns)+1)
		stage := "whole"
		if req.Omitted.Turns > 0 {
			stage = "old turns"
		} else if req.Omitted.Results > 0 {
			stage = "old results"
		}
		stages = append(stages, stage)
	}
	equal(t, "what goes as the window narrows", slices.Compact(stages), []string{"whole", "old results", "old turns"})
	equal(t, "chat", asJSON(t, s.chat), stored)
}

func TestThisTurnsResultsAreCutLastAndSaySo(t *testing.T) {
	long := strings.Repeat("21462.25 ", 1500)
	s := newSession(t, pt.Say("Earlier."), callsTo("long", "works", "long"), pt.Say("Done."))
	s.add(returning("long", long))
	s.engine.Engine.ContextTokens = 4096
	s.connect(pt.LlamaCPP)
	s.ask("First")
	got := s.ask("Q")
	got.ends(t, sen.StopAnswered, "Done.")
	equal(t, "Omitted", got.requests[1].Omitted, provider.Omitted{Turns: 1, Cut: 2})
	sent := blocksOf(got.requests[1].Messages, provider.KindToolResult)
	contains(t, "a long result", sent[0].Text, long[:500], "context window")
	equal(t, "the short result", sent[1].Text, "It worked.")
	equal(t, "Call.Cut", []bool{got.Calls[0].Cut, got.Calls[1].Cut, got.Calls[2].Cut}, []bool{true, false, true})
	equal(t, "Call.Result", got.Calls[0].Result, long)
	equal(t, "the stored result", blocksOf(s.chat.Messages(), provider.KindToolResult)[0].Text, long)
	equal(t, "refusals", s.server.Refusals(), nil)
}

func TestSixRoundsFitASmallWindow(t *testing.T) {
	s := newSession(t, repeated(6, callsTo("read_chart", "read_account", "read_news"), pt.Say("Done."))...)
	s.config.Tools, s.engine.Engine.ContextTokens = nil, 4096
	s.connect(pt.Ollama)
	s.ask("Q").ends(t, sen.StopRoundLimit, "Done.")
}

func TestUsageDoesNotShrinkARequest(t *testing.T) {
	s := newSession(t, pt.Join(callsTo("read_chart"), pt.Step{Usage: provider.Usage{Input: 900_000}}), pt.Say("Done."))
	s.engine.Engine.ContextTokens = 200_000
	equal(t, "Omitted", s.ask("Q").requests[1].Omitted, provider.Omitted{})
}

func TestContextFullShrinksAndTriesTwiceMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t, repeated(16, pt.Say(strings.Repeat("Words. ", 200)))...)
		for range 16 {
			s.ask("Q")
		}
		stored := asJSON(t, s.chat)
		s.engine.Add(repeated(3, pt.Fail(provider.FaultContextFull), pt.Say("Done."))...)
		got := s.ask("Q")
		equal(t, "failure", got.Failure.Kind, "context_full")
		equal(t, "events", got.kinds(), "request request request done")
		for i, req := range got.requests[1:] {
			if before := got.requests[i].Omitted; req.Omitted.Turns <= before.Turns {
				t.Errorf("try %d leaves out %+v, after %+v", i+2, req.Omitted, before)
			}
		}
		equal(t, "chat", asJSON(t, s.chat), stored)
		equal(t, "what the next question leaves out", s.ask("Q").requests[0].Omitted, provider.Omitted{})
	})
}

func TestClaudeTakesAShrunkChatOfThinkingAndSearches(t *testing.T) {
	s := newSession(t)
	s.engine.Engine.ContextTokens = 4096
	s.connect(pt.Anthropic)
	var got outcome
	for range 8 {
		s.engine.Add(pt.Join(pt.Think("Search."), pt.OpenSearch("CPI"), callsTo("read_chart", "read_account", "read_news")),
			pt.Join(pt.Think("Again."), pt.Search("CPI", hitURL), citing("It rose.", hitURL)))
		got = s.ask("Q")
		got.ends(t, sen.StopAnswered, "It rose.")
	}
	equal(t, "the last request is whole", lastOf(got.requests).Omitted == provider.Omitted{}, false)
	for _, refusal := range s.server.Refusals() {
		equal(t, "refusal: "+refusal.Message, refusal.Fault, provider.FaultContextFull)
	}
}

// fill gives the chat turns of about 2 KB each.
func (s *session) fill(turns int) {
	for range turns {
		s.engine.Add(pt.Say(strings.Repeat("word ", 400)))
		s.ask("Go on.")
	}
}

func TestOverflowInMidAnswerDoesNotShrinkLaterQuestions(t *testing.T) {
	s := newSession(t)
	s.engine.Engine.ContextTokens = 32768
	s.fill(2)
	s.engine.Add(pt.Join(pt.Say("On and on"), pt.Fail(provider.FaultContextFull)), pt.Say("Briefly."), pt.Say("Fine."))
	s.ask("Ramble.")
	equal(t, "left out of the next question", s.ask("And now?").requests[0].Omitted, provider.Omitted{})
}

func TestLongChatFindsAnUnknownWindow(t *testing.T) {
	s := newSession(t)
	s.fill(120)
	s.engine.Respond = func(req *provider.Request) pt.Step {
		if len(asJSON(t, req.Messages)) > 6000 {
			return pt.Fail(provider.FaultContextFull)
		}
		return pt.Say("Fits.")
	}
	var requests []int
	for range 4 {
		got := s.ask("And now?")
		equal(t, "answer", got.Text, "Fits.")
		requests = append(requests, len(got.requests))
	}
	equal(t, "requests for each question", requests, []int{3, 3, 1, 1})

	noError(t, s.chat.Truncate(2))
	equal(t, "left out after starting again", s.ask("And now?").requests[0].Omitted, provider.Omitted{})
}

func TestResultsAreNotCutForBytesThatAreNoTokens(t *testing.T) {
	pdf := json.RawMessage(`{"data":"` + strings.Repeat("A", 4<<20) + `"}`)
	for name, c := range map[string]struct {
		dialect pt.Dialect
		window  int
		before  pt.Step
	}{
		"think tags": {pt.Ollama, 4096, pt.Say("<think>" + strings.Repeat("hm ", 2000) + "</think>")},
		"reasoning":  {pt.LlamaCPP, 4096, pt.Think(strings.Repeat("hm ", 2000))},
		"a PDF": {"", 1_000_000, pt.Step{Blocks: []provider.Block{
			{Kind: provider.KindServerToolUse, ID: "s", Name: "web_fetch"},
			{Kind: provider.KindServerToolResult, ID: "s", Name: "web_fetch", Raw: pdf},
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t, pt.Join(c.before, pt.Call("read_account", "{}")), pt.Say("Long two."))
			s.engine.Engine.ContextTokens = c.window
			if c.dialect != "" {
				s.connect(c.dialect)
			} else {
				s.config.Provider = signing{s.engine}
			}
			equal(t, "left out", lastOf(s.ask("Am I flat?").requests).Omitted, provider.Omitted{})
		})
	}
}

// signing gives replies an origin, as an adapter does.
type signing struct{ *pt.Provider }

func (p signing) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
	reply, err := p.Provider.Send(ctx, req, progress)
	reply.Message.Origin = "test/" + p.Engine.Model
	return reply, err
}

func TestArgumentsThatEnginesCannotReadAreNotStored(t *testing.T) {
	for _, input := range []string{`{"query":"rocket \ud83d"}`, `{"n":1e999}`, `{"n":[1` + strings.Repeat("0", 400) + `]}`} {
		call := newSession(t, pt.Call("works", input), pt.Say("Sorry.")).ask("Look.").Calls[0]
		equal(t, input, string(call.Cause)+" "+string(call.Input), "bad_input {}")
	}
}

func TestCallsPastTheLimitDoNotStartEarly(t *testing.T) {
	bubble(t, "", func(t *testing.T) {
		reply := pt.Join(slices.Repeat([]pt.Step{pt.Call("works", "{}")}, 16)...)
		s := newSession(t, pt.Join(reply, pt.Call("eager", "{}")), pt.Say("Done."))
		s.add(tools.New(tools.Spec{Name: "eager", Early: true}, func(context.Context, tools.Call, struct{}) (tools.Result, error) {
			t.Error("the seventeenth call ran")
			return tools.Result{}, nil
		}))
		equal(t, "cause", lastOf(s.ask("Look.").Calls).Cause, sen.CauseNotRun)
	})
}
