package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/provider"
)

// A Refusal is the cause in a provider.Error whose rule has more to it than a
// fault: a remedy for the adapter, or advice for the trader.
type Refusal struct {
	*rule
	limit      int    // that the message gives
	generation string // what the model wrote
}

func (r *Refusal) Error() string {
	if r.advice != nil {
		return r.advice.Cause
	}
	return "the remedy is to " + string(r.remedy)
}

// Unwrap returns the advice, if any.
func (r *Refusal) Unwrap() error {
	if r.advice == nil {
		return nil
	}
	return r.advice
}

// RejectedCall reports whether err is Groq's tool_use_failed, with which it
// rejects a call by its own model. It returns what the model wrote, if Groq said.
func RejectedCall(err error) (generation string, ok bool) {
	if r, ok := errors.AsType[*Refusal](err); ok && r.remedy == recoverCall {
		return r.generation, true
	}
	return "", false
}

// FaultOf returns the fault of a *provider.Error, and otherwise "".
func FaultOf(err error) provider.Fault {
	if e, ok := errors.AsType[*provider.Error](err); ok {
		return e.Fault
	}
	return ""
}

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
// in a stream that began with status 200. Sent is the body of the request.
func (c *Client) httpError(resp *http.Response, sent, body []byte) *provider.Error {
	said, requestID := parseComplaint(body)
	words := said.words()
	codes := said.codes(resp.StatusCode, c.SelfHosted)
	if holdsImage(sent) {
		codes = append(codes, "images")
	}
	r := ruleFor(codes, words)
	e := &provider.Error{
		Fault:     r.fault,
		Retryable: r.remedy == retry || r.remedy == recoverCall,
		Status:    resp.StatusCode,
		Message:   c.printable(said.Message),
		RequestID: c.printable(cmp.Or(resp.Header.Get("Request-Id"), resp.Header.Get("X-Request-Id"), requestID)),
	}
	switch {
	case r.remedy == shrink:
		e.Limit = cmp.Or(said.Window, limitIn(words))
	case r.remedy != giveUp && r.remedy != retry || r.advice != nil:
		e.Err = &Refusal{rule: r, limit: limitIn(words), generation: said.Generation}
	case resp.StatusCode/100 == 3:
		e.Message = "the server answered with a redirect, which is never followed: check BaseURL"
	}
	// The server has the last word on retrying, unless the cause is known to last.
	if should, err := strconv.ParseBool(resp.Header.Get("X-Should-Retry")); err == nil && resp.StatusCode != http.StatusOK {
		e.Retryable = should && (e.Retryable || r.fault == badRequest && r.words == "")
	}
	if e.Retryable || e.Fault == provider.FaultRateLimit {
		e.RetryAfter = retryAfter(resp.Header, said.Message)
	}
	return e
}

// holdsImage reports whether a request's body has an image, in any dialect. No
// text can pass for one, since its quotation marks are escaped.
func holdsImage(sent []byte) bool {
	return bytes.Contains(sent, []byte(`"type":"image`)) || bytes.Contains(sent, []byte(`"images":["`))
}

// codes returns what a rule's codes are held against.
func (c *complaint) codes(status int, selfHosted bool) []string {
	code := strings.Trim(string(c.Code), `"`)
	if status == http.StatusOK { // inside a stream, the error may name a status of its own
		n, _ := strconv.Atoi(code)
		status = cmp.Or(c.Status, n, status)
	}
	codes := []string{c.Type, code, c.Details.Code, strconv.Itoa(status), strconv.Itoa(status/100) + "xx"}
	if selfHosted {
		codes = append(codes, "self-hosted")
	}
	return codes
}

// words returns the message as a rule's words are looked for in it. A page is
// a proxy's and not the engine's, so what it says means nothing.
func (c *complaint) words() string {
	if strings.HasPrefix(strings.TrimSpace(c.Message), "<") {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"'`’", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, clip.Bytes(c.Message, 2000))
}

func ruleFor(codes []string, words string) *rule {
	hasCode := func(code string) bool { return slices.Contains(codes, code) }
	hasWords := func(phrase string) bool { return strings.Contains(words, phrase) }
	return &rules[slices.IndexFunc(rules, func(r rule) bool { return matches(r.codes, hasCode) && matches(r.words, hasWords) })]
}

// matches reports whether has finds what a [rule]'s pattern asks for.
func matches(pattern string, has func(string) bool) bool {
	for choices := range strings.SplitSeq(pattern, " & ") {
		if choices != "" && !slices.ContainsFunc(strings.Split(choices, "|"), has) {
			return false
		}
	}
	return true
}

// limitIn returns the limit that a message gives, or 0.
func limitIn(words string) int {
	for _, lead := range limitLeads {
		_, rest, _ := strings.Cut(words, lead)
		rest = strings.TrimLeft(rest, " :(")
		number := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789,"))]
		if n, err := strconv.Atoi(strings.ReplaceAll(number, ",", "")); err == nil {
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
