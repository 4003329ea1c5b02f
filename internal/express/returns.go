package express

import (
	"bufio"
	"errors"
	"net"
	"slices"
	"sync"
)

// returns is the [net.Listener] by which net/http gets connections back.
type returns struct {
	addr   net.Addr
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func newReturns() *returns { return &returns{conns: make(chan net.Conn), closed: make(chan struct{})} }

// add hands the connection over, unless the server has stopped.
func (r *returns) add(conn net.Conn) (added bool) {
	select {
	case r.conns <- conn:
		return true
	case <-r.closed:
		return false
	}
}

func (r *returns) Accept() (net.Conn, error) {
	select {
	case conn := <-r.conns:
		return conn, nil
	case <-r.closed:
		return nil, net.ErrClosed
	}
}

func (r *returns) Close() error {
	r.once.Do(func() { close(r.closed) })
	return nil
}

func (r *returns) Addr() net.Addr { return r.addr }

// rewound is a connection that first repeats what its last reader took and did not use.
type rewound struct {
	net.Conn
	unread []byte
}

func rewind(conn net.Conn, lastReader *bufio.Reader) *rewound {
	unread, _ := lastReader.Peek(lastReader.Buffered())
	if earlier, ok := conn.(*rewound); ok {
		return &rewound{earlier.Conn, slices.Concat(unread, earlier.unread)}
	}
	return &rewound{conn, slices.Clone(unread)}
}

// CloseWrite lets net/http end a refusal cleanly while the client is still sending.
func (r *rewound) CloseWrite() error {
	if conn, ok := r.Conn.(interface{ CloseWrite() error }); ok {
		return conn.CloseWrite()
	}
	return errors.ErrUnsupported
}

func (r *rewound) Read(p []byte) (int, error) {
	if len(r.unread) == 0 {
		return r.Conn.Read(p)
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
