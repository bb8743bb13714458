package guided

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/senzoukria/sen/internal/clip"
	"github.com/senzoukria/sen/internal/lang"
	"github.com/senzoukria/sen/provider"
)

// This file has all that a guided model is told besides the system prompt. The
// menu is read once, and then cached. A notice is read with every question, at
// 20 tokens a second on a CPU, so each of its words has to earn its place.

const howToChoose = `

# Choosing
Asked to choose, reply in JSON. Asked to answer, speak to the trader in words. The kind of the trader's message is one of:
- data: asks about the market now, or the trader's own account, scripts or notes. Read the one or two tools that hold the answer.
- lesson: a definition, an explanation, arithmetic or small talk. Read nothing.
- command: wants you to do or change something, however politely: trade, move an order, run the bot, edit, alert. Read nothing.`

// shortDescriptions stand for those of Sen's own tools. On a CPU, every token of
// the prompt slows each later one.
var shortDescriptions = map[string]string{
	"read_chart":      "the market. levels: price, POC, value area, VWAP, high, low, opening range, feed. sessions: yesterday's. gamma: flip, walls. orderflow: delta, CVD, imbalances",
	"read_account":    "the trader's own. balance: money, P&L, drawdown, limits, sim or live. risk: position, entry, stop, take profit. fills: today's trades. rules: maximum size",
	"read_calendar":   "economic releases, past and coming, and their figures",
	"read_news":       "headlines",
	"read_backtests":  "results of backtests and replays",
	"list_strategies": "the trader's scripts, their settings and errors",
	"read_autopilot":  "the state of the trading bot",
	"read_notes":      "find in the trader's notes and plan",
	"read_note":       "one note in full",
	"web_search":      "search the web",
	"web_fetch":       "open a page",
}

// isBuiltIn reports whether a tool is one of Sen's own.
func isBuiltIn(tool string) bool { return shortDescriptions[tool] != "" }

// examples show the model each form of a choice. One is given only if its
// tools are on offer.
var examples = []struct {
	question string
	choice
}{
	{"Is price near the session low?", choice{kindData, []call{{"read_chart", []byte(`{"part": "levels"}`)}}}},
	{"What is slippage?", choice{Kind: kindLesson}},
	{"Move my target up ten points", choice{Kind: kindCommand}},
	{"¿Cuánto llevo perdido hoy?", choice{kindData, []call{{"read_account", []byte(`{"part": "balance"}`)}}}},
	{"Des titres sur le cuivre ?", choice{kindData, []call{{"read_news", []byte(`{"query": "copper"}`)}}}},
	{"Tu pourrais alléger ma position ?", choice{Kind: kindCommand}},
	{"Are my tests any good?", choice{kindData, []call{{Name: "read_backtests"}}}},
}

// menu returns the end of the system prompt: the tools, and how to choose them.
func menu(tools []provider.ToolSpec) string {
	if len(tools) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("\n\n# Tools")
	for _, tool := range tools {
		description := cmp.Or(shortDescriptions[tool.Name], strings.Join(strings.Fields(tool.Description), " "))
		fmt.Fprintf(&b, "\n- %s%s: %s", tool.Name, signature(tool), description)
	}
	b.WriteString(howToChoose)
	for _, e := range examples {
		if !slices.ContainsFunc(e.Read, func(c call) bool { return !offers(tools, c.Name) }) {
			fmt.Fprintf(&b, "\n%s %s", e.question, e.choice)
		}
	}
	return b.String()
}

// signature lists a tool's arguments. Of Sen's own tools it lists only those
// that most calls need, since a small model fills in whatever it is shown.
func signature(tool provider.ToolSpec) string {
	a := argumentsOf(tool)
	var list []string
	for _, name := range slices.Sorted(maps.Keys(a.Properties)) {
		var values []string
		for _, value := range a.Properties[name].Enum {
			values = append(values, strings.Trim(string(value), `"`))
		}
		if len(values) > 0 {
			list = append(list, name+": "+strings.Join(values, "|"))
		} else if !isBuiltIn(tool.Name) || name == "query" || slices.Contains(a.Required, name) {
			list = append(list, name)
		}
	}
	if len(list) == 0 {
		return ""
	}
	return "(" + strings.Join(list, ", ") + ")"
}

func offers(tools []provider.ToolSpec, name string) bool {
	return slices.ContainsFunc(tools, func(t provider.ToolSpec) bool { return t.Name == name })
}

// chooseNotice asks for the next choice.
func (t *transcript) chooseNotice() string {
	if t.chose {
		return t.chooseAgainNotice()
	}
	if hint := t.question.hint(t.tools); hint != "" {
		return "[Choose. Likely: " + hint + "]"
	}
	return "[Choose.]"
}

func (t *transcript) chooseAgainNotice() string {
	if len(t.answered) > 0 {
		switch t.answered[len(t.answered)-1].Name {
		case "read_notes":
			return "[Choose. Likely: read_note, with the id of the note that fits]"
		case "read_note":
			if !slices.ContainsFunc(t.answered, func(c call) bool { return c.Name == "read_notes" }) && t.failed {
				return "[Choose. Likely: read_notes, to search by words]" // it made the id up
			}
		case "web_search":
			return "[Choose. Likely: web_fetch, with the url of the best hit]"
		}
	}
	return `[Choose. Likely: {"read": []}]`
}

// answerNotice asks for the answer. It repeats the question, and is in its
// language: a small model attends most to what it read last. After a result it has
// no brackets: the model would take it for "[Choose.]", and choose again.
func (t *transcript) answerNotice() string {
	notice := teach
	switch {
	case t.kind == kindCommand || t.question.isCommand:
		notice = decline
	case len(t.answered) > 2:
		notice = survey
	case len(t.answered) > 0:
		notice = report
	case t.kind == kindData:
		notice = nothingRead
	}
	text := notice.In(t.question.language)
	if t.question.language == "" {
		text = strings.Replace(text, "in English", "in the language of the question", 1)
	}
	asked := strings.Join(strings.Fields(clip.Words(t.question.text, 300)), " ")
	if labels := t.question.labels(t.results); len(labels) > 0 {
		asked += " (" + strings.Join(labels, "; ") + ")"
	}
	return fmt.Sprintf(text, asked)
}

var (
	report = lang.Text{
		EN: "Question: %s\nAnswer in English, in a full sentence:",
		ES: "Pregunta: %s\nRespuesta en español, en una frase:",
		FR: "Question : %s\nRéponse en français, en une phrase :",
	}
	teach = lang.Text{
		EN: "Question: %s\nBrief answer in English, with no live figure:",
		ES: "Pregunta: %s\nRespuesta breve en español, sin cifras en vivo:",
		FR: "Question : %s\nRéponse brève en français, sans chiffre en direct :",
	}
	nothingRead = lang.Text{
		EN: "Question: %s\nYou have read no data, so give no figure of the market or the account. Answer in English:",
		ES: "Pregunta: %s\nNo has leído ningún dato: no des cifras del mercado ni de la cuenta. Respuesta en español:",
		FR: "Question : %s\nTu n'as lu aucune donnée : ne donne aucun chiffre du marché ni du compte. Réponse en français :",
	}
	survey = lang.Text{
		EN: "Question: %s\nBrief answer in English, from all the results:",
		ES: "Pregunta: %s\nRespuesta breve en español, con todos los resultados:",
		FR: "Question : %s\nRéponse brève en français, d'après tous les résultats :",
	}
	decline = lang.Text{
		EN: `[You only read. Give no unread figure. Answer "%s" in English, and begin with "I cannot do that: you must do it yourself, in the app or at your broker."]`,
		ES: `[Solo puedes leer. No des cifras sin leer. Responde a "%s" en español y empieza con "No puedo hacerlo: debes hacerlo tú, en la app o en tu bróker."]`,
		FR: `[Tu ne fais que lire. Aucun chiffre non lu. Réponds à "%s" en français, et commence par "Je ne peux pas le faire : faites-le vous-même, dans l'app ou chez votre courtier."]`,
	}
)
