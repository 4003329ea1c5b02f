// Package express is an HTTP server that is cheaper for connections which bring
// one small request after another.
//
// For each request net/http starts a goroutine to watch the connection, and makes
// a context, three timers and a dozen objects. That is more work than a draw. So a
// connection that keeps bringing quick requests is taken from net/http, and read
// and written with fasthttp, for the same handler. At the first request that is
// anything but quick and plain, it goes back with that request unread: net/http
// stays the judge of whatever is unusual, large or wrong.
package express

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
)

// streak is how many quick requests in a row take a connection. Mixed traffic
// would otherwise spend more on handing it back and forth than it saves.
const streak = 4

// Quick reports whether a route's answer is small, and whether its handler keeps
// nothing of the request and need not know if the client has gone.
type Quick func(method, path string) bool

// Server is an [http.Server] with a cheaper way for quick requests.
type Server struct {
	standard *http.Server
	handler  http.Handler
	quick    Quick
	returned *returns

	taken    sync.WaitGroup
	stopping context.Context
	stop     context.CancelFunc
}

type streakKey struct{}

// New takes the server over. It must speak only HTTP/1, and have a Handler and an
// IdleTimeout, which is a taken connection's one deadline.
func New(standard *http.Server, quick Quick) *Server {
	s := &Server{standard: standard, handler: standard.Handler, quick: quick, returned: newReturns()}
	s.stopping, s.stop = context.WithCancel(context.Background())
	standard.Handler = http.HandlerFunc(s.serveOrTake)
	standard.ConnContext = func(ctx context.Context, _ net.Conn) context.Context {
		return context.WithValue(ctx, streakKey{}, new(int))
	}
	return s
}

// Serve is [http.Server.Serve].
func (s *Server) Serve(listener net.Listener) error {
	s.returned.addr = listener.Addr()
	go func() { _ = s.standard.Serve(s.returned) }() // it fails only at the shutdown
	return s.standard.Serve(listener)
}

// Shutdown is [http.Server.Shutdown], and [http.Server.Close] once ctx has ended,
// except that a taken connection is closed only after its answer.
func (s *Server) Shutdown(ctx context.Context) error {
	s.stop()
	if err := s.standard.Shutdown(ctx); err != nil {
		return errors.Join(err, s.standard.Close())
	}
	done := make(chan struct{})
	go func() { s.taken.Wait(); close(done) }()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Server) serveOrTake(w http.ResponseWriter, r *http.Request) {
	inARow := r.Context().Value(streakKey{}).(*int)
	if *inARow++; !s.takes(r) {
		*inARow = 0
	}
	if *inARow < streak {
		s.handler.ServeHTTP(w, r)
		return
	}

	s.taken.Add(1) // while net/http still counts the connection
	defer s.taken.Done()
	if raw, buffers, err := http.NewResponseController(w).Hijack(); err == nil {
		newConnection(s, raw, buffers.Reader).serve(r)
	}
}

// takes reports whether the request is quick, and asks nothing special of the protocol.
func (s *Server) takes(r *http.Request) bool {
	return r.ProtoAtLeast(1, 1) && !r.Close && r.Header["Expect"] == nil &&
		r.ContentLength >= 0 && r.ContentLength <= maxBody && s.quick(r.Method, r.URL.Path)
}
