package release_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/senzoukria/sen/internal/dev/testenv"
)

func TestDocsAreLinked(t *testing.T) {
	root := testenv.Root(t)
	readme := filepath.Join(root, "README.md")
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages in docs: %v", err)
	}
	for _, page := range pages {
		if !strings.Contains(read(t, readme), "(docs/"+filepath.Base(page)+")") {
			t.Errorf("the README does not list %s", filepath.Base(page))
		}
	}
	localLink := regexp.MustCompile(`\]\(([^):#]+)[)#]`)
	for _, page := range append(pages, readme) {
		for _, link := range localLink.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s, which is missing", filepath.Base(page), link[1])
			}
		}
	}
}

func TestManualIsShort(t *testing.T) {
	root := testenv.Root(t)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	words := 0
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		words += len(strings.Fields(read(t, page)))
	}
	if words >= 9000 {
		t.Errorf("the manual has %d words, want under 9,000", words)
	}
}
