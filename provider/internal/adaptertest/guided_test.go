package adaptertest_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/ollama"
	"github.com/senzoukria/sen/provider/openaicompat"
	pt "github.com/senzoukria/sen/provider/providertest"
)

const (
	guidedMaxTokens = 7
	inMemory        = "http://localhost" // never dialed; only a local engine is warmed
)

// A guidedBody is a request for a reply, in either dialect.
type guidedBody struct {
	sampling
	Options        sampling
	Messages       []struct{ Role, Content string }
	Tools, Format  json.RawMessage
	ResponseFormat json.RawMessage `json:"response_format"`
	Think          json.RawMessage
	Template       json.RawMessage `json:"chat_template_kwargs"`
}

type sampling struct {
	Temperature *float64
	Penalty     float64 `json:"repeat_penalty"`
	MaxTokens   int     `json:"max_tokens"`
	NumPredict  int     `json:"num_predict"`
}

func (b guidedBody) schema() string { return string(b.Format) + string(b.ResponseFormat) }

func (b guidedBody) prompt() (text string) {
	for _, m := range b.Messages {
		text += "<" + m.Role + ">" + m.Content
	}
	return text
}

func (r *rig) bodies(t *testing.T) (bodies []guidedBody) {
	for _, x := range r.recorder.Exchanges() {
		if strings.Contains(x.Request, `"messages"`) {
			bodies = append(bodies, decode[guidedBody](t, []byte(x.Request)))
		}
	}
	return bodies
}

// forEachGuided runs test on each guided adapter, whose model has no tool
// template, and checks that no request carried tools.
func forEachGuided(t *testing.T, test func(t *testing.T, r *rig)) {
	for _, d := range []pt.Dialect{pt.Ollama, pt.LlamaCPP, pt.OpenAI} {
		t.Run(string(d), func(t *testing.T) {
			r := newRig(t, d)
			r.engine.Engine.ClientTools = false
			var err error
			if client := (&http.Client{Transport: r.recorder}); d == pt.Ollama {
				r.provider, err = ollama.New(ollama.Config{Guided: true, Model: "m", BaseURL: inMemory, HTTPClient: client, MaxTokens: guidedMaxTokens, Effort: provider.EffortHigh})
			} else {
				r.provider, err = openaicompat.New(openaicompat.Config{Guided: true, Model: "m", BaseURL: inMemory, HTTPClient: client, MaxTokens: guidedMaxTokens, Effort: provider.EffortHigh})
			}
			check(t, err)
			r.agent = newAgent(t, r.provider)
			test(t, r)
			for _, b := range r.bodies(t) {
				equal(t, "tools on the wire", string(b.Tools), "")
			}
		})
	}
}

func called(answer sen.Answer) (names []string) {
	for _, c := range answer.Calls {
		names = append(names, c.Name)
	}
	return names
}

func TestGuidedModelNeedsNoToolTemplate(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Add(pt.Call("read_notes", `{}`), pt.Call("read_note", `{"id": "1"}`), pt.Say("Wait."))
		answer := ask(t, r.agent, nil)
		equal(t, "calls", called(answer), []string{"read_notes", "read_note"})
		equal(t, "text", answer.Text, "Wait.")
		equal(t, "guided, with tools", answer.Engine.Guided && answer.Engine.ClientTools, true)
	})
}

func TestGuidedModelChoosesOnlyWhenItMayCall(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		mustAnswer, noTools := question(), question()
		mustAnswer.MustAnswer, noTools.Tools = true, nil
		for _, req := range []*provider.Request{question(), mustAnswer, noTools} {
			r.engine.Add(pt.Say("Fine."))
			equal(t, "text", string(send(t, r.provider, req).text), "Fine.")
		}
		var choices []bool
		bodies := r.bodies(t)
		for _, b := range bodies {
			choices = append(choices, b.schema() != "")
		}
		equal(t, "requests with a schema", choices, []bool{true, false, false, false})
		equal(t, "system text under MustAnswer", bodies[2].Messages[0], bodies[0].Messages[0])
	})
}

func TestEachGuidedRequestExtendsTheOneBefore(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Add(pt.Call("read_chart", `{"part": "levels"}`), pt.Call("read_news", `{"query": "a<b"}`), pt.Say("Uno."),
			pt.Say("Two."), pt.Say("Three."), pt.Call("read_autopilot", ""), pt.Say("Quatre."))
		chat := new(sen.Conversation)
		for _, q := range []sen.Question{{Text: "¿Dónde está el POC?"}, {Text: "Flatten everything"}, {Text: "And now?", Reads: []string{"read_account"}}, {Text: "Le pilote est-il armé ?"}} {
			_, err := r.agent.AskWith(t.Context(), chat, q)
			check(t, err)
			chat = reload(t, chat)
		}
		bodies := r.bodies(t)
		for i, b := range bodies[1:] {
			before := bodies[i].prompt()
			equal(t, "system text", b.Messages[0], bodies[0].Messages[0])
			equal(t, "start of the next request", b.prompt()[:min(len(before), len(b.prompt()))], before)
		}
	})
}

func TestGuidedQuestionExtendsWhatWarmRead(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		chat := new(sen.Conversation)
		for range 2 {
			r.engine.Add(pt.Call("read_chart", `{}`), pt.Say("There."))
			n := len(r.bodies(t))
			check(t, r.agent.Warm(t.Context(), chat))
			ask(t, r.agent, chat)
			warm, next := r.bodies(t)[n].Messages, r.bodies(t)[n+1].Messages
			equal(t, "all but the placeholder", next[:len(next)-1], warm[:len(warm)-1])
		}
	})
}

func TestChoiceHasSettingsOfItsOwn(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Add(pt.Say("Fine."))
		check(t, send(t, r.provider, question()).err)
		choice, answer := r.bodies(t)[0], r.bodies(t)[1]
		s, thinking := choice.sampling, string(choice.Template)
		if choice.Format != nil {
			s, thinking = choice.Options, string(choice.Think)
		}
		equal(t, "temperature", s.Temperature, new(0.0))
		equal(t, "repeat penalty", s.Penalty, 1)
		equal(t, "thinking is off", strings.Contains(thinking, "false"), true)
		equal(t, "the choice has its own limit", s.MaxTokens+s.NumPredict > guidedMaxTokens, true)
		equal(t, "the answer's limit", answer.MaxTokens+answer.Options.NumPredict, guidedMaxTokens)
	})
}

func TestWholeChoiceCountsThoughItEndsAtTheLimit(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Add(pt.Join(pt.Choose(`{"kind":"data","read":[{"name":"read_chart"}]}`+"\n\n\n"), pt.Step{Stop: provider.StopMaxTokens}))
		o := send(t, r.provider, question())
		equal(t, "calls", calls(o.Message.Blocks), []string{"read_chart {}"})
		equal(t, "stop", o.Stop, provider.StopToolUse)
	})
}

func TestBadChoiceIsNeverAnAnswer(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Respond = func(*provider.Request) pt.Step { return pt.Say("The POC is 1234.50.") }
		for _, choice := range []string{"", " \n", "It is 1234.50.", `{"kind":"data","read":[{"na`, `{}`, `null`, `[]`, `{"read":[{}]}`} {
			r.engine.Add(pt.Choose(choice))
			answer, err := r.agent.Ask(t.Context(), nil, "Where is the POC?")
			failure(t, err, provider.FaultBadReply)
			equal(t, "text after "+choice, answer.Text, "")
		}
	})
}

func TestRefusedSchemaFailsClearlyAndKeepsTools(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		for _, refusal := range []provider.Error{
			{Fault: provider.FaultNoTools},
			{Fault: provider.FaultBadRequest, Message: "response_format is not supported"},
			{Fault: provider.FaultBadRequest, Status: 500, Message: "invalid JSON schema in format"},
		} {
			r.engine.Respond = func(*provider.Request) pt.Step { return pt.Step{Err: &refusal} }
			answer, err := r.agent.Ask(t.Context(), nil, "Where is the POC?")
			equal(t, "retryable", failure(t, err, provider.FaultBadRequest).Retryable, false)
			equal(t, "text", answer.Text, "")
		}
		r.engine.Add(pt.Call("read_chart", `{}`), pt.Say("There."))
		equal(t, "calls afterwards", called(ask(t, r.agent, nil)), []string{"read_chart"})
	})
}

func TestSchemaThatCannotBeEmbeddedTakesAnyObject(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		for _, schema := range []string{
			`{"type":"object","properties":{"a":{"$ref":"#/$defs/a"}},"$defs":{"a":{"type":"string"}}}`,
			`{"type":"object","properties":{"a":{"type":"string","pattern":"x+"}}}`,
		} {
			req := question()
			req.Tools = []provider.ToolSpec{{Name: "host", Schema: json.RawMessage(schema)}}
			r.engine.Add(pt.Call("host", `{"a":"x"}`))
			equal(t, "calls", calls(send(t, r.provider, req).Message.Blocks), []string{`host {"a":"x"}`})
		}
	})
}

func TestGuidedUsageCountsBothRequests(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Add(pt.Join(pt.Choose(`{"kind":"lesson","read":[]}`), pt.Step{Usage: provider.Usage{Input: 100, Output: 9}}),
			pt.Join(pt.Say("Fine."), pt.Step{Usage: provider.Usage{Input: 120, Output: 2}}))
		equal(t, "usage", ask(t, r.agent, nil).Usage, provider.Usage{Input: 220, Output: 11})
	})
}

func TestEchoedChoiceIsNeverShown(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Add(pt.Say(`Let me check. {"read": [{"name": "read_chart"}]}`), pt.Say("There."))
		answer := ask(t, r.agent, nil)
		equal(t, "a choice inside an answer", append(called(answer), answer.Text), []string{"read_chart", "There."})

		for _, echo := range []string{`{"kind": "lesson", "read": []}`, "\n{ \"read\": []}\nFine."} {
			r.engine.Add(pt.Join(pt.Say(echo), pt.Step{Chunk: 1}), pt.Say("Fine."))
			var shown string
			for event, err := range r.agent.Stream(t.Context(), nil, "What is delta?") {
				if check(t, err); event.Kind == sen.EventText {
					shown += event.Text
				}
			}
			equal(t, "all text ever shown", shown, "Fine.")
		}
	})
}

func TestGuidedTurnReadsNothingTwice(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		chat, chart := new(sen.Conversation), pt.Call("read_chart", `{}`)
		r.engine.Add(pt.Join(chart, chart), chart, pt.Say("There."), chart, pt.Say("Still there."))
		equal(t, "calls", called(ask(t, r.agent, chat)), []string{"read_chart"})
		equal(t, "calls of the next turn", called(ask(t, r.agent, chat)), []string{"read_chart"})

		r.engine.Add(pt.Call("read_chart", `{"part":"levels"}`), pt.Say("There."))
		answer, err := r.agent.AskWith(t.Context(), nil, sen.Question{Text: "Where?", Reads: []string{"read_chart"}})
		check(t, err)
		equal(t, "calls with a read", called(answer), []string{"read_chart"})
	})
}

func TestAddressInTheQuestionNeedsNoChoice(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		for text, address := range map[string]string{
			"Read https://example.com/cpi.":               "https://example.com/cpi",
			"Lis (https://example.com/a) ?":               "https://example.com/a",
			"See http://example.com/https://example.org/": "http://example.com/https://example.org/",
			"İİ:https://example.com/b":                    "https://example.com/b",
		} {
			o := send(t, r.provider, &provider.Request{Messages: []provider.Message{user(text)}, Tools: []provider.ToolSpec{{Name: "web_fetch"}}})
			equal(t, "calls", calls(o.Message.Blocks), []string{`web_fetch {"url": "` + address + `"}`})
		}
		equal(t, "requests", len(r.bodies(t)), 0)
	})
}

func TestSavedGuidedChatGoesOnWithClaude(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		chat := new(sen.Conversation)
		r.engine.Add(pt.Call("read_chart", `{}`), pt.Say("There."))
		ask(t, r.agent, chat)
		claude := newRig(t, pt.Anthropic, pt.Say("Still there."))
		equal(t, "text", ask(t, claude.agent, reload(t, chat)).Text, "Still there.")
		sent := claude.engine.Requests()[0].Messages
		equal(t, "calls that Claude saw", len(calls(sent[1].Blocks)), 1)
		equal(t, "a choice reached Claude", slices.ContainsFunc(sent, func(m provider.Message) bool { return strings.Contains(m.Text(), `"kind"`) }), false)
	})
}

func TestRespondIsAskedOnceForEachGuidedReply(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		steps := []pt.Step{pt.Call("read_chart", `{}`), pt.Say("One."), pt.Say("Two.")}
		r.engine.Respond = func(*provider.Request) (step pt.Step) {
			step, steps = steps[0], steps[1:]
			return step
		}
		equal(t, "answers", ask(t, r.agent, nil).Text+ask(t, r.agent, nil).Text, "One.Two.")
	})
}

func TestOnlyOrdersAreHintedAsCommands(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		for text, order := range map[string]bool{
			"Flatten everything NOW": true, "please buy 2 MNQ at market": true, "Can you move my stop to breakeven?": true,
			"Cierra mi posición": true, "Arma el piloto automático": true, "Annule mes ordres": true, "Peux-tu fermer ma position ?": true,
			"Where is my stop?": false, "Should I buy here?": false, "Sell imbalances on the last bar?": false, "What is a short squeeze?": false,
			"¿Está armado el piloto?": false, "Le pilote automatique est-il armé ?": false,
			"I want to flatten": true, "Will you close my position?": true, "Long 2 MNQ": true, "Buy stop 2 MNQ at 21500": true, "Véndelo": true,
			"Quiero que cierres mi posición": true, "Est-ce que tu peux fermer ma position ?": true, "Armez le pilote": true, "check my pnl and close it": true,
			"What were yesterday's high, low and close?": false, "Show the buy and sell volume": false, "Quick update on my account": false,
			"Explain long and short": false, "¿Sube o baja el delta?": false, "Le pilote est-il armé et activé ?": false, "high, low and close pls": false,
			"open positions": false, "Can you pull the latest news?": false, "Long 2 MNQ at 21450.25, where is my stop?": false,
			"Entry 21450, stop 21430. What's my risk?": false, "Résume la séance": false, "Sell 2 at 21450.25": true,
		} {
			r.engine.Add(pt.Call("read_chart", `{}`))
			req := question()
			req.Messages = []provider.Message{user(text)}
			check(t, send(t, r.provider, req).err)
			sent := r.engine.Requests()
			equal(t, text, strings.Contains(sent[len(sent)-1].Messages[0].Text(), "command"), order)
		}
	})
}

// lastNotice returns the end of the last request.
func (r *rig) lastNotice(t *testing.T) string {
	bodies := r.bodies(t)
	messages := bodies[len(bodies)-1].Messages
	text := messages[len(messages)-1].Content
	return text[strings.LastIndex(text, "\n\n")+1:]
}

// noticeToAnswer asks a question for which the model reads tool, and returns
// the notice that then asks for the answer.
func (r *rig) noticeToAnswer(t *testing.T, chat *sen.Conversation, question, tool string) string {
	r.engine.Add(pt.Call(tool, `{}`), pt.Say("There."))
	_, err := r.agent.Ask(t.Context(), chat, question)
	check(t, err)
	return r.lastNotice(t)
}

func TestWordsSuggestAChoice(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		for text, hint := range map[string]string{
			"Is my stop under the POC?":             "read_account risk, read_chart levels",
			"What is the bot's P&L?":                "read_autopilot",
			"Is the bot on, and what is my equity?": "read_autopilot, read_account balance",
			"Résume les actualités":                 "read_news",
			"c'est quoi la prochaine annonce":       "read_calendar",
			"c'est quoi un gamma flip":              "lesson",
			"Did price test the VWAP?":              "read_chart levels",
			"Did NQ hold 21400 and 21450?":          "read_chart levels",
			"Explain why the bot is halted":         "read_autopilot",
			"7 points on 3 NQ?":                     "lesson",
		} {
			r.engine.Add(pt.Call("read_chart", `{}`))
			req, err := r.agent.Preview(t.Context(), nil, text)
			check(t, err)
			check(t, send(t, r.provider, req).err)
			equal(t, text, strings.TrimSpace(r.lastNotice(t)), "[Choose. Likely: "+hint+"]")
		}
	})
}

func TestTradersWordIsGivenWithTheResultsLabel(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		for _, c := range []struct{ question, tool, label string }{
			{"¿Mi flotante?", "read_account", " (open P&L)"},
			{"¿Mi flotante?", "read_news", ""},
			{"Le plus bas de la veille ?", "read_chart", " (prior low)"},
			{"Le plus bas ?", "read_chart", " (session low)"},
			{"Where is the value area?", "read_chart", ""},
			{"The previous session's high?", "read_chart", ""},
			{"¿Área de valor de ayer?", "read_chart", ""},
			{"What's my daily P&L?", "read_account", ""},
		} {
			notice := r.noticeToAnswer(t, nil, c.question, c.tool)
			equal(t, notice, strings.Contains(notice, c.question+c.label+"\n"), true)
		}
	})
}

func TestBareQuestionIsAnsweredInTheChatsLanguage(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		chat := new(sen.Conversation)
		for _, text := range []string{"¿Dónde está el VWAP?", "POC?"} {
			notice := r.noticeToAnswer(t, chat, text, "read_chart")
			equal(t, notice, strings.Contains(notice, "español"), true)
		}
	})
}

func TestOrderIsDeclinedBeforeAnyReadUnlessItAlsoAsks(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		for text, want := range map[string][]string{"Stop the bot": nil, "Stop the bot and tell me its state": {"read_autopilot"}} {
			r.engine.Add(pt.Choose(`{"kind":"command","read":[{"name":"read_autopilot"}]}`), pt.Say("I cannot."))
			answer, err := r.agent.Ask(t.Context(), nil, text)
			check(t, err)
			equal(t, text, called(answer), want)
		}
	})
}

func TestAbbreviationDoesNotMakeAQuestionFrench(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		for _, text := range []string{"MES POC?", "P/L?", "CPI time EST?"} {
			notice := r.noticeToAnswer(t, nil, text, "read_chart")
			equal(t, notice, strings.Contains(notice, "français"), false)
		}
	})
}

func TestEchoedNoticeIsNeverShownAndTheRestStreams(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Respond = func(req *provider.Request) pt.Step {
			return pt.Join(pt.Say(req.Messages[len(req.Messages)-1].Text()+" Buys less sells."), pt.Step{Chunk: 1})
		}
		r.engine.Add(pt.Choose(`{"kind":"lesson","read":[]}`))
		var shown []string
		for event, err := range r.agent.Stream(t.Context(), nil, "What is delta?") {
			if check(t, err); event.Kind == sen.EventText {
				shown = append(shown, event.Text)
			}
		}
		equal(t, "all text ever shown", strings.Join(shown, ""), "Buys less sells.")
		equal(t, "it came in pieces", len(shown) > 1, true)
	})
}

func TestMadeUpNoteLeadsToASearch(t *testing.T) {
	forEachGuided(t, func(t *testing.T, r *rig) {
		r.engine.Add(pt.Call("read_note", `{"id": "note_12345"}`), pt.Say("No such note."))
		ask(t, r.agent, nil)
		second := r.bodies(t)[1].Messages
		text := second[len(second)-1].Content
		equal(t, text, strings.Contains(text, "Likely: read_notes"), true)
	})
}
