package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Node runs node in the folder "typescript", and fails the test if node fails.
// It calls [Skip] if node or that folder's packages are not installed.
func Node(t testing.TB, args ...string) {
	t.Helper()
	dir := filepath.Join(Root(t), "typescript")
	if _, err := exec.LookPath("node"); err != nil {
		Skip(t, "needs node")
	}
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err != nil {
		Skip(t, "needs `npm ci` in the folder typescript")
	}
	cmd := exec.CommandContext(t.Context(), "node", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("node %q: %v\n%s", args, err, out)
	}
}

// TSC runs the TypeScript compiler as [Node] runs node. With no arguments it
// compiles the folder "typescript" into its subfolder "build".
func TSC(t testing.TB, args ...string) {
	t.Helper()
	Node(t, append([]string{"node_modules/typescript/bin/tsc"}, args...)...)
}
