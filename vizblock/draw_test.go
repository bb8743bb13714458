package vizblock_test

import (
	_ "embed"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/vizblock"
)

var (
	//go:embed testdata/lessons.md
	lessons string
	//go:embed testdata/orderflow.md
	orderFlow string
	//go:embed testdata/crowded.md
	crowded string
)

func blocks(t *testing.T, text string) []*vizblock.Block {
	t.Helper()
	var found []*vizblock.Block
	for _, s := range vizblock.Split(text) {
		if s.Problem != "" || s.Open {
			t.Fatalf("not a diagram: %+v", s)
		}
		if s.Block != nil {
			found = append(found, s.Block)
		}
	}
	return found
}

const notice = "illustrative, not market data"

// checkDrawings checks what holds for any block, and returns the SVG's visible lines.
func checkDrawings(t *testing.T, b *vizblock.Block) []string {
	t.Helper()
	text := b.Text("en")
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool {
		return r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
	}) {
		t.Fatalf("the text is not safe for a terminal: %q", text)
	}
	for line := range strings.SplitSeq(text, "\n") {
		if n := utf8.RuneCountInString(line); n > 76 && !strings.ContainsFunc(line, unicode.IsMark) {
			t.Fatalf("a line of %d columns: %q", n, line)
		}
	}
	lines := svgLines(t, b.SVG("en"))
	if !slices.Contains(lines, notice) || !strings.Contains(text, notice) {
		t.Fatalf("a drawing lacks its notice:\n%s\n%q", text, lines)
	}
	return lines
}

var (
	svgElements = strings.Fields("svg title desc g rect line text")
	svgWords    = strings.Fields("xmlns class role viewBox direction font-family fill stroke stroke-dasharray text-anchor")
	svgNumbers  = strings.Fields("x y x1 y1 x2 y2 width height rx font-size font-weight stroke-width")
)

// svgLines fails unless svg is well-formed and made of plain shapes with sane measures.
func svgLines(t *testing.T, svg string) (lines []string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for inText := false; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return lines
		}
		switch token := token.(type) {
		case xml.StartElement:
			inText = token.Name.Local == "text"
			if !slices.Contains(svgElements, token.Name.Local) {
				t.Fatalf("the element %s in\n%s", token.Name.Local, svg)
			}
			for _, attr := range token.Attr {
				v, err := strconv.ParseFloat(strings.TrimSuffix(attr.Value, "%"), 64)
				number := slices.Contains(svgNumbers, attr.Name.Local) && err == nil && v >= 0 && v < 1e7
				if !number && !slices.Contains(svgWords, attr.Name.Local) {
					t.Fatalf("the attribute %s=%q in\n%s", attr.Name.Local, attr.Value, svg)
				}
			}
		case xml.EndElement:
			inText = false
		case xml.CharData:
			if inText {
				lines = append(lines, string(token))
			}
		default:
			t.Fatalf("the token %v, error %v, in\n%s", token, err, svg)
		}
	}
}

func TestDrawingsMatchGolden(t *testing.T) {
	var text, svg strings.Builder
	for _, b := range blocks(t, lessons+orderFlow) {
		svg.WriteString(b.SVG("en") + "\n")
	}
	for _, b := range blocks(t, lessons+orderFlow+crowded) {
		checkDrawings(t, b)
		text.WriteString(b.Text("en") + "\n")
	}
	testenv.Golden(t, "testdata/text.golden", text.String())
	testenv.Golden(t, "testdata/svg.golden", svg.String())
}

func TestTextIsLegibleInANarrowColumn(t *testing.T) {
	const column, legible = 340, 11 // pixels
	for _, b := range blocks(t, lessons+orderFlow+crowded) {
		svg := b.SVG("en")
		width, _ := strconv.ParseFloat(regexp.MustCompile(`viewBox="0 0 (\d+)`).FindStringSubmatch(svg)[1], 64)
		for _, m := range regexp.MustCompile(`font-size="([\d.]+)"`).FindAllStringSubmatch(svg, -1) {
			if size, _ := strconv.ParseFloat(m[1], 64); size*column/width < legible {
				t.Fatalf("%q has text of %.1f pixels", b.Title, size*column/width)
			}
		}
	}
}

func TestNoticeIsInTheHostsLanguage(t *testing.T) {
	const es, fr = "ilustrativo, no son datos de mercado", "illustratif, pas des données de marché"
	b := blocks(t, fenced(strings.Replace(valueChart(`{"value":1}`), "{", `{"illustrative":false,"notice":"",`, 1)))[0]
	for lang, want := range map[string]string{"es": es, "es-MX": es, "ES_es": es, "es.UTF-8": es, "fr-CA": fr, "est": notice, "de": notice, "": notice} {
		if !slices.Contains(svgLines(t, b.SVG(lang)), want) || !strings.Contains(b.Text(lang), want) {
			t.Errorf("in %q a drawing lacks %q", lang, want)
		}
	}
}

// everyForm returns blocks of each form that hold s wherever text goes, and x, y and z as numbers.
func everyForm(s string, x, y, z float64) []*vizblock.Block {
	levels := []vizblock.Level{{Label: s, Value: &z}, {Label: s, Value: &x}}
	candle := vizblock.Bar{Label: s, Open: &x, Close: &y, High: new(max(x, y)), Low: new(min(x, y)), Delta: &z, CVD: &y}
	shade := &vizblock.Range{Label: s, Low: new(min(x, z)), High: new(max(x, z))}
	var values, profile, footprint []vizblock.Bar
	for i, v := range []float64{x, y, z, x} {
		values = append(values, vizblock.Bar{Label: s, Value: &v})
		profile = append(profile, vizblock.Bar{Label: strconv.FormatFloat(z+float64(i)*y, 'f', -1, 64), Value: &v})
		footprint = append(footprint, vizblock.Bar{Label: profile[i].Label, Bid: new(math.Abs(v)), Ask: new(math.Abs(y))})
	}
	return []*vizblock.Block{
		{Type: vizblock.TypeChart, Title: s, Caption: s, Bars: slices.Repeat([]vizblock.Bar{candle}, 8), Levels: levels, Range: shade},
		{Type: vizblock.TypeChart, Bars: values, Levels: levels, Range: shade},
		{Type: vizblock.TypeChart, Bars: profile, Levels: levels, Range: shade},
		{Type: vizblock.TypeChart, Bars: footprint, Levels: levels, Range: shade},
		{Type: vizblock.TypeSteps, Steps: []vizblock.Step{{Title: s, Text: s}}},
		{Type: vizblock.TypeCompare, Columns: []string{s, s}, Rows: []vizblock.Row{{Label: s, Cells: []string{s, s}}}},
	}
}

func TestMarkupAndControlsStayText(t *testing.T) {
	for _, b := range everyForm("<a>&\"\x1b\u202e\u009b\uffff\x00", 1, 2, 3) {
		if lines := checkDrawings(t, b); !strings.Contains(strings.Join(lines, "\n"), `<a>&"`) {
			t.Errorf("a %s lost the text: %q", b.Type, lines)
		}
	}
}

func TestExtremeNumbersAndLabelsStayInTheFrame(t *testing.T) {
	numbers := []float64{0, 1e-9, -1e-8, 0.12345678, 20, 50000, 50000.00000001, 50420, -49850, -50000, 123456789.12345678, -9.9e14, 9.8e14}
	labels := []string{"", "POC", strings.Repeat("W", 90)}
	random := rand.New(rand.NewPCG(2, 0))
	pick := func() float64 { return numbers[random.IntN(len(numbers))] }
	for i := range 150 {
		for _, b := range everyForm(labels[i%len(labels)], pick(), pick(), pick())[:4] {
			checkDrawings(t, b)
		}
	}
}

func TestInvalidBlocksDrawAsASentence(t *testing.T) {
	invalid := []*vizblock.Block{nil, {}, {Type: vizblock.TypeChart, Bars: make([]vizblock.Bar, 4)},
		{Type: vizblock.TypeCompare, Columns: []string{"a", "b"}, Rows: []vizblock.Row{{}}}}
	invalid = append(invalid, everyForm("a", 1, 2, math.NaN())[:4]...)
	invalid = append(invalid, everyForm("a", math.Inf(1), 2, 3)[:4]...)
	for _, b := range invalid {
		const want = "This diagram cannot be drawn."
		if lines := checkDrawings(t, b); !slices.Contains(lines, want) || !strings.Contains(b.Text("en"), want) {
			t.Errorf("%+v draws as %q", b, lines)
		}
		if _, err := json.Marshal(b); err != nil {
			t.Error(err)
		}
	}
}

func TestNumbersKeepTheirDigits(t *testing.T) {
	for v, want := range map[float64]string{1.08455: "1.08455", 112.515625: "112.515625", -37.63: "-37.63",
		1e-7: "0.0000001", 2e14: "200000000000000", math.Nextafter(0.3, 1): "0.3", -1e-12: "0"} {
		if lines := checkDrawings(t, everyForm("a", v, v, v)[1]); !slices.Contains(lines, want) {
			t.Errorf("%v is not printed as %s in %q", v, want, lines)
		}
	}
}

func TestSegmentsSurviveJSON(t *testing.T) {
	want := vizblock.Split(lessons + orderFlow + fenced("{}") + "```senz-viz\n")
	data, err := json.Marshal(want)
	var got []vizblock.Segment
	if err == nil {
		err = json.Unmarshal(data, &got)
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}
