package ledger

import (
	"context"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"tombola/store/ledger/internal/db"
)

const (
	// maxSilence is how long a process that froze or vanished may hold its transaction's locks.
	maxSilence   = "15s"
	limitSilence = "SET LOCAL idle_in_transaction_session_timeout = '" + maxSilence + "'"
	// commitToDisk overrides a server's default for one transaction.
	commitToDisk = "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'"
	// A statement that follows a lock must see what the lock's last holder wrote, whatever the server's default.
	begin = "BEGIN ISOLATION LEVEL READ COMMITTED; " + limitSilence + "; " + commitToDisk
)

// transact runs a transaction that is on disk when it returns.
func transact(ctx context.Context, pool *pgxpool.Pool, work func(pgx.Tx, *db.Queries) error) error {
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error { return work(tx, db.New(tx)) })
}

// EndStalled ends the transactions of any process that went silent in the middle of
// a statement. PostgreSQL has no timeout for that: the transaction is not idle,
// and statement_timeout does not interrupt a wait for the client.
func (l *Ledger) EndStalled(ctx context.Context) error {
	// Those who wait for its locks may have filled the other pool.
	ended, err := l.drawQueries.EndStalled(ctx, application, maxSilence)
	if slices.Contains(ended, true) {
		slog.Warn("ended a transaction whose process had gone silent")
	}
	return failed(err)
}
