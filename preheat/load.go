package preheat

import (
	"context"
	"iter"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/ledger"
)

// Source is what loads and refills read: the ledger, or a sandbox's stand-in for it.
type Source interface {
	// Current returns the campaign as it stands now.
	Current(ctx context.Context, ref lottery.Ref) (*lottery.Campaign, error)
	// Records yields, in pages, what the entries after one sequence number wrote, up to another.
	Records(ctx context.Context, ref lottery.Ref, after, last int64) iter.Seq2[ledger.RecordPage, error]
	// BlockedPlayers returns the next blocked players after the given one; none at the end.
	BlockedPlayers(ctx context.Context, tenant, after string) ([]string, error)
	// ListedMoments returns the moments of each span, in Unix milliseconds,
	// or as many of them as the prize's present list has.
	ListedMoments(ctx context.Context, ref lottery.Ref, spans ...ledger.ListSpan) ([][]int64, error)
}

// Load puts the campaign in Redis as the source has it, history and first
// moments included. It copies, and knows no rule.
func Load(ctx context.Context, redis *cache.Cache, source Source, campaign *lottery.Campaign) error {
	atOnce := func(_ context.Context, add func() error) error { return add() }
	if err := copyCampaign(ctx, redis, source, campaign, atOnce); err != nil {
		return err
	}
	return Refill(ctx, redis, source, campaign.Ref)
}

// copyCampaign is [Load] without the moments. It adds each part by way of step.
func copyCampaign(ctx context.Context, redis *cache.Cache, source Source, campaign *lottery.Campaign, step func(ctx context.Context, add func() error) error) error {
	load, err := redis.BeginLoad(ctx, campaign)
	if err != nil {
		return err
	}
	defer load.Close()
	err = ledger.ReadAhead(ctx, partsOf(source.Records(ctx, campaign.Ref, 0, campaign.Seq)), func(parts []part) error {
		for _, next := range parts {
			if err := step(ctx, func() error { return next.addTo(ctx, load) }); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for after := ""; ; {
		players, err := source.BlockedPlayers(ctx, campaign.Tenant, after)
		if err != nil {
			return err
		}
		if len(players) == 0 {
			break
		}
		if err := step(ctx, func() error { return load.AddBlocked(ctx, players) }); err != nil {
			return err
		}
		after = players[len(players)-1]
	}
	return load.Finish(ctx)
}
