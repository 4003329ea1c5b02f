package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

// acceptPause is the wait after a failed accept.
const acceptPause = 250 * time.Millisecond

// listener accepts a bounded number of [connection]s. Unlike netutil's, it leaves
// them the methods of a TCP connection.
type listener struct {
	*net.TCPListener
	serving   context.Context
	limits    Limits
	exchanges *exchangePool
	permits   chan struct{}
	closed    chan struct{}
	close     func() error
}

func newListener(serving context.Context, tcp *net.TCPListener, handler http.Handler, limits Limits) *listener {
	l := &listener{
		TCPListener: tcp, serving: serving, limits: limits, exchanges: &exchangePool{handler: handler},
		permits: make(chan struct{}, limits.Connections), closed: make(chan struct{}),
	}
	l.close = sync.OnceValue(func() error {
		close(l.closed)
		return tcp.Close()
	})
	return l
}

func (l *listener) Close() error { return l.close() }

// Accept outlasts a lack of file descriptors, at which fasthttp would stop serving.
func (l *listener) Accept() (net.Conn, error) {
	select {
	case l.permits <- struct{}{}:
	case <-l.closed:
		return nil, net.ErrClosed
	}
	for {
		tcp, err := l.AcceptTCP()
		if err == nil {
			return l.newConnection(tcp), nil
		} else if errors.Is(err, net.ErrClosed) {
			return nil, err
		}
		slog.Warn("cannot accept a connection, and will try again", "error", err)
		time.Sleep(acceptPause)
	}
}
