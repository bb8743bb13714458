package privacy

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/senzoukria/sen/internal/numeral"
)

// minAmount keeps out amounts that say nothing about an account, and that are
// often the value of a tick.
const minAmount = 20

// amountsIn returns the trader's amounts of money in a result, without their
// signs. It goes by the words beside a number and by the headings of a table,
// not by any tool's layout, so that it reads a saved chat and a host's tool too.
func amountsIn(result string) (amounts []float64) {
	var table table
	for line := range strings.Lines(result) {
		if isHeading(line) {
			table = newTable(line)
			continue
		}
		cells, headings := table.split(line)
		for i, cell := range cells {
			for m := range mentions(cell, headings[i]) {
				for _, r := range m.asMoney() {
					if amount := math.Abs(r.Value); amount >= minAmount && m.isAmount() {
						amounts = append(amounts, amount)
					}
				}
			}
		}
	}
	return amounts
}

// isAmount reports whether m, in a private result, is the trader's money.
func (m mention) isAmount() bool {
	hasCents := !slices.ContainsFunc(m.Readings, func(r numeral.Reading) bool { return r.Step >= 1 })
	switch {
	case m.unit:
		return false
	case m.Signed && hasCents: // a P&L, whatever it is called
		return true
	case m.named && m.topic != noTopic:
		return m.topic != public
	}
	return m.currency || hasCents && (m.topic == money || m.topic == account)
}

// isHeading reports whether line has words, and is neither data nor a sentence.
func isHeading(line string) bool {
	return strings.ContainsFunc(line, unicode.IsLetter) && !strings.ContainsFunc(line, unicode.IsDigit) &&
		!strings.HasSuffix(strings.TrimSpace(line), ".")
}

// A table is what a heading says of the lines below it. A plain heading makes
// one column.
type table struct {
	separator string
	columns   []topic
}

func newTable(heading string) table {
	for _, separator := range []string{"|", "\t", ";", ","} {
		if cells := strings.Split(heading, separator); len(cells) > 1 {
			t := table{separator: separator}
			for _, cell := range cells {
				t.columns = append(t.columns, topicOf(wordsOf(cell)))
			}
			return t
		}
	}
	return table{columns: []topic{topicOf(wordsOf(heading))}}
}

// split returns the cells of line with their topics. A line that is no row of t
// is one cell.
func (t table) split(line string) (cells []string, topics []topic) {
	cells = []string{line}
	if t.separator != "" {
		cells = strings.Split(line, t.separator)
	}
	if len(cells) != len(t.columns) {
		return []string{line}, []topic{noTopic}
	}
	return cells, t.columns
}
