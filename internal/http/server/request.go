package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/valyala/fasthttp"
)

// request is an exchange's present request.
type request struct {
	http.Request
	body body

	// These are kept from one request to the next, to spare their allocation.
	header http.Header
	url    url.URL
	values []string
	text   []byte
}

// read takes on the next request. It copies all the text into one new string,
// since fasthttp overwrites its own, and a handler may keep a part.
func (r *request) read(ctx context.Context, address string, head *fasthttp.RequestHeader) error {
	// No part can hold a line break, which fasthttp refuses.
	r.text = r.text[:0]
	add := func(part []byte) { r.text = append(append(r.text, part...), '\n') }
	add(head.Method())
	add(head.RequestURI())
	for name, value := range head.All() {
		add(name)
		add(value)
	}
	text := string(r.text)
	take := func() (part string) {
		part, text, _ = strings.Cut(text, "\n")
		return part
	}

	clear(r.header)
	r.Request = *(&http.Request{
		Method: take(), RequestURI: take(), Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		URL: &r.url, Header: r.header, Body: http.NoBody, RemoteAddr: address,
	}).WithContext(ctx)
	for r.values = r.values[:0]; text != ""; {
		r.addHeader(take(), take())
	}
	if !head.IsHTTP11() {
		r.Proto, r.ProtoMinor = "HTTP/1.0", 0
	}
	r.ContentLength = bodyLength(head)
	r.body.stream, r.body.length, r.body.left = nil, r.ContentLength, r.ContentLength
	if r.ContentLength != 0 {
		r.Body = &r.body
	}
	return r.parseURL()
}

func (r *request) addHeader(name, value string) {
	if name == "Host" {
		r.Host = value
	} else if earlier := r.Header[name]; earlier != nil {
		r.Header[name] = append(earlier, value)
	} else {
		r.values = append(r.values, value)
		n := len(r.values)
		r.Header[name] = r.values[n-1 : n : n]
	}
}

func (r *request) parseURL() (err error) {
	path, query, _ := strings.Cut(r.RequestURI, "?")
	if strings.HasPrefix(path, "/") && !strings.Contains(path, "%") {
		r.url = url.URL{Path: path, RawQuery: query}
		return nil
	}
	r.URL, err = url.ParseRequestURI(r.RequestURI)
	return err
}

// chunked is the length of a body that does not state one, in both libraries.
const chunked = -1

func bodyLength(head *fasthttp.RequestHeader) int64 {
	if length := head.ContentLength(); length >= chunked {
		return int64(length)
	}
	return 0
}

// prefetched is how much of a body of known length fasthttp reads before it calls its handler.
const prefetched = 8 << 10

// body is a request's body.
type body struct {
	pause pause
	// stream is nil until the client has been asked for the body.
	stream io.Reader
	// left is 0 once the body has been read, and negative until then if it is chunked.
	length, left int64
}

func (b *body) Read(p []byte) (int, error) {
	if b.stream == nil && !b.pause(needsBody) {
		return 0, net.ErrClosed
	}
	n, err := b.stream.Read(p)
	b.left -= int64(n)
	if errors.Is(err, io.EOF) {
		if b.left > 0 { // fasthttp would let a body that was cut short pass for a whole one.
			return n, io.ErrUnexpectedEOF
		}
		b.left = 0
	}
	return n, err
}

func (b *body) Close() error { return nil }

// mayBeUnsent reports whether some of the body may still be on its way.
func (b *body) mayBeUnsent() bool {
	return b.left != 0 && (b.stream == nil || b.length == chunked || b.length > prefetched)
}
