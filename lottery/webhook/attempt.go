package webhook

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"tombola/lottery"
	"tombola/store/ledger"
)

const (
	// MaxAttempts is how often a delivery is tried before it has failed, which takes about three days.
	MaxAttempts = 21

	firstWait   = 2 * time.Second
	longestWait = 11 * time.Hour
)

// errRetry asks the queue for the next attempt.
var errRetry = errors.New("the attempt failed; the delivery log says why")

// attempt sends a delivery for the nth time in its round, and logs what came of it.
func (s *Service) attempt(ctx context.Context, round ledger.Round, nth int) error {
	out, err := s.store.Outgoing(ctx, round)
	if out == nil {
		return err
	}
	attempt := lottery.Attempt{State: lottery.DeliveryDelivered, At: time.Now()}
	if attempt.Status, err = s.sender.Load().send(ctx, out); err != nil {
		attempt.State, attempt.Failure = lottery.DeliveryFailed, err.Error()
		if nth < MaxAttempts {
			attempt.State, attempt.RetryAt = lottery.DeliveryRetrying, time.Now().Add(backoff(round, nth))
		}
	}
	// If the process is stopping this fails too, and the attempt is made again.
	if err := s.store.RecordAttempt(ctx, round, attempt); err != nil {
		return err
	}
	if attempt.State == lottery.DeliveryRetrying {
		return errRetry
	}
	return nil
}

// backoff returns the wait after the nth attempt. It doubles each time, and the
// delivery's id adds up to a tenth, so that those that failed together drift apart.
func backoff(round ledger.Round, nth int) time.Duration {
	wait := min(firstWait<<(min(nth, MaxAttempts)-1), longestWait)
	share := float64(binary.BigEndian.Uint16(round.Delivery[:])) / (1 << 16)
	return wait + time.Duration(share*float64(wait/10))
}
