package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/senzoukria/sen/provider"
)

// Check reports the first reason for which an engine would refuse messages.
// The history may be empty, and may end with either role. Blocks of unknown
// kinds count as content and are otherwise ignored.
func Check(messages []provider.Message) error {
	return new(Checker).Next(messages)
}

// Next is [Check] for the next turn of a conversation, whose calls must not
// use the ids of the turns before it.
func (c *Checker) Next(messages []provider.Message) error {
	for i := range messages {
		m := &messages[i]
		if err := c.message(i, m); err != nil {
			return fmt.Errorf("message %d: %w", i, err)
		}
	}
	if len(c.due) > 0 {
		return fmt.Errorf("message %d: call %.64q has no result", len(messages)-1, c.due[0])
	}
	return nil
}

// A Checker holds what earlier messages demand of the next one. The zero value
// has seen none.
type Checker struct {
	used   IDs      // ids of all client calls so far
	due    []string // client calls that await a result, in order
	server []string // server calls of the last assistant message, in order
	open   IDs      // server calls that await a result
}

func (c *Checker) message(i int, m *provider.Message) error {
	want := provider.RoleUser
	if i%2 == 1 {
		want = provider.RoleAssistant
	}
	if m.Role != want {
		return fmt.Errorf("role is %.64q, want %q: roles alternate, starting with the user", m.Role, want)
	}
	if err := checkContent(m); err != nil {
		return err
	}
	if m.Role == provider.RoleUser {
		return c.user(m)
	}
	return c.assistant(m)
}

// checkContent refuses empty messages and empty text. Claude splits cited
// answers at blanks and wants them back, so the assistant may have those.
func checkContent(m *provider.Message) error {
	content := false
	for i := range m.Blocks {
		switch b := &m.Blocks[i]; {
		case b.Kind == "":
			return fmt.Errorf("block %d has no kind", i)
		case b.Kind == provider.KindImage && (m.Role != provider.RoleUser || b.Image == nil || len(b.Image.Data) == 0):
			return fmt.Errorf("block %d is an image that is empty, or not the trader's", i)
		case b.Kind != provider.KindText && b.Kind != provider.KindNotice, strings.TrimSpace(b.Text) != "":
			content = true
		case b.Text == "" || m.Role == provider.RoleUser:
			return fmt.Errorf("block %d is an empty %s", i, b.Kind)
		}
	}
	if !content {
		return errors.New("it is empty")
	}
	return nil
}

func (c *Checker) user(m *provider.Message) error {
	hasResults := len(c.due) > 0
	hasText := false
	for i := range m.Blocks {
		switch b := &m.Blocks[i]; b.Kind {
		case provider.KindToolResult:
			if len(c.due) == 0 {
				return fmt.Errorf("result %.64q has no call awaiting it", b.ID)
			}
			if b.ID != c.due[0] {
				return fmt.Errorf("result %.64q stands where the result of call %.64q is due", b.ID, c.due[0])
			}
			c.due = c.due[1:]
		case provider.KindText, provider.KindNotice:
			if len(c.due) > 0 {
				return fmt.Errorf("call %.64q has no result before the %s", c.due[0], b.Kind)
			}
			hasText = hasText || b.Kind == provider.KindText
		case provider.KindThinking, provider.KindToolUse, provider.KindServerToolUse,
			provider.KindServerToolResult, provider.KindOther:
			return fmt.Errorf("block %d is %s, which only the assistant writes", i, b.Kind)
		}
	}
	if len(c.due) > 0 {
		return fmt.Errorf("call %.64q has no result", c.due[0])
	}
	if id, ok := c.firstOpen(c.server); ok && (hasText || !hasResults) {
		return fmt.Errorf("server call %.64q has no result, so only tool results may follow it", id)
	}
	return nil
}

func (c *Checker) assistant(m *provider.Message) error {
	earlier := c.server
	c.server = nil
	for i := range m.Blocks {
		switch b := &m.Blocks[i]; b.Kind {
		case provider.KindToolUse:
			if err := c.call(b); err != nil {
				return err
			}
		case provider.KindServerToolUse:
			if err := c.serverCall(b); err != nil {
				return err
			}
		case provider.KindServerToolResult:
			if !c.open[b.ID] {
				return fmt.Errorf("server result %.64q has no call awaiting it", b.ID)
			}
			delete(c.open, b.ID)
		case provider.KindToolResult:
			return fmt.Errorf("block %d is %s, which belongs in a user message", i, b.Kind)
		}
	}
	if id, ok := c.firstOpen(earlier); ok {
		return fmt.Errorf("server call %.64q of the reply before has no result", id)
	}
	return nil
}

func (c *Checker) call(b *provider.Block) error {
	switch {
	case b.ID == "":
		return fmt.Errorf("call to %.64q has no id", b.Name)
	case c.used[b.ID]:
		return fmt.Errorf("call id %.64q was used before", b.ID)
	case !bytes.HasPrefix(bytes.TrimSpace(b.Input), []byte("{")) || !json.Valid(b.Input):
		return fmt.Errorf("input of call %.64q is not a JSON object", b.ID)
	}
	c.used.add(b.ID)
	c.due = append(c.due, b.ID)
	return nil
}

func (c *Checker) serverCall(b *provider.Block) error {
	if c.open[b.ID] {
		return fmt.Errorf("server call id %.64q is already in use", b.ID)
	}
	c.open.add(b.ID)
	c.server = append(c.server, b.ID)
	return nil
}

// firstOpen returns the first of the server calls that has no result yet.
func (c *Checker) firstOpen(ids []string) (string, bool) {
	for _, id := range ids {
		if c.open[id] {
			return id, true
		}
	}
	return "", false
}
