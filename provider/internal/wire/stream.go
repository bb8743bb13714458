package wire

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/senzoukria/sen/provider"
)

// How long a stream may go without progress.
const (
	Patience     = 90 * time.Second
	LongPatience = 5 * time.Minute // for a model that loads, reads its prompt or thinks

	afterStop = 5 * time.Second        // for the usage, once the reply is whole
	afterEnd  = 250 * time.Millisecond // for the body's end, which frees the connection
)

// A Call is a request whose reply is streamed.
type Call struct {
	Path     string
	Body     any           // a struct with JSON tags
	Lines    bool          // the reply is one JSON value a line, rather than server-sent events
	Patience time.Duration // before the first progress

	// NewDecoder returns the decoder for the reply, which reports its progress to emit.
	NewDecoder func(emit func(provider.Delta)) Decoder
}

// A Decoder puts one reply together from the events of one dialect.
type Decoder interface {
	// Event reads one event, whose bytes it must not keep.
	Event(data []byte) (Status, error)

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

// A stream is one call under way.
type stream struct {
	client  *Client
	decoder Decoder
	silence *time.Timer // cancels the request when the engine has been quiet for too long
	whole   bool        // the engine has said why the reply ends
}

// Stream makes the call. Its error is ctx.Err() or a *provider.Error.
func (c *Client) Stream(ctx context.Context, call Call, progress func(provider.Delta)) (provider.Reply, error) {
	body, err := marshal(call.Body)
	if err != nil {
		return provider.Reply{}, &provider.Error{Fault: provider.FaultBadRequest, Err: err}
	}
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s := &stream{client: c, silence: time.AfterFunc(call.Patience, func() { cancel(errSilence) })}
	defer s.silence.Stop()
	s.decoder = call.NewDecoder(func(d provider.Delta) {
		if progress != nil {
			s.silence.Stop() // the time that the host takes is not the engine's silence
			progress(d)
		}
	})

	err = s.run(watched, call, body)
	if e, ok := errors.AsType[*provider.Error](err); ok && e.Status == 0 && watched.Err() != nil {
		err = c.connectionError(provider.FaultBrokenStream, errSilence)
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
		}
		switch {
		case err != nil && readErr == nil:
			return &provider.Error{Fault: provider.FaultBadReply, Message: "cannot read an event: " + s.client.printable(err.Error())}
		case err != nil: // the event was cut short
		case status == Failed:
			return s.client.httpError(resp, data)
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
			s.silence.Reset(Patience)
		}
		if readErr != nil {
			return s.endedEarly(readErr, resp)
		}
	}
	if s.whole && errors.Is(context.Cause(ctx), errSilence) {
		return nil
	}
	return s.client.connectionError(provider.FaultBrokenStream, ctx.Err())
}

// endedEarly returns the error, if any, for a body that ended before its last event.
func (s *stream) endedEarly(readErr error, resp *http.Response) error {
	if page, ok := errors.AsType[notStream](readErr); ok {
		e := s.client.httpError(resp, []byte(page))
		if e.Fault == provider.FaultBrokenStream || page[0] != '{' || !strings.Contains(string(page), `"error"`) {
			return &provider.Error{Fault: provider.FaultBadReply, Status: e.Status, RequestID: e.RequestID, Message: page.Error() + ": " + e.Message}
		}
		return e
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
