package wire

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

// A FailedCall is the cause of Groq's tool_use_failed: the engine rejected a
// call by its own model.
type FailedCall struct {
	Generation string // what the model wrote, if the engine said
}

func (*FailedCall) Error() string { return "the engine rejected its model's tool call" }

// A complaint is an error body, in the union of all the engines' forms.
type complaint struct {
	Type, Message string
	Code          json.RawMessage // a string, a number or null
	Status        int             `json:"status_code"`
	Window        int             `json:"n_ctx"`
	Generation    string          `json:"failed_generation"`
	Details       struct {
		Code string `json:"error_code"`
	}
}

// parseComplaint takes what it can from body: a member of the wrong type
// leaves the others usable.
func parseComplaint(body []byte) (c complaint, requestID string) {
	var outer struct {
		Error     json.RawMessage
		RequestID string `json:"request_id"`
		Groq      struct {
			Error json.RawMessage
		} `json:"x_groq"`
	}
	_ = json.Unmarshal(body, &outer)
	inner := outer.Error
	if len(inner) == 0 || string(inner) == "null" {
		inner = outer.Groq.Error
	}
	if len(inner) == 0 {
		inner = body
	}
	if json.Unmarshal(inner, &c.Message) != nil {
		_ = json.Unmarshal(inner, &c)
	}
	c.Message = cmp.Or(c.Message, string(body))
	return c, outer.RequestID
}

// httpError returns the error for an error body, be it a response's or an event
// in a stream that began with status 200.
func (c *Client) httpError(resp *http.Response, body []byte) *provider.Error {
	said, requestID := parseComplaint(body)
	status := resp.StatusCode
	if status == http.StatusOK {
		code, _ := strconv.Atoi(string(said.Code))
		status = cmp.Or(said.Status, code, status)
	}
	e := &provider.Error{
		Status:    resp.StatusCode,
		Message:   c.printable(said.Message),
		RequestID: c.printable(cmp.Or(resp.Header.Get("Request-Id"), resp.Header.Get("X-Request-Id"), requestID)),
	}
	e.Fault, e.Retryable = said.classify(status)
	switch {
	case e.Fault == provider.FaultContextFull:
		e.Limit = cmp.Or(said.Window, numberAfter(said.Message, "tokens > ", "Limit ", "context size (", "context length is ", "context length of only "))
	case said.is("tool_use_failed"):
		e.Err = &FailedCall{said.Generation}
	case resp.StatusCode/100 == 3:
		e.Message = "the server answered with a redirect, which is never followed: check BaseURL"
	}
	if should, err := strconv.ParseBool(resp.Header.Get("X-Should-Retry")); err == nil && resp.StatusCode != http.StatusOK {
		e.Retryable = should
	}
	if e.Retryable || e.Fault == provider.FaultRateLimit {
		e.RetryAfter = retryAfter(resp.Header, said.Message)
	}
	return e
}

// classify goes from the particular to the general, since engines give one
// status to faults that need different remedies.
func (c *complaint) classify(status int) (fault provider.Fault, retryable bool) {
	message := strings.ToLower(clip.Bytes(c.Message, 2000))
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(message, p) })
	}
	switch {
	case c.is("tool_use_failed", "output_parse_failed"), says("error parsing tool call", "failed to parse input"): // these quote the model
		return provider.FaultBadReply, true
	case status == 402, c.is("billing_error", "enforced_spend_limit_reached", "insufficient_quota", "blocked_api_access"), says("credit balance"):
		return provider.FaultNoCredit, false
	case status == 401, status == 403, c.is("authentication_error", "permission_error", "invalid_api_key"):
		return provider.FaultAuth, false
	case says("not support tool", "tools param requires", "tool calling` is not supported", "tool calling is not supported",
		"tools are not supported", "enable-auto-tool-choice"):
		return provider.FaultNoTools, false
	case status == 413, c.is("exceed_context_size_error", "context_length_exceeded", "request_too_large"),
		says("request too large"), // Groq may give that a 429
		status != 429 && says("prompt is too long", "context length", "context size", "context window", "context limit", "reduce the length"):
		return provider.FaultContextFull, false
	case c.is("model_not_found", "model_decommissioned"), status == 404 && says("model") && !says("<html"):
		return provider.FaultNoModel, false
	case c.is("not_found_error") && !says("file not found"): // llama.cpp says that of a wrong path
		return provider.FaultNoModel, false
	case status == 429, c.is("rate_limit_error", "rate_limit_exceeded"):
		return provider.FaultRateLimit, true
	case says("must alternate", "jinja", "system message must"): // a chat template refused, with status 500
		return provider.FaultBadRequest, false
	case status == 408, status == 409, status >= 498, c.is("overloaded_error", "api_error", "timeout_error"), says("over capacity", "over_capacity"):
		return provider.FaultOverload, true
	case status == http.StatusOK && !c.is("invalid_request_error"):
		return provider.FaultBrokenStream, true
	}
	return provider.FaultBadRequest, false
}

// is reports whether the complaint's type or code is one of names.
func (c *complaint) is(names ...string) bool {
	return slices.Contains(names, c.Type) || slices.Contains(names, c.Details.Code) ||
		slices.Contains(names, strings.Trim(string(c.Code), `"`))
}

func numberAfter(s string, prefixes ...string) int {
	for _, prefix := range prefixes {
		_, rest, _ := strings.Cut(s, prefix)
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		if n, err := strconv.Atoi(digits); err == nil {
			return n
		}
	}
	return 0
}

func retryAfter(h http.Header, message string) time.Duration {
	const forever = 365 * 24 * time.Hour
	times := func(text string, unit time.Duration) time.Duration {
		if n, err := strconv.ParseFloat(text, 64); err == nil && n > 0 {
			return time.Duration(min(n*float64(unit), float64(forever)))
		}
		return 0
	}
	if wait := cmp.Or(times(h.Get("Retry-After-Ms"), time.Millisecond), times(h.Get("Retry-After"), time.Second)); wait > 0 {
		return wait
	}
	if date, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return max(time.Until(date), 0)
	}
	_, rest, _ := strings.Cut(message, "try again in ")
	rest, _, _ = strings.Cut(rest, " ")
	wait, _ := time.ParseDuration(strings.TrimSuffix(rest, "."))
	return max(wait, 0)
}

// printable returns a server's text as one short line, with no key in it.
func (c *Client) printable(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, clip.Bytes(c.withoutKey(s), 1000)))
}

// withoutKey blanks the key in s. A placeholder such as "x", which local servers
// are often given, is blanked only where it is a word of its own.
func (c *Client) withoutKey(s string) string {
	const shortestRealKey = 8
	switch {
	case c.key == "":
		return s
	case len(c.key) >= shortestRealKey:
		return strings.ReplaceAll(s, c.key, "[key]")
	}
	inWord := func(i int) bool {
		return 0 <= i && i < len(s) && (unicode.IsLetter(rune(s[i])) || unicode.IsDigit(rune(s[i])))
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if strings.HasPrefix(s[i:], c.key) && !inWord(i-1) && !inWord(i+len(c.key)) {
			out.WriteString("[key]")
			i += len(c.key) - 1
		} else {
			out.WriteByte(s[i])
		}
	}
	return out.String()
}
