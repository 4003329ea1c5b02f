package raffle

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tombola/internal/service/admin"
	"tombola/lottery"
	"tombola/lottery/pick"
	"tombola/store/ledger"
)

var errPicksLost = lottery.NewError(lottery.Conflict, "picks_lost",
	"the database was restored without some of this raffle's tickets or picks, so no further winner can be picked fairly; make a new raffle for what is left")

// step is what a raffle's next change is to do.
type step struct {
	action lottery.Action
	// prizes lists those to pick that have not been.
	prizes      []string
	publicValue string
	// returned lists, by draw number, the awards whose units go to reserves.
	returned []int64
}

// picker plans a raffle's changes, each of which must be made before the next is planned.
type picker struct {
	ledger *ledger.Ledger
	// version is the one that the last planned change makes.
	version int64
	drum    *pick.Drum
}

func (p *picker) plan(ctx context.Context, raffle *lottery.Campaign, step *step) (*lottery.Change, error) {
	picks, err := p.frozen(ctx, raffle)
	if err != nil {
		return nil, err
	}
	change := admin.NewChange(step.action, raffle)
	change.Phase.Picks, p.version = &picks, raffle.Version+1
	if step.action == lottery.ActionFreeze {
		return change, nil
	}

	if step.action == lottery.ActionPick {
		change.Phase.InDoubt = false
	}
	picks.PublicValue, picks.Prizes = cmp.Or(picks.PublicValue, step.publicValue), slices.Concat(picks.Prizes, step.prizes)
	if p.drum == nil {
		p.drum = pick.NewDrum(raffle, &picks, p.ledger.Tickets(ctx, raffle.Ref))
		if err := p.rerun(ctx, raffle); err != nil {
			return nil, err
		}
	}
	result, err := p.drum.Take(pick.Step{Picked: picks.Prizes, Returned: pick.Places(step.returned, raffle.PlayersDraws()), Bar: p.bars(ctx, raffle.Ref)})
	picks.Waiting = result.Waiting
	change.Moves, change.Winners, change.PassedOver, change.Restocked = result.Moves, result.Winners, result.PassedOver, step.returned
	return change, err
}

// frozen returns the raffle's picks so far, with its list's hash. Before the
// first pick it makes sure that the list is still the one that was published.
func (p *picker) frozen(ctx context.Context, raffle *lottery.Campaign) (lottery.Picks, error) {
	published := raffle.Phase.Picks
	if published != nil && len(published.Prizes) > 0 {
		return *published, nil
	}
	frozen, err := pick.Freeze(p.ledger.Tickets(ctx, raffle.Ref))
	if err == nil && published != nil && published.ListHash != frozen.ListHash {
		err = errPicksLost
	}
	return frozen, err
}

// rerun takes a new drum through the steps in the journal.
func (p *picker) rerun(ctx context.Context, raffle *lottery.Campaign) error {
	for entry, err := range p.ledger.EntriesFromEnd(ctx, raffle.Ref) {
		if err != nil || entry.Seq > raffle.Seq {
			return err
		}
		change := entry.Change
		if change != nil && change.LosesPicks() {
			return errPicksLost
		} else if change == nil || !change.Action.Picks() {
			continue
		}
		result, err := p.drum.Take(pick.Step{
			Picked: change.Phase.Picks.Prizes, Returned: pick.Places(change.Restocked, raffle.PlayersDraws()), Bar: pick.Barring(change.PassedOver),
		})
		if err != nil {
			return err
		}
		if !slices.EqualFunc(result.Winners, entry.Spent, func(w lottery.Winner, draw lottery.Spent) bool { return w.Player == draw.Player }) {
			return fmt.Errorf("the winners of version %d do not follow from the list; run `tombola audit`", change.Version)
		}
	}
	return nil
}

// bars returns a [pick.Step.Bar] for the players who are blocked or erased. It reads
// who they are at its first call, which comes after the long reading of the list.
func (p *picker) bars(ctx context.Context, ref lottery.Ref) func(lottery.Winner) (lottery.Bar, error) {
	var blocked, erased map[lottery.Digest]bool
	return func(winner lottery.Winner) (_ lottery.Bar, err error) {
		if blocked == nil {
			if blocked, err = p.blocked(ctx, ref); err == nil {
				erased, err = p.ledger.ErasedFromRaffle(ctx, ref)
			}
		}
		switch {
		case blocked[winner.Player]:
			return lottery.BarBlocked, err
		case winner.PlayerID == "" || erased[winner.Player]:
			return lottery.BarErased, err
		}
		return "", err
	}
}

func (p *picker) blocked(ctx context.Context, ref lottery.Ref) (map[lottery.Digest]bool, error) {
	blocked := map[lottery.Digest]bool{}
	for after := ""; ; {
		players, err := p.ledger.BlockedPlayers(ctx, ref.Tenant, after)
		if err != nil || len(players) == 0 {
			return blocked, err
		}
		for _, after = range players {
			blocked[ref.Secret.Digest(lottery.ForPlayer, after)] = true
		}
	}
}
