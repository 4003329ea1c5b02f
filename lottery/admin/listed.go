package admin

import (
	"context"
	"fmt"
	"time"

	"tombola/lottery"
)

// ErrListFixed refuses a list of moments that comes after the start.
var ErrListFixed = lottery.Errorf(lottery.Conflict, "the campaign has started, so its listed moments are fixed; make a new campaign")

// planCheckedEdit is [planEdit] with the checks that need the ledger.
func (s *Service) planCheckedEdit(ctx context.Context, current *lottery.Campaign, wanted lottery.Definition) (*lottery.Change, error) {
	change, err := planEdit(current, wanted, time.Now())
	if err != nil || change == nil {
		return nil, err
	}
	return change, s.checkLists(ctx, current, change.Definition)
}

// checkLists refuses an edit that would lose listed moments: by leaving them
// outside the campaign's window or, after the start, by changing which prizes are listed.
func (s *Service) checkLists(ctx context.Context, current *lottery.Campaign, after lottery.Definition) error {
	var faults []lottery.Fault
	started := current.HasStarted(time.Now())
	for i, prize := range after.Prizes {
		if old, _ := current.Definition.Prize(prize.ID); started && prize.Listed && !old.Listed {
			faults = append(faults, lottery.Fault{
				Field: fmt.Sprintf("prizes[%d].listed", i), Message: "moments cannot be listed after the start; give it a total",
			})
		}
	}
	for _, old := range current.Definition.Prizes {
		switch prize, _ := after.Prize(old.ID); {
		case old.Listed && prize.Listed:
			outside, err := s.outsideWindow(ctx, current, old.ID, after)
			if err != nil {
				return err
			}
			faults = append(faults, outside...)
		case old.Listed && started:
			faults = append(faults, lottery.Fault{Field: "prizes", Message: "the listed moments of " + old.ID + " were fixed at the start; keep it, with listed: true"})
		}
	}
	return lottery.Faulty(lottery.Invalid, faults...)
}

func (s *Service) outsideWindow(ctx context.Context, current *lottery.Campaign, prize string, after lottery.Definition) (faults []lottery.Fault, err error) {
	early, err := s.ledger.ListedDueBy(ctx, current.Ref, prize, after.StartsAt.UnixMilli()-1)
	if err != nil {
		return nil, err
	}
	inTime, err := s.ledger.ListedDueBy(ctx, current.Ref, prize, after.EndsAt.UnixMilli()-1)
	if early > 0 {
		faults = append(faults, lottery.Fault{Field: "starts_at", Message: "is after a listed moment of " + prize + "; start earlier, or first replace the list"})
	}
	if inTime < current.Stock.Of(prize).Total {
		faults = append(faults, lottery.Fault{Field: "ends_at", Message: "is not after every listed moment of " + prize + "; end later, or replace the list before the start"})
	}
	return faults, err
}
