package privacy

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/senzoukria/sen/internal/numeral"
)

// A topic is what the words before a number say that it is. Of several in one
// clause the greatest holds, so "loss limit" is public and "room to the limit"
// is not.
type topic int

const (
	noTopic topic = iota
	money         // probably the trader's
	public        // a price, or a rule of the trader's plan
	account       // surely the trader's
)

// topicOfWord knows English, Spanish and French, in the singular.
func topicOfWord(word string) topic {
	switch word {
	case "balance", "equity", "pnl", "floor", "room", "realized", "unrealized", "realised", "unrealised", "netliq", "nlv",
		"saldo", "patrimonio", "suelo", "piso", "solde", "plancher":
		return account
	case "price", "last", "bid", "ask", "high", "low", "close", "stop", "target", "entry", "exit", "level", "strike",
		"long", "short", "buy", "sell", "bought", "sold", "volume", "size", "quantity", "limit",
		"precio", "objetivo", "límite", "nivel", "prix", "cours", "objectif", "limite", "niveau":
		return public
	case "profit", "loss", "lost", "gain", "made", "drawdown", "margin", "cash", "fund", "capital", "amount", "net", "left",
		"payout", "withdrawal", "deposit", "liquidation", "power", "cushion", "buffer", "threshold", "available", "remaining",
		"ganancia", "pérdida", "beneficio", "margen", "retiro", "perte", "bénéfice", "marge", "retrait":
		return money
	}
	return noTopic
}

func isCurrency(word string) bool {
	switch word {
	case "usd", "eur", "gbp", "cad", "aud", "chf", "jpy", "mxn", "brl", "dollar", "dólar", "dólare", "euro":
		return true
	}
	return false
}

// isUnit reports whether word, after a number, says that it is no money.
func isUnit(word string) bool {
	switch word {
	case "point", "pt", "tick", "contract", "lot", "trade", "bar", "account", "day", "hour", "minute", "min", "second", "s", "ms",
		"bp", "basi", "pip", "percent", // singular makes "basi" of "basis points"
		"punto", "contrato", "día", "hora", "minuto", "contrat", "jour", "heure":
		return true
	}
	return false
}

// A mention is a number with what the text around it says of it.
type mention struct {
	numeral.Numeral
	topic    topic // of the last clause in its sentence that has one
	named    bool  // that is its own clause
	currency bool  // one stands beside it
	unit     bool  // it counts something else than money
}

// asMoney returns the readings of m that money can have. It has no third decimal,
// so 125,000 is not 125.
func (m mention) asMoney() []numeral.Reading {
	if len(m.Readings) == 1 {
		return m.Readings
	}
	return slices.DeleteFunc(slices.Clone(m.Readings), func(r numeral.Reading) bool { return r.Step < 0.01 })
}

// mentions returns the numbers of a line. The line starts with the topic of the
// heading above it.
func mentions(line string, heading topic) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		current, end := heading, 0
		for n := range numeral.All(line) {
			before, after := line[end:n.Start], strings.TrimLeftFunc(line[n.End:], unicode.IsSpace)
			m := mention{Numeral: n, named: end == 0}
			if stop := strings.LastIndex(before, ". "); stop >= 0 {
				current, m.named, before = noTopic, false, before[stop:]
			}
			var previous string
			for clause := range strings.FieldsFuncSeq(before, func(r rune) bool { return r == ',' || r == ';' }) {
				if words := wordsOf(clause); len(words) > 0 {
					previous = words[len(words)-1]
					if m.named = topicOf(words) != noTopic; m.named {
						current = topicOf(words)
					}
				}
			}
			next := singular(after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))])
			left, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, unicode.IsSpace))
			right, _ := utf8.DecodeRuneInString(after)

			m.topic, m.unit = current, right == '%' || isUnit(next)
			m.currency = isCurrency(previous) || isCurrency(next) ||
				isCurrencySign(left) || isCurrencySign(right) || strings.ContainsFunc(line[n.Start:n.End], isCurrencySign)
			if !yield(m) {
				return
			}
			end = n.End
		}
	}
}

func isCurrencySign(r rune) bool { return unicode.Is(unicode.Sc, r) }

func topicOf(words []string) (greatest topic) {
	for _, word := range words {
		greatest = max(greatest, topicOfWord(word), topicOfWord(word+"s")) // loss, cours
	}
	return greatest
}

var spellPnL = strings.NewReplacer("P&L", " pnl ", "p&l", " pnl ", "P/L", " pnl ", "p/l", " pnl ", "PnL", " pnl ")

// wordsOf returns the words of s in lower case and in the singular. It parts
// names such as open_pnl and accountBalance.
func wordsOf(s string) []string {
	var parted strings.Builder
	var last rune
	for _, r := range spellPnL.Replace(s) {
		if unicode.IsLower(last) && unicode.IsUpper(r) {
			parted.WriteByte(' ')
		}
		parted.WriteRune(r)
		last = r
	}
	words := strings.FieldsFunc(parted.String(), func(r rune) bool { return !unicode.IsLetter(r) })
	for i, word := range words {
		words[i] = singular(word)
	}
	return words
}

func singular(word string) string {
	if word = strings.ToLower(word); len(word) > 2 {
		return strings.TrimSuffix(word, "s")
	}
	return word
}
