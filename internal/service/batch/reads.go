package batch

import (
	"context"
	"sync"
	"time"

	"tombola/store/journal"
)

// readsPerQuery is how many requests one query answers at most.
const readsPerQuery = 500

// Reads lets the requests for one key, such as a tenant, share a query.
type Reads[Key comparable, Request, Result any] struct {
	// Query answers the requests in their order.
	Query func(context.Context, Key, []Request) ([]Result, error)
	// Rest is each key's [Queue.Rest].
	Rest time.Duration

	queues sync.Map // Key → *Queue
}

// Read waits for the request's result. A key's queue is kept for good, so the key must name something that exists.
func (r *Reads[Key, Request, Result]) Read(key Key, request Request) (Result, error) {
	queue, known := r.queues.Load(key)
	if !known {
		queue, _ = r.queues.LoadOrStore(key, r.newQueue(key))
	}
	return queue.(*Queue[Request, Result]).Join(request).Wait()
}

func (r *Reads[Key, Request, Result]) newQueue(key Key) *Queue[Request, Result] {
	queue := NewQueue(readsPerQuery, func(Request) int { return 1 }, func(requests []Request, opened time.Time) ([]Result, error) {
		ctx, cancel := context.WithDeadline(context.Background(), opened.Add(journal.Patience))
		defer cancel()
		return r.Query(ctx, key, requests)
	})
	queue.Rest = r.Rest
	return queue
}
