package ledger

import (
	"context"
	"time"

	"tombola/lottery"
)

// OpenSeal fixes, the first time that it is called, which of an ended campaign's
// awards its proof shows as void. It returns their draws' numbers in order.
func (l *Ledger) OpenSeal(ctx context.Context, ref lottery.Ref) ([]int64, error) {
	voided, err := l.queries.OpenSeal(ctx, ref.Row, ref.Secret[:])
	return voided, found(err, "campaign")
}

// LeaseSeal leaves an open seal to the caller for so long, unless another process has it.
func (l *Ledger) LeaseSeal(ctx context.Context, ref lottery.Ref, lease time.Duration) (bool, error) {
	leased, err := l.queries.LeaseSeal(ctx, lease.Seconds(), ref.Row)
	return leased == 1, failed(err)
}

// CloseSeal stores the campaign's seal, unless it has one.
func (l *Ledger) CloseSeal(ctx context.Context, ref lottery.Ref, seal lottery.Seal) error {
	return failed(l.queries.CloseSeal(ctx, ref.Row, seal.Count, seal.Draws, seal.Hash))
}

// Seals returns the seals of those of the campaigns that have one, by row.
func (l *Ledger) Seals(ctx context.Context, rows ...int64) (map[int64]*lottery.Seal, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	closed, err := l.queries.Seals(ctx, rows)
	seals := make(map[int64]*lottery.Seal, len(closed))
	for _, row := range closed {
		seals[row.Campaign] = &lottery.Seal{Count: row.Count, Draws: row.Draws, Hash: row.Hash}
	}
	return seals, failed(err)
}

// Unsealed returns up to limit ended campaigns whose seal nobody is working on, the smallest first.
func (l *Ledger) Unsealed(ctx context.Context, limit int32) ([]lottery.Ref, error) {
	return refsOf(l.queries.UnsealedCampaigns(ctx, limit))
}
