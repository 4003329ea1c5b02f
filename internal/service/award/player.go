package award

import (
	"context"
	"strings"
	"time"

	"tombola/internal/service/batch"
	"tombola/lottery"
	"tombola/store/journal"
	"tombola/store/ledger"
)

const (
	// pagesPerQuery is how many players' awards one query reads.
	pagesPerQuery = 500
	// restBetweenQueries lets a crowd share a few hundred queries a second.
	restBetweenQueries = 3 * time.Millisecond
)

var errOverloaded = lottery.Errorf(lottery.Overloaded, "more requests are waiting than can be taken; try again shortly")

type (
	playerQueue = batch.Queue[ledger.PlayerPage, playerAwards]

	playerAwards struct {
		awards []lottery.Award
		err    error
	}
)

// OfPlayer returns up to limit of a player's awards, the latest first, starting after the given one, if any.
// It shares a query with the tenant's other players who ask just then. The tenant must exist.
func (s *Service) OfPlayer(tenant, player string, after *lottery.ID, limit int) ([]lottery.Award, error) {
	if err := (lottery.Player{ID: player}).Validate(); err != nil {
		return nil, err
	}
	result, ran := s.queueOf(tenant).Join(ledger.PlayerPage{Player: player, After: after, Limit: limit}).Wait()
	if !ran {
		return nil, errOverloaded
	}
	return result.awards, result.err
}

func (s *Service) queueOf(tenant string) *playerQueue {
	queue, known := s.playerQueues.Load(tenant)
	if !known {
		tenant = strings.Clone(tenant)
		read := func(pages []ledger.PlayerPage, opened time.Time) []playerAwards {
			return s.readPages(tenant, pages, opened)
		}
		fresh := batch.NewQueue(pagesPerQuery, func(ledger.PlayerPage) int { return 1 }, read)
		fresh.Rest = restBetweenQueries
		queue, _ = s.playerQueues.LoadOrStore(tenant, fresh)
	}
	return queue.(*playerQueue)
}

func (s *Service) readPages(tenant string, pages []ledger.PlayerPage, opened time.Time) []playerAwards {
	ctx, cancel := context.WithDeadline(context.Background(), opened.Add(journal.Patience))
	defer cancel()
	awards, err := s.ledger.AwardsOfPlayers(ctx, tenant, pages)
	results := make([]playerAwards, len(pages))
	for i := range results {
		results[i] = playerAwards{awards[i], err}
	}
	return results
}
