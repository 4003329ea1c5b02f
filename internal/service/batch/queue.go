// Package batch lets requests that arrive together share one trip to the stores.
// Those that come while a batch is under way share the next. A lone request leaves
// at once, unless the process is too busy to read the others that have reached it.
package batch

import (
	"sync"
	"time"

	"tombola/lottery"
)

const (
	// maxRunning is how many batches are under way at once: one can be in Redis while the one
	// before it is being committed. A trip costs far more than a request, so the second starts only when it is full.
	maxRunning = 2
	// maxWaiting is how many batches may wait behind them.
	maxWaiting = 16
	// A batch of this weight has made its trip cheap enough.
	full = 128
)

// ErrFull refuses a request for which a queue has no room, or that has waited in it for too long.
var ErrFull = lottery.Errorf(lottery.Overloaded, "more requests are waiting than can be taken, and this one spent nothing; try again shortly")

// Run answers a batch's requests in their order, or fails them all. The first of them arrived at the given time.
type Run[Request, Result any] func(requests []Request, opened time.Time) ([]Result, error)

// Queue gathers requests into batches, and runs them in the order of arrival.
type Queue[Request, Result any] struct {
	// Rest is how long the queue gathers after a batch, while requests overlap. It suits a
	// trip so quick that a crowd would otherwise make one for every few requests.
	Rest time.Duration

	run       Run[Request, Result]
	weigh     func(Request) int
	maxWeight int

	mu      sync.Mutex
	waiting []*batch[Request, Result]
	running int
	// lastSize is the size of the last batch, and so a guess at the next.
	lastSize int
}

type batch[Request, Result any] struct {
	opened   time.Time
	requests []Request
	weight   int

	// results and err may be read once done is closed.
	results []Result
	err     error
	done    chan struct{}
}

// NewQueue returns a queue in which the requests of one batch weigh at most maxWeight.
func NewQueue[Request, Result any](maxWeight int, weigh func(Request) int, run Run[Request, Result]) *Queue[Request, Result] {
	return &Queue[Request, Result]{run: run, weigh: weigh, maxWeight: maxWeight}
}

// Place is a request's place in a batch. It is the zero value if the queue had no room.
type Place[Request, Result any] struct {
	batch *batch[Request, Result]
	index int
}

// Wait returns the request's result, its batch's failure, or [ErrFull] if it was not run.
func (p Place[Request, Result]) Wait() (result Result, _ error) {
	if p.batch == nil {
		return result, ErrFull
	}
	if <-p.batch.done; p.batch.err != nil {
		return result, p.batch.err
	}
	return p.batch.results[p.index], nil
}

// Join adds a request to the newest batch. It cannot be called back.
func (q *Queue[Request, Result]) Join(request Request) Place[Request, Result] {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.add(request)
}

// JoinAll is [Queue.Join] for several requests, none of which leaves before the last has joined.
func (q *Queue[Request, Result]) JoinAll(requests []Request) []Place[Request, Result] {
	places := make([]Place[Request, Result], len(requests))
	q.mu.Lock()
	defer q.mu.Unlock()
	for i, request := range requests {
		places[i] = q.add(request)
	}
	return places
}

// add needs q.mu held.
func (q *Queue[Request, Result]) add(request Request) Place[Request, Result] {
	weight := q.weigh(request)
	if len(q.waiting) == 0 || q.waiting[len(q.waiting)-1].weight+weight > q.maxWeight {
		if len(q.waiting) == maxWaiting {
			return Place[Request, Result]{}
		}
		q.waiting = append(q.waiting, &batch[Request, Result]{
			opened: time.Now(), requests: make([]Request, 0, q.lastSize), done: make(chan struct{}),
		})
	}
	newest := q.waiting[len(q.waiting)-1]
	newest.requests, newest.weight = append(newest.requests, request), newest.weight+weight

	if q.running == 0 || q.running < maxRunning && q.waiting[0].weight >= full {
		q.running++
		go q.runWhileWaiting()
	}
	return Place[Request, Result]{newest, len(newest.requests) - 1}
}

func (q *Queue[Request, Result]) runWhileWaiting() {
	runningQueues.Add(1)
	defer runningQueues.Add(-1)
	q.gather(0)
	for next := q.take(); next != nil; next = q.take() {
		q.answer(next)
		q.gather(next.weight)
	}
}

func (q *Queue[Request, Result]) answer(b *batch[Request, Result]) {
	defer close(b.done)
	defer lottery.CatchPanic(&b.err)
	b.results, b.err = q.run(b.requests, b.opened)
}

// take returns the oldest batch. When there is none for its caller, that must stop.
func (q *Queue[Request, Result]) take() *batch[Request, Result] {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 || q.running > 1 && q.waiting[0].weight < full {
		q.running--
		return nil
	}
	oldest := q.waiting[0]
	q.waiting[0], q.waiting, q.lastSize = nil, q.waiting[1:], len(oldest.requests)
	return oldest
}
