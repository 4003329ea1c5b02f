package server

import (
	"io"
	"time"

	"github.com/valyala/fasthttp"
)

// The arguments of [net.TCPConn.SetLinger].
const resetOnClose, finishOnClose = 0, -1

// stream sends a long answer while its handler writes it.
func (c *connection) stream(call *fasthttp.RequestCtx) {
	length := c.response.declaredLength()
	if length == chunked && !call.Request.Header.IsHTTP11() {
		c.streamUntilClose(&call.Response.Header)
		return
	}
	call.Response.ImmediateHeaderFlush = true
	call.SetBodyStream(answerStream{c.exchange}, length)
}

// streamUntilClose is for HTTP/1.0, which lacks the chunks that fasthttp would send. The
// socket's end is the answer's, and a reset tells that the answer is not whole.
func (c *connection) streamUntilClose(head *fasthttp.ResponseHeader) {
	head.SetConnectionClose()
	// These fail only on a closed socket, as the write then does.
	_ = c.SetWriteDeadline(time.Now().Add(c.answerTime))
	_ = c.tcp.SetLinger(resetOnClose) // Even a crash then resets it.
	_, err := head.WriteTo(c)
	if err == nil {
		_, err = io.Copy(c, answerStream{c.exchange})
	}
	if err == nil {
		_ = c.tcp.SetLinger(finishOnClose)
	} else {
		c.linger.Store(false)
	}
	_ = c.Close() // fasthttp's own answer now goes nowhere.
}

// answerStream is the rest of a long answer. Reading it runs the handler.
type answerStream struct{ *exchange }

func (s answerStream) Read(p []byte) (int, error) {
	for ; len(s.response.unsent) == 0; s.resume() {
		switch s.state {
		case finished:
			return 0, io.EOF
		case aborted, needsBody:
			// fasthttp closes the connection without the answer's end, so the part is not taken for the whole.
			return 0, io.ErrUnexpectedEOF
		}
	}
	n := copy(p, s.response.unsent)
	s.response.unsent = s.response.unsent[n:]
	return n, nil
}
