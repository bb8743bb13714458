package main

import (
	"context"
	"fmt"
	"time"

	"github.com/senzoukria/sen/examples/internal/engines"
)

func (s *session) local() bool {
	return s.engine == engines.Ollama || s.engine == engines.OpenAICompatible
}

// background runs f until stop is called, which waits for it and may be called again.
func background(parent context.Context, f func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(parent)
	done := make(chan struct{})
	go func() {
		defer close(done)
		f(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}

// warm has a local model read the chat while the trader types. A failure is
// left for the next question to report.
func (s *session) warm(ctx context.Context) (stop func()) {
	chat := s.chat.Clone()
	return background(ctx, func(ctx context.Context) {
		if !s.local() || s.agent.Warm(ctx, chat) != nil {
			return
		}
		if engine, err := s.provider.Describe(ctx); err == nil {
			s.warmed.Store(&engine)
		}
	})
}

// activity says what a silent model is doing.
func (s *session) activity(hasResult bool) string {
	switch engine := s.warmed.Load(); {
	case hasResult:
		return "reading the result"
	case !s.local():
		return "waiting for the model"
	case engine == nil:
		return "loading the model and reading the prompt"
	case engine.Guided:
		return "choosing what to read"
	}
	return "reading the question"
}

// wait shows the model's activity once it has taken a second. A terminal also
// gets the time so far, on a line that stop erases.
func (s *session) wait(ctx context.Context, hasResult bool) (stop func()) {
	return background(ctx, func(ctx context.Context) {
		start, shown := time.Now(), false
		for {
			select {
			case <-time.After(time.Second):
				if !s.onTerminal {
					fmt.Fprintf(s.stderr, "· %s…\n", s.activity(hasResult))
					return
				}
				fmt.Fprintf(s.stdout, "%s· %s… %v", eraseLine, s.activity(hasResult), time.Since(start).Round(time.Second))
				shown = true
			case <-ctx.Done():
				if shown {
					fmt.Fprint(s.stdout, eraseLine)
				}
				return
			}
		}
	})
}
