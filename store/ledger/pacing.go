package ledger

import (
	"context"
	"time"

	"tombola/lottery"
)

// RespreadingCampaigns returns the campaigns that set pacing.respread_after and are between their start and end.
func (l *Ledger) RespreadingCampaigns(ctx context.Context, now time.Time) ([]*lottery.Campaign, error) {
	rows, err := l.queries.RespreadingCampaigns(ctx, now)
	if err != nil {
		return nil, failed(err)
	}
	campaigns := make([]*lottery.Campaign, len(rows))
	for i, row := range rows {
		if campaigns[i], err = campaignOf(row.Campaign, row.Change); err != nil {
			return nil, err
		}
	}
	return campaigns, nil
}
