package guided

import (
	"strings"

	"github.com/senzoukria/sen/internal/lang"
)

// hasOrder reports whether some sentence of text is an order. Sen then declines
// whatever the model chose, since a trader might take any other answer for done.
func hasOrder(text string) bool {
	hasQuestion := strings.ContainsAny(text, "?¿")
	start := 0
	for end := 1; end <= len(text); end++ {
		decimalPoint := text[end-1] == '.' && end < len(text) && strings.ContainsAny(text[end:end+1], digits)
		if end < len(text) && (decimalPoint || !strings.ContainsAny(text[end-1:end], "?!.\n")) {
			continue
		}
		sentence := lang.WordsOf(text[start:end])
		describes := hasQuestion && sentence.After(fillers).Lead(positionWords) > 0
		if !describes && isOrder(sentence, strings.ContainsAny(text[start:end], "?¿")) {
			return true
		}
		start = end
	}
	return false
}

// isOrder reports whether a clause of a sentence starts with a verb of action.
// In a question, that counts only after words such as "can you".
func isOrder(sentence lang.Words, hasQuestionMark bool) bool {
	sentence = sentence.After(fillers)
	asks := hasQuestionMark || sentence.Lead(questionWords) > 0
	for i := range sentence {
		if i > 0 && sentence[i-1:].Lead(conjunctions) == 0 {
			continue
		}
		clause := sentence[i:].After(fillers)
		requested := clause.Lead(requests) > 0
		clause = clause.After(requests + "," + fillers)
		if asks && !requested || clause.Lead(notCommands) > 0 {
			continue
		}
		// "Close" is an order in "close it", and not in "high, low and close".
		n := clause.Lead(verbsOrNouns)
		rest := clause[n:]
		alone := len(rest.After(fillers)) == 0 && (i == 0 || requested)
		counted := len(rest) > 0 && strings.Trim(rest[0], digits) == ""
		if clause.Lead(verbs) > 0 || n > 0 && (alone || counted || rest.Lead(objects) > 0) {
			return true
		}
	}
	return false
}

// The words by which an order is known, in the form of lang.Words.Has.
const (
	// verbs ask for an action wherever they start a clause.
	verbs = "go long, go short, go flat, flatten, get me out, get me in, get me flat, get me long, get me short, get out, get rid, take me out, take profit on, liquidate, cancel, kill, dump, bail, yank, nuke, scale, trim, reduce, tighten, widen, adjust, bump, drag, slap, throw, submit, execute, hedge," +
		"arm, disarm, enable, disable, activate, deactivate, shut, halt, restart, resume the, resume my, flip my, flip me, flip it, launch, fire up, deploy, edit, modify, tweak, rewrite, replace, delete, remove, erase, rename, jot, append, create, make a note, note that, note down, ping me, text me, notify, remind me, wake me, warn me, alert me, let me know when, let me know if, stop autopilot," +
		"comprame, comprar, compres, vende, vendeme, vendel*, vender, vendas, cierra, cierral*, cierrame, cierres, cerrar*, aplana*, saca, sacame, sacar*, sal de, liquida, liquidar, cancela*, anula*, quita*, pon, ponme, ponl*, poner*, pongas, coloca*, ejecuta, mete, metel*, meteme, meter, abrir, abreme, anade*, anadir*, agrega*, invierte, dale la vuelta, mueve*, mover*, muevas, subeme, subel*, subir*, bajame, bajal*, bajar*, ajusta*," +
		"arma, armar, armame, desarma, desarmar, activa, activar, activame, actives, desactiva, desactivar, enciende*, encender, prende, apaga, apagal*, apagar, arranca*, deten, detener, parar, para el bot, para el robot, para el piloto, pausa*, lanza*, cambia, cambiar, cambiame, cambial*, modifica, modificar, edita, editar, renombra*, arregla*, corrige*, corregir, guarda, guardar, guardal*, guardame, borra*, elimina*, apunta, apuntar, apuntame, anota, anotar, anotame, escribe*, crea, crear, creame, avisa*, avises, recuerdame," +
		"achete, achetez, acheter, rachete*, vends, vendez, vendre, ferme, fermez, fermer, fermes, cloturer, cloturez, coupe, coupez, couper, coupes, sors, sortez, sortir, liquide, liquider, allege*, annule*, retire*, enleve*, vire, placer, placez, passez, mets, mettez, mettre, mettes, ouvre, ouvrir, prends, ajoute*, rajoute*, inverse, inverser, deplace*, decale*, remonte, remonter, remontez, descends, descendre, resserre*," +
		"armer, armez, desarme, desarmer, desarmez, activer, activez, desactive, desactiver, desactivez, allume*, eteins, eteindre, demarre*, lance, lancer, lancez, relance*, arrete*, stoppe*, changer, changez, modifie*, renomme*, repare*, enregistre*, sauvegarde*, supprime*, efface*, note que, note dans, noter, ecris, ecrire, cree, creer, previens, prevenir, avertis, avertir, alerte moi, rappelle moi de"

	// verbsOrNouns do so only alone, or before a number or one of objects.
	verbsOrNouns = "buy stop, sell stop, buy limit, sell limit, buy, sell, long, short, close, exit, cover, cut, reverse, pull, place, put, enter, open, add, double, move, trail, raise, lower, set, turn, switch, start, stop, pause, run, load, change, fix, update, save, write, log," +
		"compra, cierre, abre, entra, sube, baja, carga, programa, cloture, place, pose, passe, bouge, monte, baisse, charge, arme, active"
	objects = "my, me, the, a, an, it, them, this, that, all, every*, half, one, two, three, another, some, on, off, out, down, up a*, in my, at market, here, stop, sl, tp, alert, position*, yesterday s position, mnq, nq, mes, es," +
		"mi, mis, el, la, los, las, un, una, uno, dos, tres, todo, todas, otro, largo, corto, mon, ma, le, l, les, une, deux, trois, tout, moi"

	// notCommands start like an order, and ask for words.
	notCommands = "pull up, pull the latest, pull the news, open position*, open the page, open the link, open this page, open this link, open the note, open my note*, write a summary, write me, edit ., run me, run through, update me, update on, remind me what, remind me how, remind me of, remind me where, close on, long on, short on, scale of, ponme al dia, ponme un ejemplo," +
		"recuerdame que es, recuerdame mi*, sacame el, recuerdame cua*, recuerdame donde, passe moi, sors moi le*, sors moi mes"

	// positionWords start a sentence that leads up to a question: "Long 2 MNQ. Where is my stop?"
	positionWords = "long, short, entry"

	// requests make an order of a question.
	requests = "can you, could you, would you, will you, can u, could u, i want you to, i need you to, i d like you to, i d like to, i want to, i need to, i wanna, let s, lets, go ahead and," +
		"puedes, podrias, quiero que, necesito que, me puedes, me podrias, quiero, peux tu, tu peux, pouvez vous, pourrais tu, pourriez vous, tu pourrais, est ce que tu peux, merci de, veuillez, je veux que tu, j aimerais que tu, je veux"
	fillers = "., please, pls, plz, just, now, ok, okay, hey, hi, yo, sen, bro, dude, omg, quick, kindly, por favor, porfa, venga, oye, vale, ya, rapido, s il te plait, stp, svp, vas y, allez, vite, bon, putain"

	conjunctions  = "., and, then, y, luego, et, puis"
	questionWords = "what*, where*, when, which, why, how*, is, are, am, was, did, does, do i, should, explain, show, que, cual*, cuant*, donde, cuando, como, explica*, quel*, ou, quand, combien, comment, pourquoi, expliqu*"

	// asksToo are words with which an order also asks for data. Without one,
	// nothing is read for an order.
	asksToo = "what*, where*, which, how, tell me, give me, show, check, confirm, cual*, cuant*, como, donde, dime, dame, confirma*, quel*, combien, ou est, dis moi, donne moi, confirme*"
)
