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
	mark := skeleton(bare)
	modelWrote := false
	for _, turn := range turns {
		for _, m := range turn {
			if m.Role == provider.RoleAssistant {
				modelWrote = modelWrote || wrote(m, mark)
			}
			for i := range m.Blocks {
				switch b := &m.Blocks[i]; b.Kind {
				case provider.KindText:
					if m.Role == provider.RoleUser && typed(b.Text, url) {
						return true
					}
				case provider.KindToolResult, provider.KindServerToolResult:
					if hit(b, url) || !modelWrote && gives(b, url) {
						return true
					}
				}
			}
		}
	}
	return false
}

// typed reports whether a question holds url, as people type addresses:
// perhaps without https://, or without the slash after a bare host.
func typed(question, url string) bool {
	short := strings.TrimPrefix(url, "https://")
	if host, ok := strings.CutSuffix(short, "/"); ok && !strings.Contains(host, "/") && typed(question, url[:len(url)-1]) {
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
func whole(text, url string) bool {
	if strings.ContainsFunc(url, endsAddress) {
		return false
	}
	for word := range strings.FieldsFuncSeq(text, endsAddress) {
		before, after, found := strings.Cut(word, url)
		opens := before == "" || strings.HasSuffix(before, "](") || !strings.ContainsAny(before, "/.@") && !endsInWord(before)
		if found && opens && strings.Trim(after, ".,;:!?'*)]}") == "" {
			return true
		}
	}
	return false
}

func endsAddress(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune("\"<>\\`|«»“”‘’¿¡…", r)
}

func endsInWord(s string) bool {
	return strings.TrimRightFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' }) != s
}

// wrote reports whether the model's own words or arguments hold mark.
func wrote(m provider.Message, mark []byte) bool {
	var words strings.Builder
	for i := range m.Blocks {
		switch b := &m.Blocks[i]; b.Kind {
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
