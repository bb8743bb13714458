package turn

const betweenReplies = "\n\n"

// shown returns the current reply's text so far.
func (t *Turn) shown() []byte {
	text := t.text[t.kept:]
	if t.kept > 0 && len(text) > 0 {
		return text[len(betweenReplies):]
	}
	return text
}

// show adds text to the current reply.
func (t *Turn) show(text string) {
	if text == "" {
		return
	}
	if t.kept > 0 && len(t.text) == t.kept {
		text = betweenReplies + text
	}
	t.mu.Lock()
	t.text = append(t.text, text...)
	t.mu.Unlock()
	t.listener.Text(text)
}

// retract takes back the last n bytes of the current reply, and with all of it
// the blank line before it.
func (t *Turn) retract(n int) {
	if n == 0 {
		return
	}
	end := len(t.text) - n
	if n == len(t.shown()) {
		end = t.kept
	}
	removed := string(t.text[end:])
	t.mu.Lock()
	t.text = t.text[:end]
	for _, c := range t.calls[t.reply.firstCall:] {
		c.Offset = min(c.Offset, end)
	}
	t.mu.Unlock()
	t.listener.Retract(removed)
}
