package ledger

import (
	"context"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// CampaignsOwedRestocks returns the campaigns, halted ones and raffles aside, that have units on their way back into stock.
func (l *Ledger) CampaignsOwedRestocks(ctx context.Context) ([]lottery.Ref, error) {
	return refsOf(l.queries.CampaignsOwedRestocks(ctx))
}

// OwedRestocks returns the draw numbers of up to limit awards that owe a restock, and the units to put back by prize.
// After a restore there may be fewer units than awards, since a restock that the ledger has lost still counts.
func (l *Ledger) OwedRestocks(ctx context.Context, campaign *lottery.Campaign, limit int) (draws []int64, units map[string]int64, err error) {
	rows, err := l.queries.OwedRestocks(ctx, campaign.Row, int32(limit))
	if err != nil {
		return nil, nil, failed(err)
	}
	units = map[string]int64{}
	for _, row := range rows {
		draws = append(draws, row.Draw)
		units[row.Prize]++
	}
	if restored, err := l.queries.HasRestoredAwards(ctx, campaign.Row); err != nil || !restored {
		return draws, units, failed(err)
	}
	spare, err := spareUnits(ctx, l.queries, campaign, 0)
	if err != nil {
		return nil, nil, failed(err)
	}
	for prize, owed := range units {
		units[prize] = min(owed, spare[prize])
	}
	return draws, units, nil
}

// NoteRestockAfterEnd notes that the campaign ended before these awards were restocked.
func (l *Ledger) NoteRestockAfterEnd(ctx context.Context, ref lottery.Ref, draws []int64) error {
	return failed(l.queries.FinishRestocks(ctx, string(lottery.RestockAfterEnd), ref.Row, draws))
}

// ReturnedAfterEnd counts, by prize, the units that came back too late for an ended campaign's stock.
func (l *Ledger) ReturnedAfterEnd(ctx context.Context, ref lottery.Ref) (map[string]int64, error) {
	rows, err := l.queries.ReturnedAfterEnd(ctx, ref.Row)
	units := make(map[string]int64, len(rows))
	for _, row := range rows {
		units[row.Prize] = row.Units
	}
	return units, failed(err)
}

// recordRestocks notes what a change does to awards in the change's own transaction, so that each unit moves once.
func recordRestocks(ctx context.Context, queries *db.Queries, ref lottery.Ref, change *lottery.Change) error {
	switch {
	case change.Reinstated != nil:
		return reinstate(ctx, queries, ref, *change.Reinstated, change.Author)
	case len(change.Restocked) > 0:
		return queries.FinishRestocks(ctx, string(lottery.RestockDone), ref.Row, change.Restocked)
	}
	return nil
}
