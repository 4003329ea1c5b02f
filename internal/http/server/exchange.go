package server

import (
	"iter"
	"log/slog"
	"net/http"
	"runtime"
	"runtime/debug"
	"sync"
)

// state is why the handler is not running.
type state int

const (
	finished  state = iota // It has returned, or no request has come yet.
	needsBody              // It reads a body that the client has not been asked for.
	hasPart                // It has written a part of a long answer.
	aborted                // It has panicked.
)

// exchange runs handlers, one after another, in a coroutine.
//
// A handler writes its answer while it runs, but fasthttp sends one only after
// its own handler has returned. A coroutine can pause in the middle of a write,
// and costs a short answer next to nothing, where a goroutine for each request would.
type exchange struct {
	request  *request
	response *response
	state    state

	next func() (state, bool)
	// stop makes a paused handler's reads and writes fail, and waits for it to return.
	stop func()
}

// pause hands control back to fasthttp. It returns false if the connection has closed meanwhile.
type pause func(state) bool

func newExchange(handler http.Handler) *exchange {
	r, w := &request{header: http.Header{}}, &response{header: http.Header{}}
	e := &exchange{request: r, response: w}
	e.next, e.stop = iter.Pull(func(yield func(state) bool) {
		r.body.pause = yield
		w.pause = func(s state) bool {
			if !yield(s) {
				r.body.stream = nil // fasthttp has given it to another connection.
				return false
			}
			return true
		}
		for yield(run(handler, w, r)) {
		}
	})
	// The coroutine does not refer to e, so it can end when the pool drops that.
	runtime.AddCleanup(e, func(stop func()) { stop() }, e.stop)
	return e
}

// resume runs the handler until it returns or pauses.
func (e *exchange) resume() { e.state, _ = e.next() }

func run(handler http.Handler, w *response, r *request) (outcome state) {
	defer func() {
		if cause := recover(); cause != nil {
			if cause != http.ErrAbortHandler { //nolint:errorlint // net/http compares it so too.
				slog.Error("a handler panicked", "error", cause, "stack", string(debug.Stack()))
			}
			w.WriteHeader(http.StatusInternalServerError)
			outcome = aborted
		}
	}()
	handler.ServeHTTP(w, &r.Request)
	w.unsent = w.buffer
	return finished
}

// exchangePool lends exchanges. An idle connection holds none, and a request
// gets one whose stack and maps are still in the processor's cache.
type exchangePool struct {
	handler http.Handler
	idle    sync.Pool
}

func (p *exchangePool) get() *exchange {
	if e, ok := p.idle.Get().(*exchange); ok {
		return e
	}
	return newExchange(p.handler)
}

func (p *exchangePool) put(e *exchange) {
	if e.state == finished {
		p.idle.Put(e)
	} else {
		e.stop()
	}
}
