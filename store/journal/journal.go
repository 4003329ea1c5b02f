// Package journal moves entries from Redis into the ledger, in order, and holds
// each answer back until the ledger has everything that it rests on.
//
// A process commits its own entries straight from the script's reply, many
// campaigns to a statement. When that does not fit the ledger's head, because
// another process has an entry in between or Redis has lost something, the
// campaign is committed alone: see [Journal.CatchUp].
package journal

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/ledger"
)

// ErrDiverged means that a call ran on a state that is not the ledger's. Its
// result is void, and it may be made again once the campaign is sound.
var ErrDiverged = errors.New("the journal does not continue the ledger")

const (
	// maxCommits is how many shared commits run at once.
	maxCommits = 2
	// maxShared is how many campaigns share one.
	maxShared = 256
	// commitTimeout ends a commit that nobody can still be waiting for.
	commitTimeout = 5 * time.Second
)

// Journal commits entries for every campaign of one process.
type Journal struct {
	cache  *cache.Cache
	ledger *ledger.Ledger
	health health
	// callsInRedis counts the operations whose script calls are under way.
	callsInRedis atomic.Int64

	mu     sync.Mutex
	queues map[lottery.Ref]*queue
	// ready lists the queues that have waiters and no commit under way.
	ready   []*queue
	commits int
}

// queue is one campaign's part of the journal.
type queue struct {
	ref     lottery.Ref
	waiters []*waiter
	// busy is whether it is in the ready list or being committed.
	busy      bool
	committed lottery.Position
	// appended is when the ledger last took entries straight from this process.
	appended time.Time
}

// waiter is one call that waits for the ledger.
type waiter struct {
	cache.Receipt
	done chan error
}

// New returns a journal between the two stores.
func New(cache *cache.Cache, ledger *ledger.Ledger) *Journal {
	j := &Journal{cache: cache, ledger: ledger, queues: map[lottery.Ref]*queue{}}
	j.health.refusalLog.Interval = 10 * time.Second
	return j
}

// Call returns what a script needs to know for a call on the campaign. The
// script refuses it if Redis's clock disagrees with this process's.
func (j *Journal) Call(ref lottery.Ref) cache.Call {
	call, now := cache.NewCall(ref), time.Now()
	// The call may be on its way for as long as its caller waits.
	call.Earliest, call.Latest = now.Add(-lottery.MaxSkew), now.Add(lottery.MaxSkew+Patience)

	j.mu.Lock()
	defer j.mu.Unlock()
	if queue := j.queues[ref]; queue != nil {
		call.Committed = queue.committed
	}
	return call
}

// AppendedSince reports whether the ledger has taken entries of this process's since
// then. If so, Redis's journal continued the ledger, and nothing before them is left to commit.
func (j *Journal) AppendedSince(ref lottery.Ref, since time.Time) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.queues[ref] != nil && j.queues[ref].appended.After(since)
}

// Forget drops what the process remembers of a campaign that has left Redis.
func (j *Journal) Forget(ref lottery.Ref) {
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.queues, ref)
}

// Await returns nil once the ledger holds the receipt's position. For a call
// that wrote nothing it also confirms that Redis was not behind the ledger.
// After any error but [ErrDiverged], the call's entry may yet be committed.
func (j *Journal) Await(ctx context.Context, ref lottery.Ref, receipt cache.Receipt) error {
	waiting := &waiter{Receipt: receipt, done: make(chan error, 1)}

	j.mu.Lock()
	campaign := j.queues[ref]
	if campaign == nil {
		campaign = &queue{ref: ref}
		j.queues[ref] = campaign
	}
	campaign.waiters = append(campaign.waiters, waiting)
	if !campaign.busy {
		j.enqueue(campaign)
	}
	j.mu.Unlock()

	select {
	case err := <-waiting.done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// enqueue makes the queue ready, with j.mu held.
func (j *Journal) enqueue(campaign *queue) {
	campaign.busy = true
	j.ready = append(j.ready, campaign)
	if j.commits < maxCommits {
		j.commits++
		go j.commitWhileReady()
	}
}

// release lets a queue's next commit begin. The ledger is known to be at committed, unless that is zero.
func (j *Journal) release(campaign *queue, committed lottery.Position, appended bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if appended {
		campaign.appended = time.Now()
	}
	campaign.busy, campaign.committed = false, committed
	if len(campaign.waiters) > 0 {
		j.enqueue(campaign)
	}
}
