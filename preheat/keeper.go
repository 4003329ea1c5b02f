// Package preheat keeps campaigns in Redis: it loads them, which is also how it
// rebuilds them, refills their buffers and retires them.
package preheat

import (
	"context"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
	"tombola/store/ledger"
)

// Keeper sees to it that campaigns are loaded and sound.
type Keeper struct {
	cache   *cache.Cache
	ledger  *ledger.Ledger
	journal *journal.Journal
	watcher Watcher

	// background outlives the callers that start a load or a refill.
	background context.Context
	// loads has a group for each reach, since their results differ.
	loads   [journal.Retired + 1]singleflight.Group
	refills singleflight.Group

	smallLoads, largeLoads *permits
	// unloadable counts the campaigns that the last sweep found waiting after a failed load.
	unloadable atomic.Int64
}

// NewKeeper returns a keeper whose background work ends with ctx.
func NewKeeper(ctx context.Context, cache *cache.Cache, ledger *ledger.Ledger, journal *journal.Journal) *Keeper {
	return &Keeper{
		cache: cache, ledger: ledger, journal: journal, watcher: nobody{},
		background: ctx, smallLoads: newPermits(permitsInAll), largeLoads: newPermits(1),
	}
}

// once runs work in the background, unless it is already running for the
// campaign, and returns where its result will arrive.
func (k *Keeper) once(group *singleflight.Group, ref lottery.Ref, work func(context.Context, lottery.Ref) error) <-chan singleflight.Result {
	return group.DoChan(strconv.FormatInt(ref.Row, 10), func() (_ any, err error) {
		defer lottery.CatchPanic(&err)
		return nil, work(k.background, ref)
	})
}

func await(ctx context.Context, done <-chan singleflight.Result) error {
	select {
	case result := <-done:
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return ctx.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}
