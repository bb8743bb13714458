package vizblock

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/lang"
)

// phrases are the words that a drawing adds to the model's.
type phrases struct {
	notice, invalid        string
	chart, steps, compare  string
	open, high, low, close string
}

func phrasesFor(language string) phrases {
	switch lang.Of(language) {
	case "es":
		return phrases{"ilustrativo, no son datos de mercado", "Este diagrama no se puede dibujar.",
			"Gráfico", "Pasos", "Comparación", "apertura", "máximo", "mínimo", "cierre"}
	case "fr":
		return phrases{"illustratif, pas des données de marché", "Ce schéma ne peut pas être dessiné.",
			"Graphique", "Étapes", "Comparaison", "ouverture", "haut", "bas", "clôture"}
	}
	return phrases{"illustrative, not market data", "This diagram cannot be drawn.",
		"Chart", "Steps", "Comparison", "open", "high", "low", "close"}
}

// maxMarks bounds the accents on one letter, since a tall stack of them can
// cover the lines above and below.
const maxMarks = 3

// clean makes a model's text one line of visible characters, all of which XML
// allows. Control, bidi and other format characters are dropped.
func clean(s string) string {
	marks := 0
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case clip.Invisible(r) || unicode.Is(unicode.Join_Control, r):
			return -1
		case !isMark(r):
			marks = 0
		case marks == maxMarks:
			return -1
		default:
			marks++
		}
		return r
	}, s)), " ")
}

func isMark(r rune) bool { return r >= 0x300 && unicode.In(r, unicode.Mn, unicode.Me) }

// cells returns the terminal columns that r takes.
func cells(r rune) int {
	if isMark(r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// A ruler gives the width of a character.
type ruler func(rune) int

func (measure ruler) width(s string) int {
	total := 0
	for _, r := range s {
		total += measure(r)
	}
	return total
}

// wrap cleans s and breaks it into lines no wider than limit, inside a word
// only if that is too long for a line. It returns no line for empty text.
func (measure ruler) wrap(s string, limit int) []string {
	s = clean(s)
	var lines []string
	for s != "" {
		end, space, used := len(s), -1, 0
		for i, r := range s {
			if r == ' ' {
				space = i
			}
			if used += measure(r); used > limit && i > 0 {
				end = i
				break
			}
		}
		if end < len(s) && space > 0 {
			end = space
		}
		lines = append(lines, s[:end])
		s = strings.TrimPrefix(s[end:], " ")
	}
	return lines
}

// describe returns the text alternative of a valid block: all that it shows, as sentences.
func (b *Block) describe(p phrases) string {
	var parts []string
	switch b.Type {
	case TypeChart:
		parts = newChart(b).describe(p)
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

// name returns the title, or else the name of the form.
func (b *Block) name(p phrases) string {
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
