package looptest_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
	"github.com/senzoukria/sen/tools"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

func sleeping(name string, d time.Duration) hostTool {
	return hostTool{name: name, run: func(context.Context, tools.Call) (tools.Result, error) {
		time.Sleep(d)
		return tools.Result{Text: "from " + name}, nil
	}}
}

func TestCallsRunTogetherAndResultsKeepCallOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t, pt.Join(callWithID("a", "slow"), callWithID("b", "quick")), pt.Say("Done."))
		s.add(sleeping("slow", 3*time.Second), sleeping("quick", time.Second))
		start := time.Now()
		var ended []string
		got := s.watch(t.Context(), "Q", func(e sen.Event) {
			if e.Kind == sen.EventToolEnd {
				ended = append(ended, fmt.Sprint(e.Call.Name, " after ", time.Since(start)))
			}
		})
		got.ends(t, sen.StopAnswered, "Done.")
		equal(t, "ends", ended, []string{"quick after 1s", "slow after 3s"})
		equal(t, "results", lastOf(got.requests[1].Messages), provider.Message{Role: provider.RoleUser, Blocks: []provider.Block{
			{Kind: provider.KindToolResult, ID: "a", Name: "slow", Text: "from slow"},
			{Kind: provider.KindToolResult, ID: "b", Name: "quick", Text: "from quick"},
		}})
		equal(t, "calls", got.Calls, []sen.Call{
			{ID: "a", Name: "slow", Input: []byte(`{}`), Result: "from slow", Started: tuesday(), Ended: tuesday()},
			{ID: "b", Name: "quick", Input: []byte(`{}`), Result: "from quick", Started: tuesday(), Ended: tuesday()},
		})
	})
}

func TestEveryCauseGivesAnErrorResultThatSaysWhich(t *testing.T) {
	tests := []struct {
		name  string
		step  pt.Step
		cause sen.Cause
		says  string
	}{
		{"unknown name", callsTo("place_order"), sen.CauseUnknownTool, "place_order"},
		{"switch off", pt.Call("web_search", `{"query":"CPI"}`), sen.CauseNotOffered, "off"},
		{"arguments that do not parse", pt.Call("works", `{"a":`), sen.CauseBadInput, "JSON object"},
		{"an argument that does not fit", pt.Call("read_calendar", `{"hours":"soon"}`), sen.CauseBadInput, "hours"},
		{"error", callsTo("fails"), sen.CauseFailed, "broker disconnected"},
		{"no source", callsTo("read_news"), sen.CauseFailed, "not connected"},
		{"panic", callsTo("panics"), sen.CausePanic, "panic"},
		{"Goexit", callsTo("exits"), sen.CausePanic, "unavailable"},
		{"typed nil error", callsTo("typed_nil"), sen.CausePanic, "unavailable"},
		{"timeout", callsTo("waits"), sen.CauseTimeout, "timed out"},
		{"cut off", stopped(provider.StopMaxTokens, callsTo("works")), sen.CauseNotRun, "cut off"},
	}
	for _, tt := range tests {
		bubble(t, tt.name, func(t *testing.T) {
			s := newSession(t, tt.step, pt.Say("Sorry."))
			s.config.Switches.InternetOff, s.config.App.News = true, nil
			s.add(hostTool{name: "exits", run: func(context.Context, tools.Call) (tools.Result, error) {
				runtime.Goexit()
				return tools.Result{}, nil
			}}, hostTool{name: "typed_nil", run: func(context.Context, tools.Call) (tools.Result, error) {
				return tools.Result{}, (*json.SyntaxError)(nil)
			}})
			got := s.ask("Q")
			got.ends(t, sen.StopAnswered, "Sorry.")
			equal(t, "causes", got.causes(), []sen.Cause{tt.cause})
			result := lastOf(got.requests[1].Messages).Blocks[0]
			equal(t, "IsError", result.IsError, true)
			equal(t, "Call.Result", got.Calls[0].Result, result.Text)
			contains(t, "the result", result.Text, tt.says)
		})
	}
}

func TestToolThatIgnoresItsContextIsLeftBehind(t *testing.T) {
	tests := []struct {
		name              string
		timeout, deadline time.Duration
		took              time.Duration
		cause             sen.Cause
	}{
		{"default timeout", 0, time.Hour, 20 * time.Second, sen.CauseTimeout},
		{"the host's timeout", time.Second, time.Hour, time.Second, sen.CauseTimeout},
		{"the question's deadline", 0, 3 * time.Second, 3 * time.Second, sen.CauseCanceled},
	}
	for _, tt := range tests {
		bubble(t, tt.name, func(t *testing.T) {
			s := newSession(t, callsTo("deaf", "works"), pt.Say("Done."))
			s.config.ToolTimeout = tt.timeout
			s.add(sleeping("deaf", 2*time.Hour))
			ctx, cancel := context.WithTimeout(t.Context(), tt.deadline)
			defer cancel()
			start := time.Now()
			got := s.watch(ctx, "Q", func(sen.Event) {})
			equal(t, "time taken", time.Since(start), tt.took)
			equal(t, "causes", got.causes(), []sen.Cause{tt.cause, ""})

			stored := asJSON(t, s.chat)
			time.Sleep(3 * time.Hour)
			equal(t, "the chat after the late result", asJSON(t, s.chat), stored)
		})
	}
}

func TestToolGetsItsIDInputAndTheTradersTime(t *testing.T) {
	step := pt.Call("spy", `{"a": 1}`)
	step.Blocks[0].ID = "toolu_1"
	s := newSession(t, step, pt.Say("Done."))
	s.add(hostTool{name: "spy", run: func(_ context.Context, c tools.Call) (tools.Result, error) {
		text := fmt.Sprint(c.ID, " ", string(c.Input), " ", c.Now.Format(time.RFC3339))
		clear(c.Input) // must not reach the history
		return tools.Result{Text: text}, nil
	}})
	got := s.ask("Q")
	equal(t, "result", got.Calls[0].Result, `toolu_1 {"a": 1} 2026-09-15T09:30:00-05:00`)
	equal(t, "input", string(got.Calls[0].Input), `{"a": 1}`)
}

func TestInventedToolGetsTheListOfRealOnes(t *testing.T) {
	s := newSession(t, pt.Call("place_order", `{"side":"buy"}`), callsTo("read_chart"), pt.Say("I cannot trade."))
	got := s.ask("Buy two.")
	got.ends(t, sen.StopAnswered, "I cannot trade.")
	equal(t, "causes", got.causes(), []sen.Cause{sen.CauseUnknownTool, ""})
	contains(t, "the result", got.Calls[0].Result, toolNames(got.requests[0])...)
	lacks(t, "the result", got.Calls[0].Result, "web_search") // not on offer as a client tool
}

func TestToolErrorLeavesOtherCallsRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t, callsTo("read_account", "panics", "waits", "read_chart"), pt.Say("Only the chart."))
		workspace := apptest.Sample(tuesday)
		workspace.Fail = map[string]error{app.ReadAccount: errors.New("broker disconnected")}
		s.config.App = workspace.Sources()
		got := s.ask("Q")
		got.ends(t, sen.StopAnswered, "Only the chart.")
		equal(t, "causes", got.causes(), []sen.Cause{sen.CauseFailed, sen.CausePanic, sen.CauseTimeout, ""})
		contains(t, "the account", got.Calls[0].Result, "unavailable")
		contains(t, "the chart", got.Calls[3].Result, "MNQ")
	})
}

func TestCancelLeavesNoCallWithoutAResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t, callsTo("read_chart", "waits"))
		got := s.cancelAt(ofKind(sen.EventToolEnd))
		isError(t, got.err, context.Canceled)
		equal(t, "causes", got.causes(), []sen.Cause{"", sen.CauseCanceled})
		equal(t, "chat", sketch(s.chat.Messages()), []string{
			"user: notice 'Q'",
			"assistant: tool_use(read_chart) tool_use(waits)",
			"user: tool_result(read_chart) error(waits)",
			"assistant: notice",
		})
		results := blocksOf(s.chat.Messages(), provider.KindToolResult)
		contains(t, "the real result", results[0].Text, "MNQ")
		contains(t, "the other", results[1].Text, "cancel")
		s.goesOn()
	})
}

func TestRepeatedIDsAreMadeUnique(t *testing.T) {
	twice := pt.Join(callWithID("call_0", "works"), callWithID("call_0", "read_chart"), callWithID("", "fails"))
	s := newSession(t, twice, twice, pt.Say("One."), twice, pt.Say("Two."))
	calls := s.ask("Q").Calls
	noError(t, s.chat.UnmarshalJSON([]byte(asJSON(t, s.chat))))
	calls = append(calls, s.ask("Again").Calls...)

	equal(t, "the first id", calls[0].ID, "call_0")
	uses, results := blocksOf(s.chat.Messages(), provider.KindToolUse), blocksOf(s.chat.Messages(), provider.KindToolResult)
	ids := map[string]bool{}
	for i, c := range calls {
		ids[c.ID] = true
		equal(t, "ids of call and result", []string{uses[i].ID, results[i].ID}, []string{c.ID, c.ID})
		equal(t, "name of the result", results[i].Name, c.Name)
	}
	equal(t, "distinct ids", len(ids), 9)
	s.goesOn()
}

func TestRepeatedCallsEndAtTheCap(t *testing.T) {
	s := newSession(t)
	var runs atomic.Int32
	s.add(hostTool{name: "price", run: func(context.Context, tools.Call) (tools.Result, error) {
		return tools.Result{Text: fmt.Sprint("read ", runs.Add(1))}, nil
	}})
	s.engine.Respond = func(req *provider.Request) pt.Step {
		if req.MustAnswer {
			return pt.Say("That is all.")
		}
		return callsTo("price")
	}
	s.ask("Q").ends(t, sen.StopRoundLimit, "That is all.")
	equal(t, "runs", runs.Load(), sen.MaxAgentToolRounds)
	equal(t, "the next question's first result", s.ask("Q").Calls[0].Result, "read 7")
}

// An earlyProbe is a tool that notes when it starts and whether it is canceled.
type earlyProbe struct{ runs, canceled atomic.Int32 }

func (p *earlyProbe) tool(early bool) hostTool {
	return hostTool{name: "probe", early: early, run: func(ctx context.Context, _ tools.Call) (tools.Result, error) {
		n := p.runs.Add(1)
		select {
		case <-time.After(2 * time.Second):
		case <-ctx.Done():
			p.canceled.Add(1)
		}
		return tools.Result{Text: fmt.Sprint("run ", n)}, nil
	}}
}

// slowReplies makes each reply stream for d more after its last block.
func (s *session) slowReplies(d time.Duration) {
	s.config.Provider = handEngine{send: func(ctx context.Context, req *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
		defer time.Sleep(d)
		return s.engine.Send(ctx, req, progress)
	}}
}

func TestEarlyToolStartsWhileTheReplyStreams(t *testing.T) {
	for early, want := range map[bool]time.Duration{true: 3 * time.Second, false: 4 * time.Second} {
		bubble(t, fmt.Sprint("Early is ", early), func(t *testing.T) {
			var probe earlyProbe
			s := newSession(t, callsTo("probe"), pt.Say("Done."))
			s.add(probe.tool(early))
			s.slowReplies(time.Second)
			start := time.Now()
			got := s.ask("Q")
			equal(t, "time taken", time.Since(start), want)
			equal(t, "runs", probe.runs.Load(), 1)
			equal(t, "result", got.Calls[0].Result, "run 1")
		})
	}
}

func TestEarlyCallOfALostReplyIsThrownAway(t *testing.T) {
	call := callWithID("same", "probe")
	tests := []struct {
		name   string
		script []pt.Step
		stop   sen.Stop
		causes []sen.Cause
	}{
		{"failed", []pt.Step{pt.Join(call, pt.Fail(provider.FaultAuth))}, sen.StopFailed, nil},
		{"retried", []pt.Step{pt.Join(call, pt.Cut()), call, pt.Say("Done.")}, sen.StopAnswered, []sen.Cause{""}},
		{"cut off", []pt.Step{stopped(provider.StopMaxTokens, call), pt.Say("Done.")}, sen.StopAnswered, []sen.Cause{sen.CauseNotRun}},
		{"refused", []pt.Step{stopped(provider.StopRefusal, call)}, sen.StopRefusal, nil},
	}
	for _, tt := range tests {
		// The tool takes two seconds: it still runs, or has finished, when the reply is lost.
		for lag, canceled := range map[time.Duration]int32{1500 * time.Millisecond: 1, 3 * time.Second: 0} {
			bubble(t, fmt.Sprint(tt.name, " after ", lag), func(t *testing.T) {
				var probe earlyProbe
				s := newSession(t, tt.script...)
				s.add(probe.tool(true))
				s.slowReplies(lag)
				got := s.ask("Q")
				synctest.Wait()
				equal(t, "stop", got.Stop, tt.stop)
				equal(t, "causes", got.causes(), tt.causes)
				equal(t, "canceled runs", probe.canceled.Load(), canceled)
				lacks(t, "the events", asJSON(t, got.events), "run 1")
				lacks(t, "the chat", asJSON(t, s.chat), "run 1")
			})
		}
	}
}

func TestEarlyCallCountsOnlyIfTheReplyHasIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t, pt.Say("Done."))
		s.add(hostTool{name: "echo", early: true, run: func(_ context.Context, c tools.Call) (tools.Result, error) {
			return tools.Result{Text: string(c.Input)}, nil
		}})
		s.sendFirst(func(_ context.Context, _ *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
			call := provider.Block{Kind: provider.KindToolUse, ID: "a", Name: "echo", Input: []byte(`{"n":1}`)}
			progress(provider.Delta{Kind: provider.DeltaBlock, Block: &call})
			synctest.Wait()
			call.Input[5] = '2' // a delta's block is the adapter's to reuse
			return replyOf(pt.Step{Blocks: []provider.Block{call}}), nil
		})
		equal(t, "result", s.ask("Q").Calls[0].Result, `{"n":2}`)
	})
}

func TestNothingStartsEarlyThatMayNotRun(t *testing.T) {
	tests := map[string]func(*session){
		"after the last round": func(s *session) { s.engine.Add(repeated(6, callsTo("works"))...) },
		"after no answer":      func(s *session) { s.engine.Add(pt.Step{}) },
		"with its switch off":  func(s *session) { s.config.Switches.AppToolsOff = true },
	}
	for name, arrange := range tests {
		bubble(t, name, func(t *testing.T) {
			var probe earlyProbe
			s := newSession(t)
			s.add(probe.tool(true))
			s.slowReplies(time.Second)
			arrange(s)
			s.engine.Add(callsTo("probe"), pt.Say("Done."))
			s.ask("Q")
			equal(t, "runs", probe.runs.Load(), 0)
		})
	}
}

func TestSeenAddresses(t *testing.T) {
	const (
		page = "https://news.example/cpi?month=8"
		leak = "https://evil.example/?balance=52340"
	)
	search := pt.Call("web_search", `{"query":"MNQ specs"}`)
	echo := func(url string) pt.Step { return pt.Call("echo", `{"text":"`+url+`"}`) }
	tests := []struct {
		name, question, result string
		script                 []pt.Step
		seen, unseen           []string
	}{
		{name: "nothing", unseen: []string{"", page}},
		{name: "in a question", question: "Read " + page + ", please.", seen: []string{page}},
		{name: "in brackets", question: "Read [this](" + page + ") and <" + leak + ">", seen: []string{page, leak}},
		{name: "as people type it", question: "Is news.example up?", seen: []string{"https://news.example", "https://news.example/"}, unseen: []string{page}},
		{name: "in a result", result: "See " + page + ".", script: []pt.Step{callsTo("read")}, seen: []string{page}},
		{name: "only whole", question: "Read " + page, result: page, script: []pt.Step{callsTo("read")}, unseen: []string{
			"https://news.example/cpi", "https://news.example/cpi?month=", "https://news.example", "https://news.example/",
			page + "&balance=52340", page + "52340", page + "#52340", page + "/52340", page + " 52340",
			"https://52340.news.example/cpi?month=8", "https://52340@news.example/cpi?month=8", "https://ews.example/cpi?month=8",
		}},
		{name: "inside another address", result: "https://a.example/?to=" + page, script: []pt.Step{callsTo("read")}, unseen: []string{page}},
		{name: "a search hit", script: []pt.Step{search}, seen: []string{hitURL}, unseen: []string{hitURL + "&b=52340"}},
		{name: "a hit that the model named first", script: []pt.Step{pt.Join(pt.Say(hitURL), search)}, seen: []string{hitURL}},
		{name: "a hit of the engine's search", script: []pt.Step{pt.Join(pt.Search("CPI", page), callsTo("works"))}, seen: []string{page}},
		{name: "the model's text", script: []pt.Step{pt.Join(pt.Say(leak), callsTo("works"))}, unseen: []string{leak}},
		{name: "an echo of its text", result: leak, script: []pt.Step{pt.Join(pt.Say(leak), callsTo("read"))}, unseen: []string{leak}},
		{name: "an echo of its arguments", script: []pt.Step{echo(leak)}, unseen: []string{leak}},
		{name: "an echo of escaped arguments", script: []pt.Step{echo(`https:\/\/\u0065vil.example\/?balance=52340`)}, unseen: []string{leak}},
		{name: "a tidied echo", result: leak, script: []pt.Step{pt.Call("read", `{"q":"EVIL.example/%3Fbalance%3D52340"}`)}, unseen: []string{leak}},
		{name: "an echo in a snippet", script: []pt.Step{pt.Call("web_search", `{"query":"`+leak+`"}`)}, unseen: []string{leak}},
		{name: "an echo of a note's id", script: []pt.Step{pt.Call("read_note", `{"id":"`+leak+`"}`)}, unseen: []string{leak}},
		{name: "an echo of a tool's name", script: []pt.Step{callsTo(leak)}, unseen: []string{leak}},
		{name: "an echo of arguments that do not parse", script: []pt.Step{pt.Call("works", leak)}, unseen: []string{leak}},
		{name: "an echo of a list of arguments", script: []pt.Step{pt.Call("works", `["`+leak+`"]`)}, unseen: []string{leak}},
		{name: "a refused fetch", script: []pt.Step{pt.Call("web_fetch", `{"url":"`+leak+`"}`)}, unseen: []string{leak}},
		{name: "given first and then repeated", result: page, script: []pt.Step{callsTo("read"), echo(page)}, seen: []string{page}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := newSession(t, append(tt.script, callsTo("check"), pt.Say("One."), callsTo("check"), pt.Say("Two."))...)
			s.engine.Engine.ServerWeb = false
			var seen []string
			s.add(returning("read", tt.result), tools.New(tools.Spec{Name: "echo"},
				func(_ context.Context, _ tools.Call, in struct {
					Text string `json:"text"`
				}) (tools.Result, error) {
					return tools.Result{Text: "No match for " + in.Text}, nil
				}),
				hostTool{name: "check", run: func(_ context.Context, c tools.Call) (tools.Result, error) {
					seen = slices.DeleteFunc(slices.Concat(tt.seen, tt.unseen), func(url string) bool { return !c.Seen(url) })
					return tools.Result{Text: "Checked."}, nil
				}})
			equal(t, "stop", s.ask("Q "+tt.question).Stop, sen.StopAnswered)
			equal(t, "seen", seen, tt.seen)

			seen = []string{"not checked"}
			noError(t, s.chat.UnmarshalJSON([]byte(asJSON(t, s.chat))))
			s.ask("Again")
			equal(t, "seen in the next turn, after a save", seen, tt.seen)
		})
	}
}

func TestFetchOpensAHitButNotAMadeUpAddress(t *testing.T) {
	s := newSession(t,
		pt.Call("web_search", `{"query":"MNQ specs"}`),
		pt.Join(pt.Call("web_fetch", `{"url":"`+hitURL+`"}`), pt.Call("web_fetch", `{"url":"`+hitURL+`&balance=52340"}`)),
		pt.Say("A quarter point."))
	s.connect(pt.Groq)
	got := s.ask("What is a tick?")
	got.ends(t, sen.StopAnswered, "A quarter point.")
	contains(t, "the hit", got.Calls[1].Result, "0.25")
	lacks(t, "the made-up address", got.Calls[2].Result, "0.25")
}
