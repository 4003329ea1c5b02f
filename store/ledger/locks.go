package ledger

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"tombola/lottery"
)

const maxLockPause = 500 * time.Millisecond

// whenUnlocked repeats the commit of an entry while its campaign is locked, until
// somebody else moves the head. The schema keeps each wait short, and the pauses
// hold no connection, so locked campaigns do not use up the pool that the others need.
func (l *Ledger) whenUnlocked(ctx context.Context, ref lottery.Ref, entry *lottery.Entry, commit func() error) error {
	const lockNotAvailable = "55P03"
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, maxLockPause) {
		err := commit()
		if refused, ok := errors.AsType[*pgconn.PgError](err); !ok || refused.Code != lockNotAvailable {
			return err
		}
		if head, err := l.Head(ctx, ref); err != nil || !entry.Follows(head.Position) {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return failed(ctx.Err())
		}
	}
}
