package ledger

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// HasSpareUnit reports whether an expired award could have a unit of its prize that is neither in stock nor anybody's.
func (l *Ledger) HasSpareUnit(ctx context.Context, campaign *lottery.Campaign, award lottery.Award) (bool, error) {
	spare, err := spareUnits(ctx, l.queries, campaign, award.Draw)
	return spare[award.Prize] > 0, failed(err)
}

// spareUnits counts, by prize, the units that expired or voided awards gave up, and that have not gone back into stock.
// The award of the overdue draw, unless that is 0, counts as expired even if that has yet to be noted.
func spareUnits(ctx context.Context, queries *db.Queries, campaign *lottery.Campaign, overdue int64) (map[string]int64, error) {
	rows, err := queries.CountUnitsGivenUp(ctx, campaign.Row, overdue)
	spare := make(map[string]int64, len(rows))
	for _, givenUp := range rows {
		stock := campaign.Stock.Of(givenUp.Prize)
		spare[givenUp.Prize] = givenUp.Units - (stock.Issued - stock.Awarded)
	}
	return spare, err
}

// ReinstateAfterEnd gives an expired award of an ended campaign back to its winner.
// It reports false if there is no spare unit for it.
func (l *Ledger) ReinstateAfterEnd(
	ctx context.Context, campaign *lottery.Campaign, prize string, order lottery.Reinstatement, author lottery.Author,
) (reinstated bool, err error) {
	err = transact(ctx, l.pool, func(_ pgx.Tx, queries *db.Queries) error {
		if err := queries.LockCampaignForReinstating(ctx, campaign.Row); err != nil {
			return err
		}
		spare, err := spareUnits(ctx, queries, campaign, order.Draw)
		if reinstated = spare[prize] > 0; err != nil || !reinstated {
			return err
		}
		return reinstate(ctx, queries, campaign.Ref, order, author)
	})
	return reinstated, failed(err)
}

func reinstate(ctx context.Context, queries *db.Queries, ref lottery.Ref, order lottery.Reinstatement, author lottery.Author) error {
	// The statement after the lock sees the step of an expiry that was under way.
	if _, err := queries.LockAward(ctx, ref.Row, order.Draw); err != nil {
		return err
	}
	by, _ := json.Marshal(author) // texts always encode
	return queries.ReinstateAward(ctx, ref.Row, order.Draw, by, order.Reason)
}
