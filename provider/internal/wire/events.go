package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math/bits"
)

const maxStreamBytes = 64 << 20

// MaxBlocks limits the blocks or calls of a reply, each of which takes far more
// memory than the bytes that open it.
const MaxBlocks = 1 << 15

// ErrTooManyBlocks means that a reply went past [MaxBlocks].
var ErrTooManyBlocks = errors.New("the reply has over 32,768 blocks")

var errTooLarge = errors.New("the reply is over 64 MiB")

// A notStream is a body that is one JSON value, or the start of a page.
type notStream []byte

func (notStream) Error() string { return "the response is not a stream" }

// An eventReader splits a body into server-sent events, or into lines.
type eventReader struct {
	r     *bufio.Reader
	lines bool   // each line is an event
	begun bool   // a line with something in it has been read
	total int    // bytes read
	long  []byte // a line that outgrew r's buffer
	data  []byte
}

func newEventReader(body io.Reader, lines bool) *eventReader {
	return &eventReader{r: bufio.NewReaderSize(body, 2<<10), lines: lines}
}

// next returns an event's data, which is valid until the next call. With an
// error it returns what there was of the last event.
func (e *eventReader) next() ([]byte, error) {
	e.data = e.data[:0]
	for {
		line, err := e.line()
		if !e.begun {
			line = bytes.TrimPrefix(line, []byte("\uFEFF"))
			e.begun = len(line) > 0
			indented := string(line) == "{" && err == nil
			if e.begun && (line[0] == '<' || line[0] == '{' && !e.lines || indented) {
				return nil, e.document(line, err)
			}
		}
		if e.lines {
			return line, err
		}
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok {
			if len(e.data) > 0 {
				e.data = append(e.data, '\n')
			}
			e.data = grow(e.data, bytes.TrimSpace(data))
		} else if data, ok := bytes.CutPrefix(line, []byte("error:")); ok { // older llama.cpp
			e.data = append(append(append(e.data[:0], `{"error":`...), data...), '}')
		}
		if err != nil || len(line) == 0 && len(e.data) > 0 {
			return e.data, err
		}
	}
}

// document returns a notStream with the line that was just read and the rest
// of the body, or else the error that cut it short.
func (e *eventReader) document(line []byte, err error) error {
	const maxPageBytes = 16 << 10
	body := grow(nil, line)
	for err == nil && (body[0] == '{' || len(body) < maxPageBytes) {
		line, err = e.line()
		body = grow(append(body, '\n'), line)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	return notStream(body)
}

// grow appends to buf. It doubles, where append would add a quarter and leave
// five times the text behind as garbage.
func grow(buf, more []byte) []byte {
	if n := len(buf) + len(more); n >= cap(buf) && cap(buf) < maxStreamBytes { // with room for a line break
		buf = append(make([]byte, 0, min(1<<bits.Len(uint(n)|255), maxStreamBytes)), buf...)
	}
	return append(buf, more...)
}

// line returns the next line, without the space around it.
func (e *eventReader) line() ([]byte, error) {
	e.long = e.long[:0]
	for {
		piece, err := e.r.ReadSlice('\n')
		if e.total += len(piece); e.total > maxStreamBytes {
			return nil, errTooLarge
		}
		more := errors.Is(err, bufio.ErrBufferFull)
		if more || len(e.long) > 0 {
			e.long = grow(e.long, piece)
			piece = e.long
		}
		if !more {
			return bytes.TrimSpace(piece), err
		}
	}
}
