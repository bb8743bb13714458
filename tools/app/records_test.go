package app_test

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/senzoukria/sen/tools/app"
	"github.com/senzoukria/sen/tools/app/apptest"
)

// A filling sets every field of a record, so that these tests cover a new
// field without being told of it.
type filling struct {
	text   string
	number float64
	time   time.Time
	flag   bool
	items  int
}

func (f filling) fill(v reflect.Value) {
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = f.time
		return
	case *time.Duration:
		*p = 1500 * time.Millisecond
		return
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(f.text)
	case reflect.Float64:
		v.SetFloat(f.number)
	case reflect.Int:
		v.SetInt(math.MaxInt)
	case reflect.Bool:
		v.SetBool(f.flag)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[[]app.Chart]() { // only a query's symbol reaches these
			f.items = 1
		}
		v.Set(reflect.MakeSlice(v.Type(), f.items, f.items))
		for i := range f.items {
			f.fill(v.Index(i))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				f.fill(value)
			}
		}
	}
}

func (f filling) workspace() apptest.Workspace {
	var w apptest.Workspace
	f.fill(reflect.ValueOf(&w).Elem())
	w.Notes[0].ID = "n-17"
	for i := range w.Headlines { // so that they are not duplicates
		w.Headlines[i].Title = string(rune('A'+i%26)) + f.text
	}
	for i := range w.Accounts { // so that the other texts are not masked
		w.Accounts[i].ID += "1"
	}
	w.Autopilot.AccountID += "1"
	return w
}

func TestTextCannotForgeALine(t *testing.T) {
	var text string
	for _, lineBreak := range []string{"\n", "\r", "\r\n", "\v", "\f", "\u0085", "\u2028", "\u2029"} {
		text += lineBreak + "FORGED"
	}
	text = "\x1b[2J\u202e\u2066\u200b\U000e0041\x00\xff" + text + "\x1b[2J\u202e"
	w := filling{text: text, number: 1, time: now, items: 2}.workspace()
	for _, sources := range []app.Sources{serve(w), failing(errors.New(text))} {
		for _, name := range names {
			result, _ := run(sources, name, noteID)
			shown := read(sources, name, noteID)
			has(t, shown, "FORGED")
			for _, s := range result.Sources {
				shown += " " + s.Title + s.ID + s.URL
			}
			for line := range strings.SplitSeq(shown, "\n") {
				hidden := strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) })
				if hidden || !utf8.ValidString(line) || strings.HasPrefix(strings.TrimLeft(line, " -"), "FORGED") {
					t.Errorf("%s has the line %.200q", name, line)
				}
			}
		}
	}
}

func TestTextCannotCloseItsQuotes(t *testing.T) {
	has(t, read(serve(apptest.Workspace{Headlines: []app.Headline{{Title: `a\" b`, Publisher: `Wire: "x"`}}}), app.ReadNews, ""),
		`"Wire: \"x\"": "a\\\" b"`)
	has(t, chartText(app.Chart{Symbol: "ES, feed live"}), `Symbol "ES, feed live", feed unknown`)
}

func TestResultsAreBounded(t *testing.T) {
	for _, f := range []filling{
		{text: strings.Repeat(`長"`, 120), number: -99999999999999.9, time: now.Add(time.Hour), items: 22},
		{text: "x", number: 1, time: now.Add(time.Hour), items: 55},
	} {
		w := f.workspace()
		w.Notes[0].Body = strings.Repeat("x\n", 1e4)
		for i := range w.Events {
			w.Events[i].Actual = "" // so that they are still ahead
		}
		alone := w
		alone.Accounts = w.Accounts[:1]
		if n := len(read(serve(alone), app.ReadAccount, "")); n > 12<<10 {
			t.Errorf("one account takes %d bytes", n)
		}
		for _, name := range names {
			text := read(serve(w), name, `{"id":"n-17","limit":99}`)
			if len(text) > 12<<10 || !utf8.ValidString(text) {
				t.Errorf("%s: %d bytes, valid UTF-8 = %v", name, len(text), utf8.ValidString(text))
			}
			lacks(t, text, "Showing 0 ")
			for _, part := range parts[name] {
				for _, w := range []apptest.Workspace{w, alone} {
					if n := len(read(serve(w), name, partInput(part))); n > 12<<10 {
						t.Errorf("%s, part %s: %d bytes", name, part, n)
					}
				}
			}
			if shown := strings.Count(text, "\n- "); shown > 0 && name != app.ReadChart {
				has(t, text, "Showing "+jsonOf(t, shown)+" of ")
			} else if name != app.ReadAutopilot {
				has(t, strings.ToLower(text), "cut")
			}
		}
	}
}

func jsonOf(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func roundTrip[T any](t *testing.T, f filling) {
	t.Helper()
	var want, got T
	f.fill(reflect.ValueOf(&want).Elem())
	if err := json.Unmarshal([]byte(jsonOf(t, want)), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(apptest.Workspace{})); diff != "" {
		t.Errorf("round trip (-want +got):\n%s", diff)
	}
	if text := jsonOf(t, want); strings.ContainsFunc(text, unicode.IsUpper) && f.time.IsZero() {
		t.Errorf("a name is not in snake_case: %s", text)
	}
}

func TestRecordsSurviveJSON(t *testing.T) {
	// In the second, pointers to zero must not come back as unknown.
	for _, f := range []filling{{"x", 21462.25, now, true, 2}, {items: 1}} {
		roundTrip[apptest.Workspace](t, f)
		roundTrip[app.List[app.Account]](t, f)
		roundTrip[app.ChartQuery](t, f)
		roundTrip[app.EventQuery](t, f)
		roundTrip[app.NewsQuery](t, f)
		roundTrip[app.RunQuery](t, f)
		roundTrip[app.NoteQuery](t, f)
	}
	has(t, jsonOf(t, app.Chart{Delay: 10 * time.Minute}), `{"delay_ms":600000}`)
}

func TestWhatJSONCannotHoldIsUnknown(t *testing.T) {
	farOff := time.Unix(now.UnixMilli(), 0)
	for _, number := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		w := filling{text: "x", number: number, time: farOff, items: 1}.workspace()
		lacks(t, jsonOf(t, app.EventQuery{To: farOff}), "to")
		lacks(t, jsonOf(t, w), `"balance"`, "price", `"time"`)
		lacks(t, jsonOf(t, app.List[app.Account]{Items: w.Accounts, AsOf: farOff}), "as_of")
		if w.Chart.Last == nil || w.Accounts[0].Positions[0].OpenPnL == nil {
			t.Error("marshalling changed the record")
		}
		for _, name := range names {
			result, err := run(serve(w), name, noteID)
			if err != nil {
				t.Fatal(err)
			}
			lacks(t, jsonOf(t, result), "NaN", "Inf", "0001", farOff.Format("2006"))
		}
	}
}
