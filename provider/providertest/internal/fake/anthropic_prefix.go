package fake

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"strings"
)

// A prefix is a digest of the tools, the system prompt and the content so
// far. A signature carries the digest that its thinking was made under, so
// the check needs no memory and a saved chat is good on any server.
type prefix struct {
	hash     hash.Hash // of all but thinking, cache markers, key order and spacing
	thinking string    // the signature of the latest thinking block
}

func (p *prefix) addTool(t claudeTool) {
	t.CacheControl = nil
	t.InputSchema, t.UserLocation, t.Citations = canonical(t.InputSchema), canonical(t.UserLocation), canonical(t.Citations)
	p.hash.Write(marshal(t))
}

func (p *prefix) addBlock(role string, b claudeBlock) {
	switch {
	case b.Type == "thinking":
		p.thinking = b.Signature
	case b.Type == "redacted_thinking", b.Type == "text" && b.Text == "": // a client has to drop empty text
	default:
		b.CacheControl = nil
		b.Input, b.Content, b.Caller = canonical(b.Input), canonical(b.Content), canonical(b.Caller)
		fmt.Fprintf(p.hash, "%s %s", role, marshal(b))
	}
}

// sign returns the signature for thinking that comes next. It has three parts:
// of the text, of the prefix, and of the thinking block before.
func (p *prefix) sign(text string) string {
	return seal(text) + "/" + seal(string(p.hash.Sum(nil))) + "/" + seal(p.thinking)
}

// verify checks thinking that comes next. Older thinking may be gone only if
// all of it is, which lets a client drop from either end but not from the middle.
func (p *prefix) verify(text, signature string) error {
	const invalid = "Invalid `signature` in `thinking` block"
	got, want := strings.Split(signature, "/"), strings.Split(p.sign(text), "/")
	switch {
	case signature == "":
		return errors.New("thinking.signature: Field required")
	case len(got) != len(want) || got[0] != want[0]:
		return errors.New(invalid) //nolint:staticcheck // clients match the engine's own words
	case got[1] != want[1] || p.thinking != "" && got[2] != want[2]:
		return errors.New(invalid + ". The block is bound to a different conversation") //nolint:staticcheck // as above
	}
	return nil
}

// seal stands in for the engine's encryption: it changes whenever a part does.
func seal(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// canonical returns data with sorted keys and no spacing, or nil if it is not JSON.
func canonical(data json.RawMessage) json.RawMessage {
	if len(data) == 0 || string(data) == "{}" {
		return data
	}
	var v any
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	if d.Decode(&v) != nil {
		return nil
	}
	return marshal(v)
}
