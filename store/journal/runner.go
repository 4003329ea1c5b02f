package journal

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/ledger"
)

const (
	// Patience is how long an operation waits for the stores before it gives up.
	Patience = 5 * time.Second

	firstPause, longestPause = time.Millisecond, 200 * time.Millisecond
	// maxClockRefusals is how many wrong readings of Redis's clock an operation tries again after.
	maxClockRefusals = 2
)

// HaltReason is what a campaign says of itself when Redis knows more than the ledger.
const HaltReason = "PostgreSQL has lost draws or changes that Redis saw committed; settle it with `tombola audit --repair`"

// ErrHalted refuses an operation on a campaign that waits for an operator.
var ErrHalted = lottery.Errorf(lottery.Unavailable, "the campaign is halted until an operator has checked it")

// Runner is the loop behind every draw and edit: run a script, commit its entry, and try again if either fails.
type Runner struct {
	journal *Journal
	loader  Loader
	// awaited is told how long each script's result waited for the ledger.
	awaited func(time.Duration)
}

// NewRunner returns a runner that asks the loader for any campaign that Redis lacks.
func NewRunner(journal *Journal, loader Loader) *Runner {
	return &Runner{journal: journal, loader: loader, awaited: func(time.Duration) {}}
}

// WatchLag calls report with how long each result waits for the ledger. Call it before the runner is used.
func (r *Runner) WatchLag(report func(time.Duration)) { r.awaited = report }

// Available returns why no operation can succeed just now, or nil.
func (r *Runner) Available() error { return r.journal.Available() }

// Operation makes one script call. Running it again must be safe, even if it took effect.
type Operation func(context.Context, cache.Call) (cache.Receipt, error)

// Written says how to read the result of an operation's last attempt.
type Written struct {
	// Final is whether its refusals hold. If not, an earlier attempt may yet take effect.
	Final bool
	// Committed lists the entries of all its attempts, if there were several. What
	// the last attempt calls a repeat of one of these is no repeat to the caller.
	Committed []*lottery.Entry
}

// Write runs the operation until the ledger holds what it did and what it saw.
// A [lottery.Error] from the operation ends it. It fails with [ErrUnknown] if
// the operation may have taken effect, and with another code only if it has not.
// It loads no retired campaign, and fails with [ErrDormant] instead.
func (r *Runner) Write(ctx context.Context, ref lottery.Ref, operation Operation) (Written, error) {
	return r.WriteWithin(ctx, ref, Upcoming, operation)
}

// WriteWithin is [Runner.Write] for an operation that may load the campaigns within that reach.
func (r *Runner) WriteWithin(ctx context.Context, ref lottery.Ref, reach Reach, operation Operation) (Written, error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()

	var failed failedAttempts
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		if err := r.journal.Available(); err != nil {
			return Written{}, failed.giveUp(err)
		}
		reached, err := r.attempt(ctx, ref, operation, &failed)
		if err == nil {
			written := Written{Final: !failed.mayCommitAfter(reached)}
			if written.Committed, err = r.journal.ledger.EntriesByID(ctx, ref, failed.earliest, failed.entryIDs); err == nil {
				return written, nil
			}
		}

		if errors.Is(err, cache.ErrClock) {
			r.journal.health.noteClockRefusal(ref, err)
			if failed.clockRefusals++; failed.clockRefusals > maxClockRefusals {
				return Written{}, failed.giveUp(errors.Join(errRedisClock, err))
			}
		}
		if errors.Is(err, cache.ErrCold) || errors.Is(err, ErrDiverged) {
			err = r.loader.EnsureWithin(ctx, ref, reach)
		}
		if errors.Is(err, ledger.ErrUnavailable) {
			r.journal.Probe(ctx)
		} else if err != nil && lottery.CodeOf(err) != lottery.Internal {
			return Written{}, failed.giveUp(err)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return Written{}, failed.giveUp(errors.Join(err, ctx.Err()))
		}
	}
}

// Read is [Runner.Write] for an operation that changes nothing, and so has no unknown outcome.
// A dormant campaign stays out of Redis, and is read as by [Runner.ReadDormant], with no player's record.
func (r *Runner) Read(ctx context.Context, ref lottery.Ref, operation Operation) error {
	_, err := r.WriteWithin(ctx, ref, Current, operation)
	if errors.Is(err, ErrDormant) {
		return r.ReadDormant(ctx, ref, operation)
	} else if lottery.CodeOf(err) == lottery.OutcomeUnknown {
		return fmt.Errorf("%w: %w", errUnavailable, err)
	}
	return err
}

// attempt runs the operation once, waits for the ledger, and returns the position that it reached.
func (r *Runner) attempt(ctx context.Context, ref lottery.Ref, operation Operation, failed *failedAttempts) (lottery.Position, error) {
	call := r.journal.Call(ref)
	failed.begin(call)
	receipt, err := r.journal.send(ctx, operation, call)
	if err != nil {
		failed.addFailure(call, err)
		return receipt.Position, err
	}

	began := time.Now()
	err = r.journal.Await(ctx, ref, receipt)
	r.awaited(time.Since(began))
	if ref.IsTest() && lottery.CodeOf(err) == lottery.NotFound {
		return receipt.Position, err // The copy has been purged, and its entries with it.
	}
	if err != nil || len(failed.entryIDs) > 0 {
		// An attempt that follows a failed one is not the last until its outcome has been read.
		failed.addUnconfirmed(receipt)
	}
	if lottery.CodeOf(err) == lottery.NotFound && receipt.Entry != nil {
		// A restored ledger lacks the campaign, and so has no row to halt.
		slog.Error("campaign halted", "tenant", ref.Tenant, "campaign", ref.Name, "reason", HaltReason)
		err = errors.Join(err, r.journal.cache.Halt(ctx, ref, receipt.Epoch))
	}
	return receipt.Position, err
}
