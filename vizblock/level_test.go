package vizblock_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/senzoukria/sen/vizblock"
)

// withLevels returns a chart whose bars have the labels and the volumes 40, 900, 6500 and 20.
func withLevels(t *testing.T, labels, levels string) *vizblock.Block {
	t.Helper()
	var bars []string
	for i, label := range strings.Split(labels, "|") {
		bars = append(bars, fmt.Sprintf(`{"label":%q,"value":%d}`, label, []int{40, 900, 6500, 20}[i]))
	}
	return blocks(t, fenced(`{"type":"chart","bars":[`+strings.Join(bars, ",")+`],"levels":[`+levels+`]}`))[0]
}

func TestPricesStayOffTheVolumeAxis(t *testing.T) {
	const es = "6000.00|6000.25|6000.50|6000.75"
	for _, tc := range []struct{ name, labels, levels, want string }{
		{"just above the bars", es, `{"label":"Prior high","value":6002}`, "┄┄ Prior high 6002.00\n6000.75 │"},
		{"a small price", "70.10|70.11|70.12|70.13", `{"label":"VAL","value":69.8}`, "┄┄ VAL 69.80\n"},
		{"a volume", es, `{"label":"Average","value":1865}`, "▴ Average 1865\n"},
		{"a named row", "6000.00|6000.25|6000.50 (POC)|VAH: 6000.75", `{"label":"POC","value":6000.5}`, "6500 ◂ POC 6000.50\n"},
		{"two on one row", es, `{"label":"POC","value":6000.5},{"label":"VAH","value":6000.5}`, "6500 ◂ POC, VAH 6000.50\n"},
		{"the value in the label", es, `{"label":"POC 6000.5","value":6000.5}`, "6500 ◂ POC 6000.50\n"},
		{"labels that are no prices", "Low|VAL|POC|High", `{"label":"POC","value":21450}`, "\nPOC 21450\n"},
		{"labels that only hold numbers", "5 min|15 min|60 min|240 min", `{"label":"Floor","value":100}`, "▴ Floor 100\n"},
	} {
		b := withLevels(t, tc.labels, tc.levels)
		checkDrawings(t, b)
		if got := b.Text("en"); !strings.Contains(got, tc.want) || !strings.Contains(got, strings.Repeat("█", 36)) {
			t.Errorf("%s: want %q, and the longest bar whole, in\n%s", tc.name, tc.want, got)
		}
	}
}

func TestFarLevelDoesNotFlattenCandles(t *testing.T) {
	b := blocks(t, lessons)[0]
	want := b.Text("en")
	b.Levels = append(b.Levels, vizblock.Level{Label: "Zero delta", Value: new(0.0)})
	const name = "Zero delta 0"
	if got := b.Text("en"); strings.Replace(got, name+"\n", "", 1) != want || got == want {
		t.Errorf("want the same drawing and the level's name, got\n%s", got)
	}
	if !slices.Contains(checkDrawings(t, b), name) || !strings.Contains(b.SVG("en"), name+". ") {
		t.Errorf("the SVG or its description lacks %q", name)
	}
}
