package extract

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/senzoukria/sen/tools/web/internal/dom"
)

type page struct {
	root  *dom.Node
	facts []facts
	work  int
}
type facts struct {
	dropped, isTable bool
	chars, tables    int
}

func (p *page) of(n *dom.Node) *facts { return &p.facts[n.Index] }
func (p *page) choose()               { p.measure(p.root) }
func (p *page) measure(n *dom.Node) {
	f := p.of(n)
	f.chars = len(strings.TrimSpace(n.Text))
	f.dropped = n.Tag == atom.Nav || n.Tag == atom.Template || n.Tag == atom.Svg
	for _, c := range n.Children {
		p.measure(c)
		f.chars += p.of(c).chars
	}
	f.isTable = isTableElement(n) && p.holdsData(n)
}
func isUndisplayed(n *dom.Node) bool { _, ok := n.Lookup("hidden"); return ok }
