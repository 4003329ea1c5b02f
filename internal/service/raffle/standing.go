package raffle

import (
	"context"
	"time"

	"tombola/lottery"
	"tombola/store/ledger"
)

// Standing is what Redis does not know of a player in a raffle.
type Standing struct {
	Stage lottery.Stage
	ledger.RaffleStanding
}

type raffleName struct{ tenant, id string }

// Standing tells where a player stands in a raffle that is known to exist. It
// shares its queries with the raffle's other players who ask just then.
func (s *Service) Standing(tenant, id, player string) (Standing, error) {
	return s.standings.Read(raffleName{tenant, id}, player)
}

// readStandings reads the stage before the wins, so that no winner is told that the pick is over and they have none.
func (s *Service) readStandings(ctx context.Context, name raffleName, players []string) ([]Standing, error) {
	raffle, err := s.Raffle(ctx, name.tenant, name.id)
	if err != nil {
		return nil, err
	}
	inLedger, err := s.ledger.RaffleStandings(ctx, raffle.Ref, players)
	standings, stage := make([]Standing, len(inLedger)), raffle.Stage(time.Now())
	for i, standing := range inLedger {
		standings[i] = Standing{stage, standing}
	}
	return standings, err
}
