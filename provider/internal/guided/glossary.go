package guided

import (
	"slices"
	"strings"
)

// glossary has the labels in results that traders know by other words. Asked for
// "el flotante", a small model gives the balance, until it is told "open P&L".
var glossary = []struct{ label, words, unless string }{
	{label: "Closest to failing", words: "closest, weakest, in danger, least room, mas cerca, en peligro, menos colchon, menos margen, le plus proche, en danger"},
	{label: "If the stop hits", words: "stop hit*, stop gets hit, stop is hit, stopped out, salta, toca el stop, saute, stop est touche"},
	{label: "Daily loss room", words: "daily loss, daily limit, dll, limite diari*, perdida diaria, limite journalier*, perte journalier*, perte quotidien*"},
	{label: "Drawdown room", words: "dd, trailing, cushion, buffer, blow*, colchon, quemar, coussin, cramer", unless: "daily, diari*, journalier*, which, cual de, lequel"},
	{label: "left to make", words: "how far, to pass, to go, pasar, me falta, me manque, valider", unless: "stop, sl, tp, drawdown, dd, limit*, floor"},
	{label: "open P&L", words: "unrealized, floating, open pnl, flotante, no realizad*, latent*"},
	{label: "realized P&L", words: "realized, booked, closed pnl, realizad*, realise*", unless: "no realizad*, non realise*"},
	{label: "Balance", words: "saldo, solde"},
	{label: "Equity", words: "patrimonio, equidad"},
	{label: "average price", words: "entry, avg, get in, got in, entrada, precio entre, promedio, precio medio, entree, suis entre, pru, prix moyen"},
	{label: "Target order", words: "tp, take profit, my target, mi objetivo, toma de ganancias, mon objectif", unless: "objetivo de beneficio*, objectif de profit"},
	{label: "Maximum size", words: "allowed, max contracts, max size, contratos puedo, maximo de contratos, permit*, droit, contrats max"},
	{label: "losers", words: "losing, perdedor*, perdant*"},

	{label: "prior high", words: "yesterday s high, yesterdays high, pdh, maximo de ayer, haut d hier, haut de la veille"},
	{label: "prior low", words: "yesterday s low, yesterdays low, pdl, minimo de ayer, bas d hier, bas de la veille"},
	{label: "prior close", words: "yesterday s close, yesterdays close, cierre de ayer, cloture d hier, cloture de la veille"},
	{label: "prior POC", words: "yesterday s po*, yesterdays po*, poc de ayer, control de ayer, poc d hier, poc de la veille, controle de la veille"},
	{label: "Opening range", words: "opening range, rango de apertura, range d ouverture"},
	{label: "session high", words: "hod, high, maximo, plus haut, sommet", unless: otherRanges},
	{label: "session low", words: "lod, low, minimo, plus bas, creux", unless: otherRanges},
	{label: "Value area", words: valueArea, unless: otherDays},
	{label: "POC", words: "point of control, punto de control, point de controle", unless: otherDays},
	{label: "CVD", words: "cum delta, cumulative delta, delta acumulado, delta cumule"},

	{label: "actual", words: "print*, come in, came in, come out, salio, sorti, sortie"},
	{label: "forecast", words: "consensus, expect*, estimate*, espera*, prevision*, previst*, attend*, prevu*"},
	{label: "win rate", words: "winrate, acierto*, reussite"},
}

const (
	otherDays   = "yesterday*, prior, previous, last, ayer, anterior, hier, veille, precedent*," + weekdays + ", week*, semana*, semaine*"
	valueArea   = "value area, de valor, de valeur"
	otherRanges = otherDays + "," + valueArea + ", opening, apertura, ouverture, overnight, rth, bar, candle, vela, bougie"
)

// labels returns what results call the things that the question names otherwise.
func (q question) labels(results []string) (labels []string) {
	for _, g := range glossary {
		if !q.words.Has(g.words) || q.words.Has(g.unless) || strings.Contains(strings.ToLower(q.text), strings.ToLower(g.label)) {
			continue
		}
		if slices.ContainsFunc(results, func(result string) bool { return strings.Contains(result, g.label) }) {
			labels = append(labels, g.label)
		}
	}
	return labels
}
