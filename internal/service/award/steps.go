package award

import (
	"context"
	"errors"
	"maps"
	"time"

	"tombola/lottery"
	"tombola/store/ledger"
)

// claimant is the author of every claim. It names nobody, so that an erasure leaves nothing in the steps.
var claimant = lottery.Author{Name: "player", Source: "api"}

// Claim takes the winner's delivery details. The first claim stands: repeating
// it changes nothing, and one with other details is refused.
func (s *Service) Claim(ctx context.Context, name Name, player string, details lottery.Details) (*lottery.AwardLife, error) {
	if err := validateDetails(details); err != nil {
		return nil, err
	}
	campaign, draw, err := s.find(ctx, name)
	if err != nil {
		return nil, err
	}
	step := &ledger.Advance{AwardStep: lottery.AwardStep{Status: lottery.AwardClaimed, Author: claimant}, Details: details}
	return s.advance(ctx, campaign.Ref, draw, step, func(life *lottery.AwardLife, now time.Time) (bool, error) {
		switch status := life.StatusAt(now); {
		case life.Player != player:
			return false, errNoAward
		case status == lottery.AwardWon:
			return true, requireFields(&life.Award, details)
		case status == lottery.AwardVoided || !life.Took(lottery.AwardClaimed):
			return false, cannotBe(lottery.AwardClaimed, life, now)
		case !maps.Equal(life.Details, details):
			return false, lottery.Errorf(lottery.Conflict, "the award is already claimed with other details; ask the operator to correct them")
		}
		return false, nil
	})
}

// Fulfil notes that an award was delivered, whether or not it was claimed. Repeating it changes nothing.
func (s *Service) Fulfil(ctx context.Context, name Name, note string, author lottery.Author) (*lottery.AwardLife, error) {
	if err := validateNote("note", note); err != nil {
		return nil, err
	}
	campaign, draw, err := s.find(ctx, name)
	if err != nil {
		return nil, err
	}
	step := &ledger.Advance{AwardStep: lottery.AwardStep{Status: lottery.AwardFulfilled, Author: author, Note: note}}
	return s.advance(ctx, campaign.Ref, draw, step, func(life *lottery.AwardLife, now time.Time) (bool, error) {
		status := life.StatusAt(now)
		if status == lottery.AwardExpired || status == lottery.AwardVoided {
			return false, cannotBe(lottery.AwardFulfilled, life, now)
		}
		return status != lottery.AwardFulfilled, nil
	})
}

// Void takes an award back, and with restock returns its unit to the stock. Repeating it changes nothing.
func (s *Service) Void(ctx context.Context, name Name, reason string, restock bool, author lottery.Author) (*lottery.AwardLife, error) {
	if err := validateReason(reason); err != nil {
		return nil, err
	}
	campaign, draw, err := s.find(ctx, name)
	if err != nil {
		return nil, err
	}
	step := &ledger.Advance{AwardStep: lottery.AwardStep{Status: lottery.AwardVoided, Author: author, Note: reason}}
	if restock {
		step.Restock = lottery.RestockOwed
	}
	life, err := s.advance(ctx, campaign.Ref, draw, step, func(life *lottery.AwardLife, now time.Time) (bool, error) {
		switch status := life.StatusAt(now); {
		case status == lottery.AwardExpired:
			return false, cannotBe(lottery.AwardVoided, life, now)
		case status == lottery.AwardVoided:
			return false, sameVoid(life.Steps[len(life.Steps)-1], restock)
		case restock:
			return true, canRestock(campaign, life.Prize)
		}
		return true, nil
	})
	// The void stands whatever becomes of the restock: it shows as owed until the job has made it.
	if err != nil || !restock || s.restock(ctx, campaign.Ref, author) != nil {
		return life, err
	}
	return s.ledger.AwardLife(ctx, campaign.Ref, draw)
}

func sameVoid(earlier lottery.AwardStep, restock bool) error {
	if restocked := earlier.Restock != ""; restocked != restock {
		return lottery.NewError(lottery.Conflict, "already_voided", "the award is already voided, with restock %t; to change the stock, edit the prize's total", restocked)
	}
	return nil
}

// advance is [ledger.Ledger.AdvanceAward], but calls no award expired on the word of a
// restored backup, which may lack the claim that came in time.
func (s *Service) advance(ctx context.Context, ref lottery.Ref, draw int64, step *ledger.Advance, judge ledger.Judge) (*lottery.AwardLife, error) {
	life, err := s.ledger.AdvanceAward(ctx, ref, draw, step, judge)
	if refusal, ok := errors.AsType[*lottery.Error](err); ok && refusal.Key == "award_expired" {
		if restored := s.ledger.CheckRestore(ctx); errors.Is(restored, ledger.ErrRestored) {
			return nil, restored
		}
	}
	return life, err
}

func cannotBe(wanted lottery.AwardStatus, life *lottery.AwardLife, now time.Time) error {
	status := life.StatusAt(now)
	if status != lottery.AwardExpired {
		return lottery.NewError(lottery.Conflict, "award_moved_on", "the award is already %s, so it cannot be %s", status, wanted)
	}
	return lottery.NewError(lottery.Conflict, "award_expired", "the award expired unclaimed at %s, so it cannot be %s", life.ClaimBy.Format(time.RFC3339), wanted)
}
