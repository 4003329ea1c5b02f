package journal

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"tombola/store/ledger"
)

const probeTimeout = 2 * time.Second

// health is whether the ledger can be reached. While it cannot, nothing new
// enters the journal, so draws are refused unspent and Redis does not fill up.
type health struct {
	down    atomic.Bool
	probing sync.Mutex
}

// Available returns [ledger.ErrUnavailable] if the last probe failed.
func (j *Journal) Available() error {
	if j.health.down.Load() {
		return ledger.ErrUnavailable
	}
	return nil
}

// Probe finds out whether the ledger can be reached, unless a probe is under way.
func (j *Journal) Probe(ctx context.Context) {
	if !j.health.probing.TryLock() {
		return
	}
	defer j.health.probing.Unlock()

	ping := func() error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout)
		defer cancel()
		return j.ledger.Ping(ctx)
	}
	err := ping()
	if err != nil && !j.health.down.Load() {
		// A connection may have died alone.
		j.ledger.Reconnect()
		err = ping()
	}
	switch wasDown := j.health.down.Swap(err != nil); {
	case err != nil && !wasDown:
		slog.Error("PostgreSQL is out of reach; refusing draws", "error", err)
	case err == nil && wasDown:
		slog.Info("PostgreSQL is back")
	}
}
