package web

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/tools"
)

// Limits in bytes. The loop cuts a result at 16 KiB, which would lose its last
// line; maxResult leaves room for that line and for the date.
const (
	maxResult  = 16<<10 - 512
	maxAddress = 2048
	maxTitle   = 300
	maxSnippet = 600
	maxError   = 600
)

// quoteMark begins every line that someone else wrote.
const quoteMark = "> "

// dated begins a tool's results and errors with the time of the call.
type dated struct{ tools.Tool }

func (d dated) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	if call.Now.IsZero() {
		call.Now = time.Now()
	}
	stamp := call.Now.Format("As of Mon 2006-01-02 15:04:05 MST (UTC-07:00): ")
	result, err := d.Tool.Run(ctx, call)
	if err != nil {
		return tools.Result{}, &failure{stamp + oneLine(withoutAddress(err), maxError), err}
	}
	result.Text = stamp + result.Text
	return result, nil
}

// A failure is an error reworded for the model.
type failure struct {
	text  string
	cause error
}

func (f *failure) Error() string { return f.text }
func (f *failure) Unwrap() error { return f.cause }

// withoutAddress returns the text of err less the address that net/http puts
// there. It may hold a search service's key, and a result that showed it would
// make it seen.
func withoutAddress(err error) string {
	if e, ok := errors.AsType[*url.Error](err); ok && e.Err != nil {
		return strings.Replace(err.Error(), e.Error(), e.Err.Error(), 1)
	}
	return err.Error()
}

// isAddress reports whether s is an http or https address that can stand whole
// on a line.
func isAddress(s string) bool {
	breaks := func(r rune) bool { return unicode.IsSpace(r) || plain(r) != r }
	if len(s) > maxAddress || !utf8.ValidString(s) || strings.ContainsFunc(s, breaks) {
		return false
	}
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// plain maps every kind of line break to \n, and to a space the characters
// that steer a terminal or hide text from a reader. It drops none, because
// that could join pieces into an address that nobody wrote.
func plain(r rune) rune {
	switch r {
	case '\n', '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
		return '\n'
	}
	if clip.Invisible(r) {
		return ' '
	}
	return r
}

// oneLine returns s as one line of about limit bytes at most. It cuts between
// words, so that the start of an address is not taken for an address.
func oneLine(s string, limit int) string {
	s = strings.Join(strings.Fields(strings.Map(plain, s)), " ")
	if len(s) <= limit {
		return s
	}
	s = strings.ToValidUTF8(s[:limit], "")
	if i := strings.LastIndexByte(s, ' '); i > limit/2 || strings.Contains(s[i+1:], "://") {
		s = s[:max(i, 0)]
	}
	return s + " …"
}

// quote returns text, which holds no line break but \n, with each line marked.
func quote(text string) string {
	return quoteMark + strings.ReplaceAll(text, "\n", "\n"+quoteMark) + "\n"
}
