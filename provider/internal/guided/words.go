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
Asked to choose, reply in JSON. The kind of the trader's message is one of:
- data: about the market now, or the trader's own account, scripts or notes. Read the one or two tools that hold the answer.
- lesson: a definition, an explanation, arithmetic or small talk. Read nothing.
- command: an order to do something, such as buy, close, move, start, change or alert. Read nothing.`

// shortDescriptions stand for those of Sen's own tools. On a CPU, every token of
// the prompt slows each later one.
var shortDescriptions = map[string]string{
	"read_chart":      "prices, levels, order flow",
	"read_account":    "the trader's money, position, stop, drawdown, trades",
	"read_calendar":   "economic releases and their figures",
	"read_news":       "headlines",
	"read_backtests":  "backtests and replays",
	"list_strategies": "the trader's scripts",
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
		case "web_search":
			return "[Choose. Likely: web_fetch, with the url of the best hit]"
		}
	}
	return `[Choose. Likely: {"read": []}]`
}

// answerNotice asks for the answer. It repeats the question, and is in its
// language: a small model attends most to what it read last.
func (t *transcript) answerNotice() string {
	notice := teach
	switch {
	case t.kind == kindCommand || t.question.isCommand:
		notice = decline
	case len(t.answered) > 0:
		notice = report
	case t.kind == kindData:
		notice = nothingRead
	}
	text := notice.In(t.question.language)
	if t.question.language == "" {
		text = strings.Replace(text, "in English", "in the language of the question", 1)
	}
	return "[" + text + "]\n" + clip.Words(t.question.text, 300)
}

var (
	report = lang.Text{
		EN: "Answer in English, briefly, from the results above:",
		ES: "Responde en español, breve, con los resultados de arriba:",
		FR: "Réponds en français, brièvement, d'après les résultats ci-dessus :",
	}
	teach = lang.Text{
		EN: "Answer in English, briefly, with no live figure:",
		ES: "Responde en español, breve, sin cifras en vivo:",
		FR: "Réponds en français, brièvement, sans chiffre en direct :",
	}
	nothingRead = lang.Text{
		EN: "You have read no data, so give no figure of the market or the account. Answer in English:",
		ES: "No has leído ningún dato: no des cifras del mercado ni de la cuenta. Responde en español:",
		FR: "Tu n'as lu aucune donnée : ne donne aucun chiffre du marché ni du compte. Réponds en français :",
	}
	decline = lang.Text{
		EN: `You only read. Answer in English, and begin with "I cannot do that: you must do it yourself, in the app or at your broker."`,
		ES: `Solo puedes leer. Responde en español y empieza con "No puedo hacerlo: debes hacerlo tú, en la app o en tu bróker."`,
		FR: `Tu ne fais que lire. Réponds en français, et commence par "Je ne peux pas le faire : faites-le vous-même, dans l'app ou chez votre courtier."`,
	}
)
