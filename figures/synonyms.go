package figures

import (
	"iter"
	"slices"
	"strings"
)

// synonyms gives the trading words of three languages the names that the app
// tools use. Any other word of a result is a name too, and stands for itself.
var synonyms = []synonym{
	{"last", price, "", "last price, current price, last trade, last traded, trading at, trades at, ultimo precio, precio actual, cotiza, dernier prix, dernier cours, prix actuel, cours actuel, cote"},
	{"bid", price, "", ""},
	{"ask", price, "", "offer"},
	{"open", price, "pnl", "opened, opening, unrealized, unrealised, floating, apertura, abrio, abierto, abierta, flotante, no realizado, no realizada, ouverture, ouvert, ouverte, latent, latente, non realise, non realisee"},
	{"high", price, "range", "hod, max, maximum, maximo, maxima, mas alto, plus haut, haut, sommet, maximal, maximale"},
	{"low", price, "range", "lod, min, minimum, minimo, minima, mas bajo, plus bas, bas"},
	{"close", price, "", "closed, closing, settlement, settled, cierre, cerro, cloture"},
	{"poc", price, "", "vpoc, point of control, a point of control, punto de control, el punto de control, point de controle, le point de controle"},
	{"vah", price, "area range", "value area high, value high"},
	{"val", price, "area range", "value area low, value low"},
	{"area", price, "", "value area, VA, area de valor, zona de valor, zone de valeur"},
	{"range", none, "", "rango, fourchette, amplitude"},
	{"vwap", price, "", ""},
	{"flip", price, "", "zero gamma"},
	{"call wall", price, "wall", "muro de calls, mur de calls, mur des calls"},
	{"put wall", price, "wall", "muro de puts, mur de puts, mur des puts"},
	{"imbalance", price, "", "desequilibrio, desequilibre"},
	{"entry", price, "long short buy sell", "average price, average entry, avg, entry price, entered, entrada, precio medio, precio promedio, entree, prix moyen"},
	{"stop", price, "", "stop loss, stop price, stopped, SL"},
	{"limit", price, "", "limit price, target, take profit, profit target, TP, loss limit, limite, objetivo, limite de perdida, objectif, cible, limite de perte"},
	{"balance", money, "", "saldo, solde"},
	{"equity", money, "", "patrimonio, equidad, equite, valeur nette, fonds propres"},
	{"realized", money, "pnl daily", "realised, realizado, realizada, realise, realisee"},
	{"pnl", none, "daily", "p&l, profit and loss, net, neto, resultado, resultat"},
	{"floor", money, "", "threshold, suelo, piso, umbral, plancher, seuil"},
	{"room", money, "", "left, remaining, remain, leaves, to go, need, buffer, cushion, headroom, can lose, can still lose, margen, colchon, queda, quedan, restante, falta, faltan, manque, marge, reste, restant"},
	{"risk", none, "", "riesgo, arriesgar, risque, risquer"},
	{"drawdown", none, "", "dd, trailing"},
	{"daily", none, "", "daily loss, diario, diaria, perdida diaria, journalier, journaliere, quotidien, quotidienne, perte journaliere, perte quotidienne"},
	{"tick size", points, "", ""},
	{"tick value", money, "", "a tick, per tick, / tick, por tick, par tick, le tick"},
	{"point value", money, "", "a point, per point, / point, / pt, por punto, el punto, par point, le point"},
	{"long", count, "buy", "largo, larga, comprado, longue"},
	{"short", count, "sell", "corto, corta, vendido, courte"},
	{"buy", none, "", "bought, compra, comprador, achat, acheteur, acheteuse, achete"},
	{"sell", none, "", "sold, venta, vendedor, vente, vendeur, vendeuse, vendu"},
	{"volume", count, "", "vol, volumen"},
	{"delta", count, "", ""},
	{"cvd", count, "", "cumulative delta, cumulative volume delta, session delta, delta acumulado, delta cumule"},
	{"trade", count, "", "operacion, operaciones, operation, transaction"},
	{"win", percent, "", "win rate, acierto, reussite"},
	{"winner", count, "", "winning, winning trade, ganadora, gagnant, gagnante"},
	{"loser", count, "", "losing trade, perdedora, perdant, perdante"},
	{"profit factor", ratio, "", "PF, factor de beneficio, factor de ganancia, facteur de profit"},
	{"forecast", none, "", "expected, consensus, estimate, prevision, previsto, prevista, esperado, esperada, pronostico, consenso, prevu, prevue, attendu, attendue"},
	{"actual", none, "", "printed, came in, came out, salio, publicado, ressorti, ressort, publie"},
	{"prior", none, "", "previous, previously, prev, yesterday, last session, anterior, previo, previa, ayer, precedent, precedente, hier, veille"},
	{"current", none, "", "today, hoy, aujourd hui, actuel, actuelle"},
	{"session", none, "", "sesion, seance"},
	{"opening range", none, "range", "OR, rango de apertura, range d ouverture"},
	{"rth", none, "session", "cash session, regular session"},
	{"eth", none, "session", "globex"},
	{"bar", none, "", "candle, barra, vela, barre, bougie"},
	{"retail", none, "", "retail sales, ventas minoristas, ventes au detail"},
	{"jobless", none, "", "jobless claims, desempleo, chomage"},
	{"cpi", none, "", "ipc"},
	{"fomc", none, "", "fed"},
}

// A synonym is a name and the other ways to write it.
type synonym struct {
	name   string
	unit   unit   // of the figure that it usually names
	alsoIs string // wider names that its figure answers to
	words  string // see [vocabulary]
}

// contracts holds the specifications that a model knows without reading.
var contracts = []contract{
	{"mnq", 0.25, 2, false}, {"nq", 0.25, 20, false}, {"mes", 0.25, 5, false}, {"ES", 0.25, 50, false},
	{"mym", 1, 0.5, false}, {"ym", 1, 5, false}, {"m2k", 0.1, 5, false}, {"rty", 0.1, 50, false},
	{"mcl", 0.01, 100, true}, {"cl", 0.01, 1000, true}, {"mgc", 0.1, 10, true}, {"gc", 0.1, 100, true},
	{"ng", 0.001, 10000, true}, {"zn", 1. / 64, 1000, false}, {"zb", 1. / 32, 1000, false}, {"6e", 0.00005, 125000, false},
}

type contract struct {
	root       string
	tickSize   float64 // in points
	pointValue float64 // in money
	inDollars  bool    // a move of its price is told in dollars and cents
}

const maxContracts = 4

func isTradingWord(name string) bool { return words().synonyms[name].name != "" }

func unitOf(name string) unit { return words().synonyms[name].unit }

func widerNames(name string) iter.Seq[string] {
	return strings.FieldsSeq(words().synonyms[name].alsoIs)
}

func hasUnit(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return unitOf(name) != none })
}

func isOrder(name string) bool { return name == "entry" || name == "stop" || name == "limit" }
