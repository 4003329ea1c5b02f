package draw

import (
	"context"
	"fmt"

	"tombola/lottery"
	"tombola/store/cache"
)

var errStandingUnread = lottery.Errorf(lottery.Unavailable, "the campaign cannot be reached just now; try again shortly")

// Standing tells where a player stands in a campaign. It shares a call with the draws that arrive with it.
func (s *Service) Standing(ctx context.Context, tenant, campaign string, player lottery.Player) (*lottery.Standing, error) {
	lane, err := s.lane(ctx, name{tenant, campaign})
	if err != nil {
		return nil, err
	}
	result, err := lane.queue.Join(lottery.Request{Player: player}).Wait()
	if err != nil {
		return nil, err
	}
	switch lottery.CodeOf(result.Err) {
	case lottery.NotStarted, lottery.Ended: // Only a dormant campaign gives a standing these errors.
		var standing *lottery.Standing
		err = s.withRef(ctx, lane, func(ref lottery.Ref) (err error) {
			standing, err = s.dormantStanding(ctx, ref, player)
			return err
		})
		return standing, err
	case lottery.OutcomeUnknown: // The unknown outcome is that of the draws in the same call.
		return nil, fmt.Errorf("%w: %w", errStandingUnread, result.Err)
	}
	return result.Standing, result.Err
}

// dormantStanding is [Service.Standing] for a campaign that is not in Redis.
func (s *Service) dormantStanding(ctx context.Context, ref lottery.Ref, player lottery.Player) (standing *lottery.Standing, err error) {
	// These reads are not batched, so a crowd of them could take all of the ledger's connections.
	leave, err := s.lookups.Enter(ctx, ref.Tenant)
	if err != nil {
		return nil, err
	}
	defer leave()
	digest := ref.Secret.Digest(lottery.ForPlayer, player.ID)
	err = s.runner.ReadDormant(ctx, ref, func(ctx context.Context, call cache.Call) (receipt cache.Receipt, err error) {
		receipt, standing, err = s.cache.Standing(ctx, call, digest, player.Level)
		return receipt, err
	}, digest)
	if err == nil && standing == nil {
		return nil, lottery.Refusal(lottery.LevelNotAllowed)
	}
	return standing, err
}
