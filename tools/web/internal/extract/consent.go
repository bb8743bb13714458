package extract

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/senzoukria/sen/tools/web/internal/dom"
)

// dropConsent drops requests for consent to cookies. Other furniture stays if it
// holds most of the page, but such a request is never what was asked for.
func (p *page) dropConsent() {
	p.visit(p.root, func(n *dom.Node, f *facts) bool {
		if p.isConsent(n) {
			f.dropped, p.asksConsent = true, true
		}
		return !f.dropped
	})
	// A wall with no telling names is known by the host that takes the answer.
	if f := p.of(p.root); f.chars <= maxConsent && f.tables == 0 && postsConsent(p.root) && mentionsCookies(p.root) {
		p.visit(p.root, func(_ *dom.Node, f *facts) bool {
			f.dropped, p.asksConsent = true, true
			return false
		})
	}
}

// isConsent wants more than a name, which a recipe for cookies or a regulator's
// consent order has too.
func (p *page) isConsent(n *dom.Node) bool {
	f := p.of(n)
	if !dom.IsBlock(n.Tag) || f.chars == 0 || f.chars > maxConsent || f.tables > 0 || f.hint == hidden {
		return false
	}
	name := strings.ToLower(n.Attr("id") + " " + n.Attr("class") + " " + n.Attr("aria-label"))
	if !containsAny(name, "consent", "cookie", "gdpr", "onetrust", "didomi") ||
		containsAny(name, "policy", "has-", "with-", "no-", "not-", "accepted", "given") { // about a page that it wraps
		return false
	}
	hasButton := false
	for c := range n.All() {
		if c.Tag == atom.Article {
			return false
		}
		hasButton = hasButton || c.Tag == atom.Button || c.Tag == atom.Form || c.Tag == atom.Input || c.Attr("role") == "button"
	}
	if !mentionsCookies(n) {
		return hasButton && strings.Contains(name, "consent") && !strings.Contains(name, "order")
	}
	return hasButton || f.chars <= maxBareConsent && containsAny(name, "consent", "gdpr", "wall", "banner", "notice")
}

func mentionsCookies(n *dom.Node) bool { return hasCookieWord(n.Words()) }

func hasCookieWord(text string) bool { return strings.Contains(strings.ToLower(text), "cookie") }

// isOnlyAboutCookies reports whether text is blank, or has lines below its
// headings and each speaks of cookies or accepts them.
func isOnlyAboutCookies(text string) bool {
	lines := bodyLines(text)
	return (text == "" || len(lines) > 0) &&
		!slices.ContainsFunc(lines, func(line string) bool { return !hasCookieWord(line) && !saysAccept(line) })
}

// hasAcceptButton knows a wall by its words, where its markup has no telling names.
func hasAcceptButton(root *dom.Node) bool {
	for n := range root.All() {
		isControl := n.Tag == atom.Button || n.Tag == atom.A
		if n.Tag == atom.Input && saysAccept(n.Attr("value")) || isControl && saysAccept(n.Words()) {
			return true
		}
	}
	return false
}

// saysAccept reports whether label is one such as "Accept all" or "J'accepte".
func saysAccept(label string) bool {
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) <= 4 && slices.ContainsFunc(words, func(word string) bool {
		switch word {
		case "accept", "agree", "allow", "aceptar", "acepto", "accepter", "accepte", "akzeptieren", "zustimmen", "accetta", "aceitar":
			return true
		}
		return false
	})
}

func postsConsent(root *dom.Node) bool {
	for n := range root.All() {
		if n.Tag == atom.Form && strings.Contains(n.Attr("action"), "//consent.") {
			return true
		}
	}
	return false
}
