package vizblock_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/vizblock"
)

const steps = `{"type":"steps","steps":[{"title":"One"}]}`

func fenced(body string) string { return "```senz-viz\n" + body + "\n```\n" }

// shape names the segments: text, block, open or problem.
func shape(segments []vizblock.Segment) string {
	var kinds []string
	for _, s := range segments {
		switch {
		case s.Block != nil:
			kinds = append(kinds, "block")
		case s.Open:
			kinds = append(kinds, "open")
		case s.Problem != "":
			kinds = append(kinds, "problem")
		default:
			kinds = append(kinds, "text")
		}
	}
	return strings.Join(kinds, " ")
}

func joined(segments []vizblock.Segment) string {
	var text strings.Builder
	for _, s := range segments {
		text.WriteString(s.Text)
	}
	return text.String()
}

// In the cases, ' stands for a backtick and J for a valid diagram's JSON.
var fenceCases = []struct{ name, text, want string }{
	{"empty", "", ""},
	{"between prose", "a\n'''senz-viz\nJ\n'''\nb", "text block text"},
	{"two in a row", "'''senz-viz\nJ\n'''\n'''senz-viz\nJ\n'''", "block block"},
	{"CRLF", "a\r\n'''senz-viz\r\nJ\r\n'''\r\nb\r\n", "text block text"},
	{"tildes", "~~~senz-viz\nJ\n~~~\n", "block"},
	{"longer closer", "'''senz-viz\nJ\n'''''  \n", "block"},
	{"shorter closer", "''''senz-viz\nJ\n'''\n", "open"},
	{"other closer", "'''senz-viz\nJ\n~~~\n", "open"},
	{"closer with info", "'''senz-viz\nJ\n'''go\n", "open"},
	{"closer indented as code", "'''senz-viz\nJ\n    '''\n", "open"},
	{"spaces, case and more info", "   ''' Senz-Viz json\nJ\n'''\n", "block"},
	{"other info", "'''senz-vizier\nJ\n'''\n", "text"},
	{"json info", "a\n'''json\nJ\n'''\nb", "text block text"},
	{"json info in capitals, with CRLF", "''' jsonC \r\n\r\nJ\r\n'''\r\n", "block"},
	{"no info", "'''\r\nJ\n'''\n", "block"},
	{"json in a quoted list", "> - '''json\n>   {\n>   \"title\" : \"a\",\n>   \"type\":\"steps\",\"steps\":[1]}\n>   '''\n", "block"},
	{"ordinary JSON", "a\n'''json\n{\"symbol\":\"ES\"}\n'''\nb", "text"},
	{"ordinary JSON with a title", "a\n'''json\n{\"title\":\"ES\"}\n'''\nb", "text"},
	{"another program's chart", "'''json\n{\"type\":\"chart\",\"data\":[1]}\n'''\n", "text"},
	{"a list of diagrams", "'''json\n[J]\n'''\n", "text"},
	{"ordinary JSON not closed", "'''json\n{\"type\":\"limit\",", "text"},
	{"json not closed", "a\n'''json\n{\"type\":\"st", "text open"},
	{"empty json", "'''json\n'''\n'''senz-viz\nJ\n'''\n", "text block"},
	{"json ended by its item", "- '''json\n'''senz-viz\nJ\n'''\n", "text block"},
	{"another language", "'''js\nJ\n'''\n", "text"},
	{"two backticks", "''senz-viz\nJ\n''\n", "text"},
	{"inside a line", "use '''senz-viz\nJ\n", "text"},
	{"inline code", "'''senz-viz''' is the name\n", "text"},
	{"indented code", "a\n\n    '''senz-viz\n    J\n    '''\n", "text"},
	{"quoted in a longer fence", "''''md\n'''senz-viz\nJ\n'''\n''''\n", "text"},
	{"quoted in tildes", "~~~\n'''senz-viz\nJ\n'''\n~~~\n'''senz-viz\nJ\n'''\n", "text block"},
	{"in a list", "1. a\n\n    '''senz-viz\n    J\n    '''\n2. b\n", "text block text"},
	{"in a nested list", "- a\n  - b\n\n      '''senz-viz\n      J\n\n      '''\n", "text block"},
	{"after a lazy line", "10. a\nb\n    '''senz-viz\n    J\n    '''\n", "text block"},
	{"with tabs in a list", "- a\n\t'''senz-viz\n\tJ\n\t'''\n", "text block"},
	{"on the item's line", "- '''senz-viz\n  J\n  '''\n", "block"},
	{"after the list ended", "- a\n\nb\n\n    '''senz-viz\n    J\n    '''\n", "text"},
	{"JSON not indented in a list", "1. a\n   '''senz-viz\nJ\n'''\nb\n", "text block text"},
	{"ended by its item", "- '''senz-viz\n  J\n- b\n", "block text"},
	{"code ended by its item", "- '''go\n  x\n\nb\n'''senz-viz\nJ\n'''\n", "text block"},
	{"in a quote", "> a\n> > '''senz-viz\n> > J\n> > '''\n", "text block"},
	{"ended by its quote", "> '''senz-viz\n> J\n\nb\n", "block text"},
	{"closer on the JSON's line", "'''senz-viz\nJ'''\nb\n", "block text"},
	{"JSON on the opener's line", "'''senz-viz J\n'''\n", "block"},
	{"JSON starts on the opener's line", "'''senz-viz {\"type\":\"steps\",\"steps\":[\n{\"title\":\"a\"}]}\n'''\n", "block"},
	{"attributes on the opener's line", "'''senz-viz {.wide}\nJ\n'''\n", "block"},
	{"comment not indented in a list", "1. a\n   '''senz-viz\n// b\nJ\n'''\nb\n", "text block text"},
	{"fence in a string", "'''senz-viz\n{\"type\":\"steps\",\"steps\":[\"a \\\" }''' b\"]}\n'''\n", "block"},
	{"half an opener", "a\n'''sen", "text open"},
	{"half an opener in code", "''''\n'''sen", "text"},
	{"not closed", "a\n'''senz-viz\nJ\n", "text open"},
	{"no body", "'''senz-viz\n'''\n", "problem"},
}

var spell = strings.NewReplacer("'", "`", "J", steps).Replace

func TestSplitFollowsFenceRules(t *testing.T) {
	for _, tc := range fenceCases {
		text := spell(tc.text)
		segments := vizblock.Split(text)
		if got := shape(segments); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
		if got := joined(segments); got != text {
			t.Errorf("%s: the texts join to %q, want %q", tc.name, got, text)
		}
	}
}

func TestNoPrefixShowsJSON(t *testing.T) {
	for _, tc := range fenceCases {
		if !strings.Contains(tc.want, "block") || tc.name == "quoted in tildes" {
			continue
		}
		text := spell(tc.text)
		for n := range len(text) {
			for _, s := range vizblock.Split(text[:n]) {
				if s.Block == nil && !s.Open && (strings.Contains(s.Text, "{") || strings.Contains(s.Text, "`s")) {
					t.Fatalf("%s: the prefix %q shows %q", tc.name, text[:n], s.Text)
				}
			}
		}
	}
}

const threeValues = `{"label":"b","value":2},{"label":"c","value":3},{"label":"d","value":4}`

// valueChart returns a chart of four bars, of which the first is given.
func valueChart(first string) string {
	return `{"type":"chart","bars":[` + first + `,` + threeValues + `]}`
}

func TestSlipsInNumbersAreForgiven(t *testing.T) {
	for written, want := range map[string]float64{
		`"21450.25"`: 21450.25, `" 12 "`: 12, `+212`: 212, `"+212"`: 212, `"−37.63"`: -37.63,
		`"21450,25"`: 21450.25, `"21,450.25"`: 21450.25, `1e+2`: 100, `0`: 0, `7,`: 7, "7 // lots\n": 7,
	} {
		s := vizblock.Split(fenced(valueChart(`{"label":"a","value": ` + written + `}`)))[0]
		if s.Block == nil || *s.Block.Bars[0].Value != want {
			t.Errorf("%s: got %+v, want the value %v", written, s, want)
		}
	}
}

func TestSlipsInShapeAreForgiven(t *testing.T) {
	for body, want := range map[string]*vizblock.Block{
		`{"Type":" Steps ","colour":"red","bars":[{}],"steps":["a, ] // +1",{"title":2,"text":"x` + "\n" + `y"},],}`: {
			Type: vizblock.TypeSteps, Steps: []vizblock.Step{{Title: "a, ] // +1"}, {Title: "2", Text: "x y"}}},
		`{"type":"compare","title":null,"columns":["a",2],"rows":[{"label":1.50,"cells":[true,null]}]}`: {
			Type: vizblock.TypeCompare, Columns: []string{"a", "2"}, Rows: []vizblock.Row{{Label: "1.50", Cells: []string{"true", ""}}}},
	} {
		s := vizblock.Split(fenced(body))[0]
		if diff := cmp.Diff(want, s.Block); diff != "" {
			t.Errorf("%s: %s (-want +got)\n%s", body, s.Problem, diff)
		}
	}
}

func TestProblemsNameTheCause(t *testing.T) {
	withRange := func(r string) string { return `{"range":` + r + "," + valueChart(`{"value":1}`)[1:] }
	list := func(item string, n int) string {
		return "[" + strings.TrimSuffix(strings.Repeat(item+",", n), ",") + "]"
	}
	for _, tc := range []struct{ body, want string }{
		{`{"type":"steps"`, "not valid JSON"},
		{steps + steps, "not valid JSON"},
		{`[1]`, "not a JSON object"},
		{`null`, "not chart, steps or compare"},
		{`{"type":"pie"}`, `"pie"`},
		{`{"type":"chart","bars":7}`, "bars cannot hold a JSON number"},
		{`{"type":"steps","title":{}}`, "text is needed"},
		{`{"type":"chart","bars":` + list(`{"value":1}`, 3) + `}`, "has 3"},
		{`{"type":"chart","bars":` + list(`{"value":1}`, 9) + `}`, "has 9"},
		{`{"type":"chart","bars":` + list(`{"value":1}`, 4) + `,"levels":[{"label":"POC"}]}`, "level 1 has no value"},
		{valueChart(`{"value":null}`), "bar 1 needs"},
		{valueChart(`{"open":1,"high":2,"close":1}`), "bar 1 needs"},
		{valueChart(`{"open":1,"high":2,"low":0,"close":1}`), "bar 2 is not of the same kind"},
		{valueChart(`{"open":1,"high":2,"low":0,"close":1,"value":1}`), "both"},
		{valueChart(`{"open":1,"high":2,"low":0,"close":3}`), "do not enclose"},
		{valueChart(`{"open":1,"high":3,"low":2,"close":3}`), "do not enclose"},
		{valueChart(`{"value":"21,450"}`), "not a plain number"},
		{valueChart(`{"value":"NaN"}`), "not a plain number"},
		{valueChart(`{"value":"0x1p2"}`), "not a plain number"},
		{valueChart(`{"value":""}`), "not a plain number"},
		{valueChart(`{"value":1e300}`), "too large"},
		{valueChart(`{"bid":1}`), "bar 1 needs both bid and ask"},
		{valueChart(`{"bid":-1,"ask":1}`), "negative"},
		{valueChart(`{"bid":1,"ask":1}`), "bar 2 is not of the same kind"},
		{valueChart(`{"value":1,"cvd":1e300}`), "too large"},
		{withRange(`{"label":"VA","low":1}`), "range needs a low and a high"},
		{withRange(`"1 to 2"`), "range needs a low and a high"},
		{withRange(`[1,2,3]`), "range needs a low and a high"},
		{withRange(`[{"low":1,"high":2},{"low":3,"high":4}]`), "one range, and this one has 2"},
		{withRange(`{"low":"21,450","high":2}`), "not a plain number"},
		{withRange(`{"low":1,"high":1e300}`), "range has a number that is too large"},
		{`{"type":"steps","steps":[]}`, "has 0"},
		{`{"type":"steps","steps":` + list(`"a"`, 9) + `}`, "has 9"},
		{`{"type":"steps","steps":[{"text":"a"}]}`, "step 1 has no title"},
		{`{"type":"compare","columns":["a"]}`, "columns, and this one has 1"},
		{`{"type":"compare","columns":` + list(`"a"`, 4) + `}`, "columns, and this one has 4"},
		{`{"type":"compare","columns":["a","b"]}`, "rows, and this one has 0"},
		{`{"type":"compare","columns":["a","b"],"rows":` + list(`{"cells":[1,2]}`, 9) + `}`, "has 9"},
		{`{"type":"compare","columns":["a","b"],"rows":[{"cells":[1]}]}`, "row 1 needs 2 cells"},
	} {
		if s := vizblock.Split(fenced(tc.body))[0]; s.Block != nil || !strings.Contains(s.Problem, tc.want) {
			t.Errorf("%s: got the problem %q, want one with %q", tc.body, s.Problem, tc.want)
		}
	}
}

func TestDiagramOver16KiBIsAProblem(t *testing.T) {
	for size, want := range map[int]string{16 << 10: "block", 16<<10 + 1: "problem"} {
		body := strings.Replace(steps, "One", "One"+strings.Repeat("x", size-len(steps)), 1)
		if got := shape(vizblock.Split(fenced(body))); got != want {
			t.Errorf("%d bytes: got %s, want %s", size, got, want)
		}
	}
}
