// Mcp joins Sen to the Model Context Protocol, in both directions.
//
//	mcp serve
//	mcp ask [flags] question server [argument ...]
//
// Serve offers the nine app tools on standard input and output, over a made-up
// workspace. Ask starts another server, and lends Sen the tools that -tool names.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/senzoukria/sen"
	"github.com/senzoukria/sen/examples/internal/engines"
	"github.com/senzoukria/sen/examples/internal/plain"
	"github.com/senzoukria/sen/tools/app/apptest"
)

const startTimeout = 30 * time.Second

var errUsage = errors.New("usage: mcp serve | mcp ask [flags] question server [argument ...]")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "mcp:", plain.Text(err.Error()))
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	switch {
	case len(args) == 1 && args[0] == "serve":
		return newServer(apptest.Sample(time.Now).Sources(), time.Now).Run(ctx, &mcp.StdioTransport{})
	case len(args) > 0 && args[0] == "ask":
		return ask(ctx, args[1:], out)
	}
	return errUsage
}

func ask(ctx context.Context, args []string, out io.Writer) error {
	var (
		choice   engines.Choice
		loans    []loan
		question sen.Question
		config   = sen.Config{App: apptest.Sample(time.Now).Sources()}
	)
	flags := flag.NewFlagSet("mcp ask", flag.ContinueOnError)
	choice.Flags(flags)
	flags.BoolVar(&config.Switches.InternetOff, "no-internet", false, "turn the Internet access switch off")
	flags.Func("tool", "lend the tool `name[=alias][,readonly][,local]`; repeat for more", func(s string) error {
		l, err := parseLoan(s)
		loans = append(loans, l)
		return err
	})
	flags.Func("read", "run the tool that the model knows by this `name` before the question", func(s string) error {
		question.Reads = append(question.Reads, s)
		return nil
	})
	err := flags.Parse(args)
	if err != nil {
		return err
	}
	if flags.NArg() < 2 {
		return errUsage
	}
	question.Text = flags.Arg(0)
	if config.Provider, err = choice.Open(os.Getenv); err != nil {
		return err
	}

	startCtx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	session, err := start(startCtx, flags.Args()[1:])
	if err != nil {
		return fmt.Errorf("starting %s: %w", flags.Arg(1), err)
	}
	defer session.Close()
	if config.Tools, err = lend(startCtx, session, loans); err != nil {
		return err
	}
	agent, err := sen.New(config)
	if err != nil {
		return fmt.Errorf("%w (-tool name=alias renames a tool)", err)
	}
	answer, err := agent.AskWith(ctx, nil, question)
	for _, call := range answer.Calls {
		fmt.Fprintf(out, "[%s] %s\n", plain.Line(call.Name, 64), plain.Line(call.Result, 120))
	}
	fmt.Fprintln(out, plain.Text(strings.TrimSpace(answer.Text+"\n"+answer.Note)))
	return err
}

func parseLoan(s string) (l loan, err error) {
	parts := strings.Split(s, ",")
	l.Name, l.As, _ = strings.Cut(parts[0], "=")
	for _, option := range parts[1:] {
		switch option {
		case "readonly":
			l.ReadOnly = true
		case "local":
			l.Local = true
		default:
			return l, fmt.Errorf("%q is neither readonly nor local; give each tool its own -tool", option)
		}
	}
	return l, nil
}

// start runs a server's command, without the engines' keys in its environment.
func start(ctx context.Context, command []string) (*mcp.ClientSession, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr, cmd.WaitDelay = serverLog{}, time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return engines.IsKeyVariable(name)
	})
	return mcp.NewClient(identity, nil).Connect(ctx, &mcp.CommandTransport{Command: cmd}, nil)
}

// A serverLog passes a server's messages to the terminal, without escape sequences.
type serverLog struct{}

func (serverLog) Write(p []byte) (int, error) {
	_, err := os.Stderr.WriteString(plain.Text(string(p)))
	return len(p), err
}
