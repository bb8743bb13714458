package vizblock

import (
	"fmt"
	"html"
	"slices"
)

// The frame of a drawing, in the units of its viewBox. It is narrow, and no font
// is under 13, so that text is still 11 pixels high in a column of 340. The
// height follows from the content.
const (
	svgWidth  = 400.0
	margin    = 14.0
	rightEdge = svgWidth - margin

	pixelsPerUnit = 1.15 // where the page has room
)

var (
	fontTitle  = font{size: 15, colour: colourText, bold: true}
	fontStrong = font{size: 13, colour: colourText, bold: true}
	fontBody   = font{size: 13, colour: colourText}
	fontMuted  = font{size: 13, colour: colourMuted}
	fontLevel  = font{size: 13, colour: colourLevel, bold: true}
)

// SVG draws b as one svg element that can go straight into an HTML page. It is
// 460 pixels wide, and stays legible when scaled down to 340. It is well-formed
// XML with a text alternative, and holds no script, link, style or id. Its
// colours come from the CSS variables --viz-back, -panel, -line, -text, -muted,
// -accent, -up, -down, -level and -range, and suit a light page where those are
// not set.
//
// Every form says "illustrative, not market data" in lang: "en", "es" or "fr".
// "es-MX" means "es", and any other language means "en".
func (b *Block) SVG(lang string) string {
	if b == nil {
		b = &Block{}
	}
	p := phrasesFor(lang)
	c := &canvas{y: margin - 2}
	c.heading(b.Title, p.notice)
	description := p.invalid
	if b.check() == nil {
		description = b.describe(p)
		c.figure(b, p)
	} else {
		c.paragraph(fontBody, margin, p.invalid)
	}
	if clean(b.Caption) != "" {
		c.y += 10
		c.paragraph(fontMuted, margin, b.Caption)
	}

	const frame = `<svg xmlns="http://www.w3.org/2000/svg" class="senz-viz" role="img"` +
		` width="%.0f" height="%.0f" viewBox="0 0 %g %.0f" direction="ltr"` +
		` font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">
<title>%s</title>
<desc>%s</desc>
<rect width="100%%" height="100%%" rx="10" fill="%s"/>
%s</svg>`
	height := c.y + margin
	return fmt.Sprintf(frame, svgWidth*pixelsPerUnit, height*pixelsPerUnit, svgWidth, height,
		html.EscapeString(b.name(p)), html.EscapeString(description), colourBack, c.out.String())
}

// heading sets the title, and under it the notice, on a line that nothing of
// the model's can reach.
func (c *canvas) heading(title, notice string) {
	const height = 22
	if clean(title) != "" {
		c.paragraph(fontTitle, margin, title)
		c.y += 4
	}
	width := fontMuted.width(notice) + 12
	c.rect(colourPanel, margin, c.y, width, height, height/2)
	c.textAround(fontMuted.anchored("middle"), margin+width/2, c.y+height/2, notice)
	c.y += height + 12
}

func (c *canvas) figure(b *Block, p *phrases) {
	switch b.Type {
	case TypeSteps:
		c.steps(b.Steps)
	case TypeCompare:
		c.compare(b)
	default:
		c.chart(newChart(b, p))
	}
}

func (c *canvas) steps(steps []Step) {
	const (
		disc  = 24.0
		axis  = margin + disc/2
		textX = margin + disc + 10
	)
	number := fontStrong.coloured(colourBack).anchored("middle")
	for i, step := range steps {
		top := c.y
		c.dot(colourAccent, axis, top+disc/2, disc/2)
		c.textAround(number, axis, top+disc/2, ordinal(i))
		c.y += (disc - fontStrong.leading()) / 2
		c.paragraph(fontStrong, textX, step.Title)
		c.y += 2
		c.paragraph(fontMuted, textX, step.Text)
		c.y = max(c.y, top+disc)
		if i < len(steps)-1 {
			c.y += 12
			c.line(pen{colour: colourLine, width: 2}, axis, top+disc+3, axis, c.y-3)
		}
	}
}

// compare draws a table. The rows' labels stand beside their cells where that
// leaves the cells room, and above them otherwise.
func (c *canvas) compare(b *Block) {
	const pad, maxLabel = 6.0, 100.0
	label, header := fontStrong.coloured(colourMuted), fontStrong.coloured(colourAccent)
	labelWidth := 0.0
	for _, row := range b.Rows {
		labelWidth = max(labelWidth, label.width(clean(row.Label)))
	}
	cellWidth := func(left float64) float64 { return (rightEdge-left)/float64(len(b.Columns)) - 2*pad }
	left := margin + min(labelWidth, maxLabel) + 2*pad
	cramped := func(cell string) bool { return !header.fits(cell, cellWidth(left), 2) }
	above := labelWidth > maxLabel || slices.ContainsFunc(b.Columns, cramped) ||
		slices.ContainsFunc(b.Rows, func(row Row) bool { return slices.ContainsFunc(row.Cells, cramped) })
	if above {
		left = margin
	}

	height := func(f font, cells []string) float64 {
		tallest := f.leading()
		for _, cell := range cells {
			tallest = max(tallest, f.height(f.wrap(cell, cellWidth(left))))
		}
		return tallest
	}
	drawCells := func(f font, cells []string) {
		for i, cell := range cells {
			c.text(f, left+float64(i)*(cellWidth(left)+2*pad)+pad, c.y, f.wrap(cell, cellWidth(left))...)
		}
		c.y += height(f, cells) + pad
	}
	c.rect(colourPanel, margin, c.y, rightEdge-margin, height(header, b.Columns)+2*pad, 6)
	c.y += pad
	drawCells(header, b.Columns)
	for _, row := range b.Rows {
		c.y += pad
		if above {
			c.paragraph(label, margin+pad, row.Label)
		} else {
			c.text(label, margin+pad, c.y, label.wrap(row.Label, labelWidth)...)
		}
		drawCells(fontBody, row.Cells)
		c.line(penRule, margin, c.y, rightEdge, c.y)
	}
}
