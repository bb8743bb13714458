package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/senzoukria/sen/tools/web/internal/dom"
)

// A Barrier stands between a reader without a browser and a page's content.
// With no text it is why there is none. With text, the text may not be all.
type Barrier int

// The barriers.
const (
	NoBarrier Barrier = iota
	Scripts           // they have yet to draw the page
	Consent           // the site wants an answer about cookies first
)

const (
	maxShell       = 300  // bytes of text on a page that scripts have yet to draw
	maxShellFrame  = 1500 // the same, with the small print around an app
	maxPlaceholder = 60   // characters that stand in for an app, or above a wall
	maxConsent     = 3000 // characters of a request for consent; more is a policy to read
	maxBareConsent = 600  // the same, where it has no button
)

// judge tells a page from what only stands in for one. It returns no text if
// none of it is the page's own.
func (p *page) judge(text string, scripts []*dom.Node) (string, Barrier) {
	if len(text) > maxShellFrame {
		return text, NoBarrier
	}
	p.measure(p.root)
	all := p.of(p.root)
	app := p.appElement()
	isBlank := strings.TrimSpace(text) == ""
	isShort := len(text) <= maxShell
	switch {
	case asksForScripts(text), isShort && all.prose == 0 && app != nil && len(app.Children) == 0:
		return "", Scripts
	case isBlank && p.asksConsent:
		return "", Consent
	case isBlank && len(scripts) > 0:
		return "", Scripts
	case isBlank:
		return "", NoBarrier
	case all.tables > 0:
	case p.asksConsent && all.chars <= maxPlaceholder && !statesSomething(text):
		return text, Consent
	case len(scripts) == 0:
	case app != nil && (isShort || p.of(app).chars <= maxPlaceholder), isShort && isPlaceholder(text, scripts):
		return text, Scripts
	}
	return text, NoBarrier
}

// isPlaceholder reports whether a short text, in any language, may only hold a
// place for what scripts draw. The less it says, the less it takes to think so.
func isPlaceholder(text string, scripts []*dom.Node) bool {
	switch {
	case containsAny(text, "...", "…"):
		return true
	case !statesSomething(text):
		return slices.ContainsFunc(scripts, func(s *dom.Node) bool { return s.Attr("src") != "" || isApp(s) })
	}
	return !strings.ContainsFunc(text, unicode.IsDigit) && slices.ContainsFunc(scripts, isApp)
}

// statesSomething reports whether text has a figure or ends a sentence.
func statesSomething(text string) bool {
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。") || strings.ContainsFunc(text, unicode.IsDigit)
}

// isApp reports whether a script is an app's code or data, by the names that
// build tools give them.
func isApp(script *dom.Node) bool {
	kind := script.Attr("type")
	return kind == "module" || kind == "application/json" || containsAny(script.Attr("src"), "bundle", "chunk", "/static/js/", "app.")
}

// appElement returns the element in which a framework draws a whole page, or nil.
func (p *page) appElement() *dom.Node {
	for n := range p.root.All() {
		switch n.Attr("id") {
		case "app", "root", "__next", "__nuxt", "___gatsby", "app-root", "react-root", "svelte":
			return n
		}
		if n.Name == "app-root" {
			return n
		}
	}
	return nil
}

// asksForScripts reports whether text is all that a page shows until its
// scripts have drawn it.
func asksForScripts(text string) bool {
	if len(text) > maxShell {
		return false
	}
	text = strings.ToLower(text)
	if strings.Trim(text, "#.… \n") == "loading" {
		return true
	}
	return containsAny(text, "javascript", " js ") &&
		containsAny(text, "enable", "disabled", "require", "turn on", "need", "activ", "habilit")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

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

func mentionsCookies(n *dom.Node) bool { return strings.Contains(strings.ToLower(n.Words()), "cookie") }

func postsConsent(root *dom.Node) bool {
	for n := range root.All() {
		if n.Tag == atom.Form && strings.Contains(n.Attr("action"), "//consent.") {
			return true
		}
	}
	return false
}

// refresh returns the content of the first meta element that asks for a
// refresh, and the page's base address. One in a noscript element usually leads
// to a plea for JavaScript, so it counts only if the page has little else.
func refresh(n *dom.Node, isShort bool) (content, base string) {
	switch {
	case n.Tag == atom.Template, n.Tag == atom.Noscript && !isShort:
		return "", ""
	case n.Tag == atom.Base:
		return "", n.Attr("href")
	case n.Tag == atom.Meta && strings.EqualFold(strings.TrimSpace(n.Attr("http-equiv")), "refresh"):
		return n.Attr("content"), ""
	}
	for _, c := range n.Children {
		childContent, childBase := refresh(c, isShort)
		content, base = cmp.Or(content, childContent), cmp.Or(base, childBase)
	}
	return content, base
}
