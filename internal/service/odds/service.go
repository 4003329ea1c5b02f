// Package odds publishes each level's chances, from the stock and the wheel as the draw script's own functions see them.
package odds

import (
	"context"
	"time"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
	"tombola/store/ledger"
)

// Service tells campaigns' odds.
type Service struct {
	cache  *cache.Cache
	ledger *ledger.Ledger
	runner *journal.Runner
}

// NewService returns a service on the given stores.
func NewService(cache *cache.Cache, ledger *ledger.Ledger, runner *journal.Runner) *Service {
	return &Service{cache: cache, ledger: ledger, runner: runner}
}

// Of returns the campaign's odds now. It gives only the prizes' terms, with no percents, for an ended or halted
// campaign, in moments, where the odds follow a secret schedule, and in a raffle, whose tickets are still to come.
func (s *Service) Of(ctx context.Context, tenant, id string) (*Odds, error) {
	campaign, err := s.ledger.PublicCampaign(ctx, tenant, id)
	if err != nil {
		return nil, err
	}
	var live *cache.Odds
	state := campaign.State(time.Now())
	if mode := campaign.Definition.Mode; mode != lottery.Moments && mode != lottery.Raffle && state != lottery.StateEnded && state != lottery.StateHalted {
		err = s.runner.Read(ctx, campaign.Ref, func(ctx context.Context, call cache.Call) (receipt cache.Receipt, err error) {
			receipt, live, err = s.cache.Odds(ctx, call)
			return receipt, err
		})
	}
	if err != nil {
		return nil, err
	}
	return describe(campaign, state, live), nil
}
