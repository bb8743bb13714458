package fetch_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/net/html"

	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/tools/web/fetch"
	"github.com/senzoukria/sen/tools/web/internal/score"
)

const savedType = "text/html; charset=utf-8"

type savedPage struct {
	html  []byte
	truth string
}

func savedPages(t testing.TB, set string) (pages []savedPage) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := testenv.Shared(t, "pages/"+set)
	data, err := os.ReadFile(filepath.Join(dir, "truth.json"))
	check(err)
	var truths map[string]struct{ ArticleBody string }
	check(json.Unmarshal(data, &truths))
	for id, truth := range truths {
		packed, err := os.ReadFile(filepath.Join(dir, id+".html.gz"))
		check(err)
		r, err := gzip.NewReader(bytes.NewReader(packed))
		check(err)
		page, err := io.ReadAll(r)
		check(err)
		pages = append(pages, savedPage{page, truth.ArticleBody})
	}
	return pages
}

// The metric is that of Scrapinghub's benchmark; see package score. The articles
// and their labels come from its article-extraction-benchmark (MIT). The other
// pages come from Murrough Foley's Web Content Extraction Benchmark (CC BY 4.0),
// whose labels were drafted by a model and reviewed by its authors. A script
// picked the tables. Many labels leave out the authors, dates and notes that Sen
// keeps on purpose, and six threads have no text without their scripts.
func TestSavedPagesKeepTheirScores(t *testing.T) {
	for set, least := range map[string]score.Summary{
		"articles": {F1: 0.946},
		"forums":   {F1: 0.815},
		"docs":     {F1: 0.927},
		"tables":   {Recall: 0.978},
	} {
		t.Run(set, func(t *testing.T) {
			t.Parallel()
			var scores []score.Page
			for _, saved := range savedPages(t, set) {
				page, _ := fetch.Extract(bytes.NewReader(saved.html), savedType) // an error scores as no text
				scores = append(scores, score.Compare(saved.truth, page.Text))
			}
			got := score.Summarize(scores)
			t.Logf("%d pages: F1 %.4f, precision %.4f, recall %.4f", len(scores), got.F1, got.Precision, got.Recall)
			if got.F1 < least.F1 || got.Recall < least.Recall {
				t.Errorf("want at least %+v", least)
			}
		})
	}
}

// BenchmarkSavedPages compares all of Extract with parsing alone.
func BenchmarkSavedPages(b *testing.B) {
	var pages []savedPage
	for _, set := range []string{"articles", "forums", "docs", "tables"} {
		pages = append(pages, savedPages(b, set)...)
	}
	run := func(name string, read func(io.Reader)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, p := range pages {
					read(bytes.NewReader(p.html))
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(pages)), "ms/page")
		})
	}
	run("Extract", func(r io.Reader) { _, _ = fetch.Extract(r, savedType) })
	run("html.Parse", func(r io.Reader) { _, _ = html.Parse(r) })
}
