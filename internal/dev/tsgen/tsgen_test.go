package tsgen

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/capability"
	"github.com/senzoukria/sen/figures"
	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/provider/providertest"
	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
	"github.com/senzoukria/sen/tools/web"
	"github.com/senzoukria/sen/vizblock"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func marshal(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	check(t, err)
	return string(data)
}

func TestDeclarationsAreCurrent(t *testing.T) {
	files, err := Generate(testenv.Root(t))
	check(t, err)
	for name, text := range files {
		testenv.Golden(t, filepath.Join(testenv.Root(t), "typescript", "types", name), text)
	}
}

// Go's tools look into node_modules as into any folder.
func TestNoPackageBringsGoFiles(t *testing.T) {
	check(t, fs.WalkDir(os.DirFS(testenv.Root(t)), "typescript", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".go" || filepath.Base(path) == "go.mod" {
			t.Errorf("%s would be taken for part of Sen", path)
		}
		return err
	}))
}

// A program is TypeScript that compiles only if the declarations are right.
type program struct {
	strings.Builder
	t *testing.T
}

// accepts demands that value's JSON is a typ.
func (p *program) accepts(typ string, value any) {
	fmt.Fprintf(p, "(%s) satisfies %s;\n", marshal(p.t, value), typ)
}

// refuses demands that text is no typ.
func (p *program) refuses(typ, text string) {
	fmt.Fprintf(p, "// @ts-expect-error\n(%s) satisfies %s;\n", text, typ)
}

// compile runs tsc on p and the committed declarations, with each union ending in unionEnd.
func (p *program) compile(unionEnd string) {
	t, dir := p.t, p.t.TempDir()
	paths, err := filepath.Glob(filepath.Join(testenv.Root(t), "typescript", "types", "*.d.ts"))
	check(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		check(t, err)
		name := filepath.Base(path)
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(string(text), anyString, unionEnd)), 0o644))
		fmt.Fprintf(p, "import type * as %s from \"./%[1]s.js\";\n", strings.TrimSuffix(name, ".d.ts"))
	}
	check(t, os.WriteFile(filepath.Join(dir, "check.ts"), []byte(p.String()), 0o644))
	const config = `{"compilerOptions": {"strict": true, "exactOptionalPropertyTypes": true, "noEmit": true, "lib": ["es2022"], "types": []}}`
	check(t, os.WriteFile(filepath.Join(dir, "tsconfig.json"), []byte(config), 0o644))
	testenv.TSC(t, "--project", dir)
}

const diagram = "\n```senz-viz\n" + `{"type":"compare","columns":["Bid","Ask"],"rows":[{"label":"Who","cells":["Sellers","Buyers"]}]}` + "\n```\n"

// ask runs a script against the sample workspace.
func ask(t *testing.T, script ...providertest.Step) (events []sen.Event, turns []sen.Turn, grid capability.Grid) {
	synctest.Test(t, func(t *testing.T) {
		engine := providertest.New(script...)
		engine.Engine.Images, engine.Engine.ServerWeb = true, true
		agent, err := sen.New(sen.Config{Provider: engine, App: apptest.Sample(time.Now).Sources()})
		check(t, err)
		grid, err = agent.Capabilities(t.Context())
		check(t, err)
		const pixel = "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
		q := sen.Question{Text: "Is 21000.25 near?", Reads: []string{app.ReadChart}, Images: []provider.Image{{Data: []byte(pixel)}}}
		var chat sen.Conversation
		for event, err := range agent.StreamWith(t.Context(), &chat, q) {
			if err != nil && event.Kind != sen.EventDone {
				t.Fatal(err)
			}
			events = append(events, event)
		}
		turns = chat.Turns()
	})
	return events, turns, grid
}

// The unions are closed here, so that a value which they lack is caught too.
func TestRealJSONFitsTheDeclarations(t *testing.T) {
	p := &program{t: t}
	for _, script := range [][]providertest.Step{
		{
			providertest.Join(providertest.Think("Look first."), providertest.Call(app.ReadAccount, `{}`), providertest.Call("buy", `{}`)),
			providertest.Join(providertest.Say("The POC is 214"), providertest.Cut()),
			providertest.Join(providertest.Search("CPI", "https://example.com/cpi"), providertest.Say("The last price is 31867.25."+diagram)),
		},
		{providertest.Call(app.ReadAccount, `{}`), providertest.Fail(provider.FaultAuth)},
	} {
		events, turns, grid := ask(t, script...)
		p.accepts("sen.Event[]", events)
		p.accepts("sen.Turn[]", turns)
		p.accepts("sen.Part[]", turns[0].Answer.Parts())
		p.accepts("figures.Figure[] | null", figures.Check(turns))
		p.accepts("vizblock.Segment[] | null", vizblock.Split(turns[0].Answer.Text))
		p.accepts("capability.Grid", grid)
	}
	w := apptest.Sample(time.Now)
	p.accepts("app.Chart[]", append(w.OtherCharts, w.Chart))
	p.accepts("app.List<app.Account>", app.List[app.Account]{Items: w.Accounts, AsOf: w.AsOf})
	p.accepts("app.Event[]", w.Events)
	p.accepts("app.Headline[]", w.Headlines)
	p.accepts("app.Run[]", w.Runs)
	p.accepts("app.Strategy[]", w.Strategies)
	p.accepts("app.Autopilot", w.Autopilot)
	p.accepts("app.Note[]", w.Notes)
	for _, want := range []string{`"wait_ms"`, `"retract"`, `"thinking"`, `"image/gif"`, `"unsourced"`, `"block"`, `"server":true`, `"auth"`, `"unknown_tool"`} {
		if !strings.Contains(p.String(), want) {
			t.Errorf("no sample has %s", want)
		}
	}
	p.refuses("sen.Event", `{"kind":"new"}`)
	p.compile("")
}

func TestDeclarationsHaveEveryMemberAndNoOther(t *testing.T) {
	p := &program{t: t}
	p.WriteString("type Full<T> = T extends string ? T : T extends object ? { [K in keyof T]-?: Full<T[K]> } : T;\n")
	for typ, zero := range map[string]any{
		"sen.Event": sen.Event{}, "sen.Part": sen.Part{}, "sen.Question": sen.Question{}, "sen.Turn": sen.Turn{},
		"capability.Grid": capability.Grid{}, "capability.Switches": capability.Switches{},
		"provider.Image": provider.Image{}, "provider.Request": provider.Request{}, "web.Outgoing": web.Outgoing{},
		"figures.Figure": figures.Figure{}, "vizblock.Segment": vizblock.Segment{}, "vizblock.Row": vizblock.Row{},
		"app.Account": app.Account{}, "app.Autopilot": app.Autopilot{}, "app.Chart": app.Chart{}, "app.Event": app.Event{},
		"app.Headline": app.Headline{}, "app.List<app.Note>": app.List[app.Note]{}, "app.Run": app.Run{}, "app.Strategy": app.Strategy{},
	} {
		full := reflect.New(reflect.TypeOf(zero))
		fill(full.Elem())
		p.accepts(typ, zero)
		p.accepts("Full<"+typ+">", full.Interface())

		// An unknown member is caught in every object, however deep.
		text := marshal(t, full.Interface())
		for i := range text {
			if text[i] == '{' {
				p.refuses(typ, text[:i+1]+`"surprise":1,`+text[i+1:])
			}
		}
	}
	p.refuses("sen.Event", `{}`)
	p.refuses("sen.Event", `{"kind":"retry","wait_ms":"1s"}`)
	p.compile(anyString)
}

// fill sets everything in v, so that its JSON has every member.
func fill(v reflect.Value) {
	switch {
	case !v.CanSet():
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Now()))
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte("1"))
	case v.CanInt():
		v.SetInt(int64(time.Second))
	case v.CanFloat():
		v.SetFloat(1.5)
	case v.Kind() == reflect.String:
		v.SetString("x")
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	}
}

func TestWebViewPlacesCallsAndFigures(t *testing.T) {
	const before = "Déjà 📈👩‍💻, je vérifie."
	_, turns, _ := ask(t,
		providertest.Join(providertest.Say(before), providertest.Call(app.ReadAccount, `{}`)),
		providertest.Say("Été 🚀 : le prix est à 31999.75, très près de 🎯 21000.25."))
	testenv.TSC(t)
	testenv.Node(t, "build/test/offsets.js", marshal(t, turns[0].Answer), marshal(t, figures.Check(turns)), before)
}
