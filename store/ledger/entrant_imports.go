package ledger

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

var (
	// ErrListFrozen means that a raffle has ended, so that no entrant comes or goes.
	ErrListFrozen = lottery.Errorf(lottery.Ended, "the raffle has ended, and its list of entrants is final")

	errTooManyTickets = lottery.NewError(lottery.TooLarge, "too_many_tickets", "a raffle's imported entrants may have %d tickets in all; give each fewer", lottery.MaxImportedTickets)
	errOnlyTried      = errors.New("a dry run")
)

// EntrantOrder says who imports entrants, and from where.
type EntrantOrder struct {
	Author lottery.Author
	Source string
	DryRun bool
	// Repeated, unless nil, may refuse an entrant who is in the raffle already, or earlier in the import.
	Repeated func(given, kept lottery.Entrant) error
}

// EntrantImport is one import into a raffle. It counts the entrants who were new.
type EntrantImport struct {
	ID     int64
	At     time.Time
	Author lottery.Author
	Source string
	EntrantCount
	Duplicates int64
	Withdrawn  bool
	// repeats holds the earlier imports that added some of its duplicates.
	repeats []int64
}

// withEntrantsLocked runs work in a transaction, during which nobody else changes the raffle's entrants.
func withEntrantsLocked(ctx context.Context, pool *durablePool, ref lottery.Ref, work func(*db.Queries) error) error {
	return transact(ctx, pool, func(_ pgx.Tx, queries *db.Queries) error {
		if err := queries.LockEntrants(ctx, ref.Row); err != nil {
			return err
		}
		return work(queries)
	})
}

// HoldEntrants gives work the count of the raffle's entrants, which stays true until work returns.
// The work may use the ledger.
func (l *Ledger) HoldEntrants(ctx context.Context, ref lottery.Ref, work func(EntrantCount)) error {
	return failed(withEntrantsLocked(ctx, l.lockPool, ref, func(queries *db.Queries) error {
		counts, err := countEntrants(ctx, queries, ref.Row)
		if err == nil {
			work(counts[ref.Row])
		}
		return err
	}))
}

// AddEntrants stores all the entrants or none. One who is there already stays as
// they are. A dry run, or an import that adds nobody, is not kept and has no id.
func (l *Ledger) AddEntrants(ctx context.Context, ref lottery.Ref, order EntrantOrder, entrants iter.Seq2[lottery.Entrant, error]) (EntrantImport, error) {
	added := EntrantImport{repeats: []int64{}}
	author, _ := json.Marshal(order.Author) // Texts always encode.
	err := withEntrantsLocked(ctx, l.pool, ref, func(queries *db.Queries) (err error) {
		if err := checkTakesEntrants(ctx, queries, ref); err != nil {
			return err
		}
		if added.ID, err = queries.NextEntrantImport(ctx, ref.Row); err != nil {
			return err
		}
		if err := added.storeAll(ctx, queries, ref, order, entrants); err != nil {
			return err
		}
		if before, err := countEntrants(ctx, queries, ref.Row); err != nil {
			return err
		} else if before[ref.Row].Tickets+added.Tickets > lottery.MaxImportedTickets {
			return errTooManyTickets
		} else if order.DryRun || added.Entrants == 0 {
			return errOnlyTried
		}
		return frozenIfNone(queries.InsertEntrantImport(ctx, db.InsertEntrantImportParams{
			Campaign: ref.Row, Number: added.ID, Author: author, Source: order.Source,
			Entrants: added.Entrants, Tickets: added.Tickets, Duplicates: added.Duplicates, Repeats: added.repeats,
		}))
	})
	if errors.Is(err, errOnlyTried) {
		added.ID, err = 0, nil
	}
	return added, failed(err)
}

// frozenIfNone returns [ErrListFrozen] if a statement that inserts only before the raffle's end inserted nothing.
func frozenIfNone(inserted int64, err error) error {
	if err == nil && inserted == 0 {
		return ErrListFrozen
	}
	return err
}

// checkTakesEntrants refuses an import that an edit has overtaken. A later edit waits in [Ledger.HoldEntrants].
func checkTakesEntrants(ctx context.Context, queries *db.Queries, ref lottery.Ref) error {
	row, err := queries.CampaignByRow(ctx, ref.Row, ref.Secret[:])
	if err != nil {
		return found(err, "campaign")
	}
	raffle, err := campaignOf(row.Campaign, row.Change)
	if err == nil && !raffle.Definition.TakesEntrants() {
		return lottery.NewError(lottery.Conflict, "edited_during_import", "an edit took away mode raffle or the level default during the import; nothing was added")
	}
	return err
}

func (i *EntrantImport) storeAll(ctx context.Context, queries *db.Queries, ref lottery.Ref, order EntrantOrder, entrants iter.Seq2[lottery.Entrant, error]) error {
	var batch []lottery.Entrant
	for entrant, err := range entrants {
		if batch = append(batch, entrant); err == nil && len(batch) == entrantsPerQuery {
			err, batch = i.store(ctx, queries, ref, order, batch), nil
		}
		if err != nil {
			return err
		}
	}
	return i.store(ctx, queries, ref, order, batch)
}

func (i *EntrantImport) store(ctx context.Context, queries *db.Queries, ref lottery.Ref, order EntrantOrder, batch []lottery.Entrant) error {
	p := db.AddEntrantsParams{Campaign: ref.Row, Import: i.ID}
	for n := range batch {
		one := &batch[n]
		p.Digests, p.Tickets, p.Levels = append(p.Digests, one.Player[:]), append(p.Tickets, one.Tickets), append(p.Levels, one.Level)
		p.Players, p.Names = append(p.Players, one.PlayerID), append(p.Names, one.Name)
	}
	fresh, err := queries.AddEntrants(ctx, p)
	duplicates := int64(len(batch)) - fresh.Entrants
	i.Entrants, i.Tickets, i.Duplicates = i.Entrants+fresh.Entrants, i.Tickets+fresh.Tickets, i.Duplicates+duplicates
	if err != nil || duplicates == 0 {
		return err
	}
	holders, err := queries.ImportsOfEntrants(ctx, ref.Row, p.Digests)
	for _, holder := range holders {
		if holder != i.ID && !slices.Contains(i.repeats, holder) {
			i.repeats = append(i.repeats, holder)
		}
	}
	if err != nil || order.Repeated == nil {
		return err
	}
	kept, err := entrantsByDigest(ctx, queries, ref, p.Digests)
	for n := 0; n < len(batch) && err == nil; n++ {
		err = order.Repeated(batch[n], kept[batch[n].Player])
	}
	return err
}

// EntrantImports returns up to limit of the raffle's imports, the oldest first, starting after the one with that id.
func (l *Ledger) EntrantImports(ctx context.Context, ref lottery.Ref, after int64, limit int) ([]EntrantImport, error) {
	imports, err := entrantImports(ctx, l.queries, ref, after, limit)
	return imports, failed(err)
}

func entrantImports(ctx context.Context, queries *db.Queries, ref lottery.Ref, after int64, limit int) ([]EntrantImport, error) {
	rows, err := queries.EntrantImports(ctx, ref.Row, after, int32(limit))
	imports := make([]EntrantImport, len(rows))
	for i, row := range rows {
		imports[i] = EntrantImport{
			ID: row.Number, At: row.At.UTC(), Source: row.Source, EntrantCount: EntrantCount{row.Entrants, row.Tickets},
			Duplicates: row.Duplicates, Withdrawn: row.Withdrawn, repeats: row.Repeats,
		}
		err = errors.Join(err, json.Unmarshal(row.Author, &imports[i].Author))
	}
	return imports, err
}

// WithdrawEntrants takes the entrants of one import or, for 0, of all out of the raffle, all or none, and counts them.
func (l *Ledger) WithdrawEntrants(ctx context.Context, ref lottery.Ref, importID int64, by lottery.Author) (withdrawn EntrantCount, _ error) {
	author, _ := json.Marshal(by) // Texts always encode.
	err := withEntrantsLocked(ctx, l.pool, ref, func(queries *db.Queries) error {
		imports, err := entrantImports(ctx, queries, ref, 0, math.MaxInt32)
		if err != nil {
			return err
		}
		var ids []int64
		if ids, withdrawn, err = toWithdraw(imports, importID); err != nil || ids == nil {
			return err
		}
		// A page at a time, so that a long list never looks stalled to [Ledger.EndStalled].
		for after := []byte{}; err == nil; {
			after, err = queries.DeleteEntrants(ctx, ref.Row, after, entrantsPerQuery, ids)
		}
		if !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		return frozenIfNone(queries.InsertEntrantWithdrawals(ctx, ids, author, ref.Row))
	})
	return withdrawn, failed(err)
}

// toWithdraw returns the import with that id or, for 0, all, and counts their entrants. It leaves out
// those that are withdrawn already, and refuses an import whose entrants a remaining one repeats.
func toWithdraw(imports []EntrantImport, id int64) (ids []int64, count EntrantCount, _ error) {
	if id > int64(len(imports)) {
		return nil, count, lottery.Errorf(lottery.NotFound, "there is no import %d of entrants; list the imports to see their ids", id)
	}
	for _, one := range imports {
		switch {
		case one.Withdrawn:
		case id == 0 || one.ID == id:
			ids, count = append(ids, one.ID), EntrantCount{count.Entrants + one.Entrants, count.Tickets + one.Tickets}
		case slices.Contains(one.repeats, id):
			return nil, count, lottery.NewError(lottery.Conflict, "entrants_repeated",
				"import %d, of %s, has some of the same entrants and would lose them; withdraw it first, and send it again afterwards", one.ID, one.Source)
		}
	}
	return ids, count, nil
}
