package codes

import (
	"context"
	"time"

	"tombola/lottery"
	"tombola/lottery/sheet"
)

const importsPerPage = 1000

// Import is one file of voucher codes, and what has become of them.
type Import struct {
	ID         int64     `json:"id"`
	At         time.Time `json:"at"`
	Version    int64     `json:"version" doc:"The version that it made, whose author is in the history."`
	Added      int64     `json:"added"`
	Duplicates int64     `json:"duplicates"`
	Awarded    int64     `json:"awarded"`
	Withdrawn  int64     `json:"withdrawn"`
	Remaining  int64     `json:"remaining"`
}

// Imports returns up to limit of the prize's imports, the oldest first, starting after the one with that id.
func (s *Service) Imports(ctx context.Context, prize Prize, after int64, limit int) ([]Import, error) {
	for {
		campaign, err := s.campaign(ctx, prize, hasCodes)
		if err != nil {
			return nil, err
		}
		stored, err := s.ledger.CodeImports(ctx, campaign.Ref, prize.ID, after, limit)
		if err != nil {
			return nil, err
		}
		// A withdrawal renumbers units, so the stock must be of the same version as the imports.
		current, err := s.ledger.Current(ctx, campaign.Ref)
		if err != nil {
			return nil, err
		} else if current.Version == campaign.Version {
			return describe(stored, current.Stock.Of(prize.ID)), nil
		}
	}
}

func describe(stored []lottery.Import, stock lottery.Stock) []Import {
	imports := make([]Import, len(stored))
	for i, one := range stored {
		awarded := one.Awarded(stock)
		imports[i] = Import{
			ID: one.ID, At: one.At, Version: one.Version, Added: one.Count, Duplicates: one.Duplicates,
			Awarded: awarded, Withdrawn: one.Count - one.Units.Len(), Remaining: one.Units.Len() - awarded,
		}
	}
	return imports
}

// Selection chooses among the codes that nobody has won.
type Selection struct {
	// Import is the id of one import, or 0 for all.
	Import int64
	// Withdrawn chooses the codes that were withdrawn and not imported since, instead of those in stock.
	Withdrawn bool
}

// Export writes a row for each of the chosen codes as they stand now, and completes the table.
func (s *Service) Export(ctx context.Context, table sheet.Writer, prize Prize, selection Selection) error {
	campaign, err := s.campaign(ctx, prize, hasCodes)
	if err != nil {
		return err
	}
	imports, err := s.chosenImports(ctx, campaign.Ref, prize, selection.Import)
	if err != nil {
		return err
	}
	for _, one := range imports {
		// An import's codes run: awarded, remaining, withdrawn.
		from, to := one.Awarded, one.Awarded+one.Remaining
		if selection.Withdrawn {
			from, to = to, one.Added
		}
		for code, err := range s.ledger.Codes(ctx, campaign.Ref, one.ID, from, to) {
			if err != nil {
				return err
			}
			if err := table.Write(code); err != nil {
				return err
			}
		}
	}
	return table.Flush()
}

func (s *Service) chosenImports(ctx context.Context, ref lottery.Ref, prize Prize, id int64) (all []Import, err error) {
	if id != 0 {
		if _, err := s.importOf(ctx, ref, prize.ID, id); err != nil {
			return nil, err
		}
		return s.Imports(ctx, prize, id-1, 1)
	}
	for after := int64(0); ; after = all[len(all)-1].ID {
		page, err := s.Imports(ctx, prize, after, importsPerPage)
		if all = append(all, page...); err != nil || len(page) < importsPerPage {
			return all, err
		}
	}
}
