package server

import (
	"cmp"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/valyala/fasthttp"
)

// maxBuffered is the length past which an answer is sent while it is written.
const maxBuffered = 32 << 10

// response is the [http.ResponseWriter] of an exchange's present request.
type response struct {
	socket *socket
	pause  pause
	header http.Header
	status int
	// buffer gathers writes. unsent is what fasthttp is to send next.
	buffer, unsent []byte
	// An answer to HEAD only counts its body.
	headOnly bool
	counted  int
}

func (r *response) reset(socket *socket, headOnly bool) {
	clear(r.header)
	*r = response{socket: socket, pause: r.pause, header: r.header, buffer: r.buffer[:0], headOnly: headOnly}
}

func (r *response) Header() http.Header { return r.header }

func (r *response) WriteHeader(status int) { r.status = cmp.Or(r.status, status) }

func (r *response) Write(p []byte) (int, error) {
	r.WriteHeader(http.StatusOK)
	if r.headOnly {
		r.counted += len(p)
		return len(p), nil
	}
	if len(r.buffer)+len(p) <= maxBuffered {
		r.buffer = append(r.buffer, p...)
		return len(p), nil
	}
	if err := r.FlushError(); err != nil {
		return 0, err
	}
	if err := r.send(p); err != nil {
		return 0, err
	}
	return len(p), nil
}

// FlushError is what [http.ResponseController.Flush] calls.
func (r *response) FlushError() error {
	if r.headOnly {
		return nil
	}
	defer func() { r.buffer = r.buffer[:0] }()
	return r.send(r.buffer)
}

// send returns once fasthttp has taken all of the part.
func (r *response) send(part []byte) error {
	if r.unsent = part; !r.pause(hasPart) {
		return net.ErrClosed
	}
	return nil
}

func (r *response) SetReadDeadline(deadline time.Time) error {
	return r.socket.reading.setAtOnce(deadline)
}

func (r *response) SetWriteDeadline(deadline time.Time) error {
	return r.socket.writing.setAtOnce(deadline)
}

func (r *response) copyHead(head *fasthttp.ResponseHeader) {
	head.DisableNormalizing() // net/http's names are canonical already.
	head.SetStatusCode(cmp.Or(r.status, http.StatusOK))
	for name, values := range r.header {
		for _, value := range values {
			head.Add(name, value)
		}
	}
}

func (r *response) copyBody(answer *fasthttp.Response) {
	if r.counted > 0 {
		answer.Header.SetContentLength(r.counted)
	}
	answer.SetBodyRaw(r.buffer)
}

// declaredLength returns the Content-Length that the handler has set, or [chunked].
func (r *response) declaredLength() int {
	if length, err := strconv.Atoi(r.header.Get("Content-Length")); err == nil {
		return length
	}
	return chunked
}
