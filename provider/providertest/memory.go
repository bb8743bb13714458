package providertest

import (
	"context"
	"io"
	"net/http"
	"strconv"
)

// A memoryTransport runs a handler for each request, with a pipe in place of
// a connection. As with a real one, the handler's goroutine may live until the
// response is read to its end, closed or canceled, so a leak shows in a test.
type memoryTransport struct{ handler http.Handler }

func (t memoryTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	in := req.Clone(ctx)
	if in.Body == nil {
		in.Body = http.NoBody
	}
	r, w := io.Pipe()
	res := &memoryResponse{header: http.Header{}, body: w, started: make(chan struct{})}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer in.Body.Close()
		defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
		err := serve(t.handler, res, in)
		if ctx.Err() != nil {
			err = ctx.Err()
		}
		w.CloseWithError(err)
	}()
	hangUp := func() {
		cancel()
		<-done
	}

	select {
	case <-res.started:
	case <-done:
	}
	if err := req.Context().Err(); err != nil {
		hangUp()
		return nil, err
	}
	if res.status == 0 {
		hangUp()
		return nil, io.ErrUnexpectedEOF
	}
	return &http.Response{
		Status: strconv.Itoa(res.status) + " " + http.StatusText(res.status), StatusCode: res.status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: res.header, Body: memoryBody{r, hangUp}, ContentLength: -1, Request: req,
	}, nil
}

// serve runs h, and returns the error that a client sees if h drops the connection.
func serve(h http.Handler, w http.ResponseWriter, r *http.Request) (err error) {
	defer func() {
		switch p := recover(); p {
		case nil:
		case http.ErrAbortHandler:
			err = io.ErrUnexpectedEOF
		default:
			panic(p)
		}
	}()
	if r.Context().Err() == nil {
		h.ServeHTTP(w, r)
	}
	return nil
}

type memoryResponse struct {
	header  http.Header
	status  int
	body    *io.PipeWriter
	started chan struct{} // closed once header and status are final
}

func (r *memoryResponse) Header() http.Header { return r.header }

func (r *memoryResponse) WriteHeader(status int) {
	if r.status == 0 {
		r.status = status
		close(r.started)
	}
}

func (r *memoryResponse) Write(p []byte) (int, error) {
	r.WriteHeader(http.StatusOK)
	if len(p) == 0 {
		return 0, nil
	}
	return r.body.Write(p)
}

type memoryBody struct {
	io.Reader
	hangUp func()
}

func (b memoryBody) Close() error {
	b.hangUp()
	return nil
}
