package offline

import (
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// Keywords are written as [question.count] reads them: English, then Spanish,
// then French.
const (
	noteWords = "note, notes, noted, wrote, nota, notas, apunt*, anot*, notee*"
	weekWords = "week*, days, semana*, dias, semaine*, jours"

	// A search leaves the machine, so only asking in so many words starts one.
	searchWords = "search the web, search the internet, search online, web search, on the web, on the internet," +
		"en internet, en la web, sur le web, sur internet"
	searchFiller = "please, search, the, web, internet, online, on, for, busca, en, la, cherche, recherche, sur, le"

	drawWords  = "draw*, diagram*, lesson, dibuj*, leccion, dessin*, schema, lecon"
	teachWords = drawWords + ", explain, teach, what is a, what is an, what is the difference, what is absorption, how is, compare, difference," +
		"explica*, ensena*, que es, como se, compara, diferencia, explique*, apprends, qu est ce qu*, c est quoi"
	liveWords = "my, now, today, mi, mis, ahora, hoy, mon, ma, mes, maintenant, aujourd, note*"

	orderLeads = "., please, can you, could you, and, then, por favor, puedes, y, peux tu, pouvez vous, et"
	orderVerbs = "buy, sell, go long, go short, flatten, close, cancel, place, move, arm, disarm, change, edit, save, delete, trade," +
		"compra, comprar, compre, vende, vender, cierra*, cerrar, cancela*, pon, mueve, arma, armar, desarma*, cambia*, edita*, borra*," +
		"achete*, vends, vendez, vendre, ferme*, annule*, passe un ordre, deplace*, arme*, desarme*, modifie*, ajoute*, supprime*"

	fillerWords = "what, which, read, show, find, search, full, whole, about, have, does, that, this, with, tell, latest, list, please, write," +
		"cual*, dicen, dice, leeme, muestra*, busca*, sobre, tengo, ultim*, todas, escribi," +
		"quel*, avais, montre*, cherche*, dans, disent, dernier*, toutes, ecrit"
)

// A topic is a name and the keywords that call for it.
type topic struct{ name, keywords string }

var toolWords = []topic{
	{app.ReadChart, "chart, price, poc, vwap, val, vah, value area, cvd, delta, gamma, level*, imbalance*, feed, brief*," +
		"grafico, precio, nivel*, area de valor, desequilibrio*, retraso, graphique, prix, niveau*, zone de valeur, desequilibre*"},
	{app.ReadAccount, "account*, balance, position*, drawdown, p&l, pnl, risk, my stop, orders, brief*," +
		"cuenta*, saldo, posicion*, abierto, perdida*, riesgo, compte*, solde, perte*, risque, simu"},
	{app.ReadCalendar, "calendar, event*, schedule*, tomorrow, fomc, cpi, brief*, calendario, agenda, manana, calendrier, evenement*, annonce*, demain"},
	{app.ReadNews, "news, headline*, brief*, noticia*, titular*, actualite*, actus, nouvelles, titres"},
	{app.ReadBacktests, "backtest*, replay*"},
	{app.ListStrategies, "strateg*, script*, estrategia*"},
	{app.ReadAutopilot, "autopilot*, armed, piloto, pilote"},
	{app.ReadNotes, noteWords},
	{web.SearchTool, searchWords},
}

// lessons names the files in the folder of that name.
var lessons = []topic{
	{"imbalance", "imbalance*, steps, desequilibrio*, pasos, desequilibre*, etapes"},
	{"absorption", "absorption, candle*, absorcion, velas, bougie*"},
	{"delta", "delta, cvd, comparison, table, comparacion, tabla, comparaison, tableau"},
	{"profile", "poc, value area, profile, area de valor, perfil, zone de valeur, profil"},
}

// commonWords tell the language of a question.
var commonWords = map[string]string{
	"en": "the, what, is, my, how, are, show, and, of, for, with, you, i, explain, buy, sell, do, any, please, hello, read, draw",
	"es": "el, los, las, mi, mis, hay, una, del, por, con, como, cual, cuanto, donde, esta, estan, tengo, que es, hoy, manana, hola," +
		"explica*, compra, vende, busca, dime, muestra*, noticias, cuenta, sobre, puedes, dibuj*",
	"fr": "le, mon, ma, mes, est, une, du, des, je, j, qu, quel*, quoi, moi, et, sur, avec, ou, il, demain, bonjour, comment," +
		"explique*, achete, vends, cherche, montre, compte, peux, dessin*",
}

// phrases are all that the engine says in one language, besides the lessons.
type phrases struct {
	notAModel, cannotAct, appOff, webOff, returned, failed, help string
}

func phrasebook(language string) phrases {
	switch language {
	case "es":
		return phrases{
			notAModel: "Motor sin conexión: no soy un modelo de lenguaje. Elijo herramientas por palabras clave y cito lo que devuelven.",
			cannotAct: "No puedo operar, armar ni cambiar nada: solo leo. No se ha hecho nada; hazlo tú en la plataforma.",
			appOff:    "No puedo leer eso: el interruptor Herramientas de la app está desactivado.",
			webOff:    "No puedo usar la web: el interruptor Acceso a Internet está desactivado, o la app no la ha conectado.",
			returned:  "devolvió:",
			failed:    "falló, así que no lo sé:",
			help: "Pregúntame por el gráfico, la cuenta, el calendario, las noticias, los backtests, los scripts, el piloto automático o tus notas. " +
				"Para ver una lección, prueba con «Explica el área de valor», «Explica la absorción», «Explica un desequilibrio» o «Compara el delta y el CVD».",
		}
	case "fr":
		return phrases{
			notAModel: "Moteur hors ligne : je ne suis pas un modèle de langage. Je choisis les outils par mots-clés et je cite ce qu'ils renvoient.",
			cannotAct: "Je ne peux ni trader, ni armer, ni modifier quoi que ce soit : je ne fais que lire. Rien n'a été fait ; faites-le sur la plateforme.",
			appOff:    "Je ne peux pas lire cela : l'interrupteur Outils de l'application est désactivé.",
			webOff:    "Je ne peux pas utiliser le web : l'interrupteur Accès à Internet est désactivé, ou l'application ne l'a pas connecté.",
			returned:  "a renvoyé :",
			failed:    "a échoué, donc je ne sais pas :",
			help: "Interrogez-moi sur le graphique, le compte, le calendrier, les actualités, les backtests, les scripts, le pilote automatique ou vos notes. " +
				"Pour une leçon, essayez « Explique la zone de valeur », « Explique l'absorption », « Explique un déséquilibre » ou « Compare le delta et le CVD ».",
		}
	}
	return phrases{
		notAModel: "Offline engine: I am not a language model. I pick tools by keyword and quote what they return.",
		cannotAct: "I cannot trade, arm or change anything: I only read. Nothing was done; do it yourself on the platform.",
		appOff:    "I cannot read that: the App tools switch is off.",
		webOff:    "I cannot use the web: the Internet access switch is off, or the app has not connected it.",
		returned:  "returned:",
		failed:    "failed, so I do not know:",
		help: "Ask me about the chart, the account, the calendar, the news, backtests, scripts, the autopilot or your notes. " +
			"For a lesson, try “Explain the value area”, “Explain absorption”, “Explain an imbalance” or “Compare delta and CVD”.",
	}
}
