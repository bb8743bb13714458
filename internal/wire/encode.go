package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/jsonio"
	"github.com/senzoukria/sen/provider"
)

// NewBuffer returns a buffer that the encoding of req is unlikely to outgrow.
func NewBuffer(req *provider.Request) jsonio.Buffer {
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
	return make(jsonio.Buffer, 0, n+n/16)
}

// Identifier returns a call's id or name in the characters that all engines
// take. Different ones stay different, and each maps the same way every time.
func Identifier(s string) string {
	const maxLength = 64
	foreign := func(r rune) bool {
		plain := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '-'
		return !plain
	}
	if s != "" && len(s) <= maxLength && !strings.ContainsFunc(s, foreign) {
		return s
	}
	sum := sha256.Sum256([]byte(s))
	return strings.Join(strings.FieldsFunc(clip.Bytes(s, 23), foreign), "_") + "_" + hex.EncodeToString(sum[:8])
}

// Prose writes the text and notices among blocks as one string. A notice is a
// paragraph of its own, whereas an engine may have split its text in mid-sentence.
func Prose(j *jsonio.Buffer, lead string, blocks []provider.Block) {
	j.Text(lead, "")
	moreProse(j, blocks, "")
}

// moreProse goes on with a string that ends in a block of kind last, if any.
func moreProse(j *jsonio.Buffer, blocks []provider.Block, last provider.Kind) {
	for i := range blocks {
		b := &blocks[i]
		if b.Kind != provider.KindText && b.Kind != provider.KindNotice || b.Text == "" {
			continue
		}
		if last != "" && (last != provider.KindText || b.Kind != provider.KindText) {
			j.MoreText("\n\n")
		}
		j.MoreText(b.Text)
		last = b.Kind
	}
}

// Results returns the tool results that open a user message.
func Results(blocks []provider.Block) []provider.Block {
	n := 0
	for n < len(blocks) && blocks[n].Kind == provider.KindToolResult {
		n++
	}
	return blocks[:n]
}

// Result writes text as the content of the result blocks[i]. Text that follows
// the last result is folded into it: engines refuse it as a block or message of
// its own after an open server call, or where roles must alternate.
func Result(j *jsonio.Buffer, text string, blocks []provider.Block, i int) {
	j.Text(`,"content":`, text)
	if rest := blocks[i+1:]; len(rest) > 0 && rest[0].Kind != provider.KindToolResult {
		moreProse(j, rest, provider.KindToolResult)
	}
}
