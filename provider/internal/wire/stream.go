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

// A Call is a request whose reply is streamed.
type Call struct {
	Path     string
	Body     []byte
	Lines    bool                 // one JSON value a line, rather than server-sent events
	Patience time.Duration        // before the first progress
	Progress func(provider.Delta) // may be nil

	// Event reads one event, whose bytes it must not keep. It reports the
	// reply's progress through Emit.
	Event func(data []byte) (Status, error)

	silence *time.Timer
}

// Emit reports a delta. The time that the host takes over it is not silence.
func (call *Call) Emit(d provider.Delta) {
	if call.Progress != nil {
		call.silence.Stop()
		call.Progress(d)
	}
}

var errSilence = errors.New("the engine went silent")

// Stream makes the call. It returns nil only if the reply came whole, and
// otherwise ctx.Err() or a *provider.Error.
func (c *Client) Stream(outer context.Context, call *Call) error {
	ctx, cancel := context.WithCancelCause(outer)
	defer cancel(nil)
	call.silence = time.AfterFunc(call.Patience, func() { cancel(errSilence) })
	defer call.silence.Stop()

	resp, err := c.do(ctx, call.Path, call.Body)
	if err == nil {
		defer resp.Body.Close()
		// A host's transport may not end a read when the context does.
		defer context.AfterFunc(ctx, func() { resp.Body.Close() })()
		err = c.read(ctx, call, resp)
	}
	if e, ok := errors.AsType[*provider.Error](err); ok && e.Status == 0 && ctx.Err() != nil {
		err = c.broken(provider.FaultBrokenStream, errSilence)
	}
	if err != nil {
		return cmp.Or(outer.Err(), err)
	}
	return nil
}

func (c *Client) read(ctx context.Context, call *Call, resp *http.Response) error {
	events := newEventReader(resp.Body, call.Lines)
	whole := false
	for ctx.Err() == nil {
		data, readErr := events.next()
		status, err := Idle, error(nil)
		if len(data) > 0 {
			status, err = call.Event(data)
		}
		switch {
		case err != nil && readErr == nil:
			return &provider.Error{Fault: provider.FaultBadReply, Message: "cannot read an event: " + c.printable(err.Error())}
		case err != nil: // the event was cut short
		case status == Failed:
			return c.refusal(resp, data)
		case status == Ended:
			call.silence.Reset(afterEnd)
			_, _ = io.CopyN(io.Discard, resp.Body, maxBodyBytes)
			return nil
		case status == Stopped, whole && status != Idle:
			whole = true
			call.silence.Reset(afterStop)
		case status == Thinking:
			call.silence.Reset(LongPatience)
		case status == Progress:
			call.silence.Reset(Patience)
		}
		if readErr != nil {
			return c.ending(whole, readErr, resp)
		}
	}
	if whole && errors.Is(context.Cause(ctx), errSilence) {
		return nil
	}
	return c.broken(provider.FaultBrokenStream, ctx.Err())
}

// ending judges a body that ended before its last event.
func (c *Client) ending(whole bool, readErr error, resp *http.Response) error {
	if page, ok := errors.AsType[notStream](readErr); ok {
		e := c.refusal(resp, []byte(page))
		if e.Fault == provider.FaultBrokenStream || page[0] != '{' || !strings.Contains(string(page), `"error"`) {
			return &provider.Error{Fault: provider.FaultBadReply, Status: e.Status, RequestID: e.RequestID, Message: page.Error() + ": " + e.Message}
		}
		return e
	}
	switch {
	case errors.Is(readErr, errTooLarge):
		return &provider.Error{Fault: provider.FaultBadReply, Err: readErr}
	case whole:
		return nil
	case errors.Is(readErr, io.EOF):
		readErr = errors.New("the stream ended before the reply did")
	}
	return c.broken(provider.FaultBrokenStream, readErr)
}
