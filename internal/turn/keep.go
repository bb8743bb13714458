package turn

import (
	"slices"

	"github.com/senzoukria/sen/internal/history"
	"github.com/senzoukria/sen/internal/round"
	"github.com/senzoukria/sen/provider"
)

// Keep adds the current reply, which has no client calls, to the history.
func (t *Turn) Keep(reply provider.Reply) {
	t.reply.round.Stop()
	t.keep(reply.Message)
}

// keep repairs m and adds it to the history, followed by a result for each of
// its client calls. It returns those, and by id what was wrong with their input.
func (t *Turn) keep(m provider.Message) (calls []*Call, badInput map[string]error) {
	var serverIDs []string // as the engine gave them
	for i := range m.Blocks {
		if m.Blocks[i].Kind == provider.KindServerToolUse {
			serverIDs = append(serverIDs, m.Blocks[i].ID)
		}
	}
	badInput = t.ids.Repair(&m, t.messages)

	t.mu.Lock()
	defer t.mu.Unlock()
	calls = t.listCalls(m, serverIDs)
	t.messages = history.AddReply(t.messages, m)
	if len(calls) > 0 {
		t.rounds++
		t.messages = history.Add(t.messages, provider.RoleUser, make([]provider.Block, len(calls))...)
		for i, c := range calls {
			t.setResult(i, c, round.Canceled())
		}
	}
	t.nextReply()
	return calls, badInput
}

// listCalls lists the current reply's calls again, in the order and at the
// places in the text that m's blocks give, and returns the client's.
func (t *Turn) listCalls(m provider.Message, serverIDs []string) (client []*Call) {
	announced := slices.Clone(t.calls[t.reply.firstCall:])
	t.calls = t.calls[:t.reply.firstCall]
	offset, textEnd := t.kept, len(t.text)-len(t.shown())
	for _, b := range m.Blocks {
		switch b.Kind {
		case provider.KindText:
			textEnd += len(b.Text)
			offset = textEnd
		case provider.KindToolUse:
			c := &Call{ID: b.ID, Name: b.Name, Input: b.Input, Offset: offset}
			t.calls, client = append(t.calls, c), append(client, c)
		case provider.KindServerToolUse:
			if c := t.reply.serverCalls[serverIDs[0]]; c != nil {
				c.Offset = offset
				t.calls = append(t.calls, c)
				delete(t.reply.serverCalls, c.ID)
			}
			serverIDs = serverIDs[1:]
		}
	}
	for _, c := range announced {
		if t.reply.serverCalls[c.ID] == c { // a delta had it, and the reply does not
			c.Offset = len(t.text)
			t.calls = append(t.calls, c)
		}
	}
	return client
}

// setResult sets the outcome of the round's i-th call. No request holds the
// last message yet, so it can change in place.
func (t *Turn) setResult(i int, c *Call, o round.Outcome) {
	c.Outcome = o
	t.messages[len(t.messages)-1].Blocks[i] = provider.Block{
		Kind: provider.KindToolResult, ID: c.ID, Name: c.Name, Text: o.Text, Sources: o.Sources, IsError: o.Cause != "",
	}
}
