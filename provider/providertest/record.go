package providertest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
)

// An Exchange is one recorded HTTP request and its response. Save a list of
// them as JSON. The zero value matches no request.
type Exchange struct {
	Method  string `json:"method"`
	Path    string `json:"path"`
	Request string `json:"request,omitempty"` // the body

	Status   int               `json:"status,omitempty"` // 0 if no response came
	Header   map[string]string `json:"header,omitempty"` // only the fields that say what the body is and when to retry
	Response string            `json:"response,omitempty"`

	Broken  bool `json:"broken,omitempty"`  // the connection failed after Response
	Stalled bool `json:"stalled,omitempty"` // the client gave up waiting for more
}

// A Recorder is an [http.RoundTripper] that keeps the traffic between an
// adapter and an engine. It keeps no host, query or request header, and blanks
// the request's credentials wherever a body repeats them. All that was said is
// kept, tool results included, so read a recording before you share it.
//
// The zero value is ready to use. A Recorder is safe for concurrent use.
type Recorder struct {
	Transport http.RoundTripper // makes the requests; nil means http.DefaultTransport

	mu    sync.Mutex
	tapes []*tape
}

// A tape is an Exchange in the making. The Recorder's mutex guards it.
type tape struct {
	Exchange
	response []byte
	secrets  []string
}

// RoundTrip makes the request, and records the response as the caller reads it.
func (r *Recorder) RoundTrip(req *http.Request) (*http.Response, error) {
	t := &tape{Exchange: Exchange{Method: req.Method, Path: req.URL.Path}, secrets: credentials(req)}
	if req.Body != nil && req.Body != http.NoBody {
		body, err := io.ReadAll(req.Body)
		req.Body.Close()
		if err != nil {
			return nil, err
		}
		t.Request = string(body)
		req = req.Clone(req.Context())
		req.Body = io.NopCloser(bytes.NewReader(body))
	}
	res, err := cmp.Or(r.Transport, http.DefaultTransport).RoundTrip(req)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.tapes = append(r.tapes, t)
	if err != nil {
		t.end(req.Context())
		return nil, err
	}
	t.Status, t.Header = res.StatusCode, map[string]string{}
	for _, name := range []string{
		"Content-Type", "Request-Id", "X-Request-Id",
		"Retry-After", "Retry-After-Ms", "X-Should-Retry", "X-Ratelimit-Limit-Tokens",
	} {
		if value := res.Header.Get(name); value != "" {
			t.Header[name] = value
		}
	}
	res.Body = &tapedBody{ReadCloser: res.Body, ctx: req.Context(), mu: &r.mu, tape: t}
	return res, nil
}

// end notes why the response stopped short.
func (t *tape) end(ctx context.Context) {
	t.Stalled = ctx.Err() != nil
	t.Broken = !t.Stalled
}

type tapedBody struct {
	io.ReadCloser
	ctx  context.Context
	mu   *sync.Mutex
	tape *tape
}

func (b *tapedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tape.response = append(b.tape.response, p[:n]...)
	if err != nil && !errors.Is(err, io.EOF) {
		b.tape.end(b.ctx)
	}
	return n, err
}

// credentials returns the values in req that may be secret.
func credentials(req *http.Request) []string {
	var secrets []string
	for _, fields := range []map[string][]string{req.Header, req.URL.Query()} {
		for name, values := range fields {
			if !isSecretName(name) {
				continue
			}
			for _, value := range values {
				secrets = append(secrets, value[strings.LastIndexByte(value, ' ')+1:]) // without "Bearer"
			}
		}
	}
	if _, password, ok := req.BasicAuth(); ok {
		secrets = append(secrets, password)
	}
	return secrets
}

func isSecretName(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"auth", "key", "token", "secret", "cookie"}, func(word string) bool {
		return strings.Contains(name, word)
	})
}

// Exchanges returns a copy of what was recorded so far, oldest first.
func (r *Recorder) Exchanges() []Exchange {
	r.mu.Lock()
	defer r.mu.Unlock()
	var secrets []string
	for _, t := range r.tapes {
		secrets = append(secrets, t.secrets...)
	}
	// A local server's placeholder key, such as "x", also occurs in ordinary
	// text. Only an error would repeat it as a key.
	blankAll, blankLong := blanker(secrets, 1), blanker(secrets, 8)

	exchanges := make([]Exchange, len(r.tapes))
	for i, t := range r.tapes {
		x := t.Exchange
		x.Path, x.Request = blankLong.Replace(x.Path), blankLong.Replace(x.Request)
		x.Response = blankLong.Replace(string(t.response))
		if x.Status == http.StatusUnauthorized || x.Status == http.StatusForbidden {
			x.Response = blankAll.Replace(string(t.response))
		}
		x.Header = nil
		for name, value := range t.Header {
			if x.Header == nil {
				x.Header = map[string]string{}
			}
			x.Header[name] = blankLong.Replace(value)
		}
		exchanges[i] = x
	}
	return exchanges
}

// blanker replaces the secrets of at least minLen bytes, longest first.
func blanker(secrets []string, minLen int) *strings.Replacer {
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, secret := range slices.Compact(slices.Clone(secrets)) {
		if len(secret) >= minLen {
			pairs = append(pairs, secret, "REDACTED")
		}
	}
	return strings.NewReplacer(pairs...)
}

// Replay returns a client that answers from a recording, in memory. A request
// gets the first unused exchange with its method and the last element of its
// path. Bodies are not compared, since a fix is likely to change them. When
// none is left, the answer is a 400 that says so.
func Replay(exchanges []Exchange) *http.Client {
	return &http.Client{Transport: memoryTransport{&player{left: slices.Clone(exchanges)}}}
}

type player struct {
	mu   sync.Mutex
	left []Exchange
}

func (p *player) next(r *http.Request) Exchange {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, x := range p.left {
		if x.Method == r.Method && path.Base(x.Path) == path.Base(r.URL.Path) {
			p.left = slices.Delete(p.left, i, i+1)
			return x
		}
	}
	return Exchange{
		Status:   http.StatusBadRequest,
		Response: `{"error":{"message":` + string(quote("providertest: the recording has no more for "+r.Method+" "+r.URL.Path)) + `}}`,
	}
}

func (p *player) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := p.next(r)
	if x.Status != 0 {
		for name, value := range x.Header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(x.Status)
		_, _ = io.WriteString(w, x.Response) // a client that has gone needs no more
	}
	switch {
	case x.Stalled:
		<-r.Context().Done()
	case x.Broken:
		panic(http.ErrAbortHandler)
	}
}
