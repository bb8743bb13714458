package looptest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	pt "github.com/senzoukria/sen/provider/providertest"
)

func failing(e provider.Error) pt.Step { return pt.Step{Err: &e} }

func TestEveryEndingHasASentenceInEachLanguage(t *testing.T) {
	type ending struct {
		stop sen.Stop
		kind string
		err  error
		play func(*session) outcome
	}
	script := func(steps ...pt.Step) func(*session) outcome {
		return func(s *session) outcome {
			s.engine.Add(steps...)
			return s.ask("Q")
		}
	}
	endings := []ending{
		{sen.StopRoundLimit, "", nil, script(repeated(6, callsTo("works"), pt.Say("So far."))...)},
		{sen.StopMaxTokens, "", nil, script(stopped(provider.StopMaxTokens, pt.Say("So")))},
		{sen.StopRefusal, "", nil, script(stopped(provider.StopRefusal))},
		{sen.StopCanceled, "", context.Canceled, func(s *session) outcome { return s.cancelAt(ofKind(sen.EventRequest)) }},
		{sen.StopFailed, "no_answer", sen.ErrNoAnswer, script(pt.Step{}, pt.Step{})},
		{sen.StopFailed, "empty_question", sen.ErrEmptyQuestion, func(s *session) outcome { return s.ask(" \n\t\u00a0") }},
		{sen.StopFailed, "too_large", sen.ErrTooLarge, func(s *session) outcome { return s.ask(strings.Repeat("x", 257<<10)) }},
		{sen.StopFailed, "other", nil, script(failing(provider.Error{Message: "org_4711"}))},
		{sen.StopFailed, "busy", sen.ErrBusy, func(s *session) (inner outcome) {
			s.cancelAt(func(e sen.Event) bool {
				if e.Kind == sen.EventRequest {
					inner = s.ask("Meanwhile")
				}
				return true
			})
			return inner
		}},
	}
	for _, fault := range []provider.Fault{
		provider.FaultAuth, provider.FaultNoCredit, provider.FaultNoModel, provider.FaultRateLimit, provider.FaultOverload,
		provider.FaultContextFull, provider.FaultNoTools, provider.FaultUnreachable, provider.FaultBrokenStream,
		provider.FaultBadRequest, provider.FaultBadReply,
	} {
		endings = append(endings, ending{sen.StopFailed, string(fault), nil, script(repeated(3, failing(provider.Error{Fault: fault, Message: "org_4711"}))...)})
	}

	said := map[string]string{}
	for _, e := range endings {
		name := strings.TrimSpace(string(e.stop) + " " + e.kind)
		t.Run(name, func(t *testing.T) {
			note := func(language string) string {
				s := newSession(t)
				s.config.Language = language
				got := e.play(s)
				equal(t, "stop", got.Stop, e.stop)
				if e.kind != "" {
					equal(t, "failure", got.Failure, &sen.Failure{Kind: e.kind, Message: got.Note})
				}
				if e.err != nil {
					isError(t, got.err, e.err)
				}
				return got.Note
			}
			for _, tags := range [][]string{{"en", "", "de"}, {"es", "es-MX"}, {"fr", "fr-CA"}} {
				sentence := note(tags[0])
				if !strings.HasSuffix(sentence, ".") || strings.Contains(sentence, ". ") || strings.ContainsAny(sentence, "_%\n") {
					t.Errorf("%q is not one plain sentence", sentence)
				}
				if other, ok := said[sentence]; ok {
					t.Errorf("%q is also said for %s", sentence, other)
				}
				said[sentence] = name + " in " + tags[0]
				for _, tag := range tags[1:] {
					equal(t, "the sentence for "+tag, note(tag), sentence)
				}
			}
		})
	}
}

func TestEveryEndingLeavesAChatThatEveryEngineTakes(t *testing.T) {
	half := pt.Say("Your stop is at 214")
	tests := []struct {
		name    string
		script  []pt.Step
		stop    sen.Stop
		kind    provider.Fault
		text    string
		dialect pt.Dialect // if only one has this ending
	}{
		{name: "stalled stream", script: repeated(3, pt.Join(half, pt.Stall())), stop: sen.StopFailed, kind: provider.FaultBrokenStream, text: "Your stop is at 214"},
		{name: "cut stream", script: repeated(3, pt.Join(half, pt.Cut())), stop: sen.StopFailed, kind: provider.FaultBrokenStream, text: "Your stop is at 214"},
		{name: "error inside a 200", script: repeated(3, pt.Join(half, pt.Fail(provider.FaultOverload))), stop: sen.StopFailed, text: "Your stop is at 214"},
		{name: "rate limit", script: repeated(3, pt.Fail(provider.FaultRateLimit)), stop: sen.StopFailed, kind: provider.FaultRateLimit},
		{name: "token limit", script: []pt.Step{stopped(provider.StopMaxTokens, half)}, stop: sen.StopMaxTokens, text: "Your stop is at 214"},
		{name: "empty reply", script: repeated(2, pt.Step{}), stop: sen.StopFailed, kind: "no_answer"},
		{name: "refusal", script: []pt.Step{stopped(provider.StopRefusal, half)}, stop: sen.StopRefusal, dialect: pt.Anthropic},
		{name: "abandoned pause", script: []pt.Step{pt.OpenSearch("CPI"), pt.Fail(provider.FaultAuth)}, stop: sen.StopFailed, kind: provider.FaultAuth, dialect: pt.Anthropic},
	}
	for _, tt := range tests {
		for _, d := range []pt.Dialect{pt.Anthropic, pt.Groq, pt.Ollama} {
			if tt.dialect != "" && tt.dialect != d {
				continue
			}
			bubble(t, tt.name+" on "+string(d), func(t *testing.T) {
				s := newSession(t, pt.Join(pt.Think("Look."), callsTo("works")))
				s.engine.Add(tt.script...)
				s.connect(d)
				got := s.ask("Q")
				got.ends(t, tt.stop, tt.text)
				if tt.kind != "" {
					equal(t, "kind", got.Failure.Kind, string(tt.kind))
				}
				equal(t, "refusals", s.server.Refusals(), nil)
				s.goesOn()
			})
		}
	}
}

func TestWhatAnInterruptedTurnLeaves(t *testing.T) {
	const question = "user: notice 'Q'"
	tests := []struct {
		name   string
		script []pt.Step
		want   []string
	}{
		{"nothing came", []pt.Step{pt.Stall()}, nil},
		{"only thinking", []pt.Step{pt.Join(pt.Think("Hm."), pt.Stall())}, nil},
		{"only white space", []pt.Step{pt.Join(pt.Say(" \n"), pt.Stall())}, nil},
		{"no call finished", []pt.Step{callsTo("waits")}, nil},
		{"an open search", []pt.Step{pt.OpenSearch("CPI"), pt.Stall()}, nil},
		{"waiting to retry", []pt.Step{pt.Join(pt.Say("Half"), failing(provider.Error{Retryable: true, RetryAfter: time.Minute}))}, nil},
		{"text", []pt.Step{pt.Join(pt.Say("Half"), pt.Stall())}, []string{question, "assistant: 'Half'"}},
		{"text and a streaming call", []pt.Step{pt.Join(pt.Say("Half"), callsTo("read_chart"), pt.Stall())}, []string{question, "assistant: 'Half'"}},
		{"text and a running call", []pt.Step{pt.Join(pt.Say("Half"), callsTo("waits"))},
			[]string{question, "assistant: 'Half' tool_use(waits)", "user: error(waits)", "assistant: notice"}},
		{"results", []pt.Step{callsTo("works"), pt.Stall()},
			[]string{question, "assistant: tool_use(works)", "user: tool_result(works)", "assistant: notice"}},
		{"results and text", []pt.Step{callsTo("works"), pt.Join(pt.Say("Half"), pt.Stall())},
			[]string{question, "assistant: tool_use(works)", "user: tool_result(works)", "assistant: 'Half'"}},
		{"text and an open search", []pt.Step{pt.Join(pt.Say("Half"), pt.OpenSearch("CPI")), pt.Stall()}, []string{question, "assistant: 'Half'"}},
	}
	for _, tt := range tests {
		bubble(t, tt.name, func(t *testing.T) {
			s := newSession(t, tt.script...)
			ctx, cancel := context.WithTimeoutCause(t.Context(), time.Second, errors.New("the host's own cause"))
			defer cancel()
			start := time.Now()
			got := s.watch(ctx, "Q", func(sen.Event) {})
			equal(t, "time taken", time.Since(start), time.Second)
			equal(t, "stop", got.Stop, sen.StopCanceled)
			isError(t, got.err, context.DeadlineExceeded)
			equal(t, "chat", sketch(s.chat.Messages()), tt.want)
			equal(t, "turns", len(s.chat.Turns()), min(len(tt.want), 1))
		})
	}
}

func TestCanceledContextSendsNothing(t *testing.T) {
	s := newSession(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	got := s.watch(ctx, "Q", func(sen.Event) {})
	isError(t, got.err, context.Canceled)
	equal(t, "events", got.kinds(), "done")
}

// busyScript makes every kind of event.
func busyScript() []pt.Step {
	return []pt.Step{
		pt.Join(pt.Say("Lost."), pt.Cut()),
		pt.Join(pt.Think("Hm."), pt.Say("Searching now."), pt.OpenSearch("CPI")),
		pt.Join(pt.Say("Reading."), callsTo("read_chart")),
		pt.Say("All done."),
	}
}

const busyEvents = "request text retract retry request thinking text tool_start request tool_end text tool_start tool_end request text done"

func TestStoppingAtAnyEventLeavesWhatWasShown(t *testing.T) {
	var count int
	synctest.Test(t, func(t *testing.T) { count = len(newSession(t, busyScript()...).ask("Q").events) })
	// Each way stops a turn from the range body, and reports whether to range on.
	ways := map[string]func(context.CancelFunc) bool{
		"cancel": func(cancel context.CancelFunc) bool { cancel(); return true },
		"break":  func(context.CancelFunc) bool { return false },
		"panic":  func(context.CancelFunc) bool { panic("the host's own") },
	}
	for way, stop := range ways {
		for at := range count {
			bubble(t, fmt.Sprint(way, " at ", at), func(t *testing.T) {
				s := newSession(t, busyScript()...)
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				var promised string
				var recovered any
				func() {
					defer func() { recovered = recover() }()
					n := 0
					for e, err := range s.agent().Stream(ctx, s.chat, "Q") {
						if err != nil {
							isError(t, err, context.Canceled)
						}
						if n > at && e.Kind != sen.EventToolEnd && e.Kind != sen.EventDone {
							t.Errorf("a %s event follows the cancel", e.Kind)
						}
						if n++; n == at+1 {
							if promised = asJSON(t, s.chat); !stop(cancel) {
								break
							}
						}
					}
				}()
				equal(t, "the panic reached the host", recovered == "the host's own", way == "panic")
				equal(t, "chat", asJSON(t, s.chat), promised)
				checkSendable(t, s.chat)
				s.config.Provider = pt.New(pt.Say("Fine."))
				s.ask("Again").ends(t, sen.StopAnswered, "Fine.")
			})
		}
	}
}

func TestProviderThatMisbehavesFailsTheTurn(t *testing.T) {
	faults := map[string]func() error{
		"plain error":             func() error { return errors.New("pipe closed") },
		"another's cancel":        func() error { return context.Canceled },
		"panic":                   func() error { panic("boom") },
		"typed nil error":         func() error { return (*provider.Error)(nil) },
		"wrapped typed nil error": func() error { return fmt.Errorf("ipc: %w", (*provider.Error)(nil)) },
	}
	for name, fault := range faults {
		check := func(t *testing.T, s *session, text string) {
			t.Helper()
			defer func() {
				if v := recover(); v != nil {
					t.Errorf("a panic reached the host: %v", v)
				}
			}()
			got := s.ask("Q")
			got.ends(t, sen.StopFailed, text)
			equal(t, "kind", got.Failure.Kind, "other")
			equal(t, "the error has a text", got.err.Error() != "", true)
			equal(t, "is ErrNoAnswer", errors.Is(got.err, sen.ErrNoAnswer), false)
			lacks(t, "events", got.kinds(), "retry")
		}
		bubble(t, name+" from Send", func(t *testing.T) {
			s := newSession(t, pt.Say("Fine."))
			s.sendFirst(func(_ context.Context, _ *provider.Request, progress func(provider.Delta)) (provider.Reply, error) {
				progress(provider.Delta{Kind: provider.DeltaText, Text: "Half"})
				return provider.Reply{}, fault()
			})
			check(t, s, "Half")
			s.ask("Again").ends(t, sen.StopAnswered, "Fine.")
		})
		bubble(t, name+" from Describe", func(t *testing.T) {
			s := newSession(t)
			s.config.Provider = handEngine{describe: func(context.Context) (provider.Engine, error) { return provider.Engine{}, fault() }}
			check(t, s, "")
			if _, err := s.agent().Capabilities(t.Context()); err == nil {
				t.Error("Capabilities gives no error")
			}
			if _, err := s.agent().Preview(t.Context(), nil, "Q"); err == nil {
				t.Error("Preview gives no error")
			}
		})
	}
}

func TestRetries(t *testing.T) {
	limit := func(wait time.Duration) pt.Step {
		return failing(provider.Error{Fault: provider.FaultRateLimit, Retryable: true, RetryAfter: wait})
	}
	cut, done := pt.Join(pt.Say("Lost."), pt.Cut()), pt.Say("Done.")
	tests := []struct {
		name   string
		script []pt.Step
		events string
		text   string
		fault  provider.Fault
		waited time.Duration // if the server said
	}{
		{"twice more", repeated(2, limit(7*time.Second), done), "request retry request retry request text done", "Done.", "", 14 * time.Second},
		{"and no more", repeated(3, limit(time.Second), done), "request retry request retry request done", "", provider.FaultRateLimit, 2 * time.Second},
		{"a wait of a minute", []pt.Step{limit(time.Minute), done}, "request retry request text done", "Done.", "", time.Minute},
		{"a longer wait", []pt.Step{limit(61 * time.Second), done}, "request done", "", provider.FaultRateLimit, 0},
		{"not retryable", []pt.Step{pt.Fail(provider.FaultAuth), done}, "request done", "", provider.FaultAuth, 0},
		{"text is retracted first", []pt.Step{cut, done}, "request text retract retry request text done", "Done.", "", 0},
		{"the last try's text stays", repeated(3, cut), "request text retract retry request text retract retry request text done", "Lost.", provider.FaultBrokenStream, 0},
		{"each request has its own", []pt.Step{cut, cut, pt.Join(pt.Say("Wait."), callsTo("works")), cut, cut, done}, "", "Wait.\n\nDone.", "", 0},
	}
	for _, tt := range tests {
		bubble(t, tt.name, func(t *testing.T) {
			start := time.Now()
			got := newSession(t, tt.script...).ask("Q")
			equal(t, "text", got.Text, tt.text)
			if tt.events != "" {
				equal(t, "events", got.kinds(), tt.events)
				equal(t, "the last try", lastOf(got.requests), got.requests[0])
			}
			var fault provider.Fault
			if e, ok := errors.AsType[*provider.Error](got.err); ok {
				fault = e.Fault
			}
			equal(t, "fault", fault, tt.fault)
			var announced time.Duration
			for _, e := range got.events {
				if e.Kind == sen.EventRetry && (e.Wait <= 0 || e.Failure.Kind == "" || e.Failure.Message == "") {
					t.Errorf("a retry with %+v after %v", e.Failure, e.Wait)
				}
				announced += e.Wait
			}
			equal(t, "time taken", time.Since(start), announced)
			if tt.waited > 0 {
				equal(t, "time waited", announced, tt.waited)
			}
		})
	}
}

func TestRetryWaitHasJitter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		waits := map[time.Duration]bool{}
		for range 20 {
			waits[newSession(t, pt.Cut(), pt.Say("Done.")).ask("Q").events[1].Wait] = true
		}
		if len(waits) < 2 {
			t.Errorf("20 retries all waited %v", waits)
		}
	})
}

func TestLongWaitIsToldToTheTrader(t *testing.T) {
	got := newSession(t, failing(provider.Error{Fault: provider.FaultRateLimit, Retryable: true, RetryAfter: 8 * time.Minute})).ask("Q")
	contains(t, "the note", got.Note, "8 min")
}

func TestUnreachableEngineIsDescribedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t)
		s.engine.DescribeErr = pt.Fail(provider.FaultUnreachable).Err
		got := s.ask("Q")
		isError(t, got.err, s.engine.DescribeErr)
		equal(t, "events", got.kinds(), "retry retry done")
		equal(t, "turns", s.chat.Turns(), nil)
	})
}
