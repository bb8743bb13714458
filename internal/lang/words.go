package lang

import (
	"strings"
	"unicode"
)

// Fold drops case, and the accents of Latin-1, which has those of Spanish and
// French. It returns -1 for an accent that stands alone. Unicode's full tables
// would cost the host's binary more than they are worth.
func Fold(r rune) rune {
	const plain = "aaaaaa.ceeeeiiii.nooooo.ouuuuy.y" // of à to ÿ
	r = unicode.ToLower(r)
	switch {
	case r > unicode.MaxLatin1 && unicode.Is(unicode.Mn, r):
		return -1
	case 'à' <= r && r <= 'ÿ' && plain[r-'à'] != '.':
		return rune(plain[r-'à'])
	}
	return r
}

// Words are a text's words, folded. A "." stands before each clause.
//
// Its methods take phrases as one string, with commas between them. A phrase is
// folded words, and a word that ends in a star may go on: "value area, level*".
type Words []string

// WordsOf returns the words of text.
func WordsOf(text string) Words {
	var folded strings.Builder
	for _, r := range strings.Map(Fold, ". "+text) {
		switch {
		case unicode.IsLetter(r), unicode.IsDigit(r), r == '&':
			folded.WriteRune(r)
		case strings.ContainsRune(".,;:!?\n", r):
			folded.WriteString(" . ")
		default:
			folded.WriteByte(' ')
		}
	}
	return strings.Fields(folded.String())
}

// Lead returns how many words the first of phrases has that w starts with, or 0.
func (w Words) Lead(phrases string) int {
	for phrase := range strings.SplitSeq(phrases, ",") {
		n := 0
		for want := range strings.FieldsSeq(phrase) {
			stem, open := strings.CutSuffix(want, "*")
			if n == len(w) || w[n] != stem && (!open || !strings.HasPrefix(w[n], stem)) {
				n = 0
				break
			}
			n++
		}
		if n > 0 {
			return n
		}
	}
	return 0
}

// Count returns at how many places one of phrases stands in w.
func (w Words) Count(phrases string) (n int) {
	for i := range w {
		n += min(w[i:].Lead(phrases), 1)
	}
	return n
}

// Has reports whether one of phrases stands in w.
func (w Words) Has(phrases string) bool { return w.Count(phrases) > 0 }

// After returns what follows the phrases that w starts with, however many.
func (w Words) After(phrases string) Words {
	for n := w.Lead(phrases); n > 0; n = w.Lead(phrases) {
		w = w[n:]
	}
	return w
}

// commonWords are words that are frequent in one language, and rare in the others.
var commonWords = Text{
	EN: "the, is, are, was, what*, where*, when, which, who, why, how*, my, i, im, you, u, we, it, its, this, that, there, any*, all, of, to, in, at, for, with, from, and, not, do, does, did, can, have, has, got, now, today," +
		"much, many, left, up, out, if, please, thanks, show, give, gimme, tell, explain, buy, sell, close, move, get, between, about, pls, rn, am, be, would, could, next, last, yesterday*",
	ES: "el, los, las, lo, mi, mis, una, unos, del, al, por, para, pa, con, sin, como, cual*, cuant*, cuando, donde, dnd, quien, q, esta*, estoy, este, esto, hay, tengo, tiene, llevo, voy, va, queda, ha, he, hoy, ahora, ayer, manana, ya, mas, muy, o, sobre, algo, todo," +
		"hola, gracias, dime, dame, explica*, busca, compra, vende, cierra, pon, ponme, puedes, puedo, precio, cuenta, saldo, que es, ultim*, dia, algun*, pq, xq, xfa, porfa, sesion, maximo, minimo, buenas, ahorita",
	FR: "le, les, l, d, j, c, qu, n, mon, ma, mes, une, du, des, au, aux, est, sont, suis, je, il, ce, ca, cette, et, ou, sur, dans, avec, pour, pas, plus, quel*, quoi, qui, comment, combien, pourquoi, pk, quand, moi, ai, tout, aujourd*, demain, hier," +
		"bonjour, salut, merci, stp, explique*, cherche, achete, vends, ferme, mets, peux, prix, compte, solde, dernier*, reste, jai, cb, koi, pr, ds, svp, jour, haut, veille, vite, vous, ton, tes, deja, en est",
}

// Language returns "en", "es" or "fr", or "" if w does not show which.
func (w Words) Language() string {
	en, es, fr := w.Count(commonWords.EN), w.Count(commonWords.ES), w.Count(commonWords.FR)
	switch {
	case en > max(es, fr):
		return "en"
	case es > max(en, fr):
		return "es"
	case fr > max(en, es):
		return "fr"
	}
	return ""
}
