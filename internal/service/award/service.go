// Package award looks after what players have won, from the win to the delivery
// or the unit's return to stock.
package award

import (
	"context"
	"time"

	"tombola/internal/service/admin"
	"tombola/internal/service/batch"
	"tombola/internal/service/raffle"
	"tombola/lottery"
	"tombola/store/ledger"
)

// restBetweenQueries lets a crowd that reads its awards share a few hundred queries a second.
const restBetweenQueries = 3 * time.Millisecond

var errNoAward = lottery.Errorf(lottery.NotFound, "there is no such award")

// Service reads awards and moves them through their life.
type Service struct {
	ledger  *ledger.Ledger
	admin   *admin.Service
	raffles *raffle.Service
	// ofPlayers reads by tenant.
	ofPlayers batch.Reads[string, ledger.PlayerPage, []lottery.Award]
}

// NewService returns a service on the ledger, which restocks through admin, and in a raffle through raffles.
func NewService(ledger *ledger.Ledger, admin *admin.Service, raffles *raffle.Service) *Service {
	s := &Service{ledger: ledger, admin: admin, raffles: raffles}
	s.ofPlayers.Query, s.ofPlayers.Rest = ledger.AwardsOfPlayers, restBetweenQueries
	return s
}

// OfPlayer returns up to limit of a player's awards, the latest first, starting after the given one, if any.
// It shares a query with the tenant's other players who ask just then. The tenant must exist.
func (s *Service) OfPlayer(tenant, player string, after *lottery.ID, limit int) ([]lottery.Award, error) {
	if err := (lottery.Player{ID: player}).Validate(); err != nil {
		return nil, err
	}
	return s.ofPlayers.Read(tenant, ledger.PlayerPage{Player: player, After: after, Limit: limit})
}

// OfCampaign returns up to limit of a campaign's awards in the order won, starting after the given one, if any.
// They pass the filter and, unless it is empty, have the status.
func (s *Service) OfCampaign(
	ctx context.Context, tenant, id string, filter lottery.AwardFilter, status lottery.AwardStatus, after *lottery.ID, limit int,
) ([]lottery.Award, error) {
	if err := filter.Validate(); err != nil {
		return nil, err
	}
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
	if filter != (lottery.AwardFilter{}) {
		return s.ledger.SearchAwards(ctx, campaign.Ref, filter, status, afterDraw, limit)
	} else if status == "" {
		return s.ledger.Awards(ctx, campaign.Ref, afterDraw, limit)
	}
	return s.ledger.AwardsWithStatus(ctx, campaign.Ref, status, afterDraw, limit)
}

// Count counts, by status, the campaign's awards that pass the filter.
func (s *Service) Count(ctx context.Context, tenant, id string, filter lottery.AwardFilter) (map[lottery.AwardStatus]int64, error) {
	if err := filter.Validate(); err != nil {
		return nil, err
	}
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if err != nil {
		return nil, err
	}
	return s.ledger.CountAwardsByStatus(ctx, campaign.Ref, filter)
}

// Name names one award as a route does.
type Name struct {
	Tenant, Campaign string
	Award            lottery.ID
}

// Life returns an award with its steps and delivery details.
func (s *Service) Life(ctx context.Context, name Name) (*lottery.AwardLife, error) {
	campaign, draw, err := s.find(ctx, name)
	if err != nil {
		return nil, err
	}
	return s.ledger.AwardLife(ctx, campaign.Ref, draw)
}

// find returns the award's campaign, and the number of the draw that would have won it.
func (s *Service) find(ctx context.Context, name Name) (*lottery.Campaign, int64, error) {
	campaign, err := s.ledger.PublicCampaign(ctx, name.Tenant, name.Campaign)
	if err != nil {
		return nil, 0, err
	}
	ids := campaign.Secret.IDs()
	draw, _ := ids.Number(name.Award)
	if ids.Award(draw) != name.Award {
		return nil, 0, errNoAward
	}
	return campaign, draw, nil
}
