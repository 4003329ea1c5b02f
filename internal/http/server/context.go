package server

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"syscall"
	"time"
)

// watchEvery is how often a slow handler's client is looked for.
const watchEvery = 250 * time.Millisecond

// clientContext is the context of a connection's requests, which ends when the client has gone.
// The socket is watched only after a handler calls Done or Err, which those of a visit never do.
type clientContext struct {
	context.Context
	cancel  context.CancelFunc
	tcp     *net.TCPConn
	watched atomic.Bool
	timer   *time.Timer
}

func (c *clientContext) open(serving context.Context, tcp *net.TCPConn) {
	c.Context, c.cancel = context.WithCancel(serving)
	c.tcp, c.timer = tcp, time.AfterFunc(watchEvery, c.look)
	c.timer.Stop()
}

func (c *clientContext) Done() <-chan struct{} {
	c.watch()
	return c.Context.Done()
}

func (c *clientContext) Err() error {
	c.watch()
	return c.Context.Err()
}

func (c *clientContext) watch() {
	if !c.watched.Swap(true) {
		c.timer.Reset(watchEvery)
	}
}

func (c *clientContext) stopWatching() { c.watched.Store(false) }

// look only peeks at the socket, so fasthttp stays its one reader.
func (c *clientContext) look() {
	if !c.watched.Load() {
		return
	}
	gone := true
	if socket, err := c.tcp.SyscallConn(); err == nil {
		_ = socket.Control(func(fd uintptr) { // It fails only on a closed socket.
			n, _, err := syscall.Recvfrom(int(fd), make([]byte, 1), syscall.MSG_PEEK)
			gone = n <= 0 && !errors.Is(err, syscall.EAGAIN) && !errors.Is(err, syscall.EINTR)
		})
	}
	if gone {
		c.cancel()
	} else {
		c.timer.Reset(watchEvery)
	}
}
