package express

import (
	"bufio"
	"bytes"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/valyala/fasthttp"
	"golang.org/x/net/http/httpguts"
)

// head is the request line and headers of a connection's latest request. Most of
// that is the same from one request to the next, and is then not made again.
type head struct {
	request http.Request
	fields  []field
}

type field struct {
	name  string
	value [1]string
}

type parser struct {
	source bytes.Reader
	in     bufio.Reader
	header fasthttp.RequestHeader
}

// parsers are shared, and so stay in the processor's cache.
var parsers = sync.Pool{New: func() any { return new(parser) }}

// parse reads the head with which the bytes begin, and returns its size. It is
// plain if it is whole, and means to net/http what it means here.
func (h *head) parse(arrived []byte) (size int, plain bool) {
	end := bytes.Index(arrived, []byte("\r\n\r\n"))
	if end < 0 {
		return 0, false
	}
	arrived = arrived[:end+4]
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.source.Reset(arrived)
	p.in.Reset(&p.source)
	if p.header.Read(&p.in) != nil || p.in.Buffered()+p.source.Len() > 0 || !p.header.IsHTTP11() {
		return 0, false
	}
	// A line that is folded or repeated makes the counts differ.
	headerLines := bytes.Count(arrived, []byte("\n")) - 2
	return len(arrived), h.setTarget(&p.header) && h.setHeaders(&p.header) && len(h.request.Header)+1 == headerLines
}

func (h *head) setTarget(parsed *fasthttp.RequestHeader) (plain bool) {
	request := &h.request
	update(&request.Method, parsed.Method())
	if update(&request.Host, parsed.Host()) && !httpguts.ValidHostHeader(request.Host) {
		return false
	}
	if update(&request.RequestURI, parsed.RequestURI()) {
		request.URL, _ = url.ParseRequestURI(request.RequestURI)
	}
	return request.Host != "" && request.URL != nil && strings.HasPrefix(request.RequestURI, "/")
}

func (h *head) setHeaders(parsed *fasthttp.RequestHeader) (plain bool) {
	request, n := &h.request, 0
	request.ContentLength, request.Close = int64(max(0, parsed.ContentLength())), parsed.ConnectionClose()
	clear(request.Header)
	for name, value := range parsed.AllInOrder() {
		if string(name) == fasthttp.HeaderHost {
			continue
		}
		if n == len(h.fields) {
			h.fields = append(h.fields, field{})
		}
		field := &h.fields[n]
		if update(&field.name, name) && !httpguts.ValidHeaderFieldName(field.name) || field.name == fasthttp.HeaderTransferEncoding {
			return false
		}
		update(&field.value[0], value)
		request.Header[field.name] = field.value[:]
		n++
	}
	return true
}

// update sets the text, and reports whether that changed it.
func update(text *string, to []byte) bool {
	if *text == string(to) {
		return false
	}
	*text = string(to)
	return true
}
