package chat

import "bytes"

// A head is the members, such as the id and the model, with which every chunk
// of a reply opens. They are half of its tokens, and are read only once.
type head struct {
	text []byte // from the opening brace to the last member's comma
	rest []byte
}

// learn takes the start of a chunk, up to its member "choices", as the head.
func (h *head) learn(start []byte) {
	if text, ok := bytes.CutSuffix(start, []byte(`"choices"`)); ok && h.text == nil {
		h.text = bytes.Clone(text)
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
