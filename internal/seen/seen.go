// Package seen tells an address that was given to the model from one that the
// model made up, and might have packed with the trader's data.
package seen

import (
	"slices"
	"strings"
	"unicode"

	"github.com/senzoukria/sen/internal/escape"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/web"
)

// In reports whether url stands whole in a question, is a search hit's own
// address, or stands whole in a result before the model has written it.
func In(turns [][]provider.Message, url string) bool {
	if url == "" || strings.ContainsFunc(url, unicode.IsSpace) {
		return false
	}
	echoes := newEchoes(url)
	for _, turn := range turns {
		for _, m := range turn {
			if m.Role == provider.RoleAssistant {
				echoes.hear(m.Blocks)
			}
			for i := range m.Blocks {
				switch b := &m.Blocks[i]; b.Kind {
				case provider.KindText:
					if m.Role == provider.RoleUser && typed(b.Text, url) {
						return true
					}
				case provider.KindToolResult, provider.KindServerToolResult:
					if isHit(b, url) || !echoes.mayBeIn(b) && gives(b, url) {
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
	if end := siteEnd(url); url[end:] == "/" && typed(question, url[:end]) {
		return true
	}
	return whole(question, url) || strings.Contains(short, ".") && whole(question, short)
}

func isHit(result *provider.Block, url string) bool {
	return result.Name == web.SearchTool && hasSource(result, url)
}

// gives reports whether a result holds url, as it is or with the escapes that
// XML and JSON put in it.
func gives(result *provider.Block, url string) bool {
	if hasSource(result, url) || whole(result.Text, url) {
		return true
	}
	return strings.ContainsAny(result.Text, `&\`) && whole(escape.Undo(result.Text), url)
}

func hasSource(result *provider.Block, url string) bool {
	return slices.ContainsFunc(result.Sources, func(s provider.Source) bool { return s.URL == url })
}
