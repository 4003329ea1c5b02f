package admin

import (
	"context"

	"tombola/lottery"
	"tombola/store/ledger"
)

// checkRaffle refuses an edit that makes a raffle too large to pick, or leaves its imported entrants no way to win.
func (s *Service) checkRaffle(ctx context.Context, current *lottery.Campaign, change *lottery.Change) error {
	if err := lottery.Faulty(lottery.Invalid, change.RaffleSizeFaults(current.Stock)...); err != nil || !shutsOutEntrants(current, change) {
		return err
	}
	imported, err := s.ledger.CountEntrants(ctx, current.Row)
	if err != nil {
		return err
	}
	return refuseIfEntered(imported[current.Row], change)
}

// commitUnlessEntered is [Service.commit] with one more check. An edit that would shut out imported
// entrants is refused if there are any, and no import runs between that check and the commit.
func (s *Service) commitUnlessEntered(ctx context.Context, current *lottery.Campaign, change *lottery.Change) (made bool, err error) {
	if !shutsOutEntrants(current, change) {
		return s.commit(ctx, current.Ref, change)
	}
	leave, err := s.entrantHolds.Enter(ctx, current.Tenant)
	if err != nil {
		return false, err
	}
	defer leave()
	holdErr := s.ledger.HoldEntrants(ctx, current.Ref, func(imported ledger.EntrantCount) {
		if err = refuseIfEntered(imported, change); err == nil {
			made, err = s.commit(ctx, current.Ref, change)
		}
	})
	if made || err != nil { // The commit's outcome stands, even if releasing the lock failed.
		return made, err
	}
	return false, holdErr
}

func shutsOutEntrants(current *lottery.Campaign, change *lottery.Change) bool {
	return current.Definition.TakesEntrants() && !change.Definition.TakesEntrants()
}

func refuseIfEntered(imported ledger.EntrantCount, change *lottery.Change) error {
	switch {
	case imported.Entrants == 0:
		return nil
	case change.Definition.Mode != lottery.Raffle:
		return lottery.Faulty(lottery.Invalid,
			lottery.NewFault("mode", "entrants_need_raffle", "the raffle has imported entrants, which no other mode has; withdraw them first"))
	}
	return lottery.Faulty(lottery.Invalid,
		lottery.NewFault("levels", "entrants_need_default", "the raffle's imported entrants win by the level default; keep it"))
}
