package proof

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"tombola/lottery"
	"tombola/lottery/pick"
)

// VerifiedRaffle describes the picks of a raffle in which every winner follows.
type VerifiedRaffle struct {
	lottery.Picks
	// Announced is the definition's words for the public value.
	Announced string
	// Returned counts the units that were taken back for reserves, and Later the steps that came after the first seal.
	Returned, Later int64
	PassedOver      []lottery.PassedOver
}

// raffleCheck is what the verifier holds of a raffle.
type raffleCheck struct {
	list ticketList
	// imported counts the entrants' tickets so far, and lastEntrant is the latest of them.
	imported    int64
	lastEntrant *lottery.Digest
	// picks is as the last step left them; nil before the freeze.
	picks *lottery.Picks
	drum  *pick.Drum
}

func (v *verifier) entrant(number int, line *entrantLine) error {
	r := &v.raffle
	switch {
	case !v.isRaffle || !v.ended || r.picks != nil:
		return failure(number, "an entrant must come between a raffle's end and its first pick")
	case r.lastEntrant != nil && bytes.Compare(line.Player[:], r.lastEntrant[:]) <= 0:
		return failure(number, "the entrants are out of order")
	case line.Tickets < 1 || line.Tickets > lottery.MaxImportedTickets-r.imported:
		return failure(number, "an entrant has at least one ticket, and all have at most %d", lottery.MaxImportedTickets)
	case lottery.Player{ID: "anyone", Level: line.Level}.Validate() != nil:
		return failure(number, "the entrant has a level that no player can have")
	}
	r.imported, r.lastEntrant = r.imported+line.Tickets, &line.Player
	return r.list.add(lottery.Holding{Player: line.Player, Level: line.Level, Tickets: line.Tickets})
}

// pick reruns one step of a raffle.
func (v *verifier) pick(number int, line *pickLine) error {
	r, campaign := &v.raffle, v.sandbox.Campaign()
	switch {
	case !v.isRaffle || !v.ended:
		return failure(number, "a pick must come after a raffle's end")
	case !isPlausible(line.At) || line.At.Before(v.clock):
		return failure(number, "the pick is timed before the line above it")
	case r.picks == nil:
		frozen, err := pick.Freeze(r.list.all)
		if err != nil {
			return err
		}
		r.picks, v.verified.Raffle = &frozen, &VerifiedRaffle{Announced: campaign.Definition.PublicValue}
	}
	if why := line.misfit(r.picks, campaign.Definition); why != "" {
		return failure(number, "the pick does not follow: %s", why)
	}

	var result pick.StepResult
	if len(line.Picks.Prizes) > 0 {
		if r.drum == nil {
			r.drum = pick.NewDrum(campaign, &line.Picks, r.list.all)
		}
		var err error
		step := pick.Step{Picked: line.Picks.Prizes, Returned: pick.Places(line.Restocked, campaign.Draws), Bar: pick.Barring(line.PassedOver)}
		if result, err = r.drum.Take(step); errors.Is(err, pick.ErrNoSuchUnit) {
			return failure(number, "the pick does not follow: %v", err)
		} else if err != nil {
			return err
		}
	}
	if why := line.differsFrom(result, campaign.Draws+v.verified.Wins+1); why != "" {
		return failure(number, "the pick does not follow: %s", why)
	}

	shown := v.verified.Raffle
	shown.Picks, shown.PassedOver = line.Picks, append(shown.PassedOver, line.PassedOver...)
	shown.Returned += int64(len(line.Restocked))
	if v.verified.Journal != nil {
		shown.Later++
	}
	r.picks, v.clock, v.verified.Wins = &line.Picks, line.At, v.verified.Wins+int64(len(line.Winners))
	return nil
}

// misfit says why the line's picks cannot follow those before, or nothing if they can.
func (l *pickLine) misfit(before *lottery.Picks, definition lottery.Definition) string {
	after, known := l.Picks, len(before.Prizes)
	hasValue := pick.PlainValue(after.PublicValue) != ""
	switch {
	case after.Tickets != before.Tickets || after.ListHash != before.ListHash:
		return fmt.Sprintf("it is of %s with the hash %.64q, and the file lists %d with %q", lottery.Counted(after.Tickets, "ticket"), after.ListHash, before.Tickets, before.ListHash)
	case known > 0 && after.PublicValue != before.PublicValue:
		return "its public value is not that of the first pick"
	case hasValue != (definition.PublicValue != "" && len(after.Prizes) > 0):
		return "a pick has a public value if, and only if, the raffle announced one"
	case len(after.Prizes) < known || !slices.Equal(after.Prizes[:known], before.Prizes):
		return "it drops a prize that was picked"
	case len(after.Prizes) == 0 && len(l.Restocked) > 0:
		return pick.ErrNoSuchUnit.Error()
	}
	for i, prize := range after.Prizes[known:] {
		if _, exists := definition.Prize(prize); !exists || slices.Contains(after.Prizes[:known+i], prize) {
			return fmt.Sprintf("%.64q is not a prize that is left to pick", prize)
		}
	}
	return ""
}

// differsFrom says how the line differs from what the rules give, or nothing. first is the number of the next draw.
func (l *pickLine) differsFrom(result pick.StepResult, first int64) string {
	for i, winner := range result.Winners[:min(len(result.Winners), len(l.Winners))] {
		if claimed := l.Winners[i]; claimed.Player != winner.Player || claimed.Prize != winner.Prize || claimed.Number != first+int64(i) {
			return fmt.Sprintf("the file gives %.64q to player %x as draw %d, and the rules give %q to player %x, for ticket %d, as draw %d",
				claimed.Prize, claimed.Player, claimed.Number, winner.Prize, winner.Player, winner.Ticket, first+int64(i))
		}
	}
	switch {
	case len(l.Winners) != len(result.Winners) || l.Picks.Waiting != result.Waiting:
		return fmt.Sprintf("it has %s with %d waiting, and the rules give %d with %d", lottery.Counted(len(l.Winners), "winner"), l.Picks.Waiting, len(result.Winners), result.Waiting)
	case !slices.Equal(l.PassedOver, result.PassedOver):
		return "it passes over a ticket that was not about to win"
	}
	return ""
}
