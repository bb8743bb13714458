package wire

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/senzoukria/sen/provider"
)

// How long a stream may go without progress.
const (
	patience     = 90 * time.Second
	LongPatience = 5 * time.Minute // for a model that loads, reads its prompt or thinks

	afterStop = 5 * time.Second        // for the usage, once the reply is whole
	afterEnd  = 250 * time.Millisecond // for the body's end, which frees the connection
)

// A Call is a request whose reply is streamed.
type Call struct {
	Path  string
	Body  any  // a struct with JSON tags
	Lines bool // the reply is one JSON value a line, rather than server-sent events

	// NewDecoder returns the decoder for the reply, which reports its progress to emit.
	NewDecoder func(emit func(provider.Delta)) Decoder
}

// A Decoder puts one reply together from the events of one dialect.
type Decoder interface {
	// Event reads one event, whose bytes it must not keep.
	Event(data []byte) (Status, error)

	// Document reads a body that is one JSON value, as some gateways send when
	// asked for a stream. It reports whether that was a reply.
	Document(data []byte) bool

	// Finish returns what has arrived. Err is nil only if that is the whole reply.
	Finish(err error) (provider.Reply, error)
}

// A Status is what an event did for a reply.
type Status int

// The statuses.
const (
	Idle     Status = iota // nothing, like a ping
	Progress               // the reply grew
	Thinking               // the same, and the model may now be silent for long
	Stopped                // the reply is whole, though more events may follow
	Ended                  // the reply is whole, and this was the last event
	Failed                 // the event is an error body
)

var errSilence = errors.New("the engine went silent")

// neverReplied returns the error for a server that took a request and said
// nothing. It is not retryable: the trader has waited long enough.
func neverReplied() error { return &provider.Error{Fault: provider.FaultUnreachable, Err: noReply} }

// firstPatience returns how long the reply to a request of that size may take
// to begin. On two cores, a small model reads about 70 bytes of prompt a
// second, so a full window takes it a quarter of an hour.
func (c *Client) firstPatience(size int) time.Duration {
	const slowestBytesPerSecond = 40
	if !c.SelfHosted {
		return patience
	}
	return min(max(time.Duration(size/slowestBytesPerSecond)*time.Second, LongPatience), 30*time.Minute)
}

// A stream is one call under way.
type stream struct {
	client  *Client
	decoder Decoder
	silence *time.Timer // cancels the request when the engine has been quiet for too long
	started bool        // the engine has begun its reply
	whole   bool        // the engine has said why the reply ends
}

// stream makes the call with its encoded body, and waits that long for the reply
// to begin. Its error is ctx.Err() or a *provider.Error.
func (c *Client) stream(ctx context.Context, call Call, body []byte, wait time.Duration, progress func(provider.Delta)) (provider.Reply, error) {
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s := &stream{client: c, silence: time.AfterFunc(wait, func() { cancel(errSilence) })}
	defer s.silence.Stop()
	s.decoder = call.NewDecoder(func(d provider.Delta) {
		if progress != nil {
			s.silence.Stop() // the time that the host takes is not the engine's silence
			progress(d)
		}
	})

	err := s.run(watched, call, body)
	if e, ok := errors.AsType[*provider.Error](err); ok && e.Status == 0 && watched.Err() != nil {
		err = neverReplied()
		if s.started {
			err = c.connectionError(provider.FaultBrokenStream, errSilence)
		}
	}
	if err != nil {
		err = cmp.Or(ctx.Err(), err)
	}
	return s.decoder.Finish(err)
}

// run sends the request, and gives the events of the response to the decoder.
func (s *stream) run(ctx context.Context, call Call, body []byte) error {
	resp, err := s.client.do(ctx, call.Path, body)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	// A host's transport may not end a read when the context does.
	defer context.AfterFunc(ctx, func() { resp.Body.Close() })()

	for events := newEventReader(resp.Body, call.Lines); ctx.Err() == nil; {
		data, readErr := events.next()
		status, err := Idle, error(nil)
		if len(data) > 0 {
			status, err = s.decoder.Event(data)
			s.started = s.started || status != Idle
		}
		switch {
		case err != nil && readErr == nil:
			return &provider.Error{Fault: provider.FaultBadReply, Message: "cannot read an event: " + s.client.printable(err.Error())}
		case err != nil: // the event was cut short
		case status == Failed:
			return s.client.httpError(resp, body, data)
		case status == Ended:
			s.silence.Reset(afterEnd)
			_, _ = io.CopyN(io.Discard, resp.Body, maxBodyBytes)
			return nil
		case status == Stopped, s.whole && status != Idle:
			s.whole = true
			s.silence.Reset(afterStop)
		case status == Thinking:
			s.silence.Reset(LongPatience)
		case status == Progress:
			s.silence.Reset(patience)
		}
		if readErr != nil {
			return s.endedEarly(readErr, resp, body)
		}
	}
	if s.whole && errors.Is(context.Cause(ctx), errSilence) {
		return nil
	}
	return s.client.connectionError(provider.FaultBrokenStream, ctx.Err())
}

// endedEarly returns the error, if any, for a body that ended before its last event.
func (s *stream) endedEarly(readErr error, resp *http.Response, sent []byte) error {
	if body, ok := errors.AsType[notStream](readErr); ok {
		return s.readDocument(body, resp, sent)
	}
	switch {
	case errors.Is(readErr, errTooLarge):
		return &provider.Error{Fault: provider.FaultBadReply, Err: readErr}
	case s.whole:
		return nil
	case errors.Is(readErr, io.EOF):
		readErr = errors.New("the stream ended before the reply did")
	}
	return s.client.connectionError(provider.FaultBrokenStream, readErr)
}

// readDocument reads a body that is no stream: a whole reply, an error, or a page.
func (s *stream) readDocument(body notStream, resp *http.Response, sent []byte) error {
	isJSON := body[0] == '{'
	if isJSON && s.decoder.Document(body) {
		return nil
	}
	e := s.client.httpError(resp, sent, body)
	if vague := e.Fault == broken || e.Fault == badReply && e.Err == nil; vague || !isJSON || !bytes.Contains(body, []byte(`"error"`)) {
		return &provider.Error{Fault: provider.FaultBadReply, Status: e.Status, RequestID: e.RequestID, Message: body.Error() + ": " + e.Message}
	}
	return e
}
