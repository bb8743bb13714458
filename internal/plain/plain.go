// Package plain makes a stranger's text safe to show to a model or a person.
package plain

import (
	"strings"
	"unicode"

	"github.com/senzoukria/sen/internal/clip"
)

// Text returns s as valid UTF-8, with \n for every kind of line break and
// without invisible characters. A control character leaves a space. One that
// takes no room, such as a soft hyphen, leaves nothing, since it stands inside
// words and figures.
func Text(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r', r == '\v', r == '\f', r == '\u0085', r == '\u2028', r == '\u2029':
			return '\n'
		case !clip.Invisible(r):
			return r
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return ' '
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Line returns s as one line of about limit bytes at most. It cuts between
// words, so that the start of an address or a figure is not taken for all of it.
func Line(s string, limit int) string {
	s = strings.Join(strings.Fields(Text(s)), " ")
	if len(s) <= limit {
		return s
	}
	s = clip.Bytes(s, limit)
	if i := strings.LastIndexByte(s, ' '); i > limit/2 || strings.Contains(s[i+1:], "://") {
		s = s[:max(i, 0)]
	}
	return s + " …"
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	var b strings.Builder
	for _, part := range parts {
		if part != "" && b.Len() > 0 {
			b.WriteString(separator)
		}
		b.WriteString(part)
	}
	return b.String()
}
