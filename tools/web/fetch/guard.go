package fetch

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// A guard decides which addresses may be dialled.
type guard struct {
	allowed []netip.Prefix
	special []specialRange
}

// A specialRange is a block of addresses that is not on the public Internet.
type specialRange struct {
	netip.Prefix
	use string
}

// specialRanges follows IANA's registries of special-purpose addresses. All of
// IPv6 outside 2000::/3 is refused as well, so only its best-known parts are
// named here.
func specialRanges() []specialRange {
	var ranges []specialRange
	for _, r := range []struct{ prefix, use string }{
		{"0.0.0.0/8", "this network"},
		{"10.0.0.0/8", "private"},
		{"100.64.0.0/10", "carrier-grade NAT"},
		{"127.0.0.0/8", "loopback"},
		{"168.63.129.16/32", "internal to Azure"},
		{"169.254.0.0/16", "link-local"},
		{"172.16.0.0/12", "private"},
		{"192.0.0.0/24", "protocol assignments"},
		{"192.0.2.0/24", "documentation"},
		{"192.31.196.0/24", "AS112"},
		{"192.52.193.0/24", "multicast tunnels"},
		{"192.88.99.0/24", "6to4 relays"},
		{"192.168.0.0/16", "private"},
		{"192.175.48.0/24", "AS112"},
		{"198.18.0.0/15", "benchmarking, also used by VPNs"},
		{"198.51.100.0/24", "documentation"},
		{"203.0.113.0/24", "documentation"},
		{"224.0.0.0/4", "multicast"},
		{"240.0.0.0/4", "reserved"},
		{"::1/128", "loopback"},
		{"2001::/23", "protocol assignments"},
		{"2001:db8::/32", "documentation"},
		{"2002::/16", "6to4"},
		{"2620:4f:8000::/48", "AS112"},
		{"3fff::/20", "documentation"},
		{"fc00::/7", "private"},
		{"fe80::/10", "link-local"},
		{"ff00::/8", "multicast"},
	} {
		ranges = append(ranges, specialRange{netip.MustParsePrefix(r.prefix), r.use})
	}
	return ranges
}

// check returns why addr may not be dialled, or nil.
func (g guard) check(addr netip.Addr) error {
	refuse := func(why string) error { return fmt.Errorf("refused: %v is not a public address (%s)", addr, why) }
	if !addr.IsValid() || addr.Zone() != "" {
		return refuse("it has a zone or is not valid")
	}
	// Mapped and NAT64 addresses lead to the IPv4 address in their last bytes.
	judged := addr.Unmap()
	if netip.MustParsePrefix("64:ff9b::/96").Contains(judged) {
		judged = netip.AddrFrom4([4]byte(judged.AsSlice()[12:]))
	}
	if slices.ContainsFunc(g.allowed, func(p netip.Prefix) bool { return p.Contains(judged) }) {
		return nil
	}
	for _, r := range g.special {
		if r.Contains(judged) {
			return refuse(r.String() + ", " + r.use)
		}
	}
	if judged.Is6() && !netip.MustParsePrefix("2000::/3").Contains(judged) {
		return refuse("outside 2000::/3")
	}
	return nil
}

// checkURL returns why u may not be opened, whatever its host resolves to.
func checkURL(u *url.URL) error {
	host, port := strings.ToLower(strings.TrimSuffix(u.Hostname(), ".")), u.Port()
	switch {
	case u.Scheme != "http" && u.Scheme != "https":
		return errors.New("refused: only http and https addresses are opened")
	case u.User != nil:
		return errors.New("refused: the address holds credentials")
	case host == "":
		return errors.New("refused: the address has no host")
	case port != "" && port != "80" && port != "443":
		return errors.New("refused: only ports 80 and 443 are opened")
	case strings.HasSuffix("."+host, ".localhost"):
		return errors.New("refused: localhost is not a public address (loopback)")
	case isOddNumber(host):
		return errors.New("refused: the host is a number, but not a public address in the usual form")
	}
	return nil
}

// isOddNumber reports whether host is like 2130706433, 0x7f.1 or 0177.0.0.1,
// which some resolvers take for an address and others for a name.
func isOddNumber(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return false
	}
	last := host[strings.LastIndexByte(host, '.')+1:]
	return strings.HasPrefix(last, "0x") || strings.Trim(last, "0123456789") == ""
}
