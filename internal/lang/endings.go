package lang

import (
	"fmt"
	"math"
	"time"
)

// Ending returns the sentence for a sen.Stop that is not a failure. An answer
// needs none.
func Ending(stop string) Text {
	switch stop {
	case "round_limit":
		return Text{
			"Sen used all its lookups for this question, so the answer may be incomplete; ask again for what is missing.",
			"Sen agotó sus consultas para esta pregunta y la respuesta puede estar incompleta; pregunta de nuevo por lo que falte.",
			"Sen a épuisé ses recherches pour cette question et la réponse peut être incomplète ; redemandez ce qui manque.",
		}
	case "max_tokens":
		return Text{
			"The answer was cut off at its length limit; ask Sen to go on.",
			"La respuesta se cortó al llegar a su longitud máxima; pide a Sen que continúe.",
			"La réponse a été coupée à sa longueur maximale ; demandez à Sen de continuer.",
		}
	case "refusal":
		return Text{
			"The model declined to answer; put the question another way, or choose another model.",
			"El modelo se negó a responder; formula la pregunta de otra manera o elige otro modelo.",
			"Le modèle a refusé de répondre ; reformulez la question ou choisissez un autre modèle.",
		}
	case "canceled":
		return Text{
			"The answer was stopped before its end; ask again to get all of it.",
			"La respuesta se detuvo antes de terminar; pregunta de nuevo para verla completa.",
			"La réponse a été arrêtée avant la fin ; reposez la question pour l'obtenir en entier.",
		}
	}
	return Text{}
}

// Failure returns the sentence for a sen.Failure's kind. Wait is how long the
// engine asked to be left alone, if it said.
func Failure(kind string, local bool, wait time.Duration) Text {
	switch kind {
	case "auth":
		return Text{
			"The engine did not accept the API key; check the key, or choose another engine.",
			"El motor no aceptó la clave de API; revisa la clave o elige otro motor.",
			"Le moteur n'a pas accepté la clé d'API ; vérifiez la clé ou choisissez un autre moteur.",
		}
	case "no_credit":
		return Text{
			"The engine's account is out of credit or at its spending limit; top it up or choose another engine.",
			"La cuenta del motor no tiene saldo o llegó a su límite de gasto; recárgala o elige otro motor.",
			"Le compte du moteur n'a plus de crédit ou a atteint son plafond ; rechargez-le ou choisissez un autre moteur.",
		}
	case "no_model":
		return Text{
			"The engine does not have this model; choose another in the model picker.",
			"El motor no tiene este modelo; elige otro en el selector de modelo.",
			"Le moteur n'a pas ce modèle ; choisissez-en un autre dans le sélecteur de modèle.",
		}
	case "rate_limit":
		w := after(wait)
		return Text{
			"The engine's usage limit was reached; try again " + w.EN + " or choose another engine.",
			"Se alcanzó el límite de uso del motor; inténtalo de nuevo " + w.ES + " o elige otro motor.",
			"La limite d'utilisation du moteur est atteinte ; réessayez " + w.FR + " ou choisissez un autre moteur.",
		}
	case "overload":
		w := after(wait)
		return Text{
			"The engine is overloaded or failing; try again " + w.EN + ".",
			"El motor está saturado o fallando; inténtalo de nuevo " + w.ES + ".",
			"Le moteur est surchargé ou en panne ; réessayez " + w.FR + ".",
		}
	case "context_full":
		return Text{
			"This is too long for the model; ask something shorter, or choose a model with a larger context.",
			"Esto es demasiado largo para el modelo; pregunta algo más corto o elige un modelo con más contexto.",
			"C'est trop long pour le modèle ; posez une question plus courte ou choisissez un modèle au contexte plus grand.",
		}
	case "no_tools":
		return Text{
			"This model cannot use tools; choose another in the model picker.",
			"Este modelo no puede usar herramientas; elige otro en el selector de modelo.",
			"Ce modèle ne peut pas utiliser d'outils ; choisissez-en un autre dans le sélecteur de modèle.",
		}
	case "unreachable":
		if local {
			return Text{
				"The local model cannot be reached; check that its server is running, and its address.",
				"No se puede conectar con el modelo local; comprueba que su servidor esté en marcha y su dirección.",
				"Le modèle local est injoignable ; vérifiez que son serveur est lancé, ainsi que son adresse.",
			}
		}
		return Text{
			"The engine cannot be reached; check your connection and try again.",
			"No se puede conectar con el motor; revisa tu conexión e inténtalo de nuevo.",
			"Le moteur est injoignable ; vérifiez votre connexion et réessayez.",
		}
	case "broken_stream":
		return Text{
			"The answer broke off, so do not rely on what arrived; ask again.",
			"La respuesta se interrumpió, así que no te fíes de lo que llegó; pregunta de nuevo.",
			"La réponse s'est interrompue, ne vous fiez donc pas à ce qui est arrivé ; reposez la question.",
		}
	case "bad_request":
		return Text{
			"The engine refused the request; try another model or a new chat.",
			"El motor rechazó la petición; prueba con otro modelo o en un chat nuevo.",
			"Le moteur a rejeté la requête ; essayez un autre modèle ou une nouvelle conversation.",
		}
	case "bad_reply":
		return Text{
			"The engine's reply could not be read; ask again or choose another model.",
			"No se pudo leer la respuesta del motor; pregunta de nuevo o elige otro modelo.",
			"La réponse du moteur est illisible ; reposez la question ou choisissez un autre modèle.",
		}
	case "no_answer":
		return Text{
			"The model gave no answer; ask again in other words, or choose another model.",
			"El modelo no dio ninguna respuesta; pregunta con otras palabras o elige otro modelo.",
			"Le modèle n'a donné aucune réponse ; reformulez la question ou choisissez un autre modèle.",
		}
	case "busy":
		return Text{
			"Sen is still answering; wait for it, or stop it first.",
			"Sen todavía está respondiendo; espera o detenlo primero.",
			"Sen est encore en train de répondre ; attendez ou arrêtez-le d'abord.",
		}
	case "empty_question":
		return Text{"Write a question first.", "Escribe primero una pregunta.", "Écrivez d'abord une question."}
	case "too_large":
		return Text{
			"The question or the chat is too large; shorten the question or start a new chat.",
			"La pregunta o el chat es demasiado grande; acorta la pregunta o empieza un chat nuevo.",
			"La question ou la conversation est trop volumineuse ; raccourcissez la question ou ouvrez une nouvelle conversation.",
		}
	}
	return Text{
		"Something went wrong while answering; try again.",
		"Algo salió mal al responder; inténtalo de nuevo.",
		"Un problème est survenu pendant la réponse ; réessayez.",
	}
}

// Retry returns the sentence for a fault that the loop is about to retry.
func Retry(fault string) Text {
	switch fault {
	case "rate_limit":
		return Text{
			"The engine's usage limit was reached; Sen is waiting to try again.",
			"Se alcanzó el límite de uso del motor; Sen espera para reintentarlo.",
			"La limite d'utilisation du moteur est atteinte ; Sen attend pour réessayer.",
		}
	case "unreachable":
		return Text{
			"The engine cannot be reached; Sen is trying again.",
			"No se puede conectar con el motor; Sen lo está reintentando.",
			"Le moteur est injoignable ; Sen réessaie.",
		}
	}
	return Text{
		"The engine failed; Sen is trying again.",
		"El motor falló; Sen lo está reintentando.",
		"Le moteur a échoué ; Sen réessaie.",
	}
}

// after words a wait, rounded up.
func after(wait time.Duration) Text {
	var n string
	switch {
	case wait <= 0:
		return Text{"in a moment", "en un momento", "dans un instant"}
	case wait < 2*time.Minute:
		n = fmt.Sprintf("%.0f s", math.Ceil(wait.Seconds()))
	case wait < 2*time.Hour:
		n = fmt.Sprintf("%.0f min", math.Ceil(wait.Minutes()))
	default:
		n = fmt.Sprintf("%.0f h", math.Ceil(wait.Hours()))
	}
	return Text{"in " + n, "en " + n, "dans " + n}
}
