package main

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
)

// contentPolicy lets the page load its own files and talk to this server, and
// nothing else. Only the policy "desk", in page/dom.js, turns a string into HTML.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types desk"

func listenLoopback(address string) (net.Listener, error) {
	addr, err := netip.ParseAddrPort(strings.Replace(address, "localhost:", "127.0.0.1:", 1))
	if err != nil || !addr.Addr().IsLoopback() {
		return nil, fmt.Errorf("-listen %q is not a loopback address with a port, such as 127.0.0.1:7436", address)
	}
	listener, err := net.Listen("tcp", addr.String())
	if err != nil {
		return nil, fmt.Errorf("%w\nIf another desk is running, use that one; otherwise give another -listen and -dir", err)
	}
	return listener, nil
}

// guard keeps other sites that are open in the trader's browser away from the
// server at address: by Host those whose name was pointed at loopback, and by
// Origin and Sec-Fetch-Site the rest.
func guard(address string, next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(address)
	own := strings.TrimSuffix(address, ":80")
	named := strings.TrimSuffix("localhost:"+port, ":80")

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("X-DNS-Prefetch-Control", "off")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")

		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		foreign := site != "" && site != "same-origin" && site != "none"
		followsLink := r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
		switch {
		case r.Host != own && r.Host != named:
			http.Error(w, "This server answers only at http://"+own, http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host, foreign && !followsLink:
			http.Error(w, "This server answers only its own page.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
