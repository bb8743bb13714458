// Package guided makes a small model call tools, which it seldom does when it
// is merely offered them.
//
// Each reply takes up to two requests. In the first the model chooses what to
// read, under a JSON schema that the server enforces. If it chooses something,
// that is the reply, as ordinary calls. If not, the second asks for the answer.
// Neither request carries tools, so any chat template will do.
package guided

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/markup"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/internal/wire"
)

// If returns m with its calls guided if on is set, and otherwise m itself.
func If(on bool, m *wire.Model) wire.Sender {
	if on {
		return model{m}
	}
	return m
}

type model struct{ *wire.Model }

// Send is like [wire.Model.Send].
func (m model) Send(ctx context.Context, req *provider.Request, progress func(provider.Delta), prepare wire.Prepare) (provider.Reply, error) {
	t := transcribe(req)
	if req.MustAnswer || len(req.Tools) == 0 {
		reply, _, err := m.answer(ctx, t, progress, prepare)
		return reply, err
	}
	if calls := t.unanswered(t.question.fetches(req.Tools)); len(calls) > 0 {
		return asReply(calls, state{}, provider.Usage{}), nil
	}

	var s state
	var usage provider.Usage
	if t.needsChoice() {
		chosen, used, err := m.choose(ctx, t, prepare)
		if err != nil {
			return provider.Reply{Message: provider.Message{Role: provider.RoleAssistant}, Usage: used}, err
		}
		if chosen.Kind == kindCommand && !t.question.words.Has(asksToo) {
			chosen.Read = nil // a trader who wants out must hear at once that Sen cannot act
		}
		if chosen.Read = t.unanswered(chosen.Read); len(chosen.Read) > 0 {
			return asReply(chosen.Read, state{Chose: &chosen.Kind}, used), nil
		}
		t.addChoice(chosen)
		s.Chose, usage = &chosen.Kind, used
	}

	reply, calls, err := m.answer(ctx, t, progress, prepare)
	reply.Message.State = wire.JSON(s)
	usage.Input += reply.Usage.Input
	usage.Output += reply.Usage.Output
	usage.CacheRead += reply.Usage.CacheRead
	if reply.Usage = usage; err == nil && len(calls) > 0 { // it wants more after all
		s.InAnswer = true
		return asReply(calls, s, usage), nil
	}
	return reply, err
}

// Warm is like [wire.Model.Warm].
func (m model) Warm(ctx context.Context, req *provider.Request, prepare wire.Prepare) error {
	return m.Model.Warm(ctx, transcribe(req).request(), prepare)
}

// choose has the model choose what to read. The trader sees nothing of it.
func (m model) choose(ctx context.Context, t *transcript, prepare wire.Prepare) (choice, provider.Usage, error) {
	schema := t.schema()
	reply, err := m.Model.Send(ctx, t.ending(t.chooseNotice()), nil, func(req *provider.Request, s wire.Settings) wire.Call {
		s.Schema, s.MaxTokens, s.Effort = string(schema), maxChoiceTokens, ""
		return prepare(req, s)
	})
	if e, ok := errors.AsType[*provider.Error](err); ok && rejectsSchema(e) {
		err = &provider.Error{Fault: provider.FaultBadRequest, Status: e.Status, Message: e.Message, RequestID: e.RequestID, Err: noSchemas}
	}
	if err != nil {
		return choice{}, reply.Usage, err
	}
	chosen, err := parseChoice(reply)
	return chosen, reply.Usage, err
}

// rejectsSchema reports whether the server turned a choice down for its schema.
// Some take a schema for tools, and some fail on it with status 500.
func rejectsSchema(e *provider.Error) bool {
	if e.Fault == provider.FaultNoTools {
		return true
	}
	message := strings.ToLower(e.Message)
	return e.Status != 0 && e.Fault != provider.FaultContextFull &&
		slices.ContainsFunc([]string{"schema", "grammar", "response_format", "invalid format", "structured output"},
			func(word string) bool { return strings.Contains(message, word) })
}

// answer asks for the answer. A model that writes calls or another choice here
// has not answered: the reply is then blank, beside those calls that are new.
func (m model) answer(ctx context.Context, t *transcript, progress func(provider.Delta), prepare wire.Prepare) (provider.Reply, []call, error) {
	notice := t.answerNotice()
	var held string // the start of the text, while it may be a choice or a copy of the notice
	holding := true
	reply, err := m.Model.Send(ctx, t.ending(notice), func(d provider.Delta) {
		if d.Kind == provider.DeltaText && holding {
			held += d.Text
			d.Text = cutEcho(held, notice)
			holding = mayBeChoice(d.Text) || mayBeEcho(d.Text, notice)
		}
		if progress != nil && d.Kind != provider.DeltaBlock && (d.Kind == provider.DeltaThinking || !holding) {
			progress(d)
		}
	}, prepare)

	text, chosen := cutChoice(cutEcho(reply.Message.Text(), notice))
	written := append(callsIn(reply.Message), chosen.Read...)
	for _, c := range markup.Parse(text, t.tools).Calls {
		written = append(written, call{c.Name, wire.JSON(wire.ParseObject([]byte(c.Arguments)))})
	}
	reply.Message.Blocks = slices.DeleteFunc(reply.Message.Blocks, func(b provider.Block) bool { return b.Kind != provider.KindThinking })
	if reply.Stop == provider.StopToolUse {
		reply.Stop = provider.StopEnd
	}
	if len(written) == 0 && text != "" { // before calls, text only leads up to them
		reply.Message.Blocks = append(reply.Message.Blocks, provider.Block{Kind: provider.KindText, Text: text})
	}
	return reply, t.unanswered(written), err
}

// cutEcho returns an answer without the lines of the notice that it starts with.
func cutEcho(answer, notice string) string {
	for line := range strings.SplitSeq(notice, "\n") {
		if rest, ok := strings.CutPrefix(answer, line); ok {
			answer = strings.TrimLeft(rest, " \n")
		}
	}
	return answer
}

// mayBeEcho reports whether text could still become a line of the notice.
func mayBeEcho(text, notice string) bool { return strings.Contains("\n"+notice, "\n"+text) }
