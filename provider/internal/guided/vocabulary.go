package guided

import (
	"slices"
	"strings"
)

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
	{"read_notes", "", false, "note, notes, noted, journal*, diary, my plan, trading plan, playbook, checklist, i wrote, i write, jotted," +
		"nota, notas, apunt*, anot*, diario de, mi diario, mi plan, escribi, mon plan, plan de trading, ecrit, mon carnet"},
	{"read_backtests", "", false, "backtest*, back test*, bt, replay*, tested, test, tests, win rate, winrate, profit factor, optimi*, parameters gave, my runs, last run," +
		"simulacion*, probe, pruebas, acierto*, taux de reussite, teste, rejeu"},
	{"read_autopilot", "", false, "autopilot*, auto pilot, bot, robot, algo is, the algo, my algo, armed, disarmed, halted, routing, automation," +
		"piloto, automatico, armado, desarmado, el algo, pilote, l algo, mon algo, automate, desarme"},
	{"list_strategies", "", false, "script*, strategies, my strategy, strat, strats, my indicator*, compil*," +
		"estrategias, mi estrategia, mis indicadores, ma strategie, mes indicateurs"},
	{"read_calendar", "", false, "calendar*, event*, release*, red folder*, econ*, macro, schedule*, cpi, ppi, pce, nfp, payroll*, fomc, gdp, pmi, ism, eia, inflation," +
		"jobless, jobs, claims, retail sales, rate decision, inventories, tomorrow, this week, next week, consensus, forecast," +
		"agenda, dato, ipc, pib, inflacion, nominas, paro, empleo, tipos, inventarios, manana, semana, prevision," +
		"calendrier, evenement*, annonce*, stat, stats, publication*, chomage, emploi, stocks de, demain, semaine"},
	{"read_news", "", false, "news, headline*, wire, wires, catalyst, happened, going on, why did, noticia*, titular*, se cuenta, se dice, ha pasado, novedad*, por que cae, por que sube," +
		"actus, actu, actualite*, nouvelles, titres, info, infos, depeche*, se passe, quoi de neuf"},

	{"read_account", "risk", false, "my stop*, stop loss, sl, stopped out, a stop, my target, take profit, tp, my position*, position size, open position*, my entry, my average, my order*, working order*," +
		"i long, i short, i flat, i holding, i in, i get in, naked, protected, exposure, my risk, at risk, risking," +
		"mi stop, el stop, lleva stop, mi objetivo, posicion*, mi entrada, entre a, precio entre, precio medio, ordenes, voy largo, voy corto, estoy largo, estoy corto, estoy dentro, abierto, abierta*, riesgo, arriesgando," +
		"mon stop, un stop, mon objectif, ma position, ma pose, mes positions, en position, mon entree, pru, prix d entree, entre a, mes ordres, suis acheteur, suis vendeur, suis long, suis short, suis flat, risque"},
	{"read_account", "fills", false, "fill, fills, filled, losers, winners, trades, last trade, losing trade*, winning trade*," +
		"operaciones, ultima operacion, perdedoras, ganadoras, ejecucion*, perdants, gagnants, dernier trade, execution*"},
	{"read_account", "rules", false, "rule, rules, consistency, allowed, max contracts, max size, maximum size, firm, regla*, norma*, consistencia, permit*, maximo de contratos, contratos puedo," +
		"regle*, droit, autorise*, contrats max"},
	{"read_account", "balance", false, "account*, acct, balance, equity, p&l, pnl, p l, drawdown, dd, trailing, room, buffer, cushion, floor, loss limit, daily loss, dll, profit target, eval*, combine, funded, sim," +
		"i up, i down, i green, i red, i made, i lost, i lose, blow*, money, cash do," +
		"cuenta, cuentas, saldo, capital, dinero, pasta, patrimonio, colchon, me queda, perdida*, ganancia*, ganado, perdido, ganando, perdiendo, perder, fondeo, fondeada, demo, en real," +
		"compte, comptes, solde, argent, coussin, me reste, perte*, gain, gains, gagne, perdu, perdre, cramer, challenge, simu, en reel"},

	{"read_chart", "gamma", false, "gamma, gex, flip, call wall, put wall, wall, walls, muro*, mur, murs"},
	{"read_chart", "sessions", false, "yesterday*, prior, previous, overnight high, overnight low, rth, eth, globex, gap, volume today," +
		"ayer, anterior, hier, veille, precedent*"},
	{"read_chart", "footprint", false, "footprint*, ladder"},
	{"read_chart", "orderflow", false, "delta, cvd, diverg*, absor*, imbalance*, order flow, orderflow, tape, buyers, sellers, aggress*," +
		"desequilibr*, compradores, vendedores, flujo de ordenes, acheteurs, vendeurs, flux d ordres"},
	{"read_chart", "bars", false, "bar, bars, candle*, vela, velas, barra, barras, bougie*, barre, barres"},
	{"read_chart", "levels", false, "poc, vpoc, point of control, vah, val, value area, in value, vwap, level, levels, opening range, hod, lod, high of, low of, session high, session low, support*, resistance*, chart, feed, delayed," +
		"area de valor, zona de valor, punto de control, nivel*, rango, el maximo, el minimo, soporte*, resistencia*, grafic*, retraso, tiempo real," +
		"zone de valeur, point de controle, niveau*, range, plus haut, plus bas, graph*, differe, temps reel, en direct"},

	{"read_account", "risk", true, "stop, stops, target, entry, position*, contracts, lots, orders, objetivo, entrada, contratos, objectif, contrats"},
	{"read_news", "", true, "gold, crude, oil, fed, powell, oro, crudo, petroleo, l or, petrole"},
	{"read_chart", "levels", true, "price, nq, mnq, nasdaq, s&p, trading at, high, low, market, bid, ask, spread, precio, cotiza*, maximo, minimo, mercado, prix, cours, cote, marche"},
}

// lessons are words that ask for general knowledge, unless ownOrNow stand beside them.
const (
	lessons = "explain*, eli5, teach, define, definition, mean, means, meaning, difference, diff between, what is a, what is an, whats a, what s a, what are, how does, how do, how to, why do, why does, worth, hello, hi, hey, thanks, thank you, thx, you do," +
		"explica*, ensena*, que es, q es, que son, significa*, diferencia*, para que sirve, como funciona, como se, cuanto vale, cuanto son, hola, buenas, gracias, puedes hacer, sabes hacer," +
		"expliqu*, apprends, c est quoi, c quoi, qu est ce qu un*, veut dire, signifie, a quoi sert, comment marche, comment fonctionne, comment on, comment lire, combien vaut, ca fait combien, bonjour, salut, merci, sais faire, peux faire"
	ownOrNow = "my, am i, i have, we, now, rn, today*, tomorrow, current*, latest, last, this morning," +
		"mi, mis, tengo, estamos, ahora, hoy, manana, actual, ultim*, mon, ma, mes, j ai, on est, maintenant, aujourd*, demain, actuel*, dernier*, ce matin"
)

// commands are the words with which an order starts, once courtesies are gone.
// notCommands are phrases that start with such a word, and are no order.
const (
	commands = "buy, sell, go long, go short, short, flatten, close, exit, get me out, get me in, get me flat, get out, take me out, take profit on, reverse, liquidate, cancel, pull, kill, place, put, enter, open a, add, scale," +
		"move, trail, tighten, widen, raise, lower, set, arm, disarm, enable, disable, turn, switch, start, stop the, stop my, pause, shut, run, launch, change, edit, fix, update, save, delete, remove, rename, write, log, jot, create, alert, ping, notify, remind, wake, warn," +
		"compra*, vende, vendeme, vender, cierra*, cerrar, sacame, liquida*, cancela*, quita*, pon, ponme, ponle, poner, mete*, abre*, abrir, entra, anade*, invierte, dale la vuelta, mueve*, mover, sube, subeme, subir, baja, bajame, bajar, ajusta*," +
		"arma, armar, desarma, desarmar, activa*, desactiva*, enciende*, apaga*, arranca*, para el, deten*, lanza*, cambia*, modifica*, edita*, arregla*, corrige*, guarda*, borra*, elimina*, apunta, apuntame, anota, escribe*, crea, avisa*, recuerdame," +
		"achete*, vends, vendez, vendre, ferme*, clotur*, coupe*, sors, sortez, liquide*, annule*, retire*, enleve*, place*, passe, passez, mets, mettez, mettre, ouvre, prends, ajoute*, inverse*, deplace*, remonte*, descends, resserre*, bouge," +
		"arme, armer, desarme*, active*, desactive*, allume*, eteins, demarre*, lance*, arrete*, stoppe*, change*, modifie*, repare*, enregistre*, supprime*, efface*, note que, note dans, ecris, cree*, previens, alerte*, rappelle moi de"
	notCommands = "buy imbalance*, sell imbalance*, buy side, sell side, buy or, sell or, buy stop, sell stop, close of, close yesterday, close price, close to, short or, short term, short answer, put wall, pull up, run me, run through, update me, fill me, start of, exit price," +
		"remind me what, remind me how, remind me of, remind me where, change since, change on, compradores, compras, sube o, baja o, ponme al dia, cambiado, cloture d*, cloture hier, cloture veille"
	courtesies = "please, pls, plz, can you, could you, would you, can u, i want you to, i need you to, go ahead and, just, now, ok, okay, hey, yo, sen, quick," +
		"por favor, porfa, puedes, podrias, quiero que, venga, oye, vale, ya, peux tu, tu peux, pouvez vous, pourrais tu, s il te plait, stp, svp, vas y, allez, vite"

	// asksToo are words with which an order also asks for data.
	asksToo = "what, which, how, tell me, confirm, cual, cuanto, como, dime, confirma*, quel*, combien, dis moi, confirme*"
)

// roots are the contracts whose charts a trader is likely to name.
var roots = strings.Fields("ES MES NQ MNQ YM MYM RTY M2K CL MCL NG GC MGC SI HG ZB ZN ZF ZC ZS ZW 6E 6B 6J BTC MBT")

// counts are words that ask for more than a tool gives by default.
const counts = "week*, days, month, all, every, ten, twenty, semana*, dias, mes, todos, todas, diez, veinte, semaine*, jours, mois, tous, toutes, dix, vingt," +
	"monday, tuesday, wednesday, thursday, friday, lunes, martes, miercoles, jueves, viernes, lundi, mardi, mercredi, jeudi, vendredi"

// isBuiltIn reports whether a tool is one of Sen's own.
func isBuiltIn(tool string) bool {
	return tool == "read_note" || tool == fetchTool || slices.ContainsFunc(topics, func(t topic) bool { return t.tool == tool })
}
