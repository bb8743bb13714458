package numeral_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/internal/numeral"
)

func TestReadsEveryLocale(t *testing.T) {
	for text, want := range map[string]string{
		"21462.25":               "21462.25/0.01",
		"21,462.25":              "21462.25/0.01",
		"21.462,25":              "21462.25/0.01",
		"21 462,25":              "21462.25/0.01",
		"21\u202f462.25":         "21462.25/0.01",
		"21'462.25":              "21462.25/0.01",
		"٢١٬٤٦٢٫٢٥":              "21462.25/0.01",
		"２１４６２":                  "21462/1",
		"1,50,420":               "150420/1",
		"1.234.567":              "1234567/1",
		"1,569":                  "1569/1 or 1.569/0.001",
		"1.569":                  "1.569/0.001 or 1569/1",
		"0,250":                  "0.25/0.001",
		"1234,567":               "1234.567/0.001",
		"1.08455":                "1.08455/1e-05",
		"a tick of .25.":         "0.25/0.01",
		"−$1.2k":                 "-1200/100",
		"$-180, -US$5":           "-180/1; -5/1",
		"‑0,3 %":                 "-0.3/0.1",
		"**-180**":               "-180/1",
		"684 mil contratos":      "684000/1000",
		"3,6 millones":           "3600000/100000",
		"2 mil millones":         "2000000000/1000000000",
		"$1.5m in 5m":            "1500000/100000; 5/1",
		"2 MNQ, 3 M2K":           "2/1; 3/1; 2000/1000",
		"10-20, 5%–7%, $1-$2":    "10/1; 20/1; 5/1; 7/1; 1/1; 2/1",
		"1,2,3":                  "1/1; 2/1; 3/1",
		"21440.00,21470.50":      "21440/0.01; 21470.5/0.01",
		"2 21450 20":             "2/1; 21450/1; 20/1",
		"1.2.3 or 15.09.2026":    "",
		strings.Repeat("9", 400): "",
	} {
		var got []string
		for n := range numeral.All(text) {
			var readings []string
			for _, r := range n.Readings {
				readings = append(readings, fmt.Sprintf("%.12g/%.12g", r.Value, r.Step))
			}
			got = append(got, strings.Join(readings, " or "))
		}
		if diff := cmp.Diff(want, strings.Join(got, "; ")); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestSpansTheSignAndTheMultiplier(t *testing.T) {
	const text = "down −$1.2 k, then $49 more"
	var got []string
	for n := range numeral.All(text) {
		got = append(got, fmt.Sprint(text[n.Start:n.End], " ", n.Signed))
	}
	if diff := cmp.Diff([]string{"−$1.2 k true", "49 false"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestComparesAtTheWrittenPrecision(t *testing.T) {
	type outcome struct{ Equals, Rounds, Truncates, RoundsCoarsely bool }
	for _, c := range []struct {
		text   string
		digits int
		value  float64
		want   outcome
	}{
		{"0.30", 2, 0.1 + 0.2, outcome{true, true, true, true}},
		{"21470", 5, 21470.5, outcome{false, true, true, true}},
		{"21436", 5, 21436.8, outcome{false, false, true, false}},
		{"21440.00", 7, 21440.25, outcome{}},
		{"1.6k", 2, 1569, outcome{false, true, false, true}},
		{"1600", 4, 1569, outcome{false, false, false, true}},
		{"2000", 4, 1569, outcome{}},
		{"180", 3, -180, outcome{}},
	} {
		n, _ := numeral.At(c.text, 0)
		r := n.Readings[0]
		got := outcome{r.Equals(c.value), r.Rounds(c.value), r.Truncates(c.value), r.Coarse(2).Rounds(c.value)}
		if got != c.want || r.Digits() != c.digits {
			t.Errorf("%s against %v: %+v with %d digits, want %+v with %d", c.text, c.value, got, r.Digits(), c.want, c.digits)
		}
	}
}

func FuzzAll(f *testing.F) {
	f.Add("−$1.2k 21 462,25 1,2,3 .5 1.2.3 ٢١ 5 M-3 \xff9")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for n := range numeral.All(text) {
			if n.Start < end || n.End <= n.Start || n.End > len(text) {
				t.Fatalf("%+v follows a numeral that ends at %d", n, end)
			}
			if r := n.Readings[0]; math.IsInf(r.Value, 0) || !(r.Step > 0) || !r.Rounds(r.Value) {
				t.Fatalf("%+v is no number", r)
			}
			end = n.End
		}
	})
}
