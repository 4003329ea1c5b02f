package api

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"tombola/internal/service/admin"
	"tombola/lottery"
)

// Campaign is a campaign as staff see it.
type Campaign struct {
	Definition  lottery.Definition   `json:"definition" doc:"Its prizes have shared_code, url and metadata only for an admin or a backend."`
	Version     int64                `json:"version"`
	State       lottery.State        `json:"state" enum:"draft,scheduled,running,paused,halted,ended"`
	EndedAt     *time.Time           `json:"ended_at,omitempty" doc:"When it ended, which is before ends_at if an admin ended it."`
	Notice      string               `json:"notice,omitempty" doc:"Why it does not run, when that needs somebody to act."`
	Stats       Stats                `json:"stats"`
	Differences []lottery.Difference `json:"differences,omitempty" doc:"What a PUT changed, or would change."`
}

// Stats counts what the ledger holds.
type Stats struct {
	Draws            int64   `json:"draws"`
	Players          int64   `json:"players" doc:"Those who have drawn, each once."`
	ImportedEntrants *int64  `json:"imported_entrants,omitempty" doc:"When a raffle is read: those who were imported, each once. Some may also have drawn."`
	Wins             int64   `json:"wins" doc:"Without consolation prizes."`
	Consolations     int64   `json:"consolations"`
	Prizes           []Stock `json:"prizes" nullable:"false"`
}

// Stock counts one prize's units.
type Stock struct {
	ID        string `json:"id"`
	Total     *int64 `json:"total" doc:"Null if it is unlimited."`
	Awarded   int64  `json:"awarded"`
	Remaining *int64 `json:"remaining" doc:"Null if it is unlimited."`
}

type campaignReply struct {
	Status int
	ETag   string `header:"ETag"`
	Body   Campaign
}

type historyRequest struct {
	InCampaign
	Paging
}

func (s *server) routeCampaigns() {
	route(s, operation(everyRole, "admin-list-campaigns", "GET /admin/campaigns", "List the campaigns"),
		func(ctx context.Context, from *caller, in *Paging) (*reply[Page[Campaign]], error) {
			campaigns, err := s.Admin.Campaigns(ctx, from.tenant, in.After, in.fetch())
			if err != nil {
				return nil, err
			}
			page := pageOf(*in, campaigns, from.campaignOf, campaignCursor)
			entrants, err := s.Raffles.ImportedEntrants(ctx, campaigns...)
			for i := range page.Body.Items {
				page.Body.Items[i].Stats.ImportedEntrants = entrants[campaigns[i].Row]
			}
			return page, err
		})

	route(s, operation(everyRole, "admin-get-campaign", "GET /admin/campaigns/{id}", "Read a campaign and its counts"),
		func(ctx context.Context, from *caller, in *InCampaign) (*campaignReply, error) {
			campaign, err := s.Admin.Campaign(ctx, from.tenant, in.ID)
			out, err := from.campaignReplyOf(campaign, err)
			if err != nil {
				return out, err
			}
			entrants, err := s.Raffles.ImportedEntrants(ctx, campaign)
			out.Body.Stats.ImportedEntrants = entrants[campaign.Row]
			return out, err
		})

	type phaseChange = func(context.Context, string, string, lottery.Author) (*lottery.Campaign, error)
	phase := func(verb, summary string, change phaseChange) {
		route(s, operation(admins, verb+"-campaign", "POST /admin/campaigns/{id}/"+verb, summary),
			func(ctx context.Context, from *caller, in *InCampaign) (*campaignReply, error) {
				return from.campaignReplyOf(change(ctx, from.tenant, in.ID, from.author))
			})
	}
	phase("pause", "Pause a campaign", s.Admin.Pause)
	phase("resume", "Resume a campaign", s.Admin.Resume)
	phase("end", "End a campaign for good", s.Admin.End)

	route(s, operation(admins, "delete-campaign", "DELETE /admin/campaigns/{id}", "Delete a draft, or a campaign before its first draw"),
		func(ctx context.Context, from *caller, in *InCampaign) (*struct{}, error) {
			return nil, s.Admin.Delete(ctx, from.tenant, in.ID, from.author)
		})

	route(s, operation(admins, "get-history", "GET /admin/campaigns/{id}/history", "List a campaign's changes, exports and the looks at its schedule"),
		func(ctx context.Context, from *caller, in *historyRequest) (*reply[Page[admin.Event]], error) {
			after, err := in.afterNumber()
			if err != nil {
				return nil, err
			}
			events, err := s.Admin.History(ctx, from.tenant, in.ID, after, in.fetch())
			return pageOf(in.Paging, events, func(event admin.Event) admin.Event { return event },
				func(event admin.Event) string { return strconv.FormatInt(event.ID, 10) }), err
		})
}

func campaignCursor(campaign *lottery.Campaign) string { return campaign.Name }

func (c *caller) campaignReplyOf(campaign *lottery.Campaign, err error) (*campaignReply, error) {
	if err != nil {
		return nil, err
	}
	return &campaignReply{Status: http.StatusOK, ETag: etag(campaign.Version), Body: c.campaignOf(campaign)}, nil
}

func (c *caller) campaignOf(campaign *lottery.Campaign) Campaign {
	shown := Campaign{
		Definition: campaign.Definition, Version: campaign.Version, State: campaign.State(time.Now()), Notice: campaign.Halted,
		Stats: Stats{Draws: campaign.PlayersDraws(), Players: campaign.Players, Prizes: []Stock{}},
	}
	if shown.State == lottery.StateEnded {
		shown.EndedAt = new(campaign.End().UTC())
	}
	if !c.readsCodesInBulk() {
		shown.Definition = shown.Definition.WithoutSecrets()
	}
	shown.Stats.Wins, shown.Stats.Consolations = campaign.Wins()
	if awaiting := campaign.Phase.Awaiting; len(awaiting) > 0 && (shown.State == lottery.StateScheduled || shown.State == lottery.StateDraft) {
		shown.Notice = fmt.Sprintf("it does not start until the codes or listed moments of %s are imported", strings.Join(awaiting, ", "))
	}
	for _, prize := range campaign.Definition.Prizes {
		shown.Stats.Prizes = append(shown.Stats.Prizes, stockOf(campaign.Stock.Of(prize.ID)))
	}
	return shown
}

func stockOf(stock lottery.Stock) Stock {
	shown := Stock{ID: stock.Prize, Awarded: stock.Awarded}
	if stock.Total != lottery.Endless {
		shown.Total, shown.Remaining = &stock.Total, new(stock.Remaining())
	}
	return shown
}
