package guided

import "strings"

// Each list has English, Spanish and French, in the form of lang.Words.Has.

// A topic is words that point to a tool, or to one part of its result.
type topic struct {
	tool, part string
	weak       bool // the words count only if no topic above has matched
	words      string
}

const webWords = "web, internet, online, google*, the net, look up, lookup, en linea, la red, le net, en ligne"

// topics goes from the words that settle the matter to those that only lean.
var topics = []topic{
	{"web_search", "", false, webWords},
	{"read_notes", "", false, "note, notes, noted, journal*, diary, my plan, trading plan, playbook, checklist, i wrote, i write, i ever write, write anything, jotted," +
		"nota, notas, apunt*, anot*, diario de, mi diario, mi plan, el plan, escribi, mon plan, plan de trading, ecrit, mon carnet"},
	{"read_backtests", "", false, "backtest*, back test*, bt, replay*, my test, my tests, last test, latest test, i tested, win rate, winrate, profit factor, optimi*, parameters gave, pf, my runs, last run," +
		"simulacion*, probe, pruebas, acierto*, taux de reussite, mon test, mes tests, dernier test, ai teste, rejeu"},
	{"read_autopilot", "", false, "autopilot*, auto pilot, bot, robot, algo is, the algo, my algo, armed, disarmed, halted, routing, automation," +
		"piloto, automatico, armado, desarmado, el algo, pilote, l algo, mon algo, automate, desarme"},
	{"list_strategies", "", false, "script*, strategies, my strategy, strat, strats, my indicator*, compil*," +
		"estrategias, mi estrategia, mis indicadores, ma strategie, mes indicateurs"},
	{"read_calendar", "", false, "calendar*, event*, release*, red folder*, econ*, macro, schedule*, cpi, ppi, pce, nfp, payroll*, fomc, gdp, pmi, ism, eia, inflation," +
		"jobless, jobs, unemployment, data out, data due, claims, retail sales, rate decision, inventories, tomorrow, this week, next week, consensus, forecast," +
		"agenda, dato, ipc, pib, inflacion, nominas, paro, empleo, desempleo, datos salen, datos economicos, datos macro, tipos, inventarios, manana, semana, prevision," +
		"calendrier, evenement*, annonce*, stat, stats, publication*, chomage, emploi, chiffre eco*, chiffres eco*, taux directeur*, stocks de, demain, semaine"},
	{"read_news", "", false, "news, headline*, wire, wires, catalyst, happened, going on, why did, noticia*, titular*, se cuenta, se dice, ha pasado, novedad*, por que cae, por que sube," +
		"actus, actu, actualite*, nouvelles, titres, info, infos, depeche*, se passe, quoi de neuf"},

	{"read_account", "risk", false, "my stop*, stop loss, sl, stopped out, a stop, my target, take profit, tp, my position*, position size, open position*, my entry, my average, my avg, avg price, average price, my pos, my size, my order*, working order*," +
		"i long, i short, i flat, i holding, i in, i get in, naked, protected, exposure, my risk, at risk, risking," +
		"mi stop, el stop, lleva stop, mi objetivo, posicion*, mi entrada, entre a, mi promedio, toma de ganancias, precio entre, precio medio, ordenes, voy largo, voy corto, estoy largo, estoy corto, estoy dentro, abierto, abierta*, riesgo, arriesgando," +
		"mon stop, un stop, mon objectif, ma position, ma pose, ma pos, lots ouverts, prix moyen, mes positions, en position, mon entree, pru, prix d entree, entre a, mes ordres, suis acheteur, suis vendeur, suis long, suis short, suis flat, risque"},
	{"read_account", "fills", false, "fill, fills, filled, losers, winners, trades, last trade, losing trade*, winning trade*," +
		"operaciones, ultima operacion, perdedoras, ganadoras, ejecucion*, perdants, gagnants, dernier trade, execution*"},
	{"read_account", "rules", false, "rule, rules, consistency, allowed, max contracts, many contracts can, max size, maximum size, regla*, norma*, consistencia, permit*, maximo de contratos, contratos puedo," +
		"regle*, droit, autorise*, contrats max"},
	{"read_account", "balance", false, "account*, acct, balance, equity, realized, unrealized, floating, p&l, pnl, p l, drawdown, dd, trailing, room, buffer, cushion, floor, loss limit, daily loss, dll, profit target, eval*, combine, funded, sim," +
		"i up, i down, i green, i red, i made, i lost, i lose, blow*, money, cash do," +
		"cuenta, cuentas, saldo, capital, dinero, pasta, patrimonio, colchon, flotante, fondeadas, me queda, perdida*, ganancia*, ganado, perdido, ganando, perdiendo, perder, fondeo, fondeada, demo, en real," +
		"compte, comptes, solde, latent*, objectif de profit, argent, coussin, me reste, perte*, gain, gains, gagne, perdu, perdre, cramer, challenge, simu, en reel"},

	{"read_chart", "gamma", false, "gamma, gex, flip, call wall, put wall, wall, walls, muro*, mur, murs"},
	{"read_chart", "sessions", false, "yesterday*, pdh, pdl, prior, previous, overnight high, overnight low, rth, eth, globex, gap, volume today," +
		"ayer, anterior, hier, veille, precedent*"},
	{"read_chart", "footprint", false, "footprint*, ladder"},
	{"read_chart", "orderflow", false, "delta, cvd, cdv, trapped, diverg*, absor*, imbalance*, order flow, orderflow, tape, buyers, sellers, aggress*," +
		"desequilibr*, compradores, vendedores, flujo de ordenes, acheteurs, vendeurs, flux d ordres"},
	{"read_chart", "bars", false, "bar, bars, candle*, vela, velas, barra, barras, bougie*, barre, barres"},
	{"read_chart", "levels", false, "poc, vpoc, point of control, vah, val, value area, in value, vwap, volume weighted, level, levels, opening range, hod, lod, high of, low of, session high, session low, support*, resistance*, chart, feed, delayed, lag*, real time, realtime," +
		"area de valor, zona de valor, punto de control, nivel*, rango, el maximo, el minimo, soporte*, resistencia*, grafic*, retraso, tiempo real," +
		"zone de valeur, point de controle, niveau*, range, plus haut, plus bas, sommet, creux, graph*, differe, temps reel, en direct"},

	{"read_account", "risk", true, "stop, stops, target, entry, firm, position*, contracts, lots, orders, objetivo, entrada, contratos, objectif, contrats"},
	{"read_news", "", true, "gold, crude, oil, fed, powell, oro, crudo, petroleo, l or, petrole"},
	{"read_chart", "levels", true, "price, nq, mnq, nasdaq, s&p, trading at, high, low, market, bid, ask, spread, precio, cotiza*, maximo, minimo, mercado, prix, cours, cote, marche"},
}

// withOwnFigures are the tools whose results have stops, profits and levels of
// their own. Beside one, the account or the chart is read only with joiners.
var withOwnFigures = []string{"read_notes", "read_backtests", "read_autopilot", "list_strategies"}

const joiners = "and, vs, versus, against, compar*, y, frente, et, par rapport"

// Words that suggest a lesson, unless one of ownOrNow stands beside them.
const (
	// lessons count whatever the topic: "explain the VWAP".
	lessons = "explain*, eli5, teach, define, definition, mean, means, meaning, stand for, differ, difference, diff between, what is a, what is an, whats a, whats an, what s a, what s an, wtf is, how does, why do, why does, in general, beginner*, an example," +
		"explica*, ensena*, que es, q es, que son, significa*, quiere decir, diferencia*, para que sirve, como funciona, como se lee, como se calcula, cuanto son, en general, novato, un ejemplo," +
		"expliqu*, apprends, c est quoi, c quoi, c koi, qu est ce qu un*, veut dire, signifie, a quoi sert, comment marche, comment fonctionne, comment lire, comment calcule*, ca fait combien, combien font, debutant, un exemple, maniere generale"

	// tickWords count unless a topic is sure: "what is a tick on NQ worth".
	tickWords = "tick value, point value, per tick, per point, a tick, one tick, one point, ticks in, un tick, un punto, por tick, por punto, un point, par tick, par point"

	// smallTalk counts only if there is no topic: "hi", but not "hi, POC?".
	smallTalk = "what are, how do, how to, worth, hello, hi, hey, gm, good morning, good night, bye, thanks, thank you, thx, ty, you do, who are you, tips, advice, joke," +
		"como se, cuanto vale, hola, buenas*, buenos dias, adios, gracias, puedes hacer, sabes hacer, quien eres, consejo*," +
		"comment on, combien vaut, bonjour, bonsoir, salut, coucou, merci, sais faire, peux faire, qui es tu, conseil*"

	ownOrNow = "my, am i, i have, we, now, rn, today*, tomorrow, yesterday*, current*, latest, last, next, this morning, the chart, the bot, the autopilot, look, looking, i mean," +
		"mi, mis, tengo, llevo, estamos, ahora, hoy, manana, ayer, actual, ultim*, proxim*, el bot, el piloto, mon, ma, mes, j ai, jai, on est, maintenant, aujourd*, du jour, demain, hier, veille, actuel*, dernier*, prochain*, ce matin, le solde, le prix, le robot"
)

// roots are the contracts whose charts a trader is likely to name. Those that
// are words too count only in capitals.
var (
	roots        = strings.Fields("ES MES NQ MNQ YM MYM RTY M2K CL MCL NG GC MGC SI HG ZB ZN ZF ZC ZS ZW 6E 6B 6J BTC MBT")
	rootsOrWords = []string{"ES", "MES", "SI"}
	products     = []struct{ root, names string }{{"GC", "gold, oro, l or"}, {"CL", "crude, oil, crudo, petroleo, petrole"}, {"ES", "s&p, sp500"}}
)

// about are words before the subject of some news.
const about = "about, on, regarding, sobre, de, del, sur, concernant, propos"

// counts are words that ask for more than a tool gives by default.
const counts = "week*, days, month, all, every, ten, twenty, semana*, dias, mes, todos, todas, diez, veinte, semaine*, jours, mois, tous, toutes, dix, vingt," + weekdays

const weekdays = "monday, tuesday, wednesday, thursday, friday, lunes, martes, miercoles, jueves, viernes, lundi, mardi, mercredi, jeudi, vendredi"
