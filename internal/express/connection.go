package express

import (
	"bufio"
	"bytes"
	"context"
	"net"
	"net/http"
	"time"
)

// maxBody fits in the buffer that net/http hands over with a connection.
const maxBody = 2 << 10

// connection is one that has been taken from net/http.
type connection struct {
	server *Server
	conn   *rewound
	in     *bufio.Reader
	// extended is when the deadline was last moved, which is too dear to do for every request.
	extended time.Time

	head     head
	body     body
	response response
}

type body struct{ bytes.Reader }

func (*body) Close() error { return nil }

func newConnection(server *Server, raw net.Conn, in *bufio.Reader) *connection {
	conn := rewind(raw, in)
	in.Reset(conn)
	return &connection{server: server, conn: conn, in: in, response: response{header: http.Header{}}}
}

// serve answers the request whose head has been read, and as many more as it can.
// Then it closes the connection, or hands it back.
func (c *connection) serve(first *http.Request) {
	handBack := false
	defer func() {
		if !handBack || !c.server.returned.add(rewind(c.conn, c.in)) {
			_ = c.conn.Close()
		}
	}()
	c.extendDeadline()
	defer context.AfterFunc(c.server.stopping, func() { _ = c.conn.SetReadDeadline(time.Now()) })()

	c.head.request = *first
	for c.answer(&c.head.request) {
		arrived, err := c.await()
		if err != nil {
			return
		}
		size, plain := c.head.parse(arrived)
		if handBack = !plain || !c.server.takes(&c.head.request); handBack {
			return
		}
		_, _ = c.in.Discard(size)
	}
}

// await returns as much of the next request as has arrived, without taking it.
func (c *connection) await() ([]byte, error) {
	// Some old clients end a body with a line break, which net/http forgives too.
	start, err := c.in.Peek(4)
	if err != nil {
		return nil, err
	}
	_, _ = c.in.Discard(len(start) - len(bytes.TrimLeft(start, "\r\n")))
	return c.in.Peek(c.in.Buffered())
}

// answer reports whether the connection can carry another request.
func (c *connection) answer(request *http.Request) bool {
	content, err := c.in.Peek(int(request.ContentLength))
	if err != nil {
		return false
	}
	c.body.Reset(content)
	request.Body = &c.body
	c.response.reset()
	c.server.handler.ServeHTTP(&c.response, request)
	_, _ = c.in.Discard(len(content))

	more := c.extendDeadline()
	return c.response.send(c.conn, more) == nil && more
}

// extendDeadline gives the client the idle time to take an answer and to send its
// next request. It reports false if the server is stopping, whose signal that may have undone.
func (c *connection) extendDeadline() bool {
	if idle := c.server.standard.IdleTimeout; time.Since(c.extended) > idle/100 {
		c.extended = time.Now()
		_ = c.conn.SetDeadline(c.extended.Add(idle)) // a closed connection fails at its next use
	}
	return c.server.stopping.Err() == nil
}
