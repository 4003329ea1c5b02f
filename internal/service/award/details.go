package award

import (
	"context"
	"maps"
	"slices"
	"time"

	"tombola/lottery"
	"tombola/store/ledger"
)

var errErased = lottery.NewError(lottery.Conflict, "winner_erased", "the award's player has been erased, so it takes no details")

// Correct replaces an award's delivery details, as a step that names the author and the fields. Details
// for an unclaimed award claim it on its winner's behalf. Repeating it changes nothing.
func (s *Service) Correct(ctx context.Context, name Name, details lottery.Details, reason string, author lottery.Author) (*lottery.AwardLife, error) {
	if len(details) == 0 {
		return nil, lottery.Faulty(lottery.Invalid, lottery.NewFault("details", "required", "is empty; give all the details, with those that stay"))
	} else if err := validateDetails(details); err != nil {
		return nil, err
	} else if err := validateNote("reason", reason); err != nil {
		return nil, err
	}
	campaign, draw, err := s.find(ctx, name)
	if err != nil {
		return nil, err
	}
	step := &ledger.Advance{AwardStep: lottery.AwardStep{Status: lottery.AwardCorrected, Author: author, Note: reason}, Details: details}
	return s.advance(ctx, campaign.Ref, draw, step, func(life *lottery.AwardLife, now time.Time) (bool, error) {
		switch status := life.StatusAt(now); {
		case status == lottery.AwardExpired || status == lottery.AwardVoided:
			return false, cannotBe(lottery.AwardCorrected, life, now)
		case life.Player == "":
			return false, errErased
		case status == lottery.AwardWon:
			step.Status = lottery.AwardClaimed
		default:
			step.Fields = changedFields(life.Details, details)
		}
		return !maps.Equal(life.Details, details), requireFields(&life.Award, details)
	})
}

func changedFields(before, after lottery.Details) []string {
	names := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		was, had := before[name]
		is, has := after[name]
		return had == has && was == is
	})
}
