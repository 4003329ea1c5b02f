package ledger

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const maxLockPause = 500 * time.Millisecond

// whenUnlocked repeats a commit for as long as its campaign is locked. The schema
// keeps each wait short, and the pauses hold no connection, so locked campaigns
// do not use up the pool that the others need.
func whenUnlocked(ctx context.Context, commit func() error) error {
	const lockNotAvailable = "55P03"
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, maxLockPause) {
		err := commit()
		if refused, ok := errors.AsType[*pgconn.PgError](err); !ok || refused.Code != lockNotAvailable {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return err
		}
	}
}
