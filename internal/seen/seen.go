// Package seen tells an address that was given to the model from one that the
// model made up, and might have packed with the trader's data.
package seen

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"strings"
	"unicode"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/web"
)

// In reports whether url stands whole in a question, is a search hit's own
// address, or stands whole in a result before the model has written it.
func In(turns [][]provider.Message, url string) bool {
	if url == "" || strings.ContainsFunc(url, unicode.IsSpace) {
		return false
	}
	_, bare, _ := strings.Cut(url, "://")
	mark, site := skeleton(bare), skeleton(url[:siteEnd(url)])
	modelWrote := false
	mayEcho := map[string]bool{} // by call id
	for _, turn := range turns {
		for _, m := range turn {
			if m.Role == provider.RoleAssistant {
				modelWrote = modelWrote || wrote(m.Blocks, mark)
			}
			for i := range m.Blocks {
				switch b := &m.Blocks[i]; b.Kind {
				case provider.KindText:
					if m.Role == provider.RoleUser && typed(b.Text, url) {
						return true
					}
				case provider.KindToolUse:
					// A tool may escape or lengthen an address as it repeats it.
					// web_fetch takes only what was seen, and repeats nothing else.
					mayEcho[b.ID] = b.Name != web.FetchTool && wrote(m.Blocks[i:i+1], site)
				case provider.KindToolResult, provider.KindServerToolResult:
					if hit(b, url) || !modelWrote && !mayEcho[b.ID] && gives(b, url) {
						return true
					}
				}
			}
		}
	}
	return false
}

// siteEnd returns where the scheme and host of url end.
func siteEnd(url string) int {
	start := 0
	if scheme, _, ok := strings.Cut(url, "://"); ok && !strings.ContainsAny(scheme, "/?#") {
		start = len(scheme) + len("://")
	}
	if n := strings.IndexAny(url[start:], "/?#"); n >= 0 {
		return start + n
	}
	return len(url)
}

// typed reports whether a question holds url, as people type addresses:
// perhaps without https://, or without the slash after a bare host.
func typed(question, url string) bool {
	short := strings.TrimPrefix(url, "https://")
	if end := siteEnd(url); url[end:] == "/" && typed(question, url[:end]) {
		return true
	}
	return whole(question, url) || strings.Contains(short, ".") && whole(question, short)
}

func hit(result *provider.Block, url string) bool {
	return result.Name == web.SearchTool && hasSource(result, url)
}

func gives(result *provider.Block, url string) bool {
	return hasSource(result, url) || whole(result.Text, url)
}

func hasSource(result *provider.Block, url string) bool {
	for _, s := range result.Sources {
		if s.URL == url {
			return true
		}
	}
	return false
}

// whole reports whether url stands in text, and not as part of a longer address.
// Capitals in the scheme and host of the one in text may be left out, and so may
// its fragment: neither changes the request.
func whole(text, url string) bool {
	site, rest := url[:siteEnd(url)], url[siteEnd(url):]
	if site == "" || strings.ContainsFunc(url, endsAddress) {
		return false
	}
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "](", " "), endsAddress) {
		at := strings.Index(word, site)
		if i := strings.Index(lower(word), site); i >= 0 && (at < 0 || i < at) {
			at = i
		}
		if at < 0 {
			continue
		}
		after, found := strings.CutPrefix(word[at+len(site):], rest)
		if before := word[:at]; found && !strings.ContainsAny(before, "/.@") && !endsInWord(before) && closes(after) {
			return true
		}
	}
	return false
}

// closes reports whether an address may end where after starts.
func closes(after string) bool {
	return strings.HasPrefix(after, "#") || strings.Trim(strings.TrimSuffix(after, "'s"), ".,;:!?'*_~|)]}") == ""
}

func endsAddress(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune("\"<>\\`«»“”‘’¿¡…—。，、；：！？（）「」", r)
}

// lower lowers ASCII capitals alone, so that every byte keeps its place.
func lower(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] += 'a' - 'A'
		}
	}
	return string(b)
}

func endsInWord(s string) bool {
	return strings.TrimRightFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' }) != s
}

// wrote reports whether the model's own words or arguments hold mark.
func wrote(blocks []provider.Block, mark []byte) bool {
	var words strings.Builder
	for i := range blocks {
		switch b := &blocks[i]; b.Kind {
		case provider.KindText:
			words.WriteString(b.Text)
		case provider.KindToolUse, provider.KindServerToolUse:
			words.WriteString(b.Name)
			d := json.NewDecoder(bytes.NewReader(b.Input))
			for token, err := d.Token(); err == nil; token, err = d.Token() {
				if s, ok := token.(string); ok {
					words.WriteString(s)
				}
			}
			words.Write(b.Input) // an error may quote them undecoded
		}
	}
	return bytes.Contains(skeleton(words.String()), mark)
}

// skeleton keeps only ASCII letters and digits, unescaped and in lower case,
// so that a tool which tidies what it echoes does not launder an address.
func skeleton(s string) []byte {
	kept := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' && i+2 < len(s) {
			if b, err := hex.DecodeString(s[i+1 : i+3]); err == nil {
				c, i = b[0], i+2
			}
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
			kept = append(kept, c)
		}
	}
	return kept
}
