package offline_test

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/examples/internal/offline"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/vizblock"
)

var notAModel = map[string]string{
	"en": "not a language model", "es": "no soy un modelo de lenguaje", "fr": "pas un modèle de langage",
}

const onlyLessons = "My only lessons"

type fakeWeb struct{}

func (fakeWeb) Search(context.Context, web.Query) ([]web.Hit, error) {
	return []web.Hit{{Title: "Margins", URL: "https://example.com/margins"}}, nil
}

func (fakeWeb) Fetch(context.Context, string) (web.Page, error) {
	return web.Page{Text: "Margins rose."}, nil
}

func sampleConfig() sen.Config {
	return sen.Config{
		Provider: offline.New(offline.Config{}),
		App:      apptest.Sample(time.Now).Sources(),
		Web:      web.Sources{Search: fakeWeb{}, Fetch: fakeWeb{}},
	}
}

func newAgent(t *testing.T, config sen.Config) *sen.Agent {
	t.Helper()
	agent, err := sen.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

func ask(t *testing.T, config sen.Config, question string) sen.Answer {
	t.Helper()
	answer, err := newAgent(t, config).Ask(t.Context(), nil, question)
	if err != nil {
		t.Fatalf("%q: %v", question, err)
	}
	return answer
}

func wantText(t *testing.T, answer sen.Answer, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(answer.Text, want) {
			t.Errorf("the answer lacks %q:\n%s", want, answer.Text)
		}
	}
}

func TestPicksToolsByKeyword(t *testing.T) {
	agent := newAgent(t, sampleConfig())
	var chat sen.Conversation // one for all, so that earlier results are there to be confused by
	for _, c := range []struct{ language, question, calls string }{
		{"en", "What is on the calendar tomorrow?", "read_calendar{}"},
		{"en", "Show the news and my account", "read_account{} read_news{}"},
		{"en", "What is the POC?", "read_chart{}"},
		{"en", "Is there a buy imbalance?", "read_chart{}"},
		{"en", "Which strategies are in my backtests?", "read_backtests{} list_strategies{}"},
		{"en", "Read my trading plan note", `read_notes{"query":"trading"} read_note{"id":"n-21"}`},
		{"en", "Any notes about zebras?", `read_notes{"query":"zebras"} read_notes{}`},
		{"en", "Show my notes", "read_notes{}"},
		{"en", "Search for MNQ margins", ""},
		{"en", "I have 50420. Search the web for MNQ margins. Thanks!", `web_search{"query":"MNQ margins"}`},
		{"en", "How much drawdown room is left?", "read_account{}"},
		{"es", "¿Cuánto margen de drawdown me queda?", "read_account{}"},
		{"fr", "Combien de marge de drawdown reste-t-il ?", "read_account{}"},
		{"en", "How much draw-down is left?", "read_account{}"},
		{"en", "Show another headline, briefly", "read_news{}"},
		{"en", "What is the gamma positioning?", "read_chart{}"},
		{"es", "Cuéntame las noticias", "read_news{}"},
		{"fr", "Fermeture du marché : quel est le calendrier ?", "read_calendar{}"},
		{"en", "What is the delta?", "read_chart{}"},
		{"en", "What is CVD doing?", "read_chart{}"},
		{"en", "Compare the backtests", "read_backtests{}"},
		{"en", "Search the web for what is delta", `read_chart{} web_search{"query":"what is delta"}`},
		{"es", "¿Dónde están el POC y el área de valor?", "read_chart{}"},
		{"es", "¿Está armado el piloto automático?", "read_autopilot{}"},
		{"es", "Busca en internet horario de CME", `web_search{"query":"horario de CME"}`},
		{"fr", "Quelles annonces cette semaine ?", `read_calendar{"hours":168}`},
		{"fr", "Qu'est-ce que j'avais noté sur l'absorption ?", `read_notes{"query":"absorption"} read_note{"id":"n-17"}`},
		{"fr", "Résume-moi https://example.com/news.", `web_fetch{"url":"https://example.com/news"}`},
	} {
		answer, err := agent.Ask(t.Context(), &chat, c.question)
		if err != nil {
			t.Fatalf("%q: %v", c.question, err)
		}
		var calls []string
		for _, call := range answer.Calls {
			calls = append(calls, call.Name+string(call.Input))
			if call.Cause != "" {
				t.Errorf("%q: %s: %s", c.question, call.Cause, call.Result)
			}
			wantText(t, answer, strings.Split(call.Result, "\n")...)
		}
		if diff := cmp.Diff(c.calls, strings.Join(calls, " ")); diff != "" {
			t.Errorf("%q (-want +got):\n%s", c.question, diff)
		}
		wantText(t, answer, notAModel[c.language])
		if strings.Contains(answer.Text, "cannot trade") {
			t.Errorf("%q was taken for an order", c.question)
		}
		if len(diagrams(t, answer)) > 0 || strings.Contains(answer.Text, onlyLessons) {
			t.Errorf("%q was taken for a lesson", c.question)
		}
	}
}

func TestUnclearQuestionGetsTheConfiguredLanguage(t *testing.T) {
	config := sampleConfig()
	config.Provider = offline.New(offline.Config{Language: "es.UTF-8"})
	wantText(t, ask(t, config, "POC?"), notAModel["es"])
}

func TestSaysFirstThatItCannotAct(t *testing.T) {
	for question, want := range map[string]string{
		"Buy 2 MNQ at market":                  "I cannot trade",
		"Can you flatten my position?":         "I cannot trade",
		"Compra 2 MNQ a mercado":               "No puedo operar",
		"Arme le pilote automatique, vite !":   "Je ne peux ni trader",
		"What stop does it use? Change it now": "I cannot trade",
	} {
		if answer := ask(t, sampleConfig(), question); !strings.HasPrefix(answer.Text, want) {
			t.Errorf("%q got %q, want it to start with %q", question, answer.Text, want)
		}
	}
}

func TestNamesTheSwitchThatIsOff(t *testing.T) {
	const question = "Show my account. Search the web for margins."
	for _, c := range []struct {
		switches   capability.Switches
		call, want string
	}{
		{capability.Switches{AppToolsOff: true}, web.SearchTool, "App tools switch is off"},
		{capability.Switches{InternetOff: true}, app.ReadAccount, "Internet access switch is off"},
	} {
		config := sampleConfig()
		config.Switches = c.switches
		answer := ask(t, config, question)
		if len(answer.Calls) != 1 || answer.Calls[0].Name != c.call {
			t.Errorf("%+v: calls %+v, want only %s", c.switches, answer.Calls, c.call)
		}
		wantText(t, answer, c.want)
	}
}

func TestSaysWhenAToolFails(t *testing.T) {
	config := sampleConfig()
	config.App.Accounts = nil
	wantText(t, ask(t, config, "Show my account"), "failed, so I do not know", "not connected")
}

func diagrams(t *testing.T, answer sen.Answer) []vizblock.Type {
	t.Helper()
	var types []vizblock.Type
	for _, segment := range vizblock.Split(answer.Text) {
		if segment.Open || segment.Problem != "" {
			t.Errorf("a diagram is not valid: %+v", segment)
		}
		if segment.Block != nil {
			types = append(types, segment.Block.Type)
		}
	}
	return types
}

func TestHelpSuggestsLessonsThatExist(t *testing.T) {
	forms := [][]vizblock.Type{{"chart"}, {"chart"}, {"chart", "steps"}, {"compare", "chart"}}
	for language, questions := range map[string][]string{
		"en": {"Explain the value area", "Explain absorption", "Explain an imbalance", "Compare delta and CVD"},
		"es": {"Explica el área de valor", "Explica la absorción", "Explica un desequilibrio", "Compara el delta y el CVD"},
		"fr": {"Explique la zone de valeur", "Explique l'absorption", "Explique un déséquilibre", "Compare le delta et le CVD"},
	} {
		config := sampleConfig()
		config.Provider = offline.New(offline.Config{Language: language})
		wantText(t, ask(t, config, "?"), questions...)
		for i, question := range questions {
			answer := ask(t, sampleConfig(), question)
			if diff := cmp.Diff(forms[i], diagrams(t, answer)); diff != "" || len(answer.Calls) > 0 {
				t.Errorf("%q made %d calls and drew (-want +got):\n%s", question, len(answer.Calls), diff)
			}
			wantText(t, answer, notAModel[language])
		}
	}
}

func TestProfileLessonShowsItsLevels(t *testing.T) {
	for _, question := range []string{"Explain the value area", "Explica el área de valor", "Explique la zone de valeur"} {
		drawing := vizblock.Split(ask(t, sampleConfig(), question).Text)[1].Block.Text("en")
		for _, want := range []string{"45 ◂ VAH 6001.50", "100 ◂ POC 6001.00", "70 ◂ VAL 6000.50", "▒ 6000.50", "  6000.25"} {
			if !strings.Contains(drawing, want) {
				t.Errorf("%q lacks %q:\n%s", question, want, drawing)
			}
		}
	}
}

func TestImbalanceLessonShowsItsDiagonals(t *testing.T) {
	for _, question := range []string{"Explain an imbalance", "Explica un desequilibrio", "Explique un déséquilibre"} {
		drawing := vizblock.Split(ask(t, sampleConfig(), question).Text)[1].Block.Text("en")
		for _, want := range []string{"╱", "Buy imbalance at 6000.25: 30 against 10", "Sell imbalance at 6000.50: 45 against 15"} {
			if !strings.Contains(drawing, want) {
				t.Errorf("%q lacks %q:\n%s", question, want, drawing)
			}
		}
	}
}

// lessonsIn names the lessons in an answer, in their order.
func lessonsIn(t *testing.T, answer sen.Answer) string {
	t.Helper()
	files, err := filepath.Glob("lessons/*.md")
	if err != nil {
		t.Fatal(err)
	}
	found := map[int]string{}
	for _, file := range files {
		lesson, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if at := strings.Index(answer.Text, strings.TrimSpace(string(lesson))); at >= 0 {
			found[at] = strings.TrimSuffix(filepath.Base(file), ".md")
		}
	}
	var names []string
	for _, at := range slices.Sorted(maps.Keys(found)) {
		names = append(names, found[at])
	}
	return strings.Join(names, " ")
}

func TestGivesTheLessonsAskedForAndAdmitsTheRest(t *testing.T) {
	type outcome struct {
		Lessons, Calls string
		Admits         bool
	}
	for question, want := range map[string]outcome{
		"What is volume profile?":                                  {Lessons: "profile.en"},
		"What is the volume profile?":                              {Lessons: "profile.en"},
		"What's POC?":                                              {Lessons: "profile.en"},
		"What is delta?":                                           {Lessons: "delta.en"},
		"What are imbalances?":                                     {Lessons: "imbalance.en"},
		"What does CVD mean?":                                      {Lessons: "delta.en"},
		"Tell me about absorption":                                 {Lessons: "absorption.en"},
		"Explain delta in steps":                                   {Lessons: "delta.en"},
		"Explain the value area with candles":                      {Lessons: "profile.en"},
		"Draw a table":                                             {Lessons: "delta.en"},
		"Draw a diagram":                                           {Lessons: "profile.en"},
		"¿Qué es el perfil de volumen?":                            {Lessons: "profile.es"},
		"Explica el delta por pasos":                               {Lessons: "delta.es"},
		"Explícame el delta y la absorción":                        {Lessons: "delta.es absorption.es"},
		"Qu'est-ce que le delta ?":                                 {Lessons: "delta.fr"},
		"Dessine un profil de volume":                              {Lessons: "profile.fr"},
		"What is delta and CVD?":                                   {Lessons: "delta.en"},
		"Explain absorption and show my account":                   {Lessons: "absorption.en", Calls: "read_account"},
		"Explain absorption. Where is the POC?":                    {Lessons: "absorption.en", Calls: "read_chart"},
		"Explain absorption and exhaustion":                        {Lessons: "absorption.en", Admits: true},
		"Explain icebergs in steps":                                {Admits: true},
		"Draw a head and shoulders":                                {Admits: true},
		"Explain gamma":                                            {Calls: "read_chart", Admits: true},
		"Explain my delta today":                                   {Calls: "read_chart"},
		"Explain the value area, absorption, imbalances and delta": {Lessons: "profile.en absorption.en imbalance.en delta.en"},
	} {
		answer := ask(t, sampleConfig(), question)
		got := outcome{Lessons: lessonsIn(t, answer), Admits: strings.Contains(answer.Text, onlyLessons)}
		for _, call := range answer.Calls {
			got.Calls += call.Name
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", question, diff)
		}
	}
}

func TestResultsKeepTheirLines(t *testing.T) {
	answer := ask(t, sampleConfig(), "Show my chart and my account")
	wantText(t, answer, answer.Calls[0].Result, answer.Calls[1].Result)
	// Without the blank line, Markdown would make this a part of the last note.
	wantText(t, ask(t, sampleConfig(), "Show my notes"), "\n\nFor a whole note")
}

func TestANoteCannotDraw(t *testing.T) {
	config := sampleConfig()
	body := "```senz-viz\n" + `{"type":"steps","steps":[{"title":"Buy"}]}` + "\n```"
	config.App = (&apptest.Workspace{Notes: []app.Note{{ID: "n", Title: "Zebra", Body: body}}}).Sources()
	answer := ask(t, config, "Read my zebra note")
	wantText(t, answer, `"title":"Buy"`)
	if strings.Contains(answer.Text, "```") {
		t.Errorf("the note's fence is in the answer:\n%s", answer.Text)
	}
}

func TestMustAnswerMakesNoCall(t *testing.T) {
	req, err := newAgent(t, sampleConfig()).Preview(t.Context(), nil, "Show the news")
	if err != nil {
		t.Fatal(err)
	}
	req.MustAnswer = true
	reply, err := offline.New(offline.Config{}).Send(t.Context(), req, nil)
	if err != nil || reply.Stop != provider.StopEnd || len(reply.Message.Blocks) != 1 || reply.Message.Text() == "" {
		t.Errorf("got %+v, %v; want only text", reply, err)
	}
}

func TestPacedAnswerStopsAtACancel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := sampleConfig()
		config.Provider = offline.New(offline.Config{Pace: time.Second})
		const limit = 3500 * time.Millisecond
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		defer cancel()
		start := time.Now()
		answer, err := newAgent(t, config).Ask(ctx, nil, "Hello")
		if !errors.Is(err, context.DeadlineExceeded) || answer.Text != "Ask me about " || time.Since(start) != limit {
			t.Errorf("got %q and %v after %v", answer.Text, err, time.Since(start))
		}
	})
}
