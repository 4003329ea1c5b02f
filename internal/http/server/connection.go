package server

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/valyala/fasthttp"
)

// connection is one client's socket. It borrows an [exchange] for each request.
type connection struct {
	socket
	ctx        clientContext
	address    string
	exchanges  *exchangePool
	answerTime time.Duration
	// exchange is nil between requests.
	*exchange
	// release frees all that the connection holds, once fasthttp is done with it.
	release func()
}

// newConnection takes over one of the listener's permits.
func (l *listener) newConnection(tcp *net.TCPConn) *connection {
	c := &connection{address: tcp.RemoteAddr().String(), exchanges: l.exchanges, answerTime: l.limits.Answer}
	c.open(tcp)
	c.ctx.open(l.serving, tcp)
	keepOpen := context.AfterFunc(l.serving, func() { _ = tcp.Close() })
	c.release = func() {
		keepOpen()
		c.ctx.cancel()
		c.end()
		<-l.permits
	}
	return c
}

func connectionOf(call *fasthttp.RequestCtx) *connection { return call.Conn().(*connection) }

// serve runs the handler, or goes on with one that waits for its body.
func (c *connection) serve(call *fasthttp.RequestCtx) {
	if c.exchange == nil && !c.begin(call) {
		return
	}
	c.request.body.stream = call.RequestBodyStream()
	c.resume()
	c.answer(call)
}

// serveUntilBodyIsRead answers Expect: 100-continue. A client is asked for its
// body only when the handler reads it, so a refused upload is never sent.
func (c *connection) serveUntilBodyIsRead(call *fasthttp.RequestCtx) (status int) {
	if c.begin(call) {
		if c.resume(); c.state == needsBody {
			return http.StatusContinue
		}
		c.answer(call)
	}
	return call.Response.StatusCode()
}

func (c *connection) begin(call *fasthttp.RequestCtx) (ok bool) {
	c.exchange = c.exchanges.get()
	if err := c.request.read(&c.ctx, c.address, &call.Request.Header); err != nil {
		refuse(call, err)
		return false
	}
	c.response.reset(&c.socket, call.IsHead())
	return true
}

// end follows the sending of an answer, or the loss of the socket.
func (c *connection) end() {
	if c.exchange != nil {
		c.exchanges.put(c.exchange)
		c.exchange = nil
	}
	c.ctx.stopWatching()
}

// answer gives fasthttp the whole answer, or its head and a stream of the rest.
func (c *connection) answer(call *fasthttp.RequestCtx) {
	if c.state == aborted || c.request.body.mayBeUnsent() {
		c.closeAfterAnswer(call)
	}
	c.response.copyHead(&call.Response.Header)
	if c.state == finished {
		c.response.copyBody(&call.Response)
	} else {
		c.stream(call)
	}
}

func (c *connection) closeAfterAnswer(call *fasthttp.RequestCtx) {
	call.SetConnectionClose()
	c.linger.Store(true)
}
