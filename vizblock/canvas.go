package vizblock

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// A colour is a CSS variable with its value for a light page. Colours go in
// presentation attributes, which a content policy without inline styles allows.
type colour string

const (
	colourBack   colour = "var(--viz-back,#ffffff)"
	colourPanel  colour = "var(--viz-panel,#f2f4f8)"
	colourLine   colour = "var(--viz-line,#dde2ea)"
	colourText   colour = "var(--viz-text,#18202e)"
	colourMuted  colour = "var(--viz-muted,#586377)"
	colourAccent colour = "var(--viz-accent,#3563d9)"
	colourUp     colour = "var(--viz-up,#0b7f66)"
	colourDown   colour = "var(--viz-down,#cc3340)"
	colourLevel  colour = "var(--viz-level,#9a5b00)"
	colourRange  colour = "var(--viz-range,#d9952b38)" // translucent, so that it suits a dark page too
)

// A font is a way of setting text.
type font struct {
	size   float64
	colour colour
	bold   bool
	anchor string // "middle" or "end"; empty for the start
}

func (f font) anchored(anchor string) font {
	f.anchor = anchor
	return f
}

func (f font) coloured(c colour) font {
	f.colour = c
	return f
}

func (f font) leading() float64 { return math.Round(f.size * 1.35) }

func (f font) height(lines []string) float64 { return float64(len(lines)) * f.leading() }

// unit is the size of a hundredth of an em.
func (f font) unit() float64 {
	if f.bold {
		return f.size * 1.07 / 100
	}
	return f.size / 100
}

func (f font) width(s string) float64 { return float64(ruler(advance).width(s)) * f.unit() }

// widest returns the width of the widest of texts, once they are clean.
func (f font) widest(texts []string) float64 {
	width := 0.0
	for _, s := range texts {
		width = max(width, f.width(clean(s)))
	}
	return width
}

func (f font) wrap(s string, width float64) []string {
	return ruler(advance).wrap(s, int(math.Round(width/f.unit())))
}

// fits reports whether s can be wrapped into so many lines without breaking a word.
func (f font) fits(s string, width float64, maxLines int) bool {
	lines := f.wrap(s, width)
	return len(lines) <= maxLines && strings.Join(lines, " ") == clean(s)
}

// advance estimates a character's width in Helvetica or Arial, in hundredths
// of an em. It errs on the wide side, since SVG does not wrap text by itself.
func advance(r rune) int {
	switch {
	case strings.ContainsRune(" !',./:;I[]fijlt|íîï", r):
		return 29
	case strings.ContainsRune("()-r", r):
		return 36
	case strings.ContainsRune("%@MWmwæœÆŒ", r):
		return 98
	case 'A' <= r && r <= 'Z' || 'À' <= r && r <= 'Þ' || r == '&':
		return 75
	case r <= 'ÿ':
		return 57
	case cells(r) == 2:
		return 125
	}
	return 100 * cells(r)
}

// A canvas collects SVG elements, from the top down.
type canvas struct {
	out strings.Builder
	y   float64 // the top of the space that is still free
}

// text sets lines, which must be clean, with the top of the first at y.
func (c *canvas) text(f font, x, y float64, lines ...string) {
	for i, line := range lines {
		baseline := y + (float64(i)+0.5)*f.leading() + 0.35*f.size
		fmt.Fprintf(&c.out, `<text x="%.1f" y="%.1f" font-size="%g" fill="%s"`, x, baseline, f.size, f.colour)
		if f.bold {
			c.out.WriteString(` font-weight="600"`)
		}
		if f.anchor != "" {
			fmt.Fprintf(&c.out, ` text-anchor="%s"`, f.anchor)
		}
		fmt.Fprintf(&c.out, ">%s</text>\n", html.EscapeString(line))
	}
}

// textAround sets lines with their middle at y.
func (c *canvas) textAround(f font, x, y float64, lines ...string) {
	c.text(f, x, y-f.height(lines)/2, lines...)
}

// paragraph wraps text from x to the right margin, and moves down past it.
func (c *canvas) paragraph(f font, x float64, text string) {
	lines := f.wrap(text, rightEdge-x)
	c.text(f, x, c.y, lines...)
	c.y += f.height(lines)
}

func (c *canvas) rect(fill colour, x, y, width, height, radius float64) {
	fmt.Fprintf(&c.out, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%g" fill="%s"/>`+"\n",
		x, y, width, height, radius, fill)
}

// dot draws a disc around a point.
func (c *canvas) dot(fill colour, x, y, radius float64) {
	c.rect(fill, x-radius, y-radius, 2*radius, 2*radius, radius)
}

// A pen is a way of drawing lines.
type pen struct {
	colour colour
	width  float64
	dashed bool
}

var (
	penRule   = pen{colour: colourLine, width: 1}
	penAxis   = pen{colour: colourMuted, width: 1}
	penLevel  = pen{colour: colourLevel, width: 1.2, dashed: true}
	penLeader = pen{colour: colourLevel, width: 1}
)

func (c *canvas) line(p pen, x1, y1, x2, y2 float64) {
	fmt.Fprintf(&c.out, `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke="%s" stroke-width="%g"`,
		x1, y1, x2, y2, p.colour, p.width)
	if p.dashed {
		c.out.WriteString(` stroke-dasharray="5 4"`)
	}
	c.out.WriteString("/>\n")
}
