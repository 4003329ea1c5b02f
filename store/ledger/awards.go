package ledger

import (
	"context"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// AwardsOfDraws returns the awards that the draws with those numbers won.
func (l *Ledger) AwardsOfDraws(ctx context.Context, ref lottery.Ref, draws []int64) ([]lottery.Award, error) {
	rows, err := l.drawQueries.AwardsOfDraws(ctx, ref.Row, draws)
	return awardsOf(ref, rows), failed(err)
}

// Awards returns up to limit of the campaign's awards that were won after the draw with that number.
func (l *Ledger) Awards(ctx context.Context, ref lottery.Ref, after int64, limit int) ([]lottery.Award, error) {
	rows, err := l.queries.AwardsOfCampaign(ctx, ref.Row, after, int32(limit))
	return awardsOf(ref, rows), failed(err)
}

// AwardsOfPlayer returns up to limit of the player's awards in the tenant, the
// latest first, starting after the one with that id, if any.
func (l *Ledger) AwardsOfPlayer(ctx context.Context, tenant, player string, after *lottery.ID, limit int) ([]lottery.Award, error) {
	rows, err := l.queries.AwardsOfPlayer(ctx, player, tenant, after, int32(limit))
	awards := make([]lottery.Award, len(rows))
	for i, row := range rows {
		awards[i] = awardOf(row.CampaignName, row.Award)
	}
	return awards, failed(err)
}

func awardsOf(ref lottery.Ref, rows []db.Award) []lottery.Award {
	awards := make([]lottery.Award, len(rows))
	for i, row := range rows {
		awards[i] = awardOf(ref.ID, row)
	}
	return awards
}

func awardOf(campaign string, row db.Award) lottery.Award {
	return lottery.Award{
		ID: row.ID, Campaign: campaign, Draw: row.Draw, Player: row.Player, Prize: row.Prize, Name: row.Name, Unit: row.Unit,
		HasCode: row.Code != nil, Code: orZero(row.Code), Consolation: row.Consolation,
		WonAt: row.WonAt.UTC(), ClaimBy: orZero(row.ClaimBy).UTC(),
	}
}
