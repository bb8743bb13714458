package figures

import (
	"strings"
	"sync"

	"github.com/senzoukria/sen/internal/lang"
)

// A role is what a word does to the figures around it. A word can have several.
type role uint32

const (
	filler        role = 1 << iota // says nothing
	pause                          // ends a phrase
	and                            // ends a phrase, or joins a list
	to                             // what follows is where something goes
	through                        // joins a range
	between                        // the names after it are ends, not the subject
	colon                          // stands between a name and its figure
	preposition                    // what follows is spoken of, but is not the subject
	relation                       // compares: the name on one side is not the figure on the other
	vague                          // "price" or "last": the last price, if nothing else is said
	hedge                          // the figure is rounded
	up                             // the figure is positive
	down                           // the figure is negative
	losing                         // a minus sign may go without saying
	past                           // an earlier session may be meant
	age                            // a duration beside it counts from now
	month                          // a number beside it is a date
	title                          // a number after it is part of a name
	example                        // made-up numbers follow
	usual                          // the sentence is about what mostly happens
	supposing                      // "if": a distance or a size after it is made up
	condition                      // the sentence supposes something
	teach                          // the question asks for a lesson
	live                           // the sentence is about the trader, or the present
	hours                          // the sentence may give the exchange's hours
	each                           // an amount may be for one contract
	middle                         // a price may be a midpoint
	specification                  // the sentence may give what a tick or a point is worth
	inOrder                        // "respectively"
)

var grammar = map[role]string{
	filler: "the, a, an, is, are, was, were, be, been, it, its, s, re, has, have, had, of, at, as, that, this, there, which, sits, stands, still, just, only, " +
		"el, la, los, las, un, una, de, del, es, esta, estan, son, su, se, que, le, les, l, d, du, des, une, est, sont, c, ce, il, qui, time, hora, heure, " +
		"reads, shows, stays, holds, equals, moved, shifted, migrated, now, currently, worth, vale, marca, sigue, ahora, actualmente, vaut, affiche, atteint, maintenant, actuellement, " +
		"level, nivel, niveau, high impact, impact high, low impact, impact low, alto impacto, high volume, low volume, US, @",
	pause:       "; ( ) [ ] { } | · • — ! ? × ÷ +",
	and:         "and, or, y, o, et, ou, /, &",
	and | pause: "but, while, with, so, then, because, whereas, pero, con, mientras, asi que, mais, avec, donc, tandis, soit",
	to:          "to, al, au, hasta, jusqu, through, -, →",
	through:     "to, a, al, au, hasta, through, -, →",
	between:     "between, entre",
	colon:       ": =",
	preposition: "in, on, for, from, since, until, en, para, desde, dans, pour, depuis, sur, between, entre, " +
		"including, counting, excluding, without, incluyendo, contando, sin, compris, comptant, hors, sans",
	relation: "above, below, under, over, beyond, inside, outside, within, near, close to, than, by, before, after, against, vs, versus, minus, plus, past, toward, off, away, " +
		"encima, debajo, sobre, bajo, dentro, fuera, cerca, por, antes, despues, tras, frente, contra, menos, mas, " +
		"dessus, dessous, sous, pres, par, avant, apres, contre, moins, <, >, " +
		"drop, dropped, fall, fell, lose, rise, rose, caer, bajar, perder, baisser, perdre",
	vague: "price, last, latest, precio, ultimo, ultima, prix, cours, dernier, derniere",
	hedge: "about, around, roughly, approximately, approx, nearly, almost, near, over, under, close to, than, unos, unas, casi, cerca, alrededor, torno, aproximadamente, aprox, mas de, " +
		"environ, presque, pres, autour, vers, plus de, ~, ≈",
	up: "up, gain, gained, profit, made, positive, build, rise, rose, increase, ganancia, beneficio, gana, ganando, positivo, sube, subida, aumento, gagne, gagnez, benefice, positif, hausse",
	down: "down, loss, losses, lost, lose, losing, negative, red, deficit, draw, drop, dropped, fall, fell, decline, declined, decrease, " +
		"perdida, pierde, perdio, perdido, perdiendo, perder, negativo, negativa, caida, cae, caen, cayo, baja, bajada, descenso, reduccion, " +
		"perte, perd, perdu, perdez, perdre, negatif, baisse, recul, recule, repli, chute",
	losing: "daily loss, loss limit, stop, stopped, risk, cost, drawdown, minus, seller, selling, sell, sold, loser, worst, " +
		"perdida diaria, limite de perdida, riesgo, menos, vendedor, vendedores, venta, limite de perte, risque, moins, vendeur, vendeuse, vente",
	past: "prior, previous, prev, yesterday, last session, was, were, from, vs, versus, against, monday, tuesday, wednesday, thursday, friday, mon, tue, wed, thu, fri, " +
		"anterior, previo, previa, ayer, era, estaba, desde, frente, subido, bajado, paso, lunes, martes, miercoles, jueves, viernes, " +
		"precedent, precedente, hier, veille, etait, contre, passe, lundi, mardi, mercredi, jeudi, vendredi",
	age: "ago, old, in, away, delay, delayed, late, behind, stale, left, hace, en, dentro, faltan, retraso, antiguedad, il y a, dans, retard, differe",
	month: "january, february, march, april, May, june, july, august, september, october, november, december, jan, feb, apr, jun, jul, aug, sep, sept, oct, nov, dec, " +
		"enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre, " +
		"janvier, fevrier, mars, avril, mai, juin, juillet, aout, septembre, octobre, novembre, decembre",
	title: "version, step, line, phase, tier, rule, option, top, id, account, ending, ending in, nasdaq, s&p, russell, dow, orb, #, " +
		"paso, linea, fase, regla, cuenta, etape, ligne, regle, compte",
	example: "example, e g, for instance, suppose, imagine, let s say, Say, hypothetical, illustrative, illustration, made up, " +
		"ejemplo, p ej, supongamos, supon, imagina, digamos, ilustrativo, hipotetico, exemple, supposons, imaginons, imaginez, disons, fictif",
	usual:     "typically, typical, usually, normally, suele, suelen, normalmente, generalement, habituellement",
	supposing: "if, every, each, si, cada, chaque",
	condition: "if, would, could, might, were, every, each, si, seria, podria, quedaria, cada, serait, pourrait, resterait, chaque",
	teach: "explain, teach, what is, what s, what are, how does, how do, how is, mean, difference, " +
		"explica, explicame, ensename, que es, que son, que significa, como funciona, como se, diferencia, explique, expliquez, apprends, c est quoi, qu est ce, comment, signifie",
	live:          "my, your, you re, you are, you have, now, currently, current, current price, today, trading at, mi, mis, tu, tus, ahora, actualmente, hoy, ma, mes, votre, vos, ton, ta, maintenant, actuellement, aujourd hui",
	hours:         "session, open, opening, close, cash, break, reopen, reset, anchored, rth, eth, cme, globex, cvd, sesion, apertura, abre, cierre, cierra, pausa, seance, ouverture, ouvre, cloture, ferme, pause",
	each:          "each, per contract, a contract, one contract, / contract, cada, por contrato, un contrato, chaque, par contrat, un contrat",
	middle:        "mid, midpoint, middle, halfway, mitad, punto medio, el punto medio, milieu",
	specification: "tick, point, pt, punto, tick size, tick value, point value, a tick, per tick, / tick, por tick, par tick, le tick, a point, per point, / point, / pt, por punto, el punto, par point, le point, multiplier, ×, x",
	inOrder:       "respectively, respectivamente, respectivement",
}

// A measure is the unit that a word gives to the number before it.
type measure struct {
	unit  unit
	scale float64
}

var measures = map[measure]string{
	{money, 1}:        "$, €, £, usd, eur, gbp, dollar, dolar, dolares, euro",
	{points, 1}:       "point, pt, pts, punto, handle",
	{points, 0.01}:    "cent, centavo, centimo",
	{ticks, 1}:        "tick",
	{percent, 1}:      "%, percent, pct, por ciento, pour cent",
	{percent, 0.01}:   "bp, bps, basis point, pb, puntos basicos, points de base",
	{size, 1}:         "contract, lot, micro, mini, contrato, lote, contrat",
	{ratio, 1}:        "R, times, veces, fois",
	{duration, 1}:     "s, sec, second, segundo, seconde",
	{duration, 60}:    "m, min, mn, minute, minuto",
	{duration, 3600}:  "h, hr, hrs, hour, hora, heure",
	{duration, 86400}: "day, dia, jour",
}

// Notes and questions spell out small numbers that an answer gives in digits.
var spelled = map[float64]string{
	2: "two, dos, deux", 3: "three, tres, trois", 4: "four, cuatro, quatre", 5: "five, cinco, cinq", 6: "six, seis",
	8: "eight, ocho, huit", 10: "ten, diez, dix", 15: "fifteen, quince, quinze", 20: "twenty, veinte, vingt", 30: "thirty, treinta, trente",
}

// A sense is all that the tables say of a word or a phrase.
type sense struct {
	roles    role
	name     string
	measure  measure
	number   float64
	zone     *zone
	contract *contract
}

// A vocabulary joins the tables. Their entries are parted by commas, and have
// no accents; a plural in s is the same word. An entry with a capital letter
// matches only as it is written, which tells "ES" from the Spanish "es".
type vocabulary struct {
	senses   map[string]sense
	prefixes map[string]bool // the first words of longer entries
	synonyms map[string]synonym
}

var words = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{map[string]sense{}, map[string]bool{}, map[string]synonym{}}
	for r, entries := range grammar {
		if r == pause || r == colon {
			entries = strings.ReplaceAll(entries, " ", ", ")
		}
		v.define(entries, func(s *sense) { s.roles |= r })
	}
	for _, syn := range synonyms {
		v.synonyms[syn.name] = syn
		v.define(syn.name+", "+syn.words, func(s *sense) { s.name = syn.name })
	}
	for m, entries := range measures {
		v.define(entries, func(s *sense) { s.measure = m })
	}
	for n, entries := range spelled {
		v.define(entries, func(s *sense) { s.number = n })
	}
	for i := range zones {
		v.define(zones[i].words, func(s *sense) { s.zone = &zones[i] })
	}
	for i := range contracts {
		root := contracts[i].root
		v.define(root+", "+strings.ToUpper(root), func(s *sense) { s.contract, s.roles = &contracts[i], vague })
	}
	v.senses[","] = sense{roles: and}
	return v
})

func (v *vocabulary) define(entries string, set func(*sense)) {
	for entry := range strings.SplitSeq(strings.TrimSuffix(entries, ", "), ", ") {
		key := ""
		for word := range strings.FieldsSeq(entry) {
			if key != "" {
				v.prefixes[key] = true
				key += " "
			}
			if word == strings.ToLower(word) {
				word = fold(word)
			}
			key += word
		}
		s := v.senses[key]
		set(&s)
		v.senses[key] = s
	}
}

// lookUp returns the sense of one word, given as written and folded.
func (v *vocabulary) lookUp(written, folded string) sense {
	if s, ok := v.senses[written]; ok {
		return s
	}
	if s, ok := v.senses[folded]; ok {
		return s
	}
	// A contract with its month and year, such as MNQZ6.
	if root := strings.TrimRight(written, "0123456789"); len(root) > 2 && root != written {
		if s := v.senses[root[:len(root)-1]]; s.contract != nil {
			return s
		}
	}
	return sense{}
}

// fold takes from a word its case, its accents and a plural s.
func fold(word string) string {
	word = strings.Map(lang.Fold, word)
	if len(word) > 3 && !strings.HasSuffix(word, "ss") {
		return strings.TrimSuffix(word, "s")
	}
	return word
}
