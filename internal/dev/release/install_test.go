package release_test

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/senzoukria/sen/internal/dev/testenv"
	"github.com/senzoukria/sen/provider/providertest"
)

const module = "github.com/senzoukria/sen"

// A shell runs commands in a folder, with more environment variables.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func (s shell) run(command string, args ...string) string {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), command, args...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s %s: %v\n%s", command, strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// readmeProgram writes the README's program to dir/main.go.
func readmeProgram(t *testing.T, dir string) string {
	blocks := strings.Split(read(t, filepath.Join(testenv.Root(t), "README.md")), "```go\n")
	if len(blocks) != 2 {
		t.Fatalf("the README has %d blocks of Go, and this test compiles just one", len(blocks)-1)
	}
	program, _, _ := strings.Cut(blocks[1], "```")
	path := filepath.Join(dir, "main.go")
	write(t, path, program)
	return path
}

func TestReadmeProgramCompiles(t *testing.T) {
	shell{t, testenv.Root(t), nil}.run("go", "build", "-o", os.DevNull, readmeProgram(t, t.TempDir()))
}

func TestTerminalExampleCarriesItsTimeZones(t *testing.T) {
	imports := shell{t, testenv.Root(t), nil}.run("go", "list", "-f", "{{.Deps}}", "./examples/ask")
	if !strings.Contains(imports, "time/tzdata") {
		t.Error("examples/ask does not import time/tzdata")
	}
}

func TestRootImportsNoAdapter(t *testing.T) {
	imports := shell{t, testenv.Root(t), nil}.run("go", "list", "-f", "{{.Deps}}", ".")
	for _, unwanted := range []string{module + "/provider/", module + "/tools/web/", "net/http", "text/template", "time/tzdata"} {
		if strings.Contains(imports, unwanted) {
			t.Errorf("package sen depends on %s", unwanted)
		}
	}
}

// TestInstall gets Sen as a user would, with no network: the other modules
// come from this machine's module cache.
func TestInstall(t *testing.T) {
	if os.Getenv("SEN_INSTALL_CHECK") == "" {
		testenv.Skip(t, "takes a minute, and needs git: set SEN_INSTALL_CHECK=1")
	}
	checkout := shell{t, testenv.Root(t), nil}
	checkout.run("go", "mod", "download")
	proxy := func(cache string) string { return "file://" + filepath.ToSlash(cache) + "/cache/download" }
	dependencies := proxy(checkout.run("go", "env", "GOMODCACHE"))

	repository := shell{t, t.TempDir(), nil}
	for _, name := range strings.Split(checkout.run("git", "ls-files"), "\n") {
		write(t, filepath.Join(repository.dir, name), read(t, filepath.Join(checkout.dir, name)))
	}
	repository.run("git", "init", "-q")
	repository.run("git", "add", ".")
	repository.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Release")
	repository.run("git", "tag", "v0.1.0")

	// The first install builds the module zip that the second is served.
	fromGit, fromZip := t.TempDir(), t.TempDir()
	t.Run("git URL", func(t *testing.T) {
		install(t, "GOMODCACHE="+fromGit, "GOPROXY="+dependencies, "GONOPROXY="+module, "GIT_ALLOW_PROTOCOL=file",
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository.dir+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	})
	t.Run("file GOPROXY", func(t *testing.T) {
		install(t, "GOMODCACHE="+fromZip, "GOPROXY="+proxy(fromGit)+","+dependencies, "GONOPROXY=none", "GOVCS=*:off")
	})
}

func install(t *testing.T, env ...string) {
	const answer = "Nothing is scheduled."
	engine := providertest.New(providertest.Call("read_calendar", "{}"), providertest.Say(answer))
	claude := providertest.NewServer(providertest.Anthropic, engine)
	engine.Engine.Model, engine.Engine.ServerWeb, claude.Key = "", true, "test-key"
	server := httptest.NewServer(claude)
	defer server.Close()

	dir := t.TempDir()
	user := shell{t, dir, append(env, "GOSUMDB=off", "GOFLAGS=-modcacherw -trimpath", "GOBIN="+dir,
		"ANTHROPIC_API_KEY=test-key", "ANTHROPIC_BASE_URL="+server.URL)}
	readmeProgram(t, dir)
	user.run("go", "mod", "init", "example.com/host")
	_, get, _ := strings.Cut(read(t, filepath.Join(testenv.Root(t), "README.md")), "`go get ")
	get, _, _ = strings.Cut(get, "`")
	user.run("go", "get", get+"@v0.1.0")
	if out := user.run("go", "run", "."); !strings.Contains(out, answer) || len(engine.Requests()) != 2 {
		t.Errorf("after %d requests, the README's program printed:\n%s", len(engine.Requests()), out)
	}

	user.run("go", "install", module+"/examples/ask@v0.1.0")
	if out := user.run(filepath.Join(dir, "ask"), "-engine", "offline", "What is on the calendar tomorrow?"); !strings.Contains(out, "read_calendar") {
		t.Errorf("the installed ask printed:\n%s", out)
	}
}
