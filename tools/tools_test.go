package tools_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/provider"
	"github.com/senzoukria/sen/tools"
)

type level struct {
	Name  string  `json:"name" jsonschema:"required"`
	Price float64 `json:"price"`
}

type paging struct {
	Page uint8 `json:"page"`
}

type arguments struct {
	paging
	Hours  int             `json:"hours" jsonschema:"minimum=1,maximum=168,default=48"`
	Limit  *int            `json:"limit"`
	Big    int64           `json:"big"`
	Price  float64         `json:"price"`
	Query  string          `json:"query" jsonschema_description:"Words, any order"`
	Open   bool            `json:"open"`
	Side   string          `json:"side" jsonschema:"enum=buy,enum=sell"`
	Ratio  int             `json:"ratio" jsonschema:"enum=3,enum=4"`
	Sizes  []int           `json:"sizes"`
	Level  *level          `json:"level"`
	Levels []level         `json:"levels"`
	Counts map[string]int  `json:"counts"`
	Since  time.Time       `json:"since"`
	Raw    json.RawMessage `json:"raw"`
	Hidden string          `json:"-"`
}

func toolOf[In any](got **In) tools.Tool {
	return tools.New(tools.Spec{Name: "probe"}, func(_ context.Context, _ tools.Call, in In) (tools.Result, error) {
		*got = &in
		return tools.Result{}, nil
	})
}

// decode returns what a tool's function is given for input, or nil if it is
// not called.
func decode[In any](input string) (got *In, err error) {
	_, err = toolOf(&got).Run(context.Background(), tools.Call{Input: json.RawMessage(input)})
	return got, err
}

func schemaOf[In any]() string { return string(toolOf[In](nil).Spec().Schema) }

func accepts(t *testing.T, want arguments, inputs ...string) {
	t.Helper()
	for _, input := range inputs {
		got, err := decode[arguments](input)
		if err != nil {
			t.Errorf("%s: %v", input, err)
		} else if diff := cmp.Diff(&want, got, cmp.AllowUnexported(arguments{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", input, diff)
		}
	}
}

func TestNullOrEmptyMeansAbsent(t *testing.T) {
	accepts(t, arguments{}, ``, ` `, `null`, `"null"`, `""`, `{}`, `"{}"`, " null\n")
	accepts(t, arguments{}, `{"limit":null}`, `{"limit":""}`, `{"limit":"null"}`, `{"query":null,"sizes":null,"level":null}`)
}

func TestArgumentsEncodedTwiceAreRead(t *testing.T) {
	accepts(t, arguments{Hours: 24}, `"{\"hours\":24}"`, `" {\"hours\": \"24\"}\n"`)
	accepts(t, arguments{Sizes: []int{1, 2}}, `{"sizes":"[1,\"2\"]"}`)
	accepts(t, arguments{Level: &level{Name: "POC"}}, `{"level":"{\"name\":\"POC\"}"}`)
	accepts(t, arguments{Query: `{"a":1}`}, `{"query":"{\"a\":1}"}`)
}

func TestNumberMayComeAsAString(t *testing.T) {
	accepts(t, arguments{Limit: new(5)}, `{"limit":"5"}`, `{"limit":" 5 "}`, `{"limit":"5.0"}`)
	accepts(t, arguments{Price: -37.63}, `{"price":"-37.63"}`)
	accepts(t, arguments{Ratio: 3}, `{"ratio":"3"}`)
	accepts(t, arguments{Counts: map[string]int{"ES": 2}}, `{"counts":{"ES":"2"}}`)
}

func TestIntegerMayComeAsAFloat(t *testing.T) {
	accepts(t, arguments{Hours: 48}, `{"hours":48.0}`, `{"hours":4.8e1}`, `{"hours":480E-1}`)
	accepts(t, arguments{Limit: new(0)}, `{"limit":0.0}`, `{"limit":-0.0}`)
	accepts(t, arguments{}, `{"page":-0.0}`)
	accepts(t, arguments{Big: 9007199254740993}, `{"big":9007199254740993}`, `{"big":9007199254740993.0}`)
}

func TestSchemaWithoutArgumentsHasProperties(t *testing.T) {
	type hiddenOnly struct {
		A string `json:"-"`
	}
	for _, schema := range []string{schemaOf[struct{}](), schemaOf[hiddenOnly]()} {
		var got map[string]any
		if err := json.Unmarshal([]byte(schema), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(map[string]any{"type": "object", "properties": map[string]any{}}, got); diff != "" {
			t.Errorf("schema (-want +got):\n%s", diff)
		}
	}
}

func TestOtherLenientForms(t *testing.T) {
	accepts(t, arguments{Query: "17"}, `{"query":17}`)
	accepts(t, arguments{Query: "21450.50"}, `{"query":21450.50}`)
	accepts(t, arguments{Query: "null"}, `{"query":"null"}`)
	accepts(t, arguments{Open: true}, `{"open":true}`, `{"open":"true"}`, `{"open":"True"}`)
	accepts(t, arguments{Hours: 2}, `{"Hours":"2"}`, `{"HOURS":9,"hours":2}`, `{"hours":null,"Hours":2}`, `{"hours":2,"stray":[{}]}`)
	accepts(t, arguments{}, `{"Hidden":"x","-":"x"}`, `{"side":""}`)
	accepts(t, arguments{Hours: 999, Side: "buy"}, `{"hours":999,"side":"buy"}`)
	accepts(t, arguments{paging: paging{Page: 2}}, `{"page":"2"}`)
	accepts(t, arguments{Raw: json.RawMessage(`{"a":["1"]}`)}, `{"raw":{"a":["1"]}}`)
	accepts(t, arguments{Since: time.Date(2026, 9, 15, 0, 0, 0, 0, time.UTC)}, `{"since":"2026-09-15T00:00:00Z"}`)
	accepts(t, arguments{}, `{"since":""}`)
}

var refusals = []struct{ input, subject, wanted string }{
	{`{"hours":`, "arguments", "valid JSON"},
	{`{"hours":1}{"hours":2}`, "arguments", "valid JSON"},
	{`[1]`, "arguments", "object"},
	{`24`, "arguments", "object"},
	{`"tomorrow"`, "arguments", "object"},
	{`{"hours":"soon"}`, `"hours"`, "integer"},
	{`{"hours":1.5}`, `"hours"`, "integer"},
	{`{"hours":true}`, `"hours"`, "integer"},
	{`{"hours":[24]}`, `"hours"`, "integer"},
	{`{"hours":"0x10"}`, `"hours"`, "integer"},
	{`{"hours":1e-999}`, `"hours"`, "integer"},
	{`{"hours":1e999}`, `"hours"`, "int"},
	{`{"hours":99999999999999999999}`, `"hours"`, "int"},
	{`{"page":256}`, `"page"`, "uint8"},
	{`{"page":-1}`, `"page"`, "uint8"},
	{`{"price":"NaN"}`, `"price"`, "number"},
	{`{"price":"21,450"}`, `"price"`, "number"},
	{`{"price":1e999}`, `"price"`, "float64"},
	{`{"query":["a"]}`, `"query"`, "string"},
	{`{"query":true}`, `"query"`, "string"},
	{`{"open":"yes"}`, `"open"`, "boolean"},
	{`{"open":1}`, `"open"`, "boolean"},
	{`{"side":"hold"}`, `"side"`, "one of [buy sell]"},
	{`{"side":" buy "}`, `"side"`, "one of [buy sell]"},
	{`{"ratio":5}`, `"ratio"`, "one of [3 4]"},
	{`{"sizes":3}`, `"sizes"`, "array"},
	{`{"sizes":[1,"x"]}`, `"sizes[1]"`, "integer"},
	{`{"sizes":[null]}`, `"sizes[0]"`, "integer"},
	{`{"level":7}`, `"level"`, "object"},
	{`{"level":{"price":1}}`, `"level.name"`, "required (string)"},
	{`{"level":{"name":null}}`, `"level.name"`, "required (string)"},
	{`{"levels":[{"name":"a","price":{}}]}`, `"levels[0].price"`, "number"},
	{`{"counts":{"ES":"x"}}`, `"counts.ES"`, "integer"},
	{`{"since":"yesterday"}`, `"since"`, "2006-01-02T15:04:05Z"},
	{`{"hours":"` + strings.Repeat("é", 5000) + `"}`, `"hours"`, "integer"},
	{`{"since":"` + strings.Repeat("é", 5000) + `"}`, `"since"`, "time"},
}

func TestRefusalNamesArgumentAndType(t *testing.T) {
	for _, tt := range refusals {
		got, err := decode[arguments](tt.input)
		if got != nil || !errors.Is(err, tools.ErrBadInput) {
			t.Errorf("%.40s: ran = %v, err = %.200v; want ErrBadInput and no run", tt.input, got != nil, err)
		} else if text := err.Error(); !strings.Contains(text, tt.subject) || !strings.Contains(text, tt.wanted) || len(text) > 300 {
			t.Errorf("%.40s: got %.300q, want a short error with %s and %s", tt.input, text, tt.subject, tt.wanted)
		}
	}
}

func TestSameInputGivesSameOutcome(t *testing.T) {
	for _, input := range []string{`{"hours":"x","open":"y","price":"z"}`, `{"Hours":1,"HOURS":2,"hOurs":3}`} {
		outcomes := make(map[string]bool)
		for range 40 {
			outcomes[fmt.Sprint(decode[arguments](input))] = true
		}
		if len(outcomes) != 1 {
			t.Errorf("%s has %d outcomes", input, len(outcomes))
		}
	}
}

func TestSchemaIsFlat(t *testing.T) {
	type query struct {
		Side   string  `json:"side" jsonschema:"required,enum=buy,enum=sell,description=Which way"`
		Hours  *int    `json:"hours" jsonschema:"minimum=1,maximum=9,default=5" jsonschema_description:"Ahead, not back"`
		Level  level   `json:"level"`
		Levels []level `json:"levels"`
		Hidden int     `json:"-"`
	}
	const nested = `{"type":"object","required":["name"],"properties":{"name":{"type":"string"},"price":{"type":"number"}}}`
	const schema = `{"type":"object","required":["side"],"properties":{
		"side":{"type":"string","enum":["buy","sell"],"description":"Which way"},
		"hours":{"type":"integer","minimum":1,"maximum":9,"default":5,"description":"Ahead, not back"},
		"level":` + nested + `,"levels":{"type":"array","items":` + nested + `}}}`
	var want, got any
	if err := errors.Join(json.Unmarshal([]byte(schema), &want), json.Unmarshal([]byte(schemaOf[query]()), &got)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("schema (-want +got):\n%s", diff)
	}
}

func TestToolsDoNotShareSchemaBytes(t *testing.T) {
	want := schemaOf[level]()
	clear(toolOf[level](nil).Spec().Schema)
	if got := schemaOf[level](); got != want {
		t.Errorf("schema = %q, want %q", got, want)
	}
}

func TestRunPassesCallAndOutcomeThrough(t *testing.T) {
	spec := tools.Spec{Name: "n", Description: "d", Schema: json.RawMessage(`{"type":"object"}`), Early: true}
	call := tools.Call{ID: "c1", Input: json.RawMessage(`{}`), Now: time.Unix(1789483330, 0)}
	result, failure := tools.Result{Text: "t", Sources: []provider.Source{{ID: "s"}}}, errors.New("down")
	tool := tools.New(spec, func(ctx context.Context, got tools.Call, _ struct{}) (tools.Result, error) {
		if ctx != t.Context() || !cmp.Equal(call, got) {
			t.Errorf("got context %v and call %+v", ctx, got)
		}
		return result, failure
	})
	got, err := tool.Run(t.Context(), call)
	if !cmp.Equal(result, got) || !errors.Is(err, failure) || errors.Is(err, tools.ErrBadInput) || !cmp.Equal(spec, tool.Spec()) {
		t.Errorf("got %+v, %v and spec %+v", got, err, tool.Spec())
	}
}

func TestNewPanics(t *testing.T) {
	type tree struct{ Children []*tree }
	for name, tt := range map[string]struct {
		schema func() string
		want   string
	}{
		"string":    {schemaOf[string], "must be a struct"},
		"pointer":   {schemaOf[*level], "must be a struct"},
		"map":       {schemaOf[map[string]int], "must be a struct"},
		"interface": {schemaOf[any], "must be a struct"},
		"time":      {schemaOf[time.Time], "must be a struct"},
		"recursive": {schemaOf[tree], "recursive"},
		"channel":   {schemaOf[struct{ C chan int }], "chan int"},
		"function":  {schemaOf[struct{ F func() }], "func()"},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, tt.want) {
					t.Errorf("panic = %s, want one with %q", got, tt.want)
				}
			}()
			tt.schema()
		})
	}
}

func TestStringOptionOfJSONTag(t *testing.T) {
	type quoted struct {
		N int `json:"n,string"`
	}
	for _, input := range []string{`{"n":5}`, `{"n":"5"}`} {
		if got, err := decode[quoted](input); err != nil || got.N != 5 {
			t.Errorf("%s: got %+v, %v", input, got, err)
		}
	}
}

func FuzzArguments(f *testing.F) {
	for _, tt := range refusals {
		f.Add(tt.input[:min(len(tt.input), 80)])
	}
	f.Add(`"{\"hours\":\"24\",\"Query\":17,\"open\":\"True\",\"side\":\"buy\",\"ratio\":3.0}"`)
	f.Add(`{"levels":[{"name":1,"price":"2.5"}],"counts":{"a":1e2},"raw":[null],"since":"2026-09-15T00:00:00Z"}`)
	f.Fuzz(func(t *testing.T, input string) {
		got, err := decode[arguments](input)
		if err != nil {
			if got != nil || !errors.Is(err, tools.ErrBadInput) {
				t.Fatalf("ran = %v, err = %v", got != nil, err)
			}
			return
		}
		if got.Hidden != "" || got.Side != "" && got.Side != "buy" && got.Side != "sell" || got.Ratio != 0 && got.Ratio != 3 && got.Ratio != 4 {
			t.Fatalf("a tag was not enforced: %+v", got)
		}
		if strings.HasPrefix(input, "{") {
			twice, _ := json.Marshal(input)
			again, err := decode[arguments](string(twice))
			got.Raw = nil // holds the bytes as written
			if err == nil {
				again.Raw = nil
			}
			if err != nil || !cmp.Equal(got, again, cmp.AllowUnexported(arguments{})) {
				t.Fatalf("encoded twice: got %+v, %v; want %+v", again, err, got)
			}
		}
	})
}

// Local servers refuse a request whose schema has true for a property.
func TestFieldOfAnyTypeHasAnObjectForASchema(t *testing.T) {
	type in struct {
		V    any
		List []any
		Raw  json.RawMessage
	}
	tool := tools.New(tools.Spec{}, func(context.Context, tools.Call, in) (tools.Result, error) { return tools.Result{}, nil })
	if schema := string(tool.Spec().Schema); strings.Contains(schema, "true") {
		t.Errorf("schema %s", schema)
	}
}
