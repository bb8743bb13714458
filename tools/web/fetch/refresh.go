package fetch

import (
	"net/url"
	"strconv"
	"strings"
)

// maxRefreshDelay is in seconds. A page that waits longer is meant to be read,
// as one that logs its reader out after ten minutes is.
const maxRefreshDelay = 5

// refreshTarget returns where a refresh such as "0; url=/hours" on the page at u
// leads, or nil unless it leads promptly to another address. base is the page's
// base element, if it has one.
func refreshTarget(refresh string, u *url.URL, base string) *url.URL {
	refresh = strings.TrimSpace(refresh)
	target := strings.TrimLeft(refresh, "0123456789.")
	delay, err := strconv.ParseFloat(refresh[:len(refresh)-len(target)], 64)
	if err != nil || delay > maxRefreshDelay {
		return nil
	}
	target = strings.TrimLeft(target, ";, \t\r\n")
	if key, value, ok := strings.Cut(target, "="); ok && strings.EqualFold(strings.TrimSpace(key), "url") {
		target = strings.TrimSpace(value)
	}
	if strings.IndexAny(target, `"'`) == 0 {
		target, _, _ = strings.Cut(target[1:], target[:1])
	}
	from, err := u.Parse(strings.TrimSpace(base))
	if err != nil {
		from = u
	}
	next, err := from.Parse(strings.TrimSpace(target))
	if err != nil || target == "" || next.Scheme == u.Scheme && next.Host == u.Host && next.RequestURI() == u.RequestURI() {
		return nil
	}
	return next
}
