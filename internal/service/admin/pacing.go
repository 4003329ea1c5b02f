package admin

import (
	"context"
	"errors"
	"time"

	"tombola/lottery"
)

// Backlog counts one prize's moments that have passed with nobody to win them.
type Backlog struct {
	Prize   string `json:"id"`
	Overdue int64  `json:"overdue"`
	Listed  bool   `json:"listed,omitempty" doc:"Listed moments are never spread again."`
}

var errNoMoments = lottery.NewError(lottery.Conflict, "no_moments", "only a campaign in mode moments has moments to be overdue")

// Backlog returns the overdue moments of each prize that has moments. It tells
// when a draw is sure to win, so the look is on record before it is answered.
func (s *Service) Backlog(ctx context.Context, tenant, id string, author lottery.Author) ([]Backlog, error) {
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if err != nil {
		return nil, err
	}
	if campaign.Definition.Mode != lottery.Moments {
		return nil, errNoMoments
	}
	if err := s.ledger.RecordPolledLook(ctx, campaign.Ref, author, "backlog"); err != nil {
		return nil, err
	}
	// The backlog stands still once the campaign has ended, and is nothing before it starts.
	now := time.Now()
	if !campaign.EndedAt.IsZero() {
		now = campaign.EndedAt
	}
	var listedDue map[string]int64
	if campaign.Definition.HasListedPrizes() {
		if listedDue, err = s.ledger.ListedDueBy(ctx, campaign.Ref, now.UnixMilli()); err != nil {
			return nil, err
		}
	}
	var backlog []Backlog
	for _, prize := range campaign.Definition.Prizes {
		if prize.Consolation {
			continue
		}
		count := Backlog{Prize: prize.ID, Listed: prize.Listed}
		switch {
		case !campaign.HasStarted(now):
		case prize.Listed:
			count.Overdue = max(0, listedDue[prize.ID]-campaign.Stock.Of(prize.ID).Awarded)
		default:
			count.Overdue = campaign.Overdue(campaign.Stock.Of(prize.ID), now)
		}
		backlog = append(backlog, count)
	}
	return backlog, nil
}

// Respread spreads a running campaign's overdue moments over the time that is left.
func (s *Service) Respread(ctx context.Context, tenant, id string, author lottery.Author) (*lottery.Campaign, error) {
	return s.applyTo(ctx, tenant, id, author, func(_ context.Context, current *lottery.Campaign) (*lottery.Change, error) {
		if current.Definition.Mode != lottery.Moments {
			return nil, errNoMoments
		}
		if state := current.State(time.Now()); state != lottery.StateRunning {
			return nil, lottery.NewError(lottery.Conflict, "not_running", "the campaign is %s; moments are spread again only while it runs", state)
		}
		return planRespread(current, time.Now()), nil
	})
}

// RespreadOverdue spreads again each prize whose oldest moment has been overdue
// for its campaign's pacing.respread_after.
func (s *Service) RespreadOverdue(ctx context.Context) error {
	campaigns, err := s.ledger.RespreadingCampaigns(ctx, time.Now())
	for _, campaign := range campaigns {
		if PlanTimelyRespread(campaign, time.Now()) == nil {
			continue
		}
		_, _, failure := s.Apply(ctx, campaign.Ref, Scheduler, func(_ context.Context, current *lottery.Campaign) (*lottery.Change, error) {
			return PlanTimelyRespread(current, time.Now()), nil
		})
		if lottery.CodeOf(failure) != lottery.Ended {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// PlanTimelyRespread returns the change that pacing.respread_after calls for at that time, or nil for none.
func PlanTimelyRespread(campaign *lottery.Campaign, now time.Time) *lottery.Change {
	pacing := campaign.Definition.Pacing
	if pacing == nil || pacing.RespreadAfter == 0 || campaign.State(now) != lottery.StateRunning {
		return nil
	}
	return planRespread(campaign, now.Add(-time.Duration(pacing.RespreadAfter)))
}

// planRespread gives a new schedule to each prize with an unwon moment that was due by the given time.
func planRespread(campaign *lottery.Campaign, by time.Time) *lottery.Change {
	var moves []lottery.Move
	for _, prize := range campaign.Definition.Prizes {
		if !prize.Listed && !prize.Consolation && campaign.Overdue(campaign.Stock.Of(prize.ID), by) > 0 {
			moves = append(moves, lottery.Move{Prize: prize.ID, Respread: true})
		}
	}
	if len(moves) == 0 {
		return nil
	}
	return NewChange(lottery.ActionRespread, campaign, moves...)
}
