package chat

import "bytes"

// A head is the members, such as the id and the model, with which a chunk
// opens. They are half of its tokens, and are read only when they change.
type head struct {
	text []byte // from the opening brace to the last member's comma
	rest []byte
}

// learn takes the start of a chunk, up to its member "choices", as the head.
// A chunk that was cut has nothing there, and the head stays.
func (h *head) learn(start []byte) {
	if text, rest, ok := bytes.Cut(start, []byte(`"choices"`)); ok && len(rest) == 0 && len(text) > len("{") {
		h.text = append(h.text[:0], text...)
	}
}

// cut returns chunk without the head, if it has it.
func (h *head) cut(chunk []byte) []byte {
	rest, ok := bytes.CutPrefix(chunk, h.text)
	if !ok || h.text == nil || !bytes.HasPrefix(rest, []byte(`"choices"`)) {
		return chunk
	}
	h.rest = append(append(h.rest[:0], '{'), rest...)
	return h.rest
}
