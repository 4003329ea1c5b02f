package api

import (
	"context"
	"log/slog"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
	"github.com/tidwall/gjson"

	"tombola/lottery"
	"tombola/lottery/lookup"
	"tombola/store/ledger"
)

// PastDraw is one draw as staff see it.
type PastDraw struct {
	ID      lottery.ID `json:"id"`
	At      time.Time  `json:"at"`
	Player  string     `json:"player" doc:"Empty once erased."`
	Level   string     `json:"level"`
	Outcome string     `json:"outcome" enum:"win,lose"`
	Award   *Award     `json:"award,omitempty"`
}

// PlayerPaging asks for one page of what a player has.
type PlayerPaging struct {
	Player string `query:"player" required:"true" doc:"The player's id."`
	Paging
}

type playerDrawsRequest struct {
	InCampaign
	PlayerPaging
}

type pastDrawRequest struct {
	InCampaign
	Draw lottery.ID `path:"draw" doc:"The draw's id, or its award's."`
}

type activityRequest struct {
	InCampaign
	Buckets int `query:"buckets" default:"60" doc:"The most buckets to cut the run into."`
}

// ErasedPlayer names the player to erase. It is a body, since proxies log addresses.
type ErasedPlayer struct {
	Player string `json:"player" doc:"The player's id. An integer is read as its digits."`
}

func (s *server) routeLookups() {
	route(s, operation(anyStaff, "list-player-awards", "GET /admin/players/awards", "List a player's awards in every campaign, the latest first"),
		func(ctx context.Context, from *caller, in *PlayerPaging) (*reply[Page[Award]], error) {
			return s.awardsOfPlayer(ctx, from.tenant, in.Player, in.Paging)
		})

	route(s, operation(anyStaff, "list-player-draws", "GET /admin/campaigns/{id}/draws", "List a player's draws, the latest first"),
		func(ctx context.Context, from *caller, in *playerDrawsRequest) (*reply[Page[PastDraw]], error) {
			after, err := in.afterID()
			if err != nil {
				return nil, err
			}
			draws, err := s.Lookups.Draws(ctx, from.tenant, in.ID, in.Player, after, in.fetch())
			return pageOf(in.Paging, draws, pastDrawOf, func(draw ledger.Played) string { return draw.ID.String() }), err
		})

	route(s, operation(anyStaff, "get-draw", "GET /admin/campaigns/{id}/draws/{draw}", "Read a draw"),
		func(ctx context.Context, from *caller, in *pastDrawRequest) (*reply[PastDraw], error) {
			draw, err := s.Lookups.Draw(ctx, from.tenant, in.ID, in.Draw)
			return &reply[PastDraw]{pastDrawOf(draw)}, err
		})

	route(s, operation(anyStaff, "get-activity", "GET /admin/campaigns/{id}/activity", "Count draws and wins over time"),
		func(ctx context.Context, from *caller, in *activityRequest) (*reply[lookup.Activity], error) {
			activity, err := s.Lookups.Activity(ctx, from.tenant, in.ID, in.Buckets)
			return &reply[lookup.Activity]{activity}, err
		})

	erase := operation(backends, "erase-player", "POST /admin/players/erase", "Erase a player's id and delivery details")
	erase.RequestBody = &huma.RequestBody{Required: true, Content: content[ErasedPlayer](s, echo.MIMEApplicationJSON)}
	route(s, erase, s.erase)
}

func (s *server) erase(ctx context.Context, from *caller, _ *struct{}) (*reply[lookup.Erasure], error) {
	body, err := readJSON(from, maxPlayerBody)
	if err != nil {
		return nil, err
	}
	var player string
	err = readFields(body, &player, func(player *string, field string, value gjson.Result) error {
		if field != "player" {
			return errUnknownField
		}
		return readText(value, player)
	})
	if err != nil {
		return nil, err
	}
	erasure, err := s.Lookups.Erase(ctx, from.tenant, player)
	if err == nil {
		slog.Info("player erased", "tenant", from.tenant, "draws", erasure.Draws, "awards", erasure.Awards, "by", from.author.Name)
	}
	return &reply[lookup.Erasure]{erasure}, err
}

func pastDrawOf(draw ledger.Played) PastDraw {
	shown := PastDraw{ID: draw.ID, At: draw.At, Player: draw.Player, Level: draw.Level, Outcome: "lose"}
	if draw.Award != nil {
		shown.Outcome, shown.Award = "win", new(awardOf(*draw.Award))
	}
	return shown
}
