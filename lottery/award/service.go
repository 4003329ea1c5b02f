// Package award looks after what players have won.
package award

import (
	"context"

	"tombola/lottery"
	"tombola/store/ledger"
)

// Service reads awards.
type Service struct {
	ledger *ledger.Ledger
}

// NewService returns a service on the ledger.
func NewService(ledger *ledger.Ledger) *Service { return &Service{ledger: ledger} }

// OfCampaign returns up to limit of a campaign's awards in the order won, starting after the given one, if any.
func (s *Service) OfCampaign(ctx context.Context, tenant, id string, after *lottery.ID, limit int) ([]lottery.Award, error) {
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if err != nil {
		return nil, err
	}
	var afterDraw int64
	if after != nil {
		var known bool
		if afterDraw, known = campaign.Secret.IDs().Number(*after); !known {
			return nil, lottery.Faulty(lottery.Invalid, lottery.Fault{Field: "after", Message: "is not one of this campaign's awards; use the last page's next"})
		}
	}
	return s.ledger.Awards(ctx, campaign.Ref, afterDraw, limit)
}

// OfPlayer returns up to limit of a player's awards, the latest first, starting after the given one, if any.
func (s *Service) OfPlayer(ctx context.Context, tenant, player string, after *lottery.ID, limit int) ([]lottery.Award, error) {
	return s.ledger.AwardsOfPlayer(ctx, tenant, player, after, limit)
}
