package prompt_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/prompt"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/vizblock"
)

var everything = capability.Setup{
	Engine: provider.Engine{ClientTools: true},
	App:    new(apptest.Workspace).Sources(),
	Web:    web.Sources{Search: struct{ web.Searcher }{}, Fetch: struct{ web.Fetcher }{}},
}

func variants() []capability.Setup {
	partly, switchedOff, noTools := everything, everything, everything
	partly.App.Accounts, partly.Switches.InternetOff = nil, true
	switchedOff.Switches.AppToolsOff = true
	noTools.Engine.ClientTools = false
	return []capability.Setup{partly, switchedOff, noTools}
}

func TestSystem(t *testing.T) {
	testenv.Golden(t, "testdata/system.golden", prompt.System(capability.Resolve(everything), "")+"\n")

	guided := everything
	guided.Engine.Guided = true
	testenv.Golden(t, "testdata/guided.golden", prompt.System(capability.Resolve(guided), "")+"\n")

	var endings strings.Builder
	for _, setup := range variants() {
		_, ending, _ := strings.Cut(prompt.System(capability.Resolve(setup), "The host's own words."), "# What you can do now")
		endings.WriteString(ending + "\n----")
	}
	testenv.Golden(t, "testdata/endings.golden", endings.String()+"\n")
}

func TestPromptAndToolsFitASmallWindow(t *testing.T) {
	var specs []provider.ToolSpec
	for _, tool := range append(app.Tools(everything.App), web.Tools(everything.Web)...) {
		s := tool.Spec()
		specs = append(specs, provider.ToolSpec{Name: s.Name, Description: s.Description, Schema: s.Schema})
	}
	encoded, err := json.Marshal(specs)
	if err != nil || len(specs) != 11 {
		t.Fatalf("%d specs, error %v", len(specs), err)
	}
	for _, setup := range append(variants(), everything) {
		system := prompt.System(capability.Resolve(setup), "")
		t.Logf("prompt %d + specs %d bytes", len(system), len(encoded))
		if size := len(system) + len(encoded); size >= 7000 {
			t.Errorf("the prompt and the specs take %d bytes, want under 7000", size)
		}
	}
}

func TestExampleDiagramsAreValid(t *testing.T) {
	var drawn []vizblock.Type
	for _, s := range vizblock.Split(prompt.System(capability.Grid{}, "")) {
		if s.Problem != "" || s.Open {
			t.Errorf("%s\n%s", s.Problem, s.Text)
		}
		if s.Block != nil {
			drawn = append(drawn, s.Block.Type)
		}
	}
	if diff := cmp.Diff([]vizblock.Type{"chart", "steps", "compare"}, drawn); diff != "" {
		t.Error(diff)
	}
}

func ExampleSystem() {
	grid := capability.Resolve(capability.Setup{
		Engine:   provider.Engine{ClientTools: true, ServerWeb: true},
		Switches: capability.Switches{AppToolsOff: true},
	})
	system := prompt.System(grid, "Call the trader Captain.")
	fmt.Println(strings.Contains(system, "the App tools switch is off"))
	fmt.Println(strings.HasSuffix(system, "Call the trader Captain."))
	// Output:
	// true
	// true
}
