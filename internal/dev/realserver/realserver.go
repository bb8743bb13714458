// Package realserver starts llama.cpp and Ollama for tests, with the scripted
// model of internal/dev/puppet.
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
	if os.Getenv("SEN_REAL_SERVERS") != "1" {
		testenv.Skip(t, "set SEN_REAL_SERVERS=1 to install "+kind+" with micromamba and test against it")
	}
	port := freePort(t)
	ctx, stop := context.WithCancel(context.Background())
	if deadline, ok := t.Deadline(); ok {
		// A test that times out runs no cleanup, which would leave the server running.
		time.AfterFunc(time.Until(deadline)-5*time.Second, stop)
	}
	cmd := exec.CommandContext(ctx, filepath.Join(testenv.Root(t), "internal", "dev", "puppet", "serve"), kind, port)
	if options.NoTools {
		cmd.Args = append(cmd.Args, "-no-tools")
	}
	cmd.Env = append(os.Environ(), "PUPPET_CONTEXT="+strconv.Itoa(cmp.Or(options.Window, 32768)), "PUPPET_SLOTS="+strconv.Itoa(max(options.Slots, 1)))
	if options.Router {
		cmd.Env = append(cmd.Env, "PUPPET_ROUTER=1")
	}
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
	t.Fatalf("%s did not start: %v\n%s", kind, err, &stderr)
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
