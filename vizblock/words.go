package vizblock

import "github.com/senzoukria/sen/internal/lang"

// phrases are the words that a drawing adds to the model's. Traders say bid,
// ask, delta and CVD in all three languages.
type phrases struct {
	notice, invalid, cut   string
	chart, steps, compare  string
	open, high, low, close string
	unnamedRange, noPrices string

	// These are formats.
	fromTo    string // two numbers
	notZero   string // where the bars start
	buy, sell string // a price, the larger volume and the smaller
	rule      string // the ratio and the minimum
}

func phrasesFor(language string) *phrases {
	switch lang.Of(language) {
	case "es":
		return &spanish
	case "fr":
		return &french
	}
	return &english
}

var english = phrases{
	notice:  "illustrative, not market data",
	invalid: "This diagram cannot be drawn.",
	cut:     "The answer ended before this diagram was complete.",
	chart:   "Chart", steps: "Steps", compare: "Comparison",
	open: "open", high: "high", low: "low", close: "close",
	unnamedRange: "Range",
	noPrices:     "Imbalances are not marked: the rows are not distinct prices.",
	fromTo:       "%s to %s",
	notZero:      "The scale starts at %s, not at zero.",
	buy:          "Buy imbalance at %s: %s against %s",
	sell:         "Sell imbalance at %s: %s against %s",
	rule:         "Marked on the diagonal from %d:1 and %d contracts.",
}

var spanish = phrases{
	notice:  "ilustrativo, no son datos de mercado",
	invalid: "Este diagrama no se puede dibujar.",
	cut:     "La respuesta terminó antes de completar este diagrama.",
	chart:   "Gráfico", steps: "Pasos", compare: "Comparación",
	open: "apertura", high: "máximo", low: "mínimo", close: "cierre",
	unnamedRange: "Rango",
	noPrices:     "No se marcan desequilibrios: las filas no son precios distintos.",
	fromTo:       "de %s a %s",
	notZero:      "La escala empieza en %s, no en cero.",
	buy:          "Desequilibrio de compra en %s: %s contra %s",
	sell:         "Desequilibrio de venta en %s: %s contra %s",
	rule:         "Se marcan en diagonal desde %d:1 y %d contratos.",
}

var french = phrases{
	notice:  "illustratif, pas des données de marché",
	invalid: "Ce schéma ne peut pas être dessiné.",
	cut:     "La réponse s'est arrêtée avant la fin de ce schéma.",
	chart:   "Graphique", steps: "Étapes", compare: "Comparaison",
	open: "ouverture", high: "haut", low: "bas", close: "clôture",
	unnamedRange: "Zone",
	noPrices:     "Les déséquilibres ne sont pas marqués, car les lignes ne sont pas des prix distincts.",
	fromTo:       "de %s à %s",
	notZero:      "L'échelle commence à %s, et non à zéro.",
	buy:          "Déséquilibre acheteur à %s, %s contre %s",
	sell:         "Déséquilibre vendeur à %s, %s contre %s",
	rule:         "Marqués en diagonale à partir de %d:1 et %d contrats.",
}
