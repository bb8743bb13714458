package capability_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
	"github.com/senzoukria/sen/tools/web"
)

var (
	claude = provider.Engine{Name: "Claude", Model: "sonnet", ClientTools: true, ServerWeb: true}
	groq   = provider.Engine{Name: "Groq", Model: "oss", ClientTools: true}
	talker = provider.Engine{Name: "Ollama", Model: "tiny", Local: true}

	all      = new(apptest.Workspace).Sources()
	searcher = web.Sources{Search: struct{ web.Searcher }{}}
	approver = struct{ web.Approver }{}
)

func TestSwitchesEngineAndSourcesDecideWhatIsOn(t *testing.T) {
	const (
		on          = capability.Reason("")
		switchOff   = capability.ReasonSwitchOff
		unreachable = capability.ReasonUnreachable
		noTools     = capability.ReasonNoClientTools
		missing     = capability.ReasonNotConnected
	)
	type reasons = []capability.Reason
	tests := []struct {
		name  string
		setup capability.Setup
		want  reasons
		offer capability.Offer
	}{
		{"Claude has its own web", capability.Setup{Engine: claude, App: all, Web: searcher},
			reasons{on, on, on, on, on, on}, capability.Offer{App: true, ServerWeb: true}},
		{"Groq uses the host's", capability.Setup{Engine: groq, App: all, Web: searcher},
			reasons{on, on, on, on, on, on}, capability.Offer{App: true, ClientWeb: true}},
		{"an Approver gives Claude the host's", capability.Setup{Engine: claude, App: all, Web: web.Sources{Search: searcher.Search, Approver: approver}},
			reasons{on, on, on, on, on, on}, capability.Offer{App: true, ClientWeb: true}},
		{"an Approver with no source leaves Claude no web", capability.Setup{Engine: claude, App: all, Web: web.Sources{Approver: approver}},
			reasons{on, missing, on, on, on, on}, capability.Offer{App: true}},
		{"an Approver needs client tools", capability.Setup{Engine: provider.Engine{ServerWeb: true}, Web: web.Sources{Search: searcher.Search, Approver: approver}},
			reasons{noTools, noTools, noTools, noTools, noTools, noTools}, capability.Offer{}},
		{"a fault is enough to turn all off", capability.Setup{Engine: claude, App: all, Fault: provider.FaultAuth},
			reasons{unreachable, unreachable, unreachable, unreachable, unreachable, unreachable}, capability.Offer{}},
		{"nothing connected", capability.Setup{Engine: groq},
			reasons{missing, missing, missing, missing, missing, missing}, capability.Offer{App: true}},
		{"one source of two is enough", capability.Setup{Engine: groq, App: app.Sources{News: all.News, Autopilot: all.Autopilot, Notes: all.Notes}},
			reasons{missing, missing, missing, on, missing, on}, capability.Offer{App: true}},
		{"Internet off", capability.Setup{Engine: claude, App: all, Switches: capability.Switches{InternetOff: true}},
			reasons{on, switchOff, on, on, on, on}, capability.Offer{App: true}},
		{"App tools off", capability.Setup{Engine: groq, App: all, Web: searcher, Switches: capability.Switches{AppToolsOff: true}},
			reasons{switchOff, on, switchOff, switchOff, switchOff, switchOff}, capability.Offer{ClientWeb: true}},
		{"no tools comes before not connected", capability.Setup{Engine: talker, Web: searcher},
			reasons{noTools, noTools, noTools, noTools, noTools, noTools}, capability.Offer{}},
		{"a switch comes before unreachable", capability.Setup{Engine: talker, Unreachable: true, Switches: capability.Switches{InternetOff: true}},
			reasons{unreachable, switchOff, unreachable, unreachable, unreachable, unreachable}, capability.Offer{}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			grid := capability.Resolve(tt.setup)
			var got reasons
			for _, item := range grid.Items {
				got = append(got, item.Reason)
				if item.On != (item.Reason == "") || item.On != (item.Why == "") {
					t.Errorf("item contradicts itself: %+v", item)
				}
			}
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Errorf("reasons (-want +got):\n%s", diff)
			}
			if grid.Offer != tt.offer {
				t.Errorf("offer = %+v, want %+v", grid.Offer, tt.offer)
			}
			var again capability.Grid
			data, err := json.Marshal(grid)
			if err != nil || json.Unmarshal(data, &again) != nil || !cmp.Equal(grid, again) {
				t.Errorf("no round trip: %v\n%s", err, cmp.Diff(grid, again))
			}
		})
	}
}

func TestWordsMatchGolden(t *testing.T) {
	var b strings.Builder
	for _, language := range []string{"en", "es", "fr"} {
		grid := capability.Resolve(capability.Setup{Engine: claude, App: all, Language: language})
		fmt.Fprintf(&b, "# %s\n", grid.Title)
		for _, item := range grid.Items {
			fmt.Fprintf(&b, "%s: %s %v\n", item.ID, item.Label, item.Tools)
		}
		for _, setup := range []capability.Setup{
			{Engine: claude, Switches: capability.Switches{InternetOff: true}},
			{Engine: groq, Web: searcher, Switches: capability.Switches{AppToolsOff: true}},
			{Engine: talker},
			{Unreachable: true},
		} {
			setup.Language = language
			grid := capability.Resolve(setup)
			fmt.Fprintf(&b, "%s\n  chart: %s\n  web: %q\n", grid.Note, grid.Items[0].Why, grid.Items[1].Why)
		}
	}
	testenv.Golden(t, "testdata/words.golden", b.String())
}

func TestGridNamesWhyTheEngineWasNotDescribed(t *testing.T) {
	for _, tt := range []struct {
		fault          provider.Fault
		language, want string
	}{
		{provider.FaultAuth, "en", "key"},
		{provider.FaultAuth, "es", "clave"},
		{provider.FaultAuth, "fr", "clé"},
		{provider.FaultNoCredit, "en", "credit"},
		{provider.FaultNoModel, "en", "does not have this model"},
		{provider.FaultRateLimit, "en", "usage limit"},
		{provider.FaultOverload, "en", "overloaded"},
		{provider.FaultBadReply, "en", "check the address"},
		{provider.FaultUnreachable, "en", "cannot be reached"},
		{"from a later release", "en", "cannot be reached"},
	} {
		grid := capability.Resolve(capability.Setup{Engine: groq, Unreachable: true, Fault: tt.fault, Language: tt.language})
		for _, item := range grid.Items {
			if !strings.Contains(item.Why, tt.want) {
				t.Errorf("after %s, %s says %q, want %q in it", tt.fault, item.ID, item.Why, tt.want)
			}
		}
	}
}

func TestOnlyALocalEngineIsCalledLocal(t *testing.T) {
	for _, name := range []string{"Ollama", "OpenAI-compatible", ""} {
		for _, language := range []string{"en", "es", "fr"} {
			for _, local := range []bool{true, false} {
				engine := provider.Engine{Name: name, Model: "gpt-oss:120b", Local: local}
				grid := capability.Resolve(capability.Setup{Engine: engine, Fault: provider.FaultUnreachable, Language: language})
				for _, text := range []string{grid.Note, grid.Items[0].Why} {
					if strings.Contains(text, "local") != local {
						t.Errorf("for %+v the grid says %q", engine, text)
					}
				}
			}
		}
	}
}

func TestLanguageComesFromTheTagsFirstPart(t *testing.T) {
	for tag, want := range map[string]string{
		"es-MX": "Lo que puedo hacer aquí", "ES": "Lo que puedo hacer aquí", "fr_CA.UTF-8": "Ce que je peux faire ici",
		"": "What I can do here", "de": "What I can do here", "est": "What I can do here",
	} {
		if got := capability.Resolve(capability.Setup{Language: tag}).Title; got != want {
			t.Errorf("title for %q = %q, want %q", tag, got, want)
		}
	}
}

func ExampleSetup_fault() {
	grid := capability.Resolve(capability.Setup{Engine: provider.Engine{Name: "Groq"}, Fault: provider.FaultAuth})
	fmt.Println(grid.Items[0].Why)
	// Output: The engine did not accept the API key; check the key, or choose another engine.
}

func ExampleResolve() {
	grid := capability.Resolve(capability.Setup{
		Engine:   provider.Engine{Name: "Claude", ClientTools: true, ServerWeb: true},
		Switches: capability.Switches{InternetOff: true},
		App:      apptest.Sample(nil).Sources(),
		Language: "es",
	})
	fmt.Println(grid.Title)
	for _, item := range grid.Items[:2] {
		fmt.Printf("%s: %v %q\n", item.Label, item.On, item.Why)
	}
	// Output:
	// Lo que puedo hacer aquí
	// Leer tu gráfico y tus módulos: true ""
	// Buscar en la web y leer páginas: false "El interruptor Acceso a Internet está desactivado."
}
