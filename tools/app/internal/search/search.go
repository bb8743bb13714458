// Package search matches a few words, as a trader or a model types them,
// against the text of a record.
package search

import (
	"slices"
	"strings"
	"unicode"

	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/tools/app/internal/contract"
)

// A Query matches a text that has every one of its words. The zero value
// matches any text.
//
// Case, accents and a plural's s do not count, nor do words such as "my" and
// "latest". A word of three letters or more also matches the start of a longer
// one. A market's name matches its other names and its symbols: gold finds GC.
type Query struct {
	terms []term
	kept  []string // the parts of the query that the terms came from
}

type term struct {
	stem   string
	market *contract.Market
}

// filler holds the words that ask for a record and are not expected in it.
const filler = " a about an and any are best find for from gave headline headlines i in is last latest me my newest news note notes " +
	"of on or parameter parameters recent result results run runs s show the to what which with " +
	"de del el en es la las los mejor mi mis nota notas noticia noticias parametros sobre ultima ultimas ultimo ultimos un una y " +
	"actualites d dernier derniere dernieres derniers des du et l le les ma meilleur mes mon parametres sur une "

// maxTerms bounds the work of a search.
const maxTerms = 16

// Parse reads a query.
func Parse(text string) Query {
	var q Query
	for field := range strings.FieldsSeq(text) {
		before := len(q.terms)
		for _, word := range split(field) {
			if !isFiller(word) && len(q.terms) < maxTerms {
				q.terms = append(q.terms, newTerm(word))
			}
		}
		if len(q.terms) > before {
			q.kept = append(q.kept, field)
		}
	}
	if fold(strings.TrimSpace(text)) == "or" { // with nothing to join, it is French
		return Parse("l'or")
	}
	return q
}

// isFiller takes ES and MES for symbols, and es and mes for Spanish and French.
func isFiller(word string) bool {
	return strings.Contains(filler, " "+fold(word)+" ") && marketWritten(word) == nil
}

func newTerm(word string) term {
	t := term{stem: fold(word)}
	if t.market = contract.MarketOf(t.stem); t.market == nil && len(t.stem) > 3 {
		t.stem = strings.TrimSuffix(t.stem, "s")
		if len(t.stem) > 4 { // losses, órdenes
			t.stem = strings.TrimSuffix(t.stem, "e")
		}
	}
	return t
}

// marketWritten returns the market that a word of a text names. A symbol counts
// only in capitals.
func marketWritten(word string) *contract.Market {
	folded := fold(word)
	if m := contract.MarketOf(folded); m != nil && (word == strings.ToUpper(word) || slices.Contains(m.Names, folded)) {
		return m
	}
	return nil
}

// Empty reports whether q has no word to look for.
func (q Query) Empty() bool { return len(q.terms) == 0 }

// String returns the query without its filler.
func (q Query) String() string { return strings.Join(q.kept, " ") }

// Stems returns what q looks for, folded as by [lang.Fold].
func (q Query) Stems() []string {
	stems := make([]string, len(q.terms))
	for i, t := range q.terms {
		stems[i] = t.stem
	}
	return stems
}

// Matches reports whether the texts, taken together, have every word of q.
func (q Query) Matches(texts ...string) bool {
	words := split(strings.Join(texts, " "))
	for _, t := range q.terms {
		if !slices.ContainsFunc(words, t.matches) {
			return false
		}
	}
	return true
}

func (t term) matches(word string) bool {
	folded := fold(word)
	switch {
	case t.market != nil: // whole words, since gold is not Goldman
		return marketWritten(word) == t.market || folded == t.stem && !isFiller(word)
	case folded == t.stem:
		return true
	case strings.ContainsFunc(t.stem, func(r rune) bool { return r > unicode.MaxLatin1 }): // some scripts have no spaces
		return strings.Contains(folded, t.stem)
	case len(t.stem) < 3 || !strings.ContainsFunc(t.stem, unicode.IsLetter): // 15 is not 150, but ZN is ZNZ6
		return strings.EqualFold(contract.Parse(word).Root, t.stem)
	}
	return strings.HasPrefix(folded, t.stem)
}

// split returns the words of text. It translates the French l'or and d'or, which
// would otherwise be taken for the English "or".
func split(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '&'
	})
	for i := 1; i < len(words); i++ {
		if strings.EqualFold(words[i], "or") && slices.Contains([]string{"l", "d"}, fold(words[i-1])) {
			words[i] = "gold"
		}
	}
	return words
}

func fold(s string) string { return strings.Map(lang.Fold, s) }
