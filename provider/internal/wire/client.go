// Package wire holds what all the adapters share: HTTP, its errors, the
// reading of streams, and the parts of a request that every dialect has.
package wire

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/senzoukria/sen/provider"
)

const (
	probeTimeout = 15 * time.Second
	maxBodyBytes = 8 << 20 // of a response that is not a stream
)

// A Client reaches one engine. It is safe for concurrent use once Header is set.
type Client struct {
	Header http.Header // sent with every request

	root *url.URL
	key  string
	http http.Client
}

// NewClient returns a client for the engine at baseURL, which may end in /v1.
// The key goes in the header named keyHeader, and in no error.
func NewClient(baseURL string, hc *http.Client, keyHeader, key string) (*Client, error) {
	root, err := url.Parse(strings.TrimSpace(baseURL))
	if err != nil || root.Host == "" || root.Scheme != "http" && root.Scheme != "https" {
		return nil, errors.New("BaseURL must be an address that starts with http:// or https://") // it may hold a password
	}
	root.Path, root.RawPath = withoutVersion(root.Path), withoutVersion(root.RawPath)
	c := &Client{Header: http.Header{"Content-Type": {"application/json"}}, root: root, key: strings.TrimSpace(key)}
	if strings.ContainsFunc(c.key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("APIKey holds a space or a character that no key has")
	}
	switch {
	case c.key == "":
	case keyHeader == "Authorization":
		c.Header.Set(keyHeader, "Bearer "+c.key)
	default:
		c.Header.Set(keyHeader, c.key)
	}
	if hc != nil {
		c.http = *hc
	}
	// A redirect would take the key and the trader's data elsewhere.
	c.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return c, nil
}

func withoutVersion(path string) string {
	return strings.TrimSuffix(strings.TrimRight(path, "/"), "/v1")
}

// ErrUnknownShape means that a probe got a response that it cannot read.
var ErrUnknownShape = errors.New("unknown shape of response")

// Probe decodes into v the response to a GET, or to a POST if there is a body.
func (c *Client) Probe(ctx context.Context, path string, body []byte, v any) error {
	limited, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	data, err := c.fetch(limited, path, body)
	switch {
	case err != nil && limited.Err() != nil: // our deadline must not pass for the caller's
		return cmp.Or[error](ctx.Err(), c.connectionError(provider.FaultUnreachable, errSilence))
	case err != nil:
		return err
	case json.Unmarshal(data, v) != nil:
		return ErrUnknownShape
	}
	return nil
}

func (c *Client) fetch(ctx context.Context, path string, body []byte) ([]byte, error) {
	resp, err := c.do(ctx, path, body)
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

// do returns a response with status 200, or a *provider.Error.
func (c *Client) do(ctx context.Context, path string, body []byte) (*http.Response, error) {
	method, content := http.MethodGet, io.Reader(nil)
	if body != nil {
		method, content = http.MethodPost, bytes.NewReader(body)
	}
	address := *c.root
	address.Path, address.RawPath = address.Path+path, address.EscapedPath()+path
	req, err := http.NewRequestWithContext(ctx, method, address.String(), content)
	if err != nil {
		return nil, c.connectionError(provider.FaultBadRequest, err)
	}
	req.Header = c.Header.Clone()
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, c.connectionError(provider.FaultUnreachable, err)
	}
	if resp.StatusCode != http.StatusOK {
		defer resp.Body.Close()
		data, _ := io.ReadAll(io.LimitReader(resp.Body, maxBodyBytes)) // the status alone says enough
		return nil, c.httpError(resp, data)
	}
	return resp, nil
}

// connectionError returns the error for a connection that failed.
func (c *Client) connectionError(fault provider.Fault, cause error) *provider.Error {
	if e, ok := errors.AsType[*url.Error](cause); ok {
		cause = e.Err // without the address, whose query may be secret
	}
	if text := cause.Error(); c.withoutKey(text) != text {
		cause = errors.New(c.printable(text))
	}
	return &provider.Error{Fault: fault, Retryable: fault != provider.FaultBadRequest, Err: cause}
}
