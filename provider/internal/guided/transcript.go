package guided

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/provider"
)

// A transcript is a conversation as a guided model sees it: with calls and
// results as text, and with each choice, and each notice that asked for one.
//
// It is made anew from the history for each request, and comes out the same
// each time. Each request therefore extends the one before, and the server
// reads only what is new.
type transcript struct {
	system   string
	tools    []provider.ToolSpec
	messages []provider.Message

	// Of the turn that the messages end in.
	question question
	kind     kind // as the model chose it
	chose    bool // the model has made its first choice
	answered []call
	results  []string
	failed   bool // a call of the last round failed
	leadsOn  bool // a result of the last round may call for another read
}

func transcribe(req *provider.Request) *transcript {
	t := &transcript{system: req.System + menu(req.Tools), tools: req.Tools}
	for _, m := range req.Messages {
		if m.Role == provider.RoleUser {
			t.addUser(m)
		} else {
			t.addAssistant(m)
		}
	}
	return t
}

// addAssistant adds a reply, with the notices and the choice that led to it.
// Another engine's calls count as a choice.
func (t *transcript) addAssistant(m provider.Message) {
	var s state
	_ = json.Unmarshal(m.State, &s) // another engine's says nothing
	calls, chosen := callsIn(m), choice{}
	if s.Chose != nil {
		chosen.Kind = *s.Chose
	}
	if len(calls) > 0 && !s.InAnswer {
		t.addChoice(choice{chosen.Kind, calls})
		return
	}
	if s.Chose != nil {
		t.addChoice(chosen)
	}
	t.add(provider.RoleUser, history.Notice(t.answerNotice()))
	t.add(provider.RoleAssistant, history.Plain([]provider.Message{m})[0].Blocks...)
	t.answered = append(t.answered, calls...)
}

func (t *transcript) add(role provider.Role, blocks ...provider.Block) {
	if last := len(t.messages) - 1; last >= 0 && t.messages[last].Role == role {
		t.messages[last].Blocks = slices.Concat(t.messages[last].Blocks, blocks)
	} else {
		t.messages = append(t.messages, provider.Message{Role: role, Blocks: blocks})
	}
}

func (t *transcript) addUser(m provider.Message) {
	if history.Has(m, provider.KindText) || history.Has(m, provider.KindImage) {
		q := readQuestion(m.Text())
		q.language = cmp.Or(q.language, t.question.language) // "POC?" is in the language of the chat
		t.question, t.kind, t.chose, t.answered, t.results = q, "", false, nil, nil
	}
	t.leadsOn, t.failed = false, false
	for _, b := range m.Blocks {
		t.leadsOn = t.leadsOn || b.Kind == provider.KindToolResult && (b.IsError || !slices.Contains(finalTools, b.Name))
		if !history.IsResult(m.Role, &b) {
			continue
		}
		t.results, t.failed = append(t.results, b.Text), t.failed || b.IsError
		if b.Kind == provider.KindNotice { // the host read it, so no call stands before it
			t.answered = append(t.answered, call{Name: b.Name})
		}
	}
	t.add(provider.RoleUser, history.Plain([]provider.Message{m})[0].Blocks...)
}

// addChoice adds a choice, after the notice that asked for it.
func (t *transcript) addChoice(c choice) {
	t.add(provider.RoleUser, history.Notice(t.chooseNotice()))
	if !t.chose {
		if c.Kind == "" { // the model did not make this choice itself
			c.Kind = kindData
		}
		t.kind, t.chose = c.Kind, true
	}
	t.add(provider.RoleAssistant, provider.Block{Kind: provider.KindText, Text: c.String()})
	t.answered = append(t.answered, c.Read...)
}

// finalTools are those whose results point to nothing further.
var finalTools = []string{"read_chart", "read_account", "read_calendar", "read_news", "read_backtests", "list_strategies", "read_autopilot"}

// needsChoice reports whether the model is to choose before it answers. Where a
// second choice cannot help, it costs seconds, and a small model then takes its
// own empty list for the result: "there is no news".
func (t *transcript) needsChoice() bool { return !t.chose || t.leadsOn }

// unanswered returns those of calls that this turn has not made, once each.
func (t *transcript) unanswered(calls []call) (fresh []call) {
	for _, c := range calls {
		if !slices.ContainsFunc(t.answered, c.repeats) && !slices.ContainsFunc(fresh, c.repeats) {
			fresh = append(fresh, c)
		}
	}
	return fresh
}

func (t *transcript) request() *provider.Request {
	return &provider.Request{System: t.system, Messages: t.messages}
}

// ending returns the request that ends in notice.
func (t *transcript) ending(notice string) *provider.Request {
	req := t.request()
	req.Messages = history.Add(req.Messages, provider.RoleUser, history.Notice(notice))
	return req
}
