package wire

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/senzoukria/sen/provider"
)

// A Query asks a server about its models.
type Query struct {
	Path    string
	Body    json.RawMessage // nil for a GET
	Timeout time.Duration   // default 15 seconds
}

// Ask decodes the answer to q into v. Its error is ctx.Err() or a *provider.Error.
func (c *Client) Ask(ctx context.Context, q Query, v any) error {
	limited, cancel := context.WithTimeout(ctx, cmp.Or(q.Timeout, 15*time.Second))
	defer cancel()
	data, err := c.fetch(limited, q)
	switch {
	case err != nil && limited.Err() != nil: // our deadline must not pass for the caller's
		return cmp.Or(ctx.Err(), neverReplied())
	case err != nil:
		return err
	case json.Unmarshal(data, v) != nil:
		return UnknownShape()
	}
	return nil
}

func (c *Client) fetch(ctx context.Context, q Query) ([]byte, error) {
	resp, err := c.do(ctx, q.Path, q.Body)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxBodyBytes))
	if err != nil {
		return nil, c.connectionError(provider.FaultUnreachable, err)
	}
	return data, nil
}

// UnknownShape returns the error for an answer that is not what a query asked for.
func UnknownShape() error {
	return &provider.Error{Fault: provider.FaultBadReply, Status: http.StatusOK, Message: "the response does not describe models: check BaseURL"}
}

// CannotSay reports whether a query's error means only that the server lacks
// the route, or has another shape for it. One that is busy, loading or failing,
// like a proxy whose server is down, might have said.
func CannotSay(err error) bool {
	status := StatusOf(err)
	if status == http.StatusRequestTimeout || status == http.StatusTooManyRequests {
		return false
	}
	return 0 < status && status < http.StatusInternalServerError || status == http.StatusNotImplemented
}

// StatusOf returns the HTTP status of a *provider.Error, and otherwise 0.
func StatusOf(err error) int {
	if e, ok := errors.AsType[*provider.Error](err); ok {
		return e.Status
	}
	return 0
}

// SmallerWindow returns the smaller of two windows. One that is not positive is
// unknown, and does not count.
func SmallerWindow(a, b int) int {
	if a <= 0 || b <= 0 {
		return max(a, b, 0)
	}
	return min(a, b)
}

// IsChatModel guesses from its name that a listed model can chat, where the
// list does not say.
func IsChatModel(name string) bool {
	others := []string{"embed", "rerank", "whisper", "tts", "orpheus", "guard", "safeguard"}
	file := name[strings.LastIndexAny(name, `/\`)+1:] // llama.cpp gives a whole path
	for word := range strings.FieldsFuncSeq(strings.ToLower(file), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if slices.ContainsFunc(others, func(other string) bool { return strings.HasPrefix(word, other) }) {
			return false
		}
	}
	return name != ""
}
