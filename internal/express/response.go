package express

import (
	"io"
	"net/http"
	"sync"

	"github.com/valyala/fasthttp"
)

// response is an [http.ResponseWriter] that holds a whole answer.
type response struct {
	status int
	header http.Header
	body   []byte
}

func (r *response) Header() http.Header    { return r.header }
func (r *response) WriteHeader(status int) { r.status = status }

func (r *response) Write(p []byte) (int, error) {
	r.body = append(r.body, p...)
	return len(p), nil
}

func (r *response) reset() {
	r.status, r.body = http.StatusOK, r.body[:0]
	clear(r.header)
}

type formatter struct {
	header fasthttp.ResponseHeader
	out    []byte
}

var formatters = sync.Pool{New: func() any { return new(formatter) }}

// send writes the answer, with one call.
func (r *response) send(w io.Writer, keepAlive bool) error {
	f := formatters.Get().(*formatter)
	defer formatters.Put(f)
	f.header.Reset()
	f.header.SetStatusCode(r.status)
	for name, values := range r.header {
		for _, value := range values {
			f.header.Add(name, value)
		}
	}
	f.header.SetContentLength(len(r.body))
	if !keepAlive {
		f.header.SetConnectionClose()
	}
	f.out = append(f.header.AppendBytes(f.out[:0]), r.body...)
	_, err := w.Write(f.out)
	return err
}
