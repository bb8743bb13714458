package wire

import (
	"github.com/senzoukria/sen/internal/jsonio"
	"github.com/senzoukria/sen/provider"
)

// A Body is a request being written.
//
// Most of a request is the text of the one before, and escaping it again would
// be the largest cost of a long chat. So a Body remembers the texts of its last
// request, and copies the escaped form of each that recurs in the same place.
type Body struct {
	jsonio.Buffer
	client *Client
	texts  []text // the first n are this request's, and the rest the last one's
	n      int
}

type text struct {
	plain   string
	escaped []byte // part of a finished request, which never changes
}

// NewBody returns an empty body that req is unlikely to outgrow.
func (c *Client) NewBody(req *provider.Request) *Body {
	b, _ := c.bodies.Get().(*Body)
	if b == nil {
		b = &Body{client: c}
	}
	b.Buffer, b.n = make(jsonio.Buffer, 0, sizeOf(req)), 0
	return b
}

// Finish returns what was written. The Body must not be used again.
func (b *Body) Finish() []byte {
	written := b.Buffer
	clear(b.texts[b.n:])
	b.Buffer, b.texts = nil, b.texts[:b.n]
	b.client.bodies.Put(b)
	return written
}

// Long is like Text, for a string that later requests will repeat.
func (b *Body) Long(lead, s string) {
	b.Put(lead)
	b.Put(`"`)
	b.escape(s)
	b.Put(`"`)
}

// Prose writes the text and notices among blocks as one string. A notice is a
// paragraph of its own, whereas an engine may have split its text in mid-sentence.
func (b *Body) Prose(lead string, blocks []provider.Block) {
	b.Put(lead)
	b.Put(`"`)
	b.paragraphs(blocks, "")
	b.Put(`"`)
}

// Result writes s as the content of the result blocks[i]. Text that follows
// the last result is folded into it: engines refuse it as a block or message of
// its own after an open server call, or where roles must alternate.
func (b *Body) Result(s string, blocks []provider.Block, i int) {
	b.Put(`,"content":"`)
	b.escape(s)
	if rest := blocks[i+1:]; len(rest) > 0 && rest[0].Kind != provider.KindToolResult {
		b.paragraphs(rest, provider.KindToolResult)
	}
	b.Put(`"`)
}

// paragraphs goes on with an open string that ends in a block of kind last, if any.
func (b *Body) paragraphs(blocks []provider.Block, last provider.Kind) {
	for i := range blocks {
		block := &blocks[i]
		if block.Kind != provider.KindText && block.Kind != provider.KindNotice || block.Text == "" {
			continue
		}
		if last != "" && (last != provider.KindText || block.Kind != provider.KindText) {
			b.Put(`\n\n`)
		}
		b.escape(block.Text)
		last = block.Kind
	}
}

// escape adds s to an open string.
func (b *Body) escape(s string) {
	if b.n == len(b.texts) {
		b.texts = append(b.texts, text{})
	}
	start := len(b.Buffer)
	if last := b.texts[b.n]; last.plain == s {
		b.Raw("", last.escaped)
	} else {
		b.Escaped(s)
	}
	b.texts[b.n] = text{s, b.Buffer[start:]}
	b.n++
}

func sizeOf(req *provider.Request) int {
	n := 512 + len(req.System)
	for _, t := range req.Tools {
		n += 72 + len(t.Name) + len(t.Description) + len(t.Schema)
	}
	for _, m := range req.Messages {
		n += 32
		for i := range m.Blocks {
			b := &m.Blocks[i]
			n += 56 + len(b.ID) + len(b.Name) + len(b.Input) + max(len(b.Text), len(b.Raw))
		}
	}
	return n + n/16
}
