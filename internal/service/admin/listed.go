package admin

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tombola/lottery"
)

// ErrListFixed refuses a list of moments that comes after the start.
var ErrListFixed = lottery.NewError(lottery.Conflict, "list_fixed", "the campaign has started, so its listed moments are fixed; make a new campaign")

// checkLists refuses an edit that would lose listed moments: by leaving them
// outside the campaign's window or, after the start, by changing which prizes are listed.
func (s *Service) checkLists(ctx context.Context, current *lottery.Campaign, after lottery.Definition, author lottery.Author) error {
	faults, err := s.windowFaults(ctx, current, after, author)
	if err != nil {
		return err
	}
	if current.HasStarted(time.Now()) {
		faults = append(faults, relistingFaults(current.Definition, after)...)
	}
	return lottery.Faulty(lottery.Invalid, faults...)
}

func relistingFaults(before, after lottery.Definition) (faults lottery.Faults) {
	for i, prize := range after.Prizes {
		if old, _ := before.Prize(prize.ID); prize.Listed && !old.Listed {
			faults.Add(fmt.Sprintf("prizes[%d].listed", i), "list_fixed", "moments cannot be listed after the start; give it a total")
		}
	}
	for _, old := range before.Prizes {
		if prize, _ := after.Prize(old.ID); old.Listed && !prize.Listed {
			faults.Add("prizes", "listed_prize_fixed", "the listed moments of %s were fixed at the start; keep it, with listed: true", old.ID)
		}
	}
	return faults
}

// windowFaults checks that a narrower window still holds every listed moment. A few dry runs
// would find the first or last moment exactly, so each check is recorded as a look.
func (s *Service) windowFaults(ctx context.Context, current *lottery.Campaign, after lottery.Definition, author lottery.Author) (faults lottery.Faults, _ error) {
	before := current.Definition
	lists := slices.DeleteFunc(slices.Clone(after.Prizes), func(prize lottery.Prize) bool {
		old, _ := before.Prize(prize.ID)
		return !prize.Listed || !old.Listed || current.Stock.Of(prize.ID).Total == 0
	})
	if narrower := after.StartsAt.After(before.StartsAt) || after.EndsAt.Before(before.EndsAt); !narrower || len(lists) == 0 {
		return nil, nil
	}
	if err := s.ledger.RecordLook(ctx, current.Ref, author, "listed moments"); err != nil {
		return nil, err
	}
	early, err := s.ledger.ListedDueBy(ctx, current.Ref, after.StartsAt.UnixMilli()-1)
	if err != nil {
		return nil, err
	}
	inTime, err := s.ledger.ListedDueBy(ctx, current.Ref, after.EndsAt.UnixMilli()-1)
	if err != nil {
		return nil, err
	}
	for _, prize := range lists {
		if early[prize.ID] > 0 {
			faults.Add("starts_at", "start_after_moment", "is after a listed moment of %s; start earlier, or first replace the list", prize.ID)
		}
		if inTime[prize.ID] < current.Stock.Of(prize.ID).Total {
			faults.Add("ends_at", "end_before_moment", "is not after every listed moment of %s; end later, or replace the list before the start", prize.ID)
		}
	}
	return faults, nil
}
