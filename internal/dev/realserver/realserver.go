// Package realserver starts llama.cpp and Ollama for tests, with the scripted
// model of internal/dev/puppet or a real one of internal/dev/model.
package realserver

import (
	"bufio"
	"cmp"
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/senzoukria/sen/internal/dev/testenv"
)

// The kinds of server.
const (
	LlamaCPP = "llama.cpp"
	Ollama   = "ollama"
)

// The model's name, and what it says once it has seen a tool result.
const (
	Model  = "puppet"
	Answer = "Nothing else is scheduled, and the news is quiet."
)

// Options change a server. The zero value has a model that calls read_calendar
// and read_news.
type Options struct {
	NoTools bool // the model takes no tools, and writes its calls as text
	Window  int  // llama.cpp's, in tokens; 0 for 32768
	Slots   int  // how many requests llama.cpp serves at once from that window; 0 for one
	Router  bool // llama.cpp loads the model on demand
}

// Start runs a server on a free loopback port until the test ends, and returns
// its base URL. It skips the test unless SEN_REAL_SERVERS is 1.
func Start(t *testing.T, kind string, options Options) string {
	t.Helper()
	needServers(t, kind)
	port := freePort(t)
	args := []string{kind, port}
	if options.NoTools {
		args = append(args, "-no-tools")
	}
	env := []string{"PUPPET_CONTEXT=" + strconv.Itoa(cmp.Or(options.Window, 32768)), "PUPPET_SLOTS=" + strconv.Itoa(max(options.Slots, 1))}
	if options.Router {
		env = append(env, "PUPPET_ROUTER=1")
	}
	return serve(t, "puppet", port, args, env)
}

// StartTinyModel is like [Start] for SmolLM2-360M in llama.cpp.
func StartTinyModel(t *testing.T) string {
	t.Helper()
	needServers(t, LlamaCPP)
	port := freePort(t)
	return serve(t, "model", port, []string{"-llama.cpp", "smollm2-360m", port}, nil)
}

// LanguageModel is the name under which [StartLanguageModel] serves SmolLM3-3B.
const LanguageModel = "smollm3"

// StartLanguageModel is like [Start] for SmolLM3-3B in Ollama, or returns
// SEN_MODEL_URL if that is set. The model needs the whole machine for minutes,
// so without SEN_REAL_MODEL=1 the test is skipped even where no other may be.
func StartLanguageModel(t testing.TB) string {
	t.Helper()
	if os.Getenv("SEN_REAL_MODEL") != "1" {
		t.Skip("set SEN_REAL_MODEL=1 to download SmolLM3-3B and run it")
	}
	if url := os.Getenv("SEN_MODEL_URL"); url != "" {
		return url
	}
	port := freePort(t)
	return serve(t, "model", port, []string{LanguageModel, port}, nil)
}

func needServers(t *testing.T, kind string) {
	t.Helper()
	if os.Getenv("SEN_REAL_SERVERS") != "1" {
		testenv.Skip(t, "set SEN_REAL_SERVERS=1 to install "+kind+" with micromamba and test against it")
	}
}

// serve runs the script in a folder of internal/dev, and waits until it is ready.
func serve(t testing.TB, folder, port string, args, env []string) string {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	if test, ok := t.(*testing.T); ok {
		if deadline, ok := test.Deadline(); ok {
			// A test that times out runs no cleanup, which would leave the server running.
			time.AfterFunc(time.Until(deadline)-5*time.Second, stop)
		}
	}
	cmd := exec.CommandContext(ctx, filepath.Join(testenv.Root(t), "internal", "dev", folder, "serve"), args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // so that the script stops its server
	cmd.WaitDelay = 30 * time.Second
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	t.Cleanup(func() {
		stop()
		_ = cmd.Wait() // it reports the signal
	})
	if err != nil {
		t.Fatal(err)
	}

	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if lines.Text() == "ready" {
			return "http://127.0.0.1:" + port
		}
	}
	err = cmd.Wait()
	t.Fatalf("%s did not start: %v\n%s", cmd, err, &stderr)
	return ""
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}
