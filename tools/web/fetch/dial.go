package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"
)

// attemptTimeout bounds a dial while the name has other addresses to try.
const attemptTimeout = 3 * time.Second

// connect is the only way to the network. The connection closes when ctx ends.
func (f *Fetcher) connect(ctx context.Context, hostPort string) (conn net.Conn, err error) {
	defer func() { // this is the transport's goroutine, where no caller can recover
		if p := recover(); p != nil {
			err = fmt.Errorf("the resolver or the dialer panicked: %v", p)
		}
	}()
	host, portText, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return nil, err
	}
	addrs, err := f.publicAddrs(ctx, host)
	if err != nil {
		return nil, err
	}
	for i, addr := range addrs {
		patience := attemptTimeout
		if i == len(addrs)-1 {
			patience = timeout
		}
		if conn, err = f.dial(ctx, netip.AddrPortFrom(addr, uint16(port)), patience); err == nil {
			context.AfterFunc(ctx, func() { conn.Close() })
			return conn, nil
		}
		if ctx.Err() != nil {
			break
		}
	}
	return nil, fmt.Errorf("cannot connect: %w", err)
}

// publicAddrs returns those of host's addresses that pass the guard: at least
// one. The first two differ in family if they can, in case one leads nowhere.
func (f *Fetcher) publicAddrs(ctx context.Context, host string) ([]netip.Addr, error) {
	addrs, err := f.lookup(ctx, host)
	if err != nil {
		return nil, fmt.Errorf("cannot resolve the host: %w", err)
	}
	g := guard{f.config.Allow, specialRanges()}
	refusal := errors.New("cannot resolve the host: it has no address")
	var public []netip.Addr
	for _, addr := range addrs {
		if err := g.check(addr); err != nil {
			refusal = err
			continue
		}
		public = append(public, addr.Unmap())
	}
	if len(public) == 0 {
		return nil, refusal
	}
	if i := slices.IndexFunc(public, func(a netip.Addr) bool { return a.Is4() != public[0].Is4() }); i > 0 {
		public[1], public[i] = public[i], public[1]
	}
	return public, nil
}

func (f *Fetcher) lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	if addr, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{addr}, nil
	}
	if f.config.LookupIP != nil {
		return f.config.LookupIP(ctx, host)
	}
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

func (f *Fetcher) dial(ctx context.Context, addr netip.AddrPort, patience time.Duration) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if f.config.Dial != nil {
		conn, err := f.config.Dial(ctx, addr)
		if conn == nil && err == nil {
			err = errors.New("the dialer returned no connection")
		}
		return conn, err
	}
	return new(net.Dialer).DialContext(ctx, "tcp", addr.String())
}
