package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/senzoukria/sen/tools/web/internal/dom"
)

const (
	minContent = 400 // characters; no smaller element is taken for the whole content
	minArticle = 600 // characters of prose; with fewer beside them, comments are the content
	minPosts   = 10  // cards about authors that make a page a discussion
	minQuoted  = 20  // characters; shorter text may repeat by chance
	maxStray   = 60  // digits; more of them outside the content may be data
)

// choose marks as dropped all that is not the page's content.
func (p *page) choose() {
	p.survey(p.root, false)
	p.measure(p.root)
	cards := 0
	for n := range p.root.All() {
		if p.of(n).hint == card && dom.IsBlock(n.Tag) {
			cards++
		}
	}
	p.isDiscussion = p.isDiscussion || cards >= minPosts

	p.dropFurniture(p.root, setting{all: p.of(p.root).totals, posts: p.postClasses()})
	p.measure(p.root)
	p.dropComments()
	p.dropQuotes(p.root, map[string]bool{})
	p.trimCards()
	p.measure(p.root)

	content := p.narrow(p.root)
	// Elsewhere, a list of links is as likely to be what the page is for.
	if f := p.of(content); (p.isArticle || p.isDiscussion) && !over(f.links, 60, f.chars) {
		p.dropLinkLists(content)
	}
}

// visit calls enter for the nodes in n that are not dropped, and goes into
// those for which it returns true. It leaves tables and code whole.
func (p *page) visit(n *dom.Node, enter func(*dom.Node, *facts) bool) {
	for _, c := range n.Children {
		if f := p.of(c); !f.dropped && enter(c, f) && !f.isTable && c.Tag != atom.Pre {
			p.visit(c, enter)
		}
	}
}

// drop drops n, but for its tables of data and the headings beside them. A
// table that is nearly all links is a menu, or a forum's list of other threads.
func (p *page) drop(n *dom.Node) {
	switch f := p.of(n); {
	case f.isTable:
		f.dropped = over(f.links, 80, f.chars) || p.isDiscussion && over(f.links, 50, f.chars)
	case f.tables == 0:
		f.dropped = true
	default:
		for _, c := range n.Children {
			if dom.HeadingLevel(c.Tag) == 0 {
				p.drop(c)
			}
		}
	}
}

// dropComments drops readers' comments, unless they are what the page is for.
func (p *page) dropComments() {
	all := p.of(p.root)
	if all.prose-all.comments < minArticle || p.isDiscussion && over(all.comments, 50, all.prose) {
		return
	}
	p.visit(p.root, func(n *dom.Node, f *facts) bool {
		if f.hint == comments && f.mainProse == 0 {
			p.drop(n)
			return false
		}
		return true
	})
}

// dropQuotes drops quotations of what the page has said already. It returns
// how many characters of n are such repeats.
func (p *page) dropQuotes(n *dom.Node, said map[string]bool) (repeated int) {
	f := p.of(n)
	if f.dropped || f.isTable || f.chars < minQuoted {
		return 0
	}
	if text := strings.TrimSpace(n.Text); text != "" {
		if said[text] {
			return f.chars
		}
		said[text] = true
	}
	for _, c := range n.Children {
		repeated += p.dropQuotes(c, said)
	}
	if n.Tag == atom.Blockquote && over(repeated, 50, f.chars) {
		p.drop(n)
		return 0
	}
	return repeated
}

// trimCards leaves of the box about a post's author only the name, which comes
// first, and the time.
func (p *page) trimCards() {
	if !p.isDiscussion {
		return
	}
	p.visit(p.root, func(n *dom.Node, f *facts) bool {
		if f.hint != card || f.prose > 0 || f.tables > 0 || !dom.IsBlock(n.Tag) || n.Tag == atom.P {
			return true
		}
		hasName := false
		p.visit(n, func(c *dom.Node, f *facts) bool {
			if c.Text != "" && f.chars > 0 {
				f.dropped = hasName
				hasName = hasName || f.chars > 1 // one letter is an avatar
			}
			return c.Tag != atom.Time
		})
		return false
	})
}

// narrow returns the innermost element that holds the content of n, and drops
// what lies outside it but for the page's title.
func (p *page) narrow(n *dom.Node) *dom.Node {
	at := slices.IndexFunc(n.Children, func(c *dom.Node) bool { return p.holdsContent(c, p.of(n)) })
	if at < 0 {
		return n
	}
	inner := n.Children[at]
	isIntro := func(c *dom.Node) bool { return p.of(c).titles > 0 && p.of(c).prose > minContent/2 }
	if p.of(inner).mainProse == 0 && slices.ContainsFunc(n.Children[:at], isIntro) {
		return n
	}
	for i, c := range n.Children {
		switch {
		case i < at && p.of(inner).titles == 0:
			p.dropAroundTitle(c)
		case i != at:
			p.drop(c)
		}
	}
	return p.narrow(inner)
}

// holdsContent reports whether n holds all that matters of its parent.
func (p *page) holdsContent(n *dom.Node, parent *facts) bool {
	f := p.of(n)
	if f.prose == 0 || f.isTable || n.Tag == atom.P || n.Tag == atom.Pre || n.Tag == atom.Li {
		return false
	}
	if f.mainProse > 0 && f.mainProse == parent.mainProse && over(f.prose, 30, parent.prose) {
		return true
	}
	// Calendars and quote boards are short lines of digits, with no prose.
	stray := parent.digits - f.digits
	leavesData := f.tables < parent.tables || stray > maxStray && over(stray, 15, parent.unlinked()-f.unlinked()) && stray > f.digits
	return !leavesData && f.chars >= minContent &&
		over(f.prose, 90, parent.prose) && over(f.prose, 60, p.of(p.root).prose) &&
		over(f.unlinked(), 70, parent.unlinked()) && over(f.chars, 15, parent.chars)
}

func (p *page) dropAroundTitle(n *dom.Node) {
	switch f := p.of(n); {
	case f.titles == 0 || f.isTable:
		p.drop(n)
	case n.Tag != atom.H1:
		for _, c := range n.Children {
			p.dropAroundTitle(c)
		}
	}
}

func (p *page) dropLinkLists(content *dom.Node) {
	p.visit(content, func(n *dom.Node, f *facts) bool {
		if dom.HeadingLevel(n.Tag) > 0 && !p.isDiscussion {
			return false
		}
		f.dropped = dom.IsBlock(n.Tag) && f.prose == 0 && f.tables == 0 && over(f.links, 70, f.chars)
		return !f.dropped
	})
}
