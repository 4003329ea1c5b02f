// Package preheat keeps campaigns in Redis: it loads them, which is also how it
// rebuilds them, refills their buffers and retires them.
package preheat

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"golang.org/x/sync/singleflight"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
	"tombola/store/ledger"
)

// Patience is how long a call waits for the stores before it gives up.
const Patience = 5 * time.Second

// maxLoads is how many campaigns one process loads at once.
const maxLoads = 4

// Keeper runs scripts on campaigns, and sees to it that they are loaded and sound.
type Keeper struct {
	cache   *cache.Cache
	ledger  *ledger.Ledger
	journal *journal.Journal
	watcher Watcher

	// background outlives the callers that start a load or a refill.
	background context.Context
	loads      singleflight.Group
	refills    singleflight.Group
	loadSlots  chan struct{}
}

// NewKeeper returns a keeper whose background work ends with ctx.
func NewKeeper(ctx context.Context, cache *cache.Cache, ledger *ledger.Ledger, journal *journal.Journal) *Keeper {
	return &Keeper{cache: cache, ledger: ledger, journal: journal, watcher: nobody{}, background: ctx, loadSlots: make(chan struct{}, maxLoads)}
}

// Operation makes one script call. Running it again must be safe, even if it took effect.
type Operation func(context.Context, cache.Call) (cache.Receipt, error)

// Do runs the operation until the ledger holds what it did and what it saw,
// loading or rebuilding the campaign as needed. A [lottery.Error] from the
// operation ends it. It fails with [lottery.OutcomeUnknown] if the operation
// may have taken effect, and with another code only if it has not.
func (k *Keeper) Do(ctx context.Context, ref lottery.Ref, operation Operation) error {
	_, err := k.Decide(ctx, ref, operation)
	return err
}

// Decide is [Keeper.Do] for an operation that may refuse now what it would
// allow later. Its refusals hold only if they are final: otherwise an earlier
// attempt is unaccounted for, and may take effect after the last one.
func (k *Keeper) Decide(ctx context.Context, ref lottery.Ref, operation Operation) (final bool, _ error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()

	var doubt doubt
	for pause := time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		err := k.journal.Available()
		if err != nil {
			return false, doubt.explain(err)
		}
		receipt, err := operation(ctx, k.journal.Call(ref))
		if err == nil {
			if err = k.confirm(ctx, ref, receipt); err == nil {
				return !doubt.outlasts(receipt.Position), nil
			}
			doubt.noteUnconfirmed(receipt)
		} else {
			doubt.noteFailure(err)
		}

		if errors.Is(err, cache.ErrCold) || errors.Is(err, journal.ErrDiverged) {
			err = k.Ensure(ctx, ref)
		}
		if errors.Is(err, ledger.ErrUnavailable) {
			k.journal.Probe(ctx)
		} else if err != nil && lottery.CodeOf(err) != lottery.Internal {
			return false, doubt.explain(err)
		}
		if late := sleep(ctx, pause); late != nil {
			return false, doubt.explain(errors.Join(err, late))
		}
	}
}

// confirm waits until the ledger holds the receipt.
func (k *Keeper) confirm(ctx context.Context, ref lottery.Ref, receipt cache.Receipt) error {
	began := time.Now()
	err := k.journal.Await(ctx, ref, receipt)
	k.watcher.Awaited(time.Since(began))
	if lottery.CodeOf(err) == lottery.NotFound && receipt.Entry != nil {
		// A restored ledger lacks the campaign, and so has no row to halt.
		slog.Error("campaign halted", "tenant", ref.Tenant, "campaign", ref.ID, "reason", haltReason)
		return errors.Join(err, k.cache.Halt(ctx, ref, receipt.Epoch))
	}
	return err
}

// Read is [Keeper.Do] for an operation that changes nothing, and so has no unknown outcome.
func (k *Keeper) Read(ctx context.Context, ref lottery.Ref, operation Operation) error {
	err := k.Do(ctx, ref, operation)
	if lottery.CodeOf(err) == lottery.OutcomeUnknown {
		return fmt.Errorf("%w: %w", errUnavailable, err)
	}
	return err
}

// once runs work in the background, unless it is already running for the
// campaign, and returns where its result will arrive.
func (k *Keeper) once(group *singleflight.Group, ref lottery.Ref, work func(context.Context, lottery.Ref) error) <-chan singleflight.Result {
	return group.DoChan(strconv.FormatInt(ref.Row, 10), func() (any, error) { return nil, work(k.background, ref) })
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
