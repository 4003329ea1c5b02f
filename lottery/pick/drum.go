package pick

import (
	"errors"
	"slices"

	"tombola/lottery"
)

// MaxWinners is the most winners that one step gives, so that one change can carry them. It is part of the pick's definition.
const MaxWinners = 5000

// The bounds of a page of the order. They trade memory for readings of the list, and change no outcome.
const leastPage, largestPage = 1 << 16, 1 << 19

// ErrNoSuchUnit means that a step takes back a unit that was never given, or was taken back before.
var ErrNoSuchUnit = errors.New("it takes back a unit that no winner holds")

// Drum holds a raffle between its steps. The first step finds the winners of every prize,
// so the order in which prizes are picked only decides when each is known.
type Drum struct {
	order  order
	levels levels
	prizes []*prize

	// given holds each winner so far, in the order given. A prize is nil once its unit is taken back.
	given []playerPrize
	// used holds the numbers of the tickets that have had a unit.
	used map[int64]bool
	// out holds the players who get no further unit.
	out    map[lottery.Digest]bool
	wins   map[lottery.Digest]int64
	winsOf map[playerPrize]int64
}

// NewDrum returns the drum of a frozen list, before its first step. Of the campaign
// it reads the seed, the definition and the prizes' totals.
func NewDrum(campaign *lottery.Campaign, frozen *lottery.Picks, list List) *Drum {
	d := &Drum{
		levels: levelsOf(campaign.Definition),
		used:   map[int64]bool{}, out: map[lottery.Digest]bool{}, wins: map[lottery.Digest]int64{}, winsOf: map[playerPrize]int64{},
	}
	var units int64
	for _, defined := range campaign.Definition.Prizes {
		total := campaign.Stock.Of(defined.ID).Total
		d.prizes, units = append(d.prizes, &prize{Prize: defined, open: total}), units+total
	}
	d.order = order{list: list, key: keyOf(campaign.Seed, frozen), pageSize: int(min(max(2*units, leastPage), largestPage))}
	return d
}

// Step asks a drum for winners.
type Step struct {
	// Picked lists every prize that has been picked, in this step or before.
	Picked []string
	// Returned lists the winners whose units come back, each by its place from 0 among all that the drum has given.
	Returned []int64
	// Bar says why a ticket that is about to win may not, or nothing.
	Bar func(lottery.Winner) (lottery.Bar, error)
}

// StepResult is what a step did.
type StepResult struct {
	Winners    []lottery.Winner
	PassedOver []lottery.PassedOver
	// Waiting counts the winners of picked prizes that are left for the next step.
	Waiting int64
	// Moves is what the step does to the stock.
	Moves []lottery.Move
}

// Barring returns a [Step.Bar] that bars just those tickets, for a rerun of the step that passed them over.
func Barring(passedOver []lottery.PassedOver) func(lottery.Winner) (lottery.Bar, error) {
	bars := make(map[int64]lottery.Bar, len(passedOver))
	for _, one := range passedOver {
		bars[one.Ticket] = one.Why
	}
	return func(winner lottery.Winner) (lottery.Bar, error) { return bars[winner.Ticket], nil }
}

// stepping is a step under way.
type stepping struct {
	*Drum
	Step
	StepResult
	restocked, awarded map[*prize]int64
}

// Take makes the next step. After an error the drum is of no further use.
func (d *Drum) Take(step Step) (StepResult, error) {
	s := &stepping{Drum: d, Step: step, restocked: map[*prize]int64{}, awarded: map[*prize]int64{}}
	if err := s.takeBack(); err != nil {
		return StepResult{}, err
	}
	picked := slices.DeleteFunc(slices.Clone(d.prizes), func(p *prize) bool { return !slices.Contains(step.Picked, p.ID) })
	for more := true; more; more = slices.ContainsFunc(d.prizes, isOpen) {
		if err := s.allot(); err != nil {
			return StepResult{}, err
		}
		for _, prize := range picked {
			if err := s.give(prize); err != nil {
				return StepResult{}, err
			}
		}
	}
	for _, prize := range picked {
		s.Waiting += int64(len(prize.waiting))
		if move := (lottery.Move{Prize: prize.ID, Restock: s.restocked[prize], Award: s.awarded[prize]}); move.Restock+move.Award > 0 {
			s.Moves = append(s.Moves, move)
		}
	}
	return s.StepResult, nil
}

func isOpen(p *prize) bool { return p.open > 0 }

// takeBack opens the returned units. Whoever has given one up is no reserve, with any of their tickets.
func (s *stepping) takeBack() error {
	for _, place := range s.Returned {
		if place < 0 || place >= int64(len(s.given)) || s.given[place].prize == nil {
			return ErrNoSuchUnit
		}
		held := &s.given[place]
		held.prize.open++
		s.restocked[held.prize]++
		s.out[held.player], held.prize = true, nil
	}
	return nil
}

// allot goes through the tickets in order, and sets aside for each the first open unit that it may win.
// A unit that finds no ticket stays unwon: a ticket that may not win it in this step may not in a later one.
func (s *stepping) allot() error {
	open := slices.DeleteFunc(slices.Clone(s.prizes), func(p *prize) bool { return !isOpen(p) })
	if len(open) == 0 {
		return nil
	}
	for t, err := range s.order.tickets(func(t ticket) bool { return s.firstOpenTo(t, open) != nil }) {
		if err != nil {
			return err
		}
		won := s.firstOpenTo(t, open)
		if won == nil {
			continue
		} else if barred, err := s.passOver(t, won); err != nil {
			return err
		} else if barred {
			continue
		}
		s.used[t.number], won.waiting = true, append(won.waiting, t)
		s.wins[t.player]++
		s.winsOf[playerPrize{t.player, won}]++
		if won.open--; won.open == 0 {
			if open = slices.DeleteFunc(open, func(p *prize) bool { return p == won }); len(open) == 0 {
				break
			}
		}
	}
	for _, prize := range open {
		prize.open = 0
	}
	return nil
}

// give makes winners of a prize's waiting tickets. One that has been barred meanwhile opens its unit again.
func (s *stepping) give(prize *prize) error {
	for ; len(prize.waiting) > 0 && len(s.Winners) < MaxWinners; prize.waiting = prize.waiting[1:] {
		t := prize.waiting[0]
		if barred, err := s.passOver(t, prize); err != nil {
			return err
		} else if barred {
			prize.open++
			continue
		}
		s.Winners, s.given = append(s.Winners, t.winnerOf(prize)), append(s.given, playerPrize{t.player, prize})
		s.awarded[prize]++
	}
	return nil
}

// passOver reports whether the ticket is barred, and then puts its player out for good.
func (s *stepping) passOver(t ticket, prize *prize) (bool, error) {
	why, err := s.Bar(t.winnerOf(prize))
	if why != "" {
		s.out[t.player], s.PassedOver = true, append(s.PassedOver, lottery.PassedOver{Ticket: t.number, Player: t.player, Why: why})
	}
	return why != "", err
}

func (t ticket) winnerOf(prize *prize) lottery.Winner {
	return lottery.Winner{Ticket: t.number, Player: t.player, PlayerID: t.id, Level: t.level, Prize: prize.ID}
}

// Places returns [Step.Returned] for the awards of those draws. Winners' draws are numbered on from the last of the players'.
func Places(draws []int64, playersDraws int64) []int64 {
	places := make([]int64, len(draws))
	for i, draw := range draws {
		places[i] = draw - playersDraws - 1
	}
	return places
}
