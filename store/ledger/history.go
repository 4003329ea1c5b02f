package ledger

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// Event is a change to a campaign, or a look at its schedule, whose action is "look".
type Event struct {
	ID          int64                `json:"-"`
	Version     int64                `json:"version"`
	At          time.Time            `json:"at"`
	Action      lottery.Action       `json:"action"`
	Author      lottery.Author       `json:"author"`
	Differences []lottery.Difference `json:"differences,omitempty"`
	Moves       []lottery.Move       `json:"moves,omitempty"`
}

// RecordLook notes that the author has seen the campaign's future moments.
func (l *Ledger) RecordLook(ctx context.Context, ref lottery.Ref, author lottery.Author) error {
	text, err := json.Marshal(author)
	if err != nil {
		return err
	}
	return failed(transact(ctx, l.pool, func(_ pgx.Tx, queries *db.Queries) error { return queries.InsertLook(ctx, text, ref.Row) }))
}

// History returns up to limit of the campaign's events after the one with that id, the oldest first.
func (l *Ledger) History(ctx context.Context, ref lottery.Ref, after int64, limit int) ([]Event, error) {
	rows, err := l.queries.History(ctx, int32(limit), ref.Row, after)
	if err != nil {
		return nil, failed(err)
	}
	events := make([]Event, len(rows))
	for i, row := range rows {
		events[i] = Event{ID: row.ID, Version: row.Version, At: row.At.UTC()}
		if err := json.Unmarshal(row.Change, &events[i]); err != nil {
			return nil, err
		}
	}
	return events, nil
}
