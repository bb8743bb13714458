package offline

import (
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/web"
)

// Keywords are whole words or phrases, parted by commas: English, then Spanish,
// then French. A star allows a plural. No keyword matches the start of a longer
// word, or "draw" would be found in "drawdown" and "cuenta" in "cuéntame".
const (
	noteWords = "note*, noted, wrote, nota*, apunte*, apuntado, anote, anotado, anotacion*, notee*"
	weekWords = "week*, weekly, days, semana*, semanal, dias, semaine*, jours"

	// A search leaves the machine, so only asking in so many words starts one.
	searchWords = "search the web, search the internet, search online, web search, on the web, on the internet," +
		"en internet, en la web, sur le web, sur internet"
	searchFiller = "please, search, the, web, internet, online, on, for, busca, en, la, cherche, recherche, sur, le"

	orderLeads = "., ;, please, can you, could you, and, then, por favor, puedes, y, peux tu, pouvez vous, et"
	orderVerbs = "buy, sell, go long, go short, flatten, close, cancel, place, move, arm, disarm, change, edit, save, delete, trade," +
		"compra, comprar, compre, vende, vender, cierra, cierrame, cierrala, cierralo, cerrar, cancela, cancelala, cancelalo, cancelar," +
		"pon, mueve, arma, armar, desarma, desarmalo, desarmar, cambia, cambiala, cambialo, cambiar, edita, editar, borra, borrala, borrar," +
		"achete, acheter, achetez, vends, vendez, vendre, ferme, fermer, fermez, annule, annuler, annulez, passe un ordre," +
		"deplace, deplacer, deplacez, arme, armer, armez, desarme, desarmer, desarmez, modifie, modifier, modifiez," +
		"ajoute, ajouter, ajoutez, supprime, supprimer, supprimez"

	// fillerWords are never the subject of a note.
	fillerWords = "what, which, read, show, find, search, full, whole, about, have, does, that, this, with, tell, latest, list, please, write," +
		"cual*, dicen, dice, leeme, muestra, muestrame, busca, buscame, buscar, sobre, tengo, ultima*, ultimo*, todas, escribi," +
		"quel*, quelle*, avais, montre, montrez, cherche, cherchez, dans, disent, dernier*, derniere*, toutes, ecrit"
)

// The words that tell a request for a lesson from a request for data.
const (
	drawWords = "draw, drawing*, diagram*, lesson*, dibuja, dibujame, dibujar, dibujo*, diagrama*, leccion*," +
		"dessine, dessiner, dessinez, dessin*, schema*, diagramme*, lecon*"

	// teachWords ask for a lesson, whether or not there is one on the subject.
	teachWords = drawWords + ", explain, teach, define, explica, explicame, explicar, explicarme, explique, expliquer, expliquez, apprends"

	// hintWords ask for one only beside a lesson's subject.
	hintWords = "what is a, what is an, what s a, what s an, compare, difference*, mean*, meaning, definition, work*, calculated," +
		"que es, que son, como se, compara, diferencia*, significa, funciona, ensename," +
		"qu est ce que, qu est ce qu, c est quoi, comparez, signifie, veut dire, fonctionne, calcule"

	// bareLeads ask for one right before its subject: "what is delta" wants a
	// lesson, and "what is the delta" a number.
	bareLeads = "what is, what s, what are"

	liveWords = "my, now, today, current, latest, last, doing, mi, mis, ahora, hoy, actual, ultima," +
		"mon, ma, mes, maintenant, aujourd, actuel, derniere," + noteWords + "," + searchWords
	showWords    = "show, read, where, how much, muestra, muestrame, lee, donde, cuanto, montre, lis, ou est, combien"
	conjunctions = ";, and, then, y, luego, et, puis"

	// smallWords name no subject.
	smallWords = "., a, an, the, me, to, of, in, with, about, between, by, please, can, could, you, what, how, does, do, is, it, show, order flow, trading," +
		"un, una, el, la, los, las, de, del, en, con, por, entre, favor, puedes, como, une, le, les, l, d, du, des, par, avec, moi, peux, tu"
)

// A topic is a name and the keywords that call for it.
type topic struct{ name, keywords string }

var toolWords = []topic{
	{app.ReadChart, "chart*, price*, poc, vwap, val, vah, value area, cvd, delta, gamma, level*, imbalance*, feed, bar*, opening range, brief, briefing," +
		"grafico*, precio*, nivel*, area de valor, desequilibrio*, retraso, barra*," +
		"graphique*, prix, niveau*, zone de valeur, desequilibre*, barre*"},
	{app.ReadAccount, "account*, balance*, equity, position*, drawdown*, room, loss limit, profit target, losers, p&l, pnl, risk, my stop, orders, brief, briefing," +
		"cuenta*, saldo*, posicion*, abierto, perdida*, riesgo, mi stop, margen me queda," +
		"compte*, solde*, perte*, risque, simu, mon stop, combien de marge"},
	{app.ReadCalendar, "calendar, event*, release*, schedule, scheduled, tomorrow, fomc, cpi, brief, briefing," +
		"calendario, evento*, agenda, manana, calendrier, evenement*, annonce*, demain"},
	{app.ReadNews, "news, headline*, brief, briefing, noticia*, titular*, actualite*, actus, nouvelles, titres"},
	{app.ReadBacktests, "backtest*, backtesting, replay*"},
	{app.ListStrategies, "strategy, strategie*, script*, estrategia*"},
	{app.ReadAutopilot, "autopilot, armed, autopiloto, piloto, autopilote, pilote"},
	{app.ReadNotes, noteWords},
	{web.SearchTool, searchWords},
}

// lessonSubjects names the files in the folder lessons.
var lessonSubjects = []topic{
	{"imbalance", "imbalance*, diagonal, footprint*, desequilibrio*, desequilibre*"},
	{"absorption", "absorption, absorbed, absorcion"},
	{"delta", "cumulative volume delta, cumulative delta, delta, cvd"},
	{"profile", "volume profile*, profile*, poc, point of control, value area*, vah, val," +
		"perfil de volumen, perfil*, area de valor, punto de control, profil de volume, profil*, zone de valeur, point de controle"},
}

// lessonForms picks a lesson for a trader who names only a form of diagram.
var lessonForms = []topic{
	{"imbalance", "step*, paso*, etape*"},
	{"absorption", "candle*, vela*, bougie*"},
	{"delta", "comparison, table, comparacion, tabla, comparaison, tableau"},
}

// commonWords tell the language of a question.
var commonWords = map[string]string{
	"en": "the, what, is, my, how, are, show, and, of, for, with, you, i, explain, buy, sell, do, any, please, hello, read, draw",
	"es": "el, los, las, mi, mis, hay, una, del, por, con, como, cual, cuanto, cuanta, queda, donde, esta, estan, tengo, que es, que son, hoy, manana, hola," +
		"explica, explicame, compra, vende, busca, dime, muestra, muestrame, noticias, cuenta, sobre, puedes, dibuja, dibujame, significa",
	"fr": "le, mon, ma, mes, est, une, du, des, je, j, qu, quel*, quelle*, quoi, moi, et, sur, avec, ou, il, demain, bonjour, comment, combien, reste," +
		"explique, expliquez, achete, vends, cherche, montre, compte, peux, dessine, dessinez, signifie",
}

// phrases are all that the engine says in one language, besides the lessons.
type phrases struct {
	notAModel, cannotAct, appOff, webOff, returned, failed, help, onlyLessons string
}

func phrasebook(language string) phrases {
	switch language {
	case "es":
		return phrases{
			notAModel:   "Motor sin conexión: no soy un modelo de lenguaje. Elijo herramientas por palabras clave y cito lo que devuelven.",
			cannotAct:   "No puedo operar, armar ni cambiar nada: solo leo. No se ha hecho nada; hazlo tú en la plataforma.",
			appOff:      "No puedo leer eso: el interruptor Herramientas de la app está desactivado.",
			webOff:      "No puedo usar la web: el interruptor Acceso a Internet está desactivado, o la app no la ha conectado.",
			returned:    "devolvió:",
			failed:      "falló, así que no lo sé:",
			onlyLessons: "Solo tengo lecciones sobre el área de valor, la absorción, los desequilibrios y el delta con el CVD; no puedo explicar nada más.",
			help: "Pregúntame por el gráfico, la cuenta, el calendario, las noticias, los backtests, los scripts, el piloto automático o tus notas. " +
				"Para ver una lección, prueba con «Explica el área de valor», «Explica la absorción», «Explica un desequilibrio» o «Compara el delta y el CVD».",
		}
	case "fr":
		return phrases{
			notAModel:   "Moteur hors ligne : je ne suis pas un modèle de langage. Je choisis les outils par mots-clés et je cite ce qu'ils renvoient.",
			cannotAct:   "Je ne peux ni trader, ni armer, ni modifier quoi que ce soit : je ne fais que lire. Rien n'a été fait ; faites-le sur la plateforme.",
			appOff:      "Je ne peux pas lire cela : l'interrupteur Outils de l'application est désactivé.",
			webOff:      "Je ne peux pas utiliser le web : l'interrupteur Accès à Internet est désactivé, ou l'application ne l'a pas connecté.",
			returned:    "a renvoyé :",
			failed:      "a échoué, donc je ne sais pas :",
			onlyLessons: "Mes seules leçons portent sur la zone de valeur, l'absorption, les déséquilibres et le delta avec le CVD ; je ne peux rien expliquer d'autre.",
			help: "Interrogez-moi sur le graphique, le compte, le calendrier, les actualités, les backtests, les scripts, le pilote automatique ou vos notes. " +
				"Pour une leçon, essayez « Explique la zone de valeur », « Explique l'absorption », « Explique un déséquilibre » ou « Compare le delta et le CVD ».",
		}
	}
	return phrases{
		notAModel:   "Offline engine: I am not a language model. I pick tools by keyword and quote what they return.",
		cannotAct:   "I cannot trade, arm or change anything: I only read. Nothing was done; do it yourself on the platform.",
		appOff:      "I cannot read that: the App tools switch is off.",
		webOff:      "I cannot use the web: the Internet access switch is off, or the app has not connected it.",
		returned:    "returned:",
		failed:      "failed, so I do not know:",
		onlyLessons: "My only lessons are on the value area, absorption, imbalances, and delta with CVD; I cannot explain anything else.",
		help: "Ask me about the chart, the account, the calendar, the news, backtests, scripts, the autopilot or your notes. " +
			"For a lesson, try “Explain the value area”, “Explain absorption”, “Explain an imbalance” or “Compare delta and CVD”.",
	}
}
