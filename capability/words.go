package capability

import (
	"fmt"

	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/provider"
)

var title = lang.Text{EN: "What I can do here", ES: "Lo que puedo hacer aquí", FR: "Ce que je peux faire ici"}

func label(id ID) lang.Text {
	switch id {
	case IDChart:
		return lang.Text{EN: "Read your chart", ES: "Leer tu gráfico", FR: "Lire votre graphique"}
	case IDWeb:
		return lang.Text{EN: "Search the web", ES: "Buscar en la web", FR: "Chercher sur le web"}
	case IDAccount:
		return lang.Text{EN: "Read your account", ES: "Leer tu cuenta", FR: "Lire votre compte"}
	case IDCalendarNews:
		return lang.Text{EN: "Read the calendar and news", ES: "Leer el calendario y las noticias", FR: "Lire le calendrier et les actualités"}
	case IDBacktests:
		return lang.Text{EN: "Read your backtests and replays", ES: "Leer tus backtests y replays", FR: "Lire vos backtests et replays"}
	}
	return lang.Text{EN: "See your scripts and autopilot", ES: "Ver tus scripts y el piloto automático", FR: "Voir vos scripts et le pilote automatique"}
}

func why(id ID, reason Reason) lang.Text {
	switch {
	case reason == ReasonSwitchOff && id == IDWeb:
		return lang.Text{
			EN: "The Internet access switch is off.",
			ES: "El interruptor Acceso a Internet está desactivado.",
			FR: "L'interrupteur Accès à Internet est désactivé.",
		}
	case reason == ReasonSwitchOff:
		return lang.Text{
			EN: "The App tools switch is off.",
			ES: "El interruptor Herramientas de la app está desactivado.",
			FR: "L'interrupteur Outils de l'application est désactivé.",
		}
	case reason == ReasonUnreachable:
		return lang.Text{
			EN: "The engine or its model cannot be reached.",
			ES: "No se puede acceder al motor o a su modelo.",
			FR: "Le moteur ou son modèle est injoignable.",
		}
	case reason == ReasonNoClientTools:
		return lang.Text{
			EN: "This model cannot use tools; choose one that can.",
			ES: "Este modelo no puede usar herramientas; elige uno que sí pueda.",
			FR: "Ce modèle ne peut pas utiliser d'outils ; choisissez-en un qui le peut.",
		}
	case reason == ReasonNotConnected:
		return lang.Text{
			EN: "This is not connected in the app.",
			ES: "Esto no está conectado en la app.",
			FR: "Ceci n'est pas connecté dans l'application.",
		}
	}
	return lang.Text{}
}

func note(e provider.Engine, language string) string {
	name := e.Name
	switch {
	case e.Local:
		name = lang.Text{EN: "the local model", ES: "el modelo local", FR: "le modèle local"}.In(language)
	case name == "":
		name = lang.Text{EN: "the chosen engine", ES: "el motor elegido", FR: "le moteur choisi"}.In(language)
	}
	switch {
	case e.Local && e.Name != "" && e.Model != "":
		name += " (" + e.Name + ", " + e.Model + ")"
	case e.Model != "":
		name += " (" + e.Model + ")"
	}
	return fmt.Sprintf(lang.Text{
		EN: "Sen is using %s. The Internet access and App tools switches are in the model picker.",
		ES: "Sen está usando %s. Los interruptores Acceso a Internet y Herramientas de la app están en el selector de modelo.",
		FR: "Sen utilise %s. Les interrupteurs Accès à Internet et Outils de l'application sont dans le sélecteur de modèle.",
	}.In(language), name)
}
