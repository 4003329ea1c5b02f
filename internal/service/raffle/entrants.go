package raffle

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"

	"tombola/internal/service/codes"
	"tombola/internal/service/export"
	"tombola/internal/sheet"
	"tombola/lottery"
	"tombola/store/ledger"
)

// Entered is what an import of entrants did.
type Entered struct {
	ID         int64 `json:"id,omitempty" doc:"The import's id, unless nothing was stored."`
	Added      int64 `json:"added" doc:"The entrants who are new to the raffle."`
	Tickets    int64 `json:"tickets" doc:"Their tickets."`
	Duplicates int64 `json:"duplicates" doc:"The entrants who had been imported before, or are repeated. They keep the tickets that they had."`
	codes.Shown
}

// Import adds a file's entrants to a raffle, all or none.
func (s *Service) Import(ctx context.Context, tenant, id string, upload codes.Upload, options sheet.EntrantOptions) (Entered, error) {
	raffle, err := s.openRaffle(ctx, tenant, id)
	if err != nil {
		return Entered{}, err
	}
	var rows *sheet.List[sheet.Entrant]
	done, err := s.files.Receive(ctx, tenant, upload, func(file sheet.File) (err error) {
		rows, err = sheet.ReadEntrants(file, options)
		return err
	})
	if err != nil {
		return Entered{}, err
	}
	defer done()
	defer rows.Close()

	order := ledger.EntrantOrder{Author: upload.Author, Source: cmp.Or(upload.PrintableName(), "a file"), DryRun: upload.DryRun, Repeated: sameEntrant}
	entered, err := s.add(ctx, raffle, order, func(yield func(lottery.Entrant, error) bool) {
		for row, err := range rows.All() {
			if err == nil {
				err = lottery.Player{ID: row.ID}.Validate()
			}
			if !yield(lottery.Entrant{Holding: lottery.Holding{PlayerID: row.ID, Tickets: row.Tickets}, Name: row.Name}, err) {
				return
			}
		}
	})
	entered.Report = rows.Report
	return entered, err
}

// sameEntrant refuses a row that would be dropped although it says something new.
func sameEntrant(given, kept lottery.Entrant) error {
	const advice = "an entrant is imported once, so give each id one row with all its tickets; nothing was added"
	switch {
	case given.Tickets != kept.Tickets:
		return lottery.NewError(lottery.Invalid, "entrant_differs", "%.70q comes with %s, and before with %d: %s",
			given.PlayerID, lottery.Counted(given.Tickets, "ticket"), kept.Tickets, advice)
	case given.Name != kept.Name && given.Name != "" && kept.Name != "":
		return lottery.NewError(lottery.Invalid, "entrant_differs", "%.70q comes as %.70q, and before as %.70q: %s", given.PlayerID, given.Name, kept.Name, advice)
	}
	return nil
}

// Source names an ended campaign whose players are to enter a raffle.
type Source struct {
	From    string `json:"from" doc:"The id of an ended campaign."`
	Who     string `json:"who" enum:"losers,all" doc:"Losers won nothing, or only a consolation."`
	PerDraw bool   `json:"per_draw,omitempty" doc:"Each gets a ticket for each of their draws. Omitted: one ticket."`
}

// Take adds an ended campaign's players to a raffle, all or none. Each keeps the level of their last draw.
func (s *Service) Take(ctx context.Context, tenant, id string, source Source, author lottery.Author, dryRun bool) (Entered, error) {
	raffle, err := s.openRaffle(ctx, tenant, id)
	if err != nil {
		return Entered{}, err
	} else if raffle.IsTest() {
		return Entered{}, invalid("from", "cannot be used in a test, which holds no real players; import a file of made-up entrants")
	}
	from, err := s.sourceOf(ctx, tenant, source)
	if err != nil {
		return Entered{}, err
	}
	players, err := export.SortPlayers(ctx, s.ledger, from)
	if err != nil {
		return Entered{}, err
	}
	defer players.Close()

	order := ledger.EntrantOrder{Author: author, Source: fmt.Sprintf("%s of %s", source.Who, source.From), DryRun: dryRun}
	return s.add(ctx, raffle, order, func(yield func(lottery.Entrant, error) bool) {
		for player, err := range players.All() {
			entrant := lottery.Entrant{Holding: lottery.Holding{PlayerID: player.ID, Level: player.Level, Tickets: 1}, Name: player.Name}
			if source.PerDraw {
				entrant.Tickets = player.Draws
			}
			if (err != nil || source.Who == "all" || !player.Won) && !yield(entrant, err) {
				return
			}
		}
	})
}

func (s *Service) sourceOf(ctx context.Context, tenant string, source Source) (*lottery.Campaign, error) {
	if source.Who != "losers" && source.Who != "all" {
		return nil, invalid("who", "must be losers or all")
	} else if !lottery.ValidID(source.From) {
		return nil, invalid("from", "must be the id of an ended campaign")
	}
	from, err := s.ledger.Campaign(ctx, tenant, source.From)
	if err == nil && !from.Phase.Ended {
		from, err = s.admin.Expire(ctx, from.Ref)
	}
	switch {
	case lottery.CodeOf(err) == lottery.NotFound:
		return nil, lottery.Faulty(lottery.Invalid, lottery.NewFault("from", "no_source", "there is no campaign %q", source.From))
	case err == nil && !from.Phase.IsFinal(from.Definition):
		return nil, lottery.NewError(lottery.Conflict, "source_not_final", "the players of %s are final only after its end and any pick; wait for that, or end it", source.From)
	}
	return from, err
}

// openRaffle returns the tenant's campaign, if it is a raffle that takes entrants.
func (s *Service) openRaffle(ctx context.Context, tenant, id string) (*lottery.Campaign, error) {
	raffle, err := s.Raffle(ctx, tenant, id)
	switch {
	case err != nil:
		return nil, err
	case raffle.Stage(time.Now()) != lottery.StageOpen:
		return nil, ledger.ErrListFrozen
	case !raffle.Definition.TakesEntrants():
		return nil, lottery.NewError(lottery.Conflict, "default_level_required", "imported entrants need a level to win by; give the raffle the level default first")
	}
	return raffle, nil
}

// add stores entrants who have an id and no digest yet.
func (s *Service) add(ctx context.Context, raffle *lottery.Campaign, order ledger.EntrantOrder, entrants iter.Seq2[lottery.Entrant, error]) (Entered, error) {
	var added ledger.EntrantImport
	err := s.files.WithPermit(ctx, raffle.Tenant, func() (err error) {
		added, err = s.ledger.AddEntrants(ctx, raffle.Ref, order, func(yield func(lottery.Entrant, error) bool) {
			for entrant, err := range entrants {
				entrant.Player = raffle.Secret.Digest(lottery.ForPlayer, entrant.PlayerID)
				if !yield(entrant, err) {
					return
				}
			}
		})
		return err
	})
	entered := Entered{ID: added.ID, Added: added.Entrants, Tickets: added.Tickets, Duplicates: added.Duplicates}
	entered.DryRun, entered.Count = order.DryRun, added.Entrants+added.Duplicates
	return entered, err
}

// Entrants returns up to limit of a raffle's imported entrants in the list's order, starting after the given one, if any.
func (s *Service) Entrants(ctx context.Context, tenant, id string, after *lottery.Digest, limit int) ([]lottery.Entrant, error) {
	raffle, err := s.Raffle(ctx, tenant, id)
	if err != nil {
		return nil, err
	}
	return s.ledger.EntrantsAfter(ctx, raffle.Ref, after, limit)
}
