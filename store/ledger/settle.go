package ledger

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

var errSettled = lottery.Errorf(lottery.Conflict, "somebody else has settled the campaign meanwhile")

// Settle lifts a campaign's halt and commits the entries of its settlement, all
// or nothing. The campaign takes the epoch, the seed and the secret of the successor.
func (l *Ledger) Settle(ctx context.Context, halted, successor *lottery.Campaign, entries iter.Seq2[*lottery.Entry, error]) error {
	return failed(transact(ctx, l.drawPool, func(_ pgx.Tx, queries *db.Queries) error {
		lifted, err := queries.LiftHalt(ctx, db.LiftHaltParams{
			ID: halted.Row, Epoch: halted.Epoch, Seq: halted.Seq,
			NewEpoch: successor.Epoch, Seed: successor.Seed[:], Secret: successor.Secret[:],
		})
		if err != nil {
			return err
		} else if lifted == 0 {
			return errSettled
		}
		for entry, err := range entries {
			if err == nil {
				err = appendSettlement(ctx, queries, successor.Ref, entry)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}))
}

func appendSettlement(ctx context.Context, queries *db.Queries, ref lottery.Ref, entry *lottery.Entry) error {
	taken, err := queries.AppendEntries(ctx, appendParams(true, []Run{{Ref: ref, Entries: []*lottery.Entry{entry}}}))
	switch {
	case err != nil:
		return err
	case len(taken) == 0:
		return errSettled
	case entry.Change == nil:
		return nil
	}
	if err := recordChange(ctx, queries, ref, entry); err != nil || entry.Change.Settlement == nil {
		return err
	}
	for prize, units := range entry.Change.Settlement.LostCodes {
		lost := db.InsertLostImportParams{
			Campaign: ref.Row, Tenant: ref.Tenant, Prize: prize, Version: entry.Change.Version, FirstUnit: units.First, Units: units.Len(),
		}
		if err := queries.InsertLostImport(ctx, lost); err != nil {
			return err
		}
	}
	return nil
}
