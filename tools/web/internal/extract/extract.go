// Package extract turns an HTML page into its readable text.
//
// It works in three steps: measure every element, choose the ones that hold
// the content, and write those out. It goes by general signals (markup, common
// words in class names, the share of text in links) and knows no site. It
// would rather keep a menu than lose a table.
package extract

import (
	"bytes"
	"strings"
	"time"

	"github.com/senzoukria/sen/tools/web/internal/dom"
)

// maxText bounds the text, which spanning cells can make longer than its page.
const maxText = 16 << 20

// maxShell is the most bytes of text on a page that scripts have yet to draw.
const maxShell = 300

// A Result is what a page says.
type Result struct {
	Title string
	Text  string // empty if there is nothing to read
	Cut   bool   // a limit was reached before the end
}

// HTML reads a page in UTF-8.
func HTML(source []byte) Result {
	doc := dom.Parse(source)
	p := page{root: doc.Root, facts: make([]facts, doc.Nodes)}
	p.isDiscussion = bytes.Contains(source, []byte(`DiscussionForumPosting"`)) || // schema.org's types
		bytes.Contains(source, []byte(`QAPage"`))
	p.choose()

	w := writer{page: &p, room: new(min(maxText, 1<<20+4*len(source)))}
	w.node(p.root)
	text := string(w.out)
	if strings.TrimSpace(text) == "" || asksForScripts(text) || len(text) <= maxShell && p.awaitsScripts() {
		return Result{Title: doc.Title, Cut: doc.Cut}
	}
	// The line that dates an article often goes with the furniture.
	if day, err := time.Parse(time.DateOnly, p.published[:min(len(p.published), len(time.DateOnly))]); err == nil {
		text = "Published " + day.Format(time.DateOnly) + "\n\n" + text
	}
	return Result{Title: doc.Title, Text: text, Cut: doc.Cut || w.full()}
}

// awaitsScripts reports whether the page has no content, and an empty element
// of the kind that scripts draw a whole page in.
func (p *page) awaitsScripts() bool {
	if p.measure(p.root); p.of(p.root).prose > 0 {
		return false
	}
	for n := range p.root.All() {
		if id := n.Attr("id"); (id == "app" || id == "root" || id == "__next") && len(n.Children) == 0 {
			return true
		}
	}
	return false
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
	if !strings.Contains(text, "javascript") && !strings.Contains(text, " js ") {
		return false
	}
	for _, word := range []string{"enable", "disabled", "require", "turn on", "need", "activ", "habilit"} {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}
