package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/tools/web/fetch"
	"github.com/senzoukria/sen/tools/web/internal/webtest"
)

// serve returns a Fetcher that can reach nothing but handler.
func serve(t *testing.T, handler http.HandlerFunc, allow ...netip.Prefix) (*fetch.Fetcher, *webtest.Network) {
	network := webtest.New(t, handler)
	return fetch.New(fetch.Config{LookupIP: network.LookupIP, Dial: network.Dial, Allow: allow}), network
}

// redirector redirects to the parameter "to", and without one says hello.
func redirector(w http.ResponseWriter, r *http.Request) {
	if to := r.FormValue("to"); to != "" {
		w.Header().Set("Location", to)
		w.WriteHeader(http.StatusFound)
		return
	}
	fmt.Fprint(w, "hello")
}

func via(address string) string { return "http://public.example/?to=" + url.QueryEscape(address) }

func literal(addr netip.Addr) string { return "http://" + netip.AddrPortFrom(addr, 80).String() + "/" }

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func wantDials(t *testing.T, network *webtest.Network, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, network.Dials()); diff != "" {
		t.Errorf("dials (-want +got):\n%s", diff)
	}
}

// ends returns the first and last address of p, in every form that leads there.
func ends(p netip.Prefix) []netip.Addr {
	bytes := p.Addr().AsSlice()
	for bit := p.Bits(); bit < len(bytes)*8; bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(bytes)
	addrs := []netip.Addr{p.Addr(), last}
	for _, a := range addrs[:2] {
		if a.Is4() {
			addrs = append(addrs, netip.MustParseAddr("::ffff:"+a.String()), netip.MustParseAddr("64:ff9b::"+a.String()))
		}
	}
	return addrs
}

func TestRefusedRanges(t *testing.T) {
	for _, prefix := range []string{
		"0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "168.63.129.16/32", "169.254.0.0/16",
		"172.16.0.0/12", "192.0.0.0/24", "192.0.2.0/24", "192.31.196.0/24", "192.52.193.0/24", "192.88.99.0/24",
		"192.168.0.0/16", "192.175.48.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24",
		"224.0.0.0/4", "240.0.0.0/4",
		"::/128", "::1/128", "::/96", "::/3", "4000::/2", "8000::/1", "64:ff9b:1::/48", "100::/64", "2001::/23",
		"2001::/32", "2001:db8::/32", "2002::/16", "2620:4f:8000::/48", "3fff::/20", "5f00::/16", "fc00::/7",
		"fe80::/10", "ff00::/8",
	} {
		t.Run(prefix, func(t *testing.T) {
			for _, addr := range ends(netip.MustParsePrefix(prefix)) {
				f, network := serve(t, redirector)
				network.Names = map[string][]string{"inner.example": {addr.String()}}
				for _, address := range []string{
					literal(addr), "https://inner.example/", via(literal(addr)), via("http://inner.example/"),
				} {
					_, err := f.Fetch(t.Context(), address)
					wantError(t, err, "not a public address", addr.String())
				}
				wantDials(t, network, webtest.Public+":80", webtest.Public+":80") // the two that redirect
			}
		})
	}
}

func TestPublicNeighboursOfRefusedRanges(t *testing.T) {
	for _, text := range []string{
		"1.0.0.0", "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "128.0.0.0", "168.63.129.17",
		"172.15.255.255", "172.32.0.0", "192.0.1.0", "198.17.255.255", "198.20.0.0", "223.255.255.255",
		"2000::", "2001:200::", "2001:db9::", "2003::", "3fff:1000::", "64:ff9b::101:101", "::ffff:1.1.1.1",
	} {
		f, network := serve(t, redirector)
		addr := netip.MustParseAddr(text)
		if _, err := f.Fetch(t.Context(), literal(addr)); err != nil {
			t.Errorf("%s: %v", text, err)
		}
		wantDials(t, network, netip.AddrPortFrom(addr.Unmap(), 80).String())
	}
}

func TestRefusedAddresses(t *testing.T) {
	for address, cause := range map[string]string{
		"file:///etc/hosts":              "only http and https",
		"ftp://a.example/":               "only http and https",
		"https://a.example@b.example/":   "credentials",
		"https://u:secret@b.example/":    "credentials",
		"http://a.example:8080/":         "ports 80 and 443",
		"http://:80/":                    "no host",
		"http://localhost/":              "loopback",
		"http://app.LOCALHOST./":         "loopback",
		"http://2130706433/":             "is a number",
		"http://0x7f.1/":                 "is a number",
		"http://0177.0.0.1/":             "is a number",
		"http://127.1/":                  "is a number",
		"http://[2606:4700::1%25eth0]/":  "zone",
		"http://１２７.０.０.１/":              "loopback",
		"http://[::ffff:7f00:1]/":        "loopback",
		"http://[fe80::1%25eth0]/secret": "zone",
	} {
		f, network := serve(t, redirector)
		for _, address := range []string{address, via(address)} {
			_, err := f.Fetch(t.Context(), address)
			wantError(t, err, "refused", cause)
			if err != nil && strings.Contains(err.Error(), "secret") {
				t.Errorf("the error repeats the address: %v", err)
			}
		}
		wantDials(t, network, webtest.Public+":80")
	}
}

func TestOnlyTheJudgedAddressIsDialled(t *testing.T) {
	network := webtest.New(t, redirector)
	answers := [][]netip.Addr{
		{netip.MustParseAddr("10.0.0.1"), {}, netip.MustParseAddr("1.1.1.1")},
		{netip.MustParseAddr("10.0.0.1")}, // the same name, rebound
	}
	f := fetch.New(fetch.Config{Dial: network.Dial, LookupIP: func(context.Context, string) ([]netip.Addr, error) {
		addrs := answers[0]
		answers = answers[1:]
		return addrs, nil
	}})
	_, err := f.Fetch(t.Context(), via("/again"))
	wantError(t, err, "after a redirect", "10.0.0.1")
	wantDials(t, network, "1.1.1.1:80")
}

func TestAllow(t *testing.T) {
	f, network := serve(t, redirector, netip.MustParsePrefix("198.18.0.0/15"))
	network.Names = map[string][]string{"public.example": {"198.18.0.7"}}
	if _, err := f.Fetch(t.Context(), "http://public.example/"); err != nil {
		t.Error(err)
	}
	_, err := f.Fetch(t.Context(), "http://192.168.0.1/")
	wantError(t, err, "not a public address")
	wantDials(t, network, "198.18.0.7:80")
}

func TestDeadAddressIsPassedOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := webtest.New(t, redirector)
		network.Names = map[string][]string{"a.example": {"2606:4700::1", "2606:4700::2", "2606:4700::3", "1.1.1.1"}}
		dial := func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
			if addr.Addr().Is6() {
				<-ctx.Done()
				return nil, ctx.Err()
			}
			return network.Dial(ctx, addr)
		}
		start := time.Now()
		_, err := fetch.New(fetch.Config{LookupIP: network.LookupIP, Dial: dial}).Fetch(t.Context(), "http://a.example/")
		if took := time.Since(start); err != nil || took != 3*time.Second {
			t.Errorf("got %v after %v, want the page after one dead address", err, took)
		}
	})
}

func TestBrokenResolver(t *testing.T) {
	for want, lookup := range map[string]func(context.Context, string) ([]netip.Addr, error){
		"no such host":   func(context.Context, string) ([]netip.Addr, error) { return nil, errors.New("no such host") },
		"has no address": func(context.Context, string) ([]netip.Addr, error) { return nil, nil },
		"panicked":       func(context.Context, string) ([]netip.Addr, error) { panic("oops") },
	} {
		f := fetch.New(fetch.Config{LookupIP: lookup, Dial: webtest.New(t, redirector).Dial})
		_, err := f.Fetch(t.Context(), "http://a.example/")
		wantError(t, err, want)
	}
}
