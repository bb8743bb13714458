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

// lessons are words that ask for general knowledge, unless ownOrNow stand beside
// them. smallTalk are the same, but only in a question that has no topic.
const (
	lessons = "explain*, eli5, teach, define, definition, mean, means, meaning, difference, diff between, what is a, what is an, whats a, what s a, how does, why do, why does," +
		"explica*, ensena*, que es, q es, que son, significa*, diferencia*, para que sirve, como funciona, como se lee, como se calcula, cuanto son," +
		"expliqu*, apprends, c est quoi, c quoi, qu est ce qu un*, veut dire, signifie, a quoi sert, comment marche, comment fonctionne, comment lire, ca fait combien"
	smallTalk = "what are, how do, how to, worth, hello, hi, hey, thanks, thank you, thx, you do," +
		"como se, cuanto vale, hola, buenas, gracias, puedes hacer, sabes hacer, comment on, combien vaut, bonjour, salut, merci, sais faire, peux faire"
	ownOrNow = "my, am i, i have, we, now, rn, today*, tomorrow, current*, latest, last, this morning," +
		"mi, mis, tengo, estamos, ahora, hoy, manana, actual, ultim*, mon, ma, mes, j ai, on est, maintenant, aujourd*, demain, actuel*, dernier*, ce matin"
)

// The words by which an order is known.
const (
	verbs = "go long, go short, go flat, flatten, get me out, get me in, get me flat, get out, take me out, take profit on, liquidate, cancel, kill, scale in, scale out, tighten, widen, adjust," +
		"disarm, enable, disable, activate, deactivate, shut, launch, edit, delete, remove, rename, jot, create, ping me, notify, remind me, wake me, warn me, alert me, let me know when, let me know if, stop autopilot," +
		"comprame, comprar, compres, vende, vendeme, vendel*, vender, vendas, cierra, cierral*, cierrame, cierres, cerrar*, aplana*, sacame, liquida, liquidar, cancela*, quita*, pon, ponme, ponl*, poner*, pongas, mete, metel*, meteme, abrir, abreme, anade*, invierte, dale la vuelta, mueve*, mover, muevas, subeme, subir, bajame, bajar, ajusta*," +
		"arma, armar, desarma, desarmar, activa, activar, activame, actives, desactiva, desactivar, enciende*, apaga, apagar, arranca, deten, detener, lanza, cambia, cambiar, cambiame, modifica, modificar, edita, arregla*, corrige*, guarda, guardal*, borra*, elimina*, apunta, apuntame, anota, escribe*, crea, avisa*, recuerdame," +
		"achete, achetez, acheter, vends, vendez, vendre, ferme, fermez, fermer, cloturer, cloturez, coupe, coupez, couper, sors, sortez, liquide, liquider, annule*, retire*, enleve*, placer, passez, mets, mettez, mettre, ouvre, ouvrir, prends, ajoute*, inverse, inverser, deplace*, remonte, remonter, descends, resserre*," +
		"armer, armez, desarme, desarmer, desarmez, activer, activez, desactive, desactiver, desactivez, allume*, eteins, eteindre, demarre*, lance, lancer, lancez, arrete*, stoppe*, changer, changez, modifie*, repare*, enregistre*, supprime*, efface*, note que, note dans, ecris, cree, creer, previens, prevenir, alerte moi, rappelle moi de"
	verbsOrNouns = "buy stop, sell stop, buy limit, sell limit, buy, sell, long, short, close, exit, reverse, pull, place, put, enter, open, add, move, trail, raise, lower, set, arm, turn, switch, start, stop, pause, run, change, fix, update, save, write, log," +
		"compra, cierre, abre, entra, sube, baja, cloture, place, passe, bouge, arme, active"
	objects = "my, me, the, a, an, it, them, this, that, all, every*, half, one, two, three, another, some, on, off, out, down, in my, at market, here, stop, position*, yesterday s position, mnq, nq, mes, es," +
		"mi, mis, el, la, los, las, un, una, uno, dos, tres, todo, todas, otro, largo, corto, mon, ma, le, l, les, une, deux, trois, tout, moi"
	notCommands = "pull up, run me, run through, update me, update on, remind me what, remind me how, remind me of, remind me where, close on, long on, short on, ponme al dia"

	requests = "can you, could you, would you, will you, can u, i want you to, i need you to, i want to, i wanna, let s, lets, go ahead and," +
		"puedes, podrias, quiero que, necesito que, me puedes, peux tu, tu peux, pouvez vous, pourrais tu, est ce que tu peux, merci de, je veux que tu, je veux"
	fillers = "., please, pls, plz, just, now, ok, okay, hey, hi, yo, sen, quick, por favor, porfa, venga, oye, vale, ya, s il te plait, stp, svp, vas y, allez, vite"

	conjunctions  = "., and, then, y, luego, et, puis"
	questionWords = "what*, where*, when, which, why, how*, is, are, am, was, did, does, do i, should, explain, show, que, cual*, cuant*, donde, cuando, como, explica*, quel*, ou, quand, combien, comment, pourquoi, expliqu*"

	// asksToo are words with which an order also asks for data.
	asksToo = "what, which, how, tell me, confirm, cual, cuanto, como, dime, confirma*, quel*, combien, dis moi, confirme*"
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
const counts = "week*, days, month, all, every, ten, twenty, semana*, dias, mes, todos, todas, diez, veinte, semaine*, jours, mois, tous, toutes, dix, vingt," +
	"monday, tuesday, wednesday, thursday, friday, lunes, martes, miercoles, jueves, viernes, lundi, mardi, mercredi, jeudi, vendredi"
