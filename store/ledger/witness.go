package ledger

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
)

// witnessTimeout bounds how long a witness that is away holds up the ledger's own work.
const witnessTimeout = time.Second

// ErrRestored refuses what could give a prize twice while a restore awaits its settlement.
var ErrRestored = lottery.Errorf(lottery.Unavailable,
	"the database was restored, so this waits until an operator has settled that with `tombola audit --repair`")

var errWitnessAway = errors.New("cannot reach the count of ticks in Redis")

// Witness keeps a copy of the ledger's count of ticks outside PostgreSQL. The count
// only rises, so a database that has fewer ticks than its witness has been restored.
type Witness interface {
	// Ticks returns the highest count that it has kept, or 0.
	Ticks(context.Context) (int64, error)
	// KeepTicks keeps the count, unless it has a higher one.
	KeepTicks(context.Context, int64) error
}

// restoreWatch is what a process knows about restores.
type restoreWatch struct {
	witness Witness
	// seen is the highest count of ticks that the process has seen. It outlasts a wipe of the witness.
	seen atomic.Int64
	// restored is what the last check found.
	restored atomic.Bool

	ticking sync.Mutex
	// tickedAt is when the last tick began, and tickErr what came of it.
	tickedAt time.Time
	tickErr  error
}

// SetWitness must be called before the ledger is used. Without a witness, only a restore from a dump is noticed.
func (l *Ledger) SetWitness(witness Witness) {
	l.watch.witness = witness
	l.pool.committed = l.tickAfterCommit
}

// tickAfterCommit covers a claim, a fulfilment and the like, which leave no other trace in Redis. If PostgreSQL
// fails just then, a failover may lose the commit unnoticed, so its caller must not be told that it holds.
// Such steps work without Redis, so its outage does not fail them.
func (l *Ledger) tickAfterCommit(ctx context.Context) error {
	if err := l.Tick(ctx); !errors.Is(err, errWitnessAway) {
		return err
	}
	return nil
}

// Tick raises the count and tells the witness, so that a restore which loses
// any commit made before the call is noticed. Callers that overlap share a tick.
func (l *Ledger) Tick(ctx context.Context) error {
	w, called := &l.watch, time.Now()
	w.ticking.Lock()
	defer w.ticking.Unlock()
	if !w.tickedAt.After(called) {
		w.tickedAt = time.Now()
		w.tickErr = l.tick(context.WithoutCancel(ctx))
	}
	return w.tickErr
}

func (l *Ledger) tick(ctx context.Context) error {
	if err := l.watch.ask(ctx); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, 2*witnessTimeout)
	defer cancel()
	ticks, err := l.drawQueries.Tick(bounded, l.watch.seen.Load())
	restored := errors.Is(err, pgx.ErrNoRows)
	if err != nil && !restored {
		return failed(err)
	}
	l.watch.note(restored)
	return l.watch.tell(ctx, ticks)
}

// CheckRestore returns [ErrRestored] while a restore awaits its settlement.
// If it returns nil, what the caller read before the call did not come from a backup.
func (l *Ledger) CheckRestore(ctx context.Context) error {
	// What the process remembers will do, so that one shard of Redis that is down does not stop the others' loads.
	if err := l.watch.ask(ctx); err != nil && l.watch.seen.Load() == 0 {
		return err
	}
	restored, err := l.drawQueries.NoticeRestore(ctx, l.watch.seen.Load())
	if err != nil {
		return failed(err)
	}
	if l.watch.note(restored); restored {
		return ErrRestored
	}
	return nil
}

// Restored reports whether the last tick or check found a restore that awaits its settlement.
func (l *Ledger) Restored() bool { return l.watch.restored.Load() }

func (w *restoreWatch) note(restored bool) {
	if was := w.restored.Swap(restored); restored && !was {
		slog.Error("PostgreSQL was restored; nothing is expired, restocked or reopened until `tombola audit --repair`")
	}
}

// ask brings seen up to the witness's count.
func (w *restoreWatch) ask(ctx context.Context) error {
	if w.witness == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, witnessTimeout)
	defer cancel()
	ticks, err := w.witness.Ticks(ctx)
	w.see(ticks)
	return witnessFailed(err)
}

// tell brings the witness up to the count, or to seen if that is higher.
func (w *restoreWatch) tell(ctx context.Context, ticks int64) error {
	if w.see(ticks); w.witness == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, witnessTimeout)
	defer cancel()
	return witnessFailed(w.witness.KeepTicks(ctx, w.seen.Load()))
}

func witnessFailed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errWitnessAway, err)
}

func (w *restoreWatch) see(ticks int64) {
	for seen := w.seen.Load(); seen < ticks && !w.seen.CompareAndSwap(seen, ticks); {
		seen = w.seen.Load()
	}
}
