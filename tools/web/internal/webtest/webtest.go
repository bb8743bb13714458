// Package webtest is a network in memory, for the tests of the web tools. It
// opens no socket, and works inside testing/synctest.
package webtest

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"testing"
)

// Public is the address of every name that is not in [Network.Names].
const Public = "93.184.216.34"

// A Network leads every connection to one handler, and keeps a record. Its
// methods are safe for concurrent use.
type Network struct {
	Names map[string][]string // the addresses of some names; set before use

	accepted chan net.Conn
	closed   chan struct{}

	mu      sync.Mutex
	lookups []string
	dials   []string
	open    int
}

// New returns a Network that serves handler until the test ends.
func New(t testing.TB, handler http.HandlerFunc) *Network {
	n := &Network{accepted: make(chan net.Conn), closed: make(chan struct{})}
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(listener{n}) }()
	t.Cleanup(func() { _ = server.Close() })
	return n
}

// Answering is a network for examples, which have no test to end a server. Every
// connection gets this text as its answer.
type Answering string

// LookupIP resolves every name to [Public].
func (Answering) LookupIP(context.Context, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr(Public)}, nil
}

// Dial returns a connection that answers one request.
func (a Answering) Dial(context.Context, netip.AddrPort) (net.Conn, error) {
	client, server := net.Pipe()
	go func() {
		defer server.Close()
		if _, err := http.ReadRequest(bufio.NewReader(server)); err == nil {
			_, _ = server.Write([]byte(a)) // the client reports what goes wrong
		}
	}()
	return client, nil
}

// LookupIP resolves a name.
func (n *Network) LookupIP(_ context.Context, host string) (addrs []netip.Addr, err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lookups = append(n.lookups, host)
	texts, ok := n.Names[host]
	if !ok {
		texts = []string{Public}
	}
	for _, text := range texts {
		addrs = append(addrs, netip.MustParseAddr(text))
	}
	return addrs, nil
}

// Dial connects to the handler, whatever addr is.
func (n *Network) Dial(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
	client, server := net.Pipe()
	select {
	case n.accepted <- server:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.dials = append(n.dials, addr.String())
	n.open++
	return conn{client, sync.OnceFunc(func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.open--
	})}, nil
}

// Client returns a client whose every request, https too, reaches the handler.
func (n *Network) Client() *http.Client {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) { return n.Dial(ctx, netip.AddrPort{}) }
	return &http.Client{Transport: &http.Transport{DialContext: dial, DialTLSContext: dial, DisableKeepAlives: true}}
}

// Lookups returns the names that were resolved.
func (n *Network) Lookups() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.lookups)
}

// Dials returns the addresses that were dialled, with their ports.
func (n *Network) Dials() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.dials)
}

// Open returns how many connections the client has not closed.
func (n *Network) Open() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.open
}

type conn struct {
	net.Conn
	onClose func()
}

func (c conn) Close() error {
	c.onClose()
	return c.Conn.Close()
}

type listener struct{ *Network }

func (l listener) Accept() (net.Conn, error) {
	select {
	case c := <-l.accepted:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l listener) Close() error {
	close(l.closed)
	return nil
}

func (listener) Addr() net.Addr { return &net.TCPAddr{} }
