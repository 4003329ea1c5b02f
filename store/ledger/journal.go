package ledger

import (
	"context"
	"encoding/json"
	"iter"
	"strings"
	"time"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

const entriesPerPage = 500

// Holds reports whether the entry at that position is in the ledger. The
// position must not be past the head.
func (l *Ledger) Holds(ctx context.Context, ref lottery.Ref, position lottery.Position) (bool, error) {
	if position.Seq == 0 {
		return true, nil
	}
	id, err := l.drawQueries.EntryID(ctx, ref.Row, position.Seq)
	return id == position.EntryID, found(err, "campaign")
}

// Entries yields the campaign's entries after a sequence number, in order,
// without their epoch, predecessor, records, stock and awards. It reads a page
// at a time and holds no connection in between.
func (l *Ledger) Entries(ctx context.Context, ref lottery.Ref, after int64) iter.Seq2[*lottery.Entry, error] {
	return func(yield func(*lottery.Entry, error) bool) {
		for {
			rows, err := l.queries.Entries(ctx, ref.Row, after, entriesPerPage)
			if err != nil {
				yield(nil, failed(err))
				return
			}
			for _, row := range rows {
				if entry, err := entryOf(row); !yield(entry, err) || err != nil {
					return
				}
				after = row.Seq
			}
			if len(rows) < entriesPerPage {
				return
			}
		}
	}
}

// EntriesByID returns those of the entries that were committed since then, as [Ledger.Entries] does but without their changes.
func (l *Ledger) EntriesByID(ctx context.Context, ref lottery.Ref, since time.Time, ids []int64) ([]*lottery.Entry, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, err := l.drawQueries.EntriesByID(ctx, ref.Row, ids, since)
	entries := make([]*lottery.Entry, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		entries[i], err = entryOf(db.EntriesRow(rows[i]))
	}
	return entries, failed(err)
}

func entryOf(row db.EntriesRow) (*lottery.Entry, error) {
	entry := &lottery.Entry{
		Position:     lottery.Position{Seq: row.Seq, EntryID: row.EntryID},
		RulesVersion: row.Format, Kind: lottery.Kind(row.Kind), At: row.At.UTC(), Draws: row.Draws,
		Levels: strings.Split(row.Levels, "\n"), Spent: unpackSpent(row.Spent, row.Players),
	}
	switch {
	case row.Change != nil:
		return entry, json.Unmarshal(row.Change, &entry.Change)
	case row.Grants != "":
		return entry, json.Unmarshal([]byte(row.Grants), &entry.Grants)
	}
	return entry, nil
}
