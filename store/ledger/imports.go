package ledger

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

var (
	// ErrImportStaged means that another of the tenant's imports must first go live or be discarded.
	ErrImportStaged = lottery.NewError(lottery.Conflict, "import_under_way", "another import is under way; try again shortly")
	// ErrImportDiscarded means that an import took so long to go live that it was given up.
	ErrImportDiscarded = lottery.Errorf(lottery.Unavailable, "the import was given up, and nothing was added; send it again")

	errNothingStaged = errors.New("nothing to stage")
)

// staging is an import that is being stored.
type staging struct {
	lottery.Import
	listHash *string
}

// An Upload describes a file that is to be imported.
type Upload struct {
	// Prize is empty for entry codes.
	Prize, FileName, Author string
	// DryRun counts what would be stored, and keeps none of it.
	DryRun bool
}

// stage makes an import in one transaction, in which fill stores its content and
// counts it. A dry run, or an import that counts nothing, is not kept and has no id.
func (l *Ledger) stage(ctx context.Context, ref lottery.Ref, upload Upload, fill func(pgx.Tx, *staging) error) (lottery.Import, error) {
	staged := staging{Import: lottery.Import{Prize: upload.Prize}}
	err := transact(ctx, l.pool, func(tx pgx.Tx, queries *db.Queries) (err error) {
		staged.ID, err = queries.BeginImport(ctx, db.BeginImportParams{
			Campaign: ref.Row, Tenant: ref.Tenant, Prize: upload.Prize, FileName: upload.FileName, Author: upload.Author,
		})
		if errors.Is(err, pgx.ErrNoRows) {
			return ErrImportStaged
		} else if err != nil {
			return err
		}
		if err := fill(tx, &staged); err != nil {
			return err
		}
		if staged.Count == 0 || upload.DryRun {
			return errNothingStaged
		}
		return queries.FinishStaging(ctx, db.FinishStagingParams{
			ID: staged.ID, Count: staged.Count, Duplicates: staged.Duplicates, ListHash: staged.listHash, Live: staged.Live,
		})
	})
	if errors.Is(err, errNothingStaged) {
		staged.ID, err = 0, nil
	} else if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.ConstraintName == "imports_campaign" {
		err = pgx.ErrNoRows
	}
	return staged.Import, found(err, "campaign")
}

// copyRows copies so many rows to a statement, so that a long import never looks stalled to [Ledger.EndStalled].
func copyRows(ctx context.Context, tx pgx.Tx, table string, columns []string, count, perStatement int, row func(i int) []any) error {
	for first := 0; first < count; first += perStatement {
		rows := pgx.CopyFromSlice(min(perStatement, count-first), func(i int) ([]any, error) { return row(first + i), nil })
		if _, err := tx.CopyFrom(ctx, pgx.Identifier{table}, columns, rows); err != nil {
			return err
		}
	}
	return nil
}

// ProposeImport must come before the change that would make a staged import live.
// The import is then safe from [Ledger.DiscardImport] until that version is made.
func (l *Ledger) ProposeImport(ctx context.Context, ref lottery.Ref, id, version int64) error {
	return failed(transact(ctx, l.pool, func(_ pgx.Tx, queries *db.Queries) error {
		proposed, err := queries.ProposeImport(ctx, version, id, ref.Row)
		if err == nil && proposed == 0 {
			return ErrImportDiscarded
		}
		return err
	}))
}

// DiscardImport deletes a staged import, unless the version that it was proposed
// for may still be made: that change may be in the journal.
func (l *Ledger) DiscardImport(ctx context.Context, ref lottery.Ref, id int64) error {
	return failed(l.queries.DiscardImport(ctx, id, ref.Row))
}

// StaleImport names an import that was staged and has not gone live.
type StaleImport struct {
	Ref lottery.Ref
	ID  int64
}

// StaleImports returns a few of the imports that have been staged for longer than age, in one tenant or, if it is nil, in any.
func (l *Ledger) StaleImports(ctx context.Context, tenant *string, age time.Duration) ([]StaleImport, error) {
	rows, err := l.queries.StaleImports(ctx, age.Milliseconds(), tenant)
	stale := make([]StaleImport, len(rows))
	for i, row := range rows {
		stale[i] = StaleImport{refOf(refRow{row.Campaign, row.Tenant, row.Name, row.Secret}), row.ID}
	}
	return stale, failed(err)
}

// Import returns one of the campaign's imports, live or staged.
func (l *Ledger) Import(ctx context.Context, ref lottery.Ref, id int64) (lottery.Import, error) {
	row, err := l.queries.ImportByID(ctx, ref.Row, id)
	return importOf(row), found(err, "import")
}

// LiveImports returns up to limit of the prize's live imports, starting after the one with that id.
// Those of entry codes have an empty prize.
func (l *Ledger) LiveImports(ctx context.Context, ref lottery.Ref, prize string, after int64, limit int) ([]lottery.Import, error) {
	rows, err := l.queries.LiveImports(ctx, ref.Row, prize, after, int32(limit))
	imports := make([]lottery.Import, len(rows))
	for i, row := range rows {
		imports[i] = importOf(row)
	}
	return imports, failed(err)
}

func importOf(row db.Import) lottery.Import {
	return lottery.Import{
		ID: row.ID, Prize: row.Prize, At: row.StagedAt.UTC(), Count: row.Count, Duplicates: row.Duplicates,
		FileName: row.FileName, Author: row.Author, WithdrawnEntryCodes: row.Withdrawn,
		Version: row.Version, Live: row.Live, Units: lottery.Units{First: row.FirstUnit, Last: row.FirstUnit + row.Units - 1},
	}
}

// recordImports keeps the imports in step with a change of stock. It holds the
// campaign's lock, so it touches no code.
func recordImports(ctx context.Context, queries *db.Queries, ref lottery.Ref, entry *lottery.Entry) error {
	change := entry.Change
	if err := withdrawUnits(ctx, queries, ref, entry); err != nil {
		return err
	}
	if err := deleteOldLists(ctx, queries, ref, change.Moves); err != nil {
		return err
	}
	if change.Import == 0 {
		return nil
	}
	activated, err := queries.ActivateImport(ctx, change.Import, ref.Row)
	if err == nil && activated == 0 {
		return fmt.Errorf("version %d of campaign %s needs import %d, which is not staged", change.Version, ref.Name, change.Import)
	}
	return err
}

func withdrawUnits(ctx context.Context, queries *db.Queries, ref lottery.Ref, entry *lottery.Entry) error {
	cuts := db.WithdrawUnitsParams{Campaign: ref.Row, Version: entry.Change.Version}
	for _, move := range entry.Change.Moves {
		if move.Withdraw != nil {
			cuts.Prizes = append(cuts.Prizes, move.Prize)
			cuts.FirstUnits = append(cuts.FirstUnits, move.Withdraw.First)
			cuts.LastUnits = append(cuts.LastUnits, move.Withdraw.Last)
			cuts.Issued = append(cuts.Issued, entry.Stock.Of(move.Prize).Issued)
		}
	}
	if len(cuts.Prizes) == 0 {
		return nil
	}
	if err := queries.WithdrawUnits(ctx, cuts); err != nil {
		return err
	}
	return queries.RenumberUnits(ctx, ref.Row, cuts.Prizes)
}

// deleteOldLists deletes the lists that the moves replace or drop. Nothing else sets a listed prize's total.
func deleteOldLists(ctx context.Context, queries *db.Queries, ref lottery.Ref, moves []lottery.Move) error {
	var prizes []string
	for _, move := range moves {
		if move.Withdraw == nil && move.Total != nil {
			prizes = append(prizes, move.Prize)
		}
	}
	if len(prizes) == 0 {
		return nil
	}
	return queries.DeleteLists(ctx, ref.Row, prizes)
}
