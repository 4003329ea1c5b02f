package export

import (
	"cmp"
	"context"
	"iter"

	"tombola/internal/sheet"
	"tombola/lottery"
	"tombola/store/ledger"
)

// Player is what one player came to in a campaign.
type Player struct {
	ID string
	// Name is the one that a raffle's entrant was imported with.
	Name string
	// Level is that of their last draw.
	Level string
	// Draws counts their draws, or their tickets in a raffle.
	Draws int64
	// Won is whether they got more than a consolation.
	Won bool
}

// SortedPlayers is a campaign's draws, sorted into partitions on disk by player. The caller must close it.
type SortedPlayers struct{ partitions partitions }

// SortPlayers reads the campaign's journal, and any imported entrants.
func SortPlayers(ctx context.Context, from *ledger.Ledger, campaign *lottery.Campaign) (*SortedPlayers, error) {
	size := campaign.Draws
	if picks := campaign.Phase.Picks; picks != nil {
		size = picks.Tickets
	}
	partitions, err := newPartitions(size)
	if err == nil {
		err = addEntrants(ctx, from, campaign, partitions)
	}
	if err == nil {
		err = addDraws(ctx, from, campaign, partitions)
	}
	if err != nil {
		partitions.close()
		return nil, err
	}
	return &SortedPlayers{partitions}, nil
}

func addEntrants(ctx context.Context, from *ledger.Ledger, campaign *lottery.Campaign, partitions partitions) error {
	if campaign.Definition.Mode != lottery.Raffle {
		return nil
	}
	for entrant, err := range from.Entrants(ctx, campaign.Ref) {
		if err == nil {
			err = partitions.add(playerRow{entrant.Player, Player{ID: entrant.PlayerID, Name: entrant.Name, Level: entrant.Level, Draws: entrant.Tickets}})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func addDraws(ctx context.Context, from *ledger.Ledger, campaign *lottery.Campaign, partitions partitions) error {
	// Whether a prize is a consolation can be edited, so each draw goes by the definition of its time.
	consolation := make([]bool, len(campaign.Stock))
	for entry, err := range from.Entries(ctx, campaign.Ref, 0) {
		if err != nil {
			return err
		}
		draws := int64(1)
		if entry.Change != nil {
			draws = 0 // A change's draws are a pick's winners, and no tickets.
			for i, stock := range campaign.Stock {
				prize, _ := entry.Change.Definition.Prize(stock.Prize)
				consolation[i] = prize.Consolation
			}
		}
		for _, draw := range entry.Spent {
			player := Player{ID: draw.PlayerID, Level: entry.Levels[draw.Level], Draws: draws, Won: draw.Slot > 0 && !consolation[draw.Slot-1]}
			if err := partitions.add(playerRow{draw.Player, player}); err != nil {
				return err
			}
		}
	}
	return nil
}

// All yields each player once, leaving out the erased, and stops after an error. It tallies one partition at a time.
func (p *SortedPlayers) All() iter.Seq2[Player, error] {
	return func(yield func(Player, error) bool) {
		for _, partition := range p.partitions {
			players, err := tally(partition)
			if err != nil {
				yield(Player{}, err)
				return
			}
			for _, player := range players {
				if player.ID != "" && !yield(player, nil) {
					return
				}
			}
		}
	}
}

// Close removes the partitions.
func (p *SortedPlayers) Close() { p.partitions.close() }

func tally(partition *partition) (players []Player, _ error) {
	places := map[lottery.Digest]int{}
	err := partition.each(func(next playerRow) {
		place, seen := places[next.digest]
		if !seen {
			place = len(players)
			places[next.digest], players = place, append(players, Player{})
		}
		sum := &players[place]
		*sum = Player{ID: next.ID, Name: cmp.Or(next.Name, sum.Name), Level: next.Level, Draws: sum.Draws + next.Draws, Won: sum.Won || next.Won}
	})
	return players, err
}

// writeLosers lists once each player who never won more than a consolation.
func writeLosers(ctx context.Context, from *ledger.Ledger, campaign *lottery.Campaign, rows sheet.Writer) error {
	players, err := SortPlayers(ctx, from, campaign)
	if err != nil {
		return err
	}
	defer players.Close()
	for player, err := range players.All() {
		if err == nil && !player.Won {
			err = rows.Write(player.ID, digits(player.Draws))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
