package vizblock

import (
	"fmt"
	"html"
)

// The frame of a drawing, in pixels. Its height follows from its content.
const (
	svgWidth  = 680.0
	margin    = 20.0
	rightEdge = svgWidth - margin
)

var (
	fontTitle   = font{size: 16, colour: colourText, bold: true}
	fontStrong  = font{size: 14, colour: colourText, bold: true}
	fontBody    = font{size: 13.5, colour: colourText}
	fontCaption = font{size: 13, colour: colourMuted}
	fontLabel   = font{size: 12, colour: colourText}
	fontAxis    = font{size: 11.5, colour: colourMuted}
	fontLevel   = font{size: 12, colour: colourLevel, bold: true}
)

// SVG draws b as one svg element, 680 pixels wide, that can go straight into
// an HTML page. It is well-formed XML with a text alternative, and holds no
// script, link, style or id. Its colours come from the CSS variables
// --viz-back, -panel, -line, -text, -muted, -accent, -up, -down and -level,
// and suit a light page where those are not set.
//
// A chart says "illustrative, not market data" in lang: "en", "es" or "fr".
// "es-MX" means "es", and any other language means "en".
func (b *Block) SVG(lang string) string {
	if b == nil {
		b = &Block{}
	}
	p := phrasesFor(lang)
	c := &canvas{y: margin - 2}
	c.heading(b, p)
	description := p.invalid
	if b.check() == nil {
		description = b.describe(p)
		c.figure(b, p)
	} else {
		c.paragraph(fontBody, margin, p.invalid)
	}
	if clean(b.Caption) != "" {
		c.y += 12
		c.paragraph(fontCaption, margin, b.Caption)
	}

	const frame = `<svg xmlns="http://www.w3.org/2000/svg" class="senz-viz" role="img"` +
		` width="%[1]g" height="%.0[2]f" viewBox="0 0 %[1]g %.0[2]f" direction="ltr"` +
		` font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">
<title>%[3]s</title>
<desc>%[4]s</desc>
<rect width="100%%" height="100%%" rx="10" fill="%[5]s"/>
%[6]s</svg>`
	return fmt.Sprintf(frame, svgWidth, c.y+margin-2,
		html.EscapeString(b.name(p)), html.EscapeString(description), colourBack, c.out.String())
}

// heading sets the title and, for a chart, the notice: beside a title that
// leaves room, or else under it, where nothing of the model's can reach.
func (c *canvas) heading(b *Block, p phrases) {
	top, title := c.y, clean(b.Title)
	c.paragraph(fontTitle, margin, title)
	if b.Type == TypeChart {
		const height = 22
		width := fontAxis.width(p.notice) + 16
		x := rightEdge - width
		if title == "" || margin+fontTitle.width(title)+24 > x {
			x, top = margin, c.y+min(6, c.y-top)
		}
		c.rect(colourPanel, x, top, width, height, height/2)
		c.textAround(fontAxis.anchored("middle"), x+width/2, top+height/2, p.notice)
		c.y = top + height
	}
	if c.y > top {
		c.y += 14
	}
}

func (c *canvas) figure(b *Block, p phrases) {
	switch b.Type {
	case TypeSteps:
		c.steps(b.Steps)
	case TypeCompare:
		c.compare(b)
	default:
		c.chart(newChart(b), p)
	}
}

func (c *canvas) steps(steps []Step) {
	const (
		disc  = 26.0
		axis  = margin + disc/2
		textX = margin + disc + 14
	)
	number := font{size: 13, colour: colourBack, bold: true, anchor: "middle"}
	for i, step := range steps {
		top := c.y
		c.rect(colourAccent, margin, top, disc, disc, disc/2)
		c.textAround(number, axis, top+disc/2, ordinal(i))
		c.y += (disc - fontStrong.leading()) / 2
		c.paragraph(fontStrong, textX, step.Title)
		c.y += 2
		c.paragraph(fontCaption, textX, step.Text)
		c.y = max(c.y, top+disc)
		if i < len(steps)-1 {
			c.y += 16
			c.line(pen{colour: colourLine, width: 2}, axis, top+disc+3, axis, c.y-3)
		}
	}
}

func (c *canvas) compare(b *Block) {
	const pad, maxLabel = 10.0, 140.0
	label := font{size: 13, colour: colourMuted, bold: true}
	labelWidth := 0.0
	for _, row := range b.Rows {
		labelWidth = max(labelWidth, min(maxLabel, label.width(clean(row.Label))))
	}
	first := margin + labelWidth + 2*pad
	column := (rightEdge - first) / float64(len(b.Columns))

	drawRow := func(row Row, f font, header bool) {
		name := label.wrap(row.Label, labelWidth)
		height := max(f.leading(), label.height(name))
		wrapped := make([][]string, len(row.Cells))
		for i, cell := range row.Cells {
			wrapped[i] = f.wrap(cell, column-2*pad)
			height = max(height, f.height(wrapped[i]))
		}
		if header {
			c.rect(colourPanel, margin, c.y, rightEdge-margin, height+2*pad, 6)
		}
		c.text(label, margin+pad, c.y+pad, name...)
		for i, lines := range wrapped {
			c.text(f, first+float64(i)*column+pad, c.y+pad, lines...)
		}
		c.y += height + 2*pad
	}
	drawRow(Row{Cells: b.Columns}, font{size: 14, colour: colourAccent, bold: true}, true)
	for _, row := range b.Rows {
		drawRow(row, fontBody, false)
		c.line(penRule, margin, c.y, rightEdge, c.y)
	}
}
