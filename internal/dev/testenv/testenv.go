// Package testenv gives tests what lies outside their package: data beside
// the checkout, and golden files.
package testenv

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite golden files")

// Skip skips a test that lacks something. Where everything must be present,
// which .ci/run says by setting SEN_NO_SKIP, it fails the test instead.
func Skip(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("SEN_NO_SKIP") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Root returns the top folder of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "internal", "dev", "testenv")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			t.Fatal("the test is not running inside the checkout")
		}
		dir = filepath.Dir(dir)
	}
}

// Shared returns the path of name in the folder "shared" beside the checkout,
// which holds other people's data. It calls [Skip] if name is not there.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		why := "needs ../shared/" + name + ", which is not part of the repository"
		if os.Getenv("SEN_NO_SHARED") != "" { // .ci/run found no such folder at all, and says so
			t.Skip(why)
		}
		Skip(t, why)
	}
	return path
}

// Golden compares got with the file at path, or rewrites it under -update.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v (run with -update to write it)", err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs (-want +got); run with -update if that is right:\n%s", path, diff)
	}
}
