package vizblock

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// describe returns the text alternative of a valid block: all that it shows, as sentences.
func (b *Block) describe(p *phrases) string {
	parts := []string{p.notice}
	switch b.Type {
	case TypeChart:
		parts = append(parts, newChart(b, p).describe()...)
	case TypeSteps:
		for i, step := range b.Steps {
			parts = append(parts, labelled(ordinal(i)+". "+step.Title, step.Text))
		}
	case TypeCompare:
		for _, row := range b.Rows {
			var pairs []string
			for i, cell := range row.Cells {
				pairs = append(pairs, labelled(b.Columns[i], cell))
			}
			parts = append(parts, row.Label+" — "+strings.Join(pairs, "; "))
		}
	}
	if b.Caption != "" {
		parts = append(parts, b.Caption)
	}
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(clean(part), ".") + "."
	}
	return strings.Join(parts, " ")
}

func (c *chart) describe() []string {
	var parts []string
	for _, bar := range c.bars {
		parts = append(parts, c.describeBar(bar))
	}
	for _, im := range c.imbalances {
		parts = append(parts, c.describeImbalance(im))
	}
	for _, m := range slices.Concat(c.priceLevels, c.levels) {
		parts = append(parts, m.text)
	}
	if c.band.place != unplaced {
		parts = append(parts, c.band.text)
	}
	return slices.Concat(parts, c.unplaced, c.footnotes())
}

func (c *chart) describeBar(bar Bar) string {
	switch c.kind {
	case kindValue:
		return labelled(bar.Label, c.value(bar))
	case kindFootprint:
		return labelled(bar.Label, "bid "+plain(*bar.Bid)+", ask "+plain(*bar.Ask))
	}
	p, f := c.phrases, c.axis.format
	prices := fmt.Sprintf("%s %s, %s %s, %s %s, %s %s",
		p.open, f(*bar.Open), p.high, f(*bar.High), p.low, f(*bar.Low), p.close, f(*bar.Close))
	return labelled(bar.Label, strings.Join(append([]string{prices}, describeFlow(bar)...), ", "))
}

// describeFlow names a candle's delta and CVD, as far as it has them.
func describeFlow(bar Bar) []string {
	var parts []string
	if bar.Delta != nil {
		parts = append(parts, "delta "+signed(bar.Delta))
	}
	if bar.CVD != nil {
		parts = append(parts, "CVD "+signed(bar.CVD))
	}
	return parts
}

// name returns the title, or else the name of the form.
func (b *Block) name(p *phrases) string {
	switch title := clean(b.Title); {
	case title != "":
		return title
	case b.Type == TypeSteps:
		return p.steps
	case b.Type == TypeCompare:
		return p.compare
	}
	return p.chart
}

func labelled(label, text string) string {
	if label == "" || text == "" {
		return label + text
	}
	return label + ": " + text
}

func ordinal(i int) string { return strconv.Itoa(i + 1) }
