package preheat

import (
	"errors"
	"fmt"
	"slices"

	"tombola/lottery"
	"tombola/store/cache"
)

var (
	errUnavailable = lottery.Errorf(lottery.Unavailable, "the campaign cannot be reached just now, and nothing was spent or changed; try again shortly")
	// ErrUnknown is in every error that leaves it open whether a request took effect.
	ErrUnknown = lottery.Errorf(lottery.OutcomeUnknown, "the request may or may not have taken effect; send it again, a draw with the same Idempotency-Key")
)

// doubt is what an operation's failed attempts may have done, or may yet do.
type doubt struct {
	// unanswered is whether a call got no reply. It may still be on its way to Redis.
	unanswered bool
	// entries lists the calls' entries that the ledger was not seen to take.
	entries []lottery.Position
}

// noteFailure notes a call that returned no receipt.
func (d *doubt) noteFailure(err error) {
	turnedAway := errors.Is(err, cache.ErrCold) || errors.Is(err, cache.ErrNotRun) || lottery.CodeOf(err) != lottery.Internal
	d.unanswered = d.unanswered || !turnedAway
}

// noteUnconfirmed notes a call whose receipt the ledger did not confirm.
func (d *doubt) noteUnconfirmed(receipt cache.Receipt) {
	if receipt.Entry != nil {
		d.entries = append(d.entries, receipt.Position)
	}
}

// outlasts reports whether an attempt could still commit once the ledger has reached the position.
func (d *doubt) outlasts(reached lottery.Position) bool {
	return d.unanswered || slices.ContainsFunc(d.entries, func(entry lottery.Position) bool {
		return entry.Epoch >= reached.Epoch && entry.Seq > reached.Seq
	})
}

// explain returns the error to give up with.
func (d *doubt) explain(cause error) error {
	switch {
	case d.unanswered || len(d.entries) > 0:
		return fmt.Errorf("%w: %w", ErrUnknown, cause)
	case lottery.CodeOf(cause) == lottery.Internal:
		return fmt.Errorf("%w: %w", errUnavailable, cause)
	}
	return cause
}
