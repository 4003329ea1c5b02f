package preheat

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"tombola/lottery"
	"tombola/store/journal"
)

const (
	// A process runs so many small loads at once, and as many large ones. A tenant gets a share of each.
	permitsInAll, permitsPerTenant = 4, 2
	// smallLoad is the most bytes of records that a small load copies, which takes a fraction of a second.
	smallLoad = 4 << 20
	// longestPart is far more than Redis needs for any part of a load.
	longestPart = 100 * time.Millisecond
)

// permitsFor returns the permits by which a campaign with so many entries is loaded. Small loads never wait for large ones.
func (k *Keeper) permitsFor(ctx context.Context, ref lottery.Ref, entries int64) (_ *permits, err error) {
	large := false
	if entries > 0 {
		asking, cancel := context.WithTimeout(ctx, journal.Patience)
		defer cancel()
		if large, err = k.ledger.HasRecordsOver(asking, ref, smallLoad); err != nil {
			return nil, err
		}
	}
	if large {
		return k.largeLoads, nil
	}
	return k.smallLoads, nil
}

// permits bounds the loads that run at once, in all and for each tenant.
type permits struct {
	all *semaphore.Weighted
	// byTenant holds a semaphore for each tenant.
	byTenant sync.Map
	// sending bounds how many of these loads have a part in Redis, where a draw waits for all of them.
	sending *semaphore.Weighted
}

func newPermits(sending int64) *permits {
	return &permits{all: semaphore.NewWeighted(permitsInAll), sending: semaphore.NewWeighted(sending)}
}

// send runs add once another load's part has left Redis. A part that is sent to a silent
// shard loses its permit, or the loads on the other shards would lose their leases.
func (s *permits) send(ctx context.Context, add func() error) error {
	if err := s.sending.Acquire(ctx, 1); err != nil {
		return err
	}
	release := sync.OnceFunc(func() { s.sending.Release(1) })
	defer release()
	defer time.AfterFunc(longestPart, release).Stop()
	return add()
}

// take waits for the tenant's share first, so that its backlog does not queue ahead of other tenants.
func (s *permits) take(ctx context.Context, tenant string) (release func(), err error) {
	stored, _ := s.byTenant.LoadOrStore(tenant, semaphore.NewWeighted(permitsPerTenant))
	share := stored.(*semaphore.Weighted)
	if err := share.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	if err := s.all.Acquire(ctx, 1); err != nil {
		share.Release(1)
		return nil, err
	}
	return func() {
		s.all.Release(1)
		share.Release(1)
	}, nil
}
