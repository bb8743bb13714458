package vizblock_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/vizblock"
)

// chartOf returns the chart with these bars, and perhaps more members.
func chartOf(t *testing.T, bars []string, members ...string) *vizblock.Block {
	t.Helper()
	members = append(members, `"type":"chart"`, `"bars":[`+strings.Join(bars, ",")+`]`)
	return blocks(t, fenced("{"+strings.Join(members, ",")+"}"))[0]
}

// ladder returns the bars of rows written as "price bid ask".
func ladder(rows ...string) []string {
	var bars []string
	for _, row := range rows {
		f := strings.Fields(row)
		bars = append(bars, fmt.Sprintf(`{"label":%q,"bid":%s,"ask":%s}`, f[0], f[1], f[2]))
	}
	return bars
}

func valueBars(values ...string) []string {
	var bars []string
	for _, v := range values {
		bars = append(bars, `{"label":"day","value":`+v+`}`)
	}
	return bars
}

// wantInBoth fails unless both drawings show each of the texts.
func wantInBoth(t *testing.T, b *vizblock.Block, wants ...string) {
	t.Helper()
	svg, text := strings.Join(checkDrawings(t, b), " "), b.Text("en")
	for _, want := range wants {
		if !strings.Contains(svg, want) || !strings.Contains(text, want) {
			t.Errorf("a drawing lacks %q:\n%s\n%s", want, text, svg)
		}
	}
}

var imbalanceLine = regexp.MustCompile(`(Buy|Sell) imbalance at ([-\d.]+):`)

// imbalances returns those that the drawings name, from the top, as "Buy 6000.25".
func imbalances(t *testing.T, b *vizblock.Block) []string {
	t.Helper()
	var found []string
	text, svg := b.Text("en"), strings.Join(checkDrawings(t, b), "\n")
	for _, m := range imbalanceLine.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1]+" "+m[2])
		wantInBoth(t, b, m[0])
	}
	// Each has its sign in a cell and in the key.
	for _, drawing := range []string{text, svg} {
		if n := strings.Count(drawing, "▲") + strings.Count(drawing, "▼"); n != 2*len(found) {
			t.Errorf("%d signs for %q in\n%s", n, found, drawing)
		}
	}
	return found
}

func TestLadderMarksDiagonalImbalances(t *testing.T) {
	for _, tc := range []struct {
		name       string
		rows, want []string
	}{
		{"ratio and minimum", []string{"6000.00 10 5", "6000.25 2 30", "6000.50 45 12", "6000.75 8 15"}, []string{"Sell 6000.50", "Buy 6000.25"}},
		{"not across a row", []string{"104 90 9", "103 9 90", "102 90 9", "101 9 90"}, nil},
		{"just under the ratio", []string{"104 1 29", "103 10 10", "102 29 1", "101 1 1"}, nil},
		{"the minimum against zero", []string{"104 1 20", "103 0 19", "102 0 0", "101 20 1"}, []string{"Buy 104", "Sell 101"}},
		{"not outside the bar", []string{"104 500 1", "103 1 1", "102 1 1", "101 1 500"}, nil},
		{"not over a missing row", []string{"71.25 1 90", "71.23 1 90", "71.22 1 1", "71.21 1 1"}, []string{"Buy 71.23"}},
		{"small and negative prices", []string{"-1 1 1", "0 1 60", "1 1 1", "2 1 1"}, []string{"Buy 0"}},
	} {
		if diff := cmp.Diff(tc.want, imbalances(t, chartOf(t, ladder(tc.rows...)))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tc.name, diff)
		}
	}
}

func TestImbalancesFollowTheConventionInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 50 {
		var rows, want []string
		askAbove, priceAbove := 0, ""
		for i := range 4 + random.IntN(5) {
			price, bid, ask := fmt.Sprintf("%.5f", 1.08501-0.00005*float64(i)), random.IntN(9)*10, random.IntN(9)*10
			if i > 0 && askAbove >= 20 && askAbove >= 3*bid {
				want = append(want, "Buy "+priceAbove)
			}
			if i > 0 && bid >= 20 && bid >= 3*askAbove {
				want = append(want, "Sell "+price)
			}
			rows, askAbove, priceAbove = append(rows, fmt.Sprintln(price, bid, ask)), ask, price
		}
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		if diff := cmp.Diff(want, imbalances(t, chartOf(t, ladder(rows...)))); diff != "" {
			t.Fatalf("%q (-want +got):\n%s", rows, diff)
		}
	}
}

func TestLadderSaysWhatItMarks(t *testing.T) {
	wantInBoth(t, chartOf(t, ladder("104 1 1", "103 1 1", "102 1 1", "101 1 1")), "3:1 and 20 contracts")
	unpriced := chartOf(t, ladder("a 1 90", "b 1 90", "c 1 90", "d 1 90"))
	wantInBoth(t, unpriced, "Imbalances are not marked")
	if found := imbalances(t, unpriced); found != nil {
		t.Errorf("rows with no prices have the imbalances %q", found)
	}
}

func candles(flows ...string) []string {
	var bars []string
	for _, flow := range flows {
		bars = append(bars, `{"open":100,"high":110,"low":95,"close":105,`+flow+`}`)
	}
	return bars
}

func TestCVDRowShowsOnlyWhatIsGiven(t *testing.T) {
	b := chartOf(t, candles(`"cvd":+50`, `"CVD":"-25"`, `"cvd":null`, `"cvd":7`))
	wantInBoth(t, b, "CVD", "+50", "-25", "+7")
	if lines := checkDrawings(t, b); slices.Contains(lines, "0") || slices.Contains(lines, "delta") {
		t.Errorf("an absent number is drawn: %q", lines)
	}
	if b := chartOf(t, candles(`"delta":1`, "", "", "")); strings.Contains(b.SVG("en")+b.Text("en"), "CVD") {
		t.Error("candles with no CVD have its row")
	}
	wantInBoth(t, chartOf(t, slices.Repeat(candles(`"delta":-123456789,"cvd":987654321`), 8)), "-123456789", "+987654321")
}

func TestRangeIsShadedOnItsOwnAxis(t *testing.T) {
	profile := []string{`{"label":"6000.75","value":20}`, `{"label":"6000.50","value":60}`, `{"label":"6000.25","value":90}`, `{"label":"6000.00","value":40}`}
	for _, tc := range []struct {
		name       string
		bars       []string
		ends, want string
		lines      int // of the text that are shaded, its key included
	}{
		{"a profile", profile, `"low":6000.25,"high":6000.5`, "VA 6000.25 to 6000.50", 3},
		{"ends between rows", profile, `"low":6000.1,"high":6000.3`, "VA 6000.10 to 6000.30", 2},
		{"volumes", profile, `"low":40,"high":60`, "VA 40 to 60", 2},
		{"a ladder", ladder("104 1 1", "103 1 1", "102 1 1", "101 1 1"), `"low":102,"high":105`, "VA 102 to 105", 4},
		{"candles", candles("", "", "", ""), `"low":95,"high":110`, "VA 95 to 110", 13},
		{"beside every row", profile, `"low":6002,"high":6003`, "VA 6002 to 6003", 0},
		{"a volume and a price", profile, `"low":40,"high":6000.5`, "VA 40.0 to 6000.5", 0},
		{"far from candles", candles("", "", "", ""), `"low":5000,"high":6000`, "VA 5000 to 6000", 0},
	} {
		b := chartOf(t, tc.bars, `"range":{"label":"VA",`+tc.ends+`}`)
		wantInBoth(t, b, tc.want)
		lines := slices.DeleteFunc(strings.Split(b.Text("en"), "\n"), func(line string) bool { return !strings.Contains(line, "▒") })
		if len(lines) != tc.lines || strings.Contains(b.SVG("en"), "--viz-range") != (tc.lines > 0) {
			t.Errorf("%s: want %d shaded lines, and the SVG alike:\n%s", tc.name, tc.lines, b.Text("en"))
		}
	}
}

func TestSlipsInARangeAreForgiven(t *testing.T) {
	oneToTwo := &vizblock.Range{Low: new(1.0), High: new(2.0)}
	for written, want := range map[string]*vizblock.Range{
		`{"low":"1","high":2,}`: oneToTwo, `{"low":2,"high":1}`: oneToTwo, `{"From":1,"To":2}`: oneToTwo,
		`[1,"2"]`: oneToTwo, `[{"low":1,"high":2}]`: oneToTwo, `null`: nil, `{}`: nil,
	} {
		if diff := cmp.Diff(want, chartOf(t, valueBars("1", "2", "3", "4"), `"range":`+written).Range); diff != "" {
			t.Errorf("%s (-want +got):\n%s", written, diff)
		}
	}
}

func TestCloseValuesAreToldApartOnAScaleThatSaysWhereItStarts(t *testing.T) {
	for start, values := range map[string][]string{
		"50000":    {"50120", "50200", "50310", "50420"},
		"49600":    {"49750", "49990", "50010", "50420"},
		"-50000":   {"-50120", "-50200", "-50310", "-50420"},
		"21449.90": {"21450", "21450.25", "21450.5", "21450.75"},
	} {
		b := chartOf(t, valueBars(values...))
		wantInBoth(t, b, "The scale starts at "+start+", not at zero.")
		var lengths []int
		for line := range strings.Lines(b.Text("en")) {
			if strings.Contains(line, "≈") {
				lengths = append(lengths, strings.Count(line, "█"))
			}
		}
		if !slices.IsSorted(lengths) || len(slices.Compact(lengths)) != 4 || lengths[0] == 0 {
			t.Errorf("want four bars, each longer than the last:\n%s", b.Text("en"))
		}
	}
}

func TestOtherValuesStartAtZero(t *testing.T) {
	for _, values := range [][]string{{"40", "90", "60", "20"}, {"50000", "50000", "50000", "50000"}, {"50000", "50100", "50200", "-5"}} {
		if b := chartOf(t, valueBars(values...)); strings.Contains(b.Text("en")+b.SVG("en"), "not at zero") {
			t.Errorf("%v do not start at zero:\n%s", values, b.Text("en"))
		}
	}
}

func TestFarLevelDoesNotHuddleCloseValuesAgain(t *testing.T) {
	b := chartOf(t, valueBars("50120", "50200", "50310", "50420"), `"levels":[{"label":"Floor","value":48900},{"label":"Half","value":25000}]`)
	wantInBoth(t, b, "Floor 48900", "Half 25000", "starts at 48000")
}
