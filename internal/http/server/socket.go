package server

import (
	"errors"
	"io"
	"net"
	"sync/atomic"
	"time"
)

// lingerTime is how long a client that is still sending has to notice its answer.
const lingerTime = time.Second

// socket is a TCP connection with cheap deadlines, and a Close that loses no answer.
type socket struct {
	// Conn is tcp without its ReadFrom and WriteTo, which would bypass Read and Write.
	net.Conn
	tcp              *net.TCPConn
	reading, writing deadline
	// linger is set when the client may have sent more than was read.
	linger atomic.Bool
}

func (s *socket) open(tcp *net.TCPConn) {
	s.Conn, s.tcp = tcp, tcp
	s.reading.setOnSocket, s.writing.setOnSocket = tcp.SetReadDeadline, tcp.SetWriteDeadline
}

func (s *socket) SetReadDeadline(t time.Time) error  { return s.reading.set(t) }
func (s *socket) SetWriteDeadline(t time.Time) error { return s.writing.set(t) }
func (s *socket) SetDeadline(t time.Time) error {
	return errors.Join(s.reading.set(t), s.writing.set(t))
}

func (s *socket) Read(p []byte) (int, error) {
	for {
		if n, err := s.tcp.Read(p); !s.reading.cameEarly(err) {
			return n, err
		}
	}
}

func (s *socket) Write(p []byte) (written int, _ error) {
	for {
		n, err := s.tcp.Write(p[written:])
		if written += n; !s.writing.cameEarly(err) {
			return written, err
		}
	}
}

// Close lets a client that is still sending read its answer first. Closing a
// socket with bytes unread resets it, and the reset can overtake the answer.
func (s *socket) Close() error {
	if s.linger.Load() && s.tcp.CloseWrite() == nil && s.SetReadDeadline(time.Now().Add(lingerTime)) == nil {
		_, _ = io.Copy(io.Discard, s)
	}
	return s.tcp.Close()
}
