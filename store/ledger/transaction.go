package ledger

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5"

	"tombola/store/ledger/internal/db"
)

const (
	// maxSilence is how long a process that froze or vanished may hold its transaction's locks.
	maxSilence   = "15s"
	limitSilence = "SET LOCAL idle_in_transaction_session_timeout = '" + maxSilence + "'"
	// A statement that follows a lock must see what the lock's last holder wrote, whatever the server's default.
	beginQuery = "BEGIN ISOLATION LEVEL READ COMMITTED; " + limitSilence + "; " + commitDurably
	// A rollback waits for the standby too, since the caller is refused because of rows that the standby may lack.
	// The two statements go in one message, so that a pooler sends both to the same server.
	rollbackQuery = "rollback; " + commitDurably
)

// transact runs a transaction. When it returns, the disk and any synchronous
// standby have what the work wrote, and what it read even if it was refused.
func transact(ctx context.Context, pool *durablePool, work func(pgx.Tx, *db.Queries) error) error {
	err := pool.runTransaction(ctx, work)
	if err == nil && pool.committed != nil {
		return pool.committed(ctx)
	}
	return err
}

func (p *durablePool) runTransaction(ctx context.Context, work func(pgx.Tx, *db.Queries) error) error {
	acquiring, leave := p.waiters.join(ctx)
	conn, err := p.conns.Acquire(acquiring)
	leave()
	if err != nil {
		return err
	}
	defer conn.Release() // closes a connection that is still in its transaction
	tx, err := conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: beginQuery})
	if err != nil {
		return err
	}

	end, refusal := "commit", work(tx, db.New(tx))
	if refusal != nil {
		end = rollbackQuery
	}
	ending, leave := p.waiters.join(ctx)
	defer leave()
	_, err = conn.Exec(ending, end)
	err = cmp.Or(err, checkReplicated(conn))
	if err != nil && refusal != nil {
		return fmt.Errorf("%w, after: %s", err, refusal.Error()) // the refusal's code must not reach the caller
	}
	return cmp.Or(err, refusal)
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
