// Package raffle takes in a raffle's entrants, and picks its winners after the end.
//
// Each step of a pick is a change of the campaign, so it follows exactly one version, goes
// through the journal, and commits together with its awards. docs/raffles.md has the rules.
package raffle

import (
	"context"

	"tombola/internal/service/admin"
	"tombola/internal/service/batch"
	"tombola/internal/service/codes"
	"tombola/internal/service/gate"
	"tombola/lottery"
	"tombola/store/ledger"
)

var errNoRaffle = lottery.NewError(lottery.Conflict, "not_a_raffle", "the campaign is not a raffle; only mode raffle has entrants and a pick")

// Service runs raffles.
type Service struct {
	ledger *ledger.Ledger
	admin  *admin.Service
	files  *codes.Service

	// picking lets a tenant have one pick at a time in this process, which bounds
	// memory and saves work. The script decides whose step is the next.
	picking   *gate.Gate
	workers   *workers
	standings batch.Reads[raffleName, string, Standing]
}

// NewService returns a service that makes its changes through admin, and takes in files through codes.
func NewService(ledger *ledger.Ledger, admin *admin.Service, files *codes.Service) *Service {
	s := &Service{ledger: ledger, admin: admin, files: files, picking: gate.NewWaiting(1, gate.Forever), workers: newWorkers()}
	s.standings.Query = s.readStandings
	return s
}

// Raffle returns the tenant's campaign, if it is a raffle.
func (s *Service) Raffle(ctx context.Context, tenant, id string) (*lottery.Campaign, error) {
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if err == nil && campaign.Definition.Mode != lottery.Raffle {
		return nil, errNoRaffle
	}
	return campaign, err
}

// Tickets counts the raffle's tickets, drawn and imported.
func (s *Service) Tickets(ctx context.Context, raffle *lottery.Campaign) (int64, error) {
	if picks := raffle.Phase.Picks; picks != nil {
		return picks.Tickets, nil
	}
	imported, err := s.ledger.CountEntrants(ctx, raffle.Row)
	return raffle.Draws + imported[raffle.Row].Tickets, err
}

// ImportedEntrants counts, for each campaign's row, those who were imported into it. It leaves out a campaign that is no raffle.
func (s *Service) ImportedEntrants(ctx context.Context, campaigns ...*lottery.Campaign) (map[int64]*int64, error) {
	var raffles []int64
	for _, campaign := range campaigns {
		if campaign.Definition.Mode == lottery.Raffle {
			raffles = append(raffles, campaign.Row)
		}
	}
	counts, err := s.ledger.CountEntrants(ctx, raffles...)
	entrants := make(map[int64]*int64, len(raffles))
	for _, row := range raffles {
		entrants[row] = new(counts[row].Entrants)
	}
	return entrants, err
}
