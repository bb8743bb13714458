package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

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

// Results returns the tool results that open a user message.
func Results(blocks []provider.Block) []provider.Block {
	n := 0
	for n < len(blocks) && blocks[n].Kind == provider.KindToolResult {
		n++
	}
	return blocks[:n]
}
