package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"tombola/store/ledger/internal/db"
)

const (
	// limitSilence keeps a process that froze or vanished from holding its transaction's locks.
	limitSilence = "SET LOCAL idle_in_transaction_session_timeout = '15s'"
	// commitToDisk overrides a server's default for one transaction.
	commitToDisk = "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'"
)

// transact runs a transaction that is on disk when it returns.
func transact(ctx context.Context, pool *pgxpool.Pool, work func(pgx.Tx, *db.Queries) error) error {
	options := pgx.TxOptions{BeginQuery: "BEGIN; " + limitSilence + "; " + commitToDisk}
	return pgx.BeginTxFunc(ctx, pool, options, func(tx pgx.Tx) error { return work(tx, db.New(tx)) })
}
