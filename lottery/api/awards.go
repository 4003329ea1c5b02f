package api

import (
	"context"
	"time"

	"tombola/lottery"
)

// Award is one unit in the hands of one player.
type Award struct {
	ID          lottery.ID `json:"id"`
	Campaign    string     `json:"campaign"`
	Player      string     `json:"player"`
	Prize       string     `json:"prize" doc:"The prize's id."`
	Name        string     `json:"name" doc:"The prize's name when it was won."`
	Code        *string    `json:"code" doc:"Null unless the prize has voucher codes."`
	Consolation bool       `json:"consolation,omitempty"`
	WonAt       time.Time  `json:"won_at"`
}

type awardsRequest struct {
	InCampaign
	Paging
}

func (s *server) routeAwards() {
	route(s, operation(players, "list-my-awards", "GET /me/awards", "List the player's awards, the latest first"),
		func(ctx context.Context, from *caller, in *Paging) (*reply[Page[Award]], error) {
			after, err := in.afterID()
			if err != nil {
				return nil, err
			}
			awards, err := s.Awards.OfPlayer(ctx, from.tenant, from.player.ID, after, in.fetch())
			return pageOf(*in, awards, awardOf, awardCursor), err
		})

	route(s, operation(anyStaff, "list-awards", "GET /admin/campaigns/{id}/awards", "List a campaign's awards, in the order won"),
		func(ctx context.Context, from *caller, in *awardsRequest) (*reply[Page[Award]], error) {
			after, err := in.afterID()
			if err != nil {
				return nil, err
			}
			awards, err := s.Awards.OfCampaign(ctx, from.tenant, in.ID, after, in.fetch())
			return pageOf(in.Paging, awards, awardOf, awardCursor), err
		})
}

func awardCursor(award lottery.Award) string { return award.ID.String() }

func awardOf(award lottery.Award) Award {
	shown := Award{
		ID: award.ID, Campaign: award.Campaign, Player: award.Player, Prize: award.Prize, Name: award.Name,
		Consolation: award.Consolation, WonAt: award.WonAt,
	}
	if award.HasCode {
		shown.Code = &award.Code
	}
	return shown
}
