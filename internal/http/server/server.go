// Package server serves an [http.Handler] with a stock fasthttp server, which spends
// far less on a request than net/http does. fasthttp speaks the protocol; this
// package only presents its requests and answers in net/http's types.
//
// A handler sees three differences from net/http:
//
//   - The request, its URL and both header maps are used again once the handler
//     has returned. Their strings are ordinary ones, and may be kept.
//   - The request's context is the connection's. It ends when the client has gone,
//     and not when the handler returns.
//   - Nothing guesses a Content-Type.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/valyala/fasthttp"
)

// maxHeaderBytes is also the size of each connection's read buffer.
const maxHeaderBytes = 32 << 10

// Limits bounds what clients may hold. A handler can move the deadlines of its own
// body and answer with an [http.ResponseController].
type Limits struct {
	// Connections is how many may be open. Further clients wait in the kernel's queue.
	Connections int
	// Header, Body and Answer are the times that a client has to send or to read them.
	Header, Body, Answer time.Duration
	// Idle is how long a connection may wait for its next request.
	Idle time.Duration
	// Shutdown is how long the requests under way have to finish.
	Shutdown time.Duration
}

// Serve answers the listener's clients until ctx ends. It then stops accepting
// them, waits for the requests under way, and closes everything.
func Serve(ctx context.Context, tcp *net.TCPListener, handler http.Handler, limits Limits) error {
	serving, closeConnections := context.WithCancel(context.WithoutCancel(ctx))
	defer closeConnections()
	listener := newListener(serving, tcp, handler, limits)
	defer listener.Close()

	server := newServer(limits)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(serving, limits.Shutdown)
	defer cancel()
	if server.ShutdownWithContext(grace) != nil {
		slog.Warn("stopping with requests still under way")
	}
	return nil
}

func newServer(limits Limits) *fasthttp.Server {
	return &fasthttp.Server{
		Handler:       func(call *fasthttp.RequestCtx) { connectionOf(call).serve(call) },
		ExpectHandler: func(call *fasthttp.RequestCtx) int { return connectionOf(call).serveUntilBodyIsRead(call) },
		ErrorHandler:  refuse,
		ConnState: func(conn net.Conn, state fasthttp.ConnState) {
			switch state {
			case fasthttp.StateIdle:
				conn.(*connection).end()
			case fasthttp.StateClosed:
				conn.(*connection).release()
			}
		},
		HeaderReceived: func(header *fasthttp.RequestHeader) (config fasthttp.RequestConfig) {
			if bodyLength(header) != 0 {
				config.ReadTimeout = limits.Body
			}
			return config
		},

		ReadTimeout:       limits.Header,
		WriteTimeout:      limits.Answer,
		IdleTimeout:       limits.Idle,
		ReadBufferSize:    maxHeaderBytes,
		WriteBufferSize:   maxBuffered,
		ReduceMemoryUsage: true, // Connections share the write buffers.
		CloseOnShutdown:   true,

		StreamRequestBody:            true,
		DisablePreParseMultipartForm: true,
		NoDefaultServerHeader:        true,
		NoDefaultContentType:         true,
		LazyRequestTime:              true,

		Logger:                slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
		SecureErrorLogMessage: true,
	}
}

// refuse answers a request that could not be read.
func refuse(call *fasthttp.RequestCtx, err error) {
	connectionOf(call).closeAfterAnswer(call)
	if _, tooLarge := errors.AsType[*fasthttp.ErrSmallBuffer](err); tooLarge {
		call.Error(fmt.Sprintf("the headers are larger than %d bytes\n", maxHeaderBytes), http.StatusRequestHeaderFieldsTooLarge)
	} else if errors.Is(err, os.ErrDeadlineExceeded) {
		call.Error("the request did not arrive in time\n", http.StatusRequestTimeout)
	} else {
		call.Error("the request is not valid HTTP/1.1\n", http.StatusBadRequest)
	}
}
