package ledger

import (
	"context"
	"time"

	"tombola/lottery"
)

// RespreadingCampaigns returns the campaigns that set pacing.respread_after and are between their start and end.
func (l *Ledger) RespreadingCampaigns(ctx context.Context, now time.Time) ([]*lottery.Campaign, error) {
	return campaignsOf(l.queries.RespreadingCampaigns(ctx, now))
}
