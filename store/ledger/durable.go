package ledger

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// commitDurably makes its transaction wait for the disk and for any synchronous standby.
	commitDurably = "SELECT commit_durably()"
	// waitCancelled is the key under which a connection notes that its commit did not wait.
	waitCancelled = "standby wait cancelled"
)

var errUnreplicated = fmt.Errorf("%w: the wait for the synchronous standby was cancelled", ErrUnavailable)

// durablePool is connections whose every result would survive a failover to a synchronous standby.
//
// To be visible is not enough. PostgreSQL shows a commit that the standby lacks once its wait is
// cancelled, its backend is ended or the server restarts. So each statement, a read too, is
// sent together with [commitDurably], in one transaction and one round trip.
type durablePool struct {
	conns   *pgxpool.Pool
	waiters *waiters
	// committed, if set, is called after each commit of [transact], which fails with it.
	committed func(context.Context) error
	// prepares is whether [durablePool.Query] has the server keep its statements.
	prepares bool
}

func openPool(ctx context.Context, config *pgxpool.Config, waiters *waiters) (*durablePool, error) {
	config = config.Copy()
	config.ConnConfig.OnNotice = func(conn *pgconn.PgConn, notice *pgconn.Notice) {
		// The warning has no code of its own, and its text is translated.
		if notice.Routine == "SyncRepWaitForLSN" {
			conn.CustomData()[waitCancelled] = true
		}
	}
	config.AfterConnect = noteDirect
	conns, err := pgxpool.NewWithConfig(ctx, config)
	return &durablePool{conns: conns, waiters: waiters}, err
}

// checkReplicated fails if a commit on the connection has stopped waiting for the standby since the last check.
func checkReplicated(conn *pgxpool.Conn) error {
	notes := conn.Conn().PgConn().CustomData()
	if notes[waitCancelled] == nil {
		return nil
	}
	delete(notes, waitCancelled)
	return errUnreplicated
}

// Query runs a statement. Its rows count only if their Err is nil after the last.
func (p *durablePool) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	ctx, leave := p.waiters.join(ctx)
	conn, err := p.acquireFor(ctx, sql)
	if err != nil {
		leave()
		return nil, err
	}
	rows := &durableRows{conn: conn, leave: leave}
	rows.batch = conn.SendBatch(ctx, &pgx.Batch{QueuedQueries: []*pgx.QueuedQuery{{SQL: sql, Arguments: args}, {SQL: commitDurably}}})
	if rows.Rows, err = rows.batch.Query(); err != nil {
		rows.Close()
		return nil, err
	}
	return rows, nil
}

// QueryRow runs a statement that returns at most one row.
func (p *durablePool) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	rows, err := p.Query(ctx, sql, args...)
	return firstRow{rows, err}
}

// Exec runs a statement whose rows are of no interest.
func (p *durablePool) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	rows, err := p.Query(ctx, sql, args...)
	if err != nil {
		return pgconn.CommandTag{}, err
	}
	rows.Close()
	return rows.CommandTag(), rows.Err()
}

// durableRows are rows whose end waits for their transaction's commit.
type durableRows struct {
	pgx.Rows
	batch pgx.BatchResults
	conn  *pgxpool.Conn // nil once closed
	leave func()
	err   error
}

func (r *durableRows) Next() bool {
	if r.Rows.Next() {
		return true
	}
	r.Close()
	return false
}

func (r *durableRows) Close() {
	if r.conn == nil {
		return
	}
	r.Rows.Close()
	r.err = cmp.Or(r.Rows.Err(), r.batch.Close(), checkReplicated(r.conn))
	r.conn.Release()
	r.conn = nil
	r.leave()
}

func (r *durableRows) Err() error { return r.err }

type firstRow struct {
	rows pgx.Rows
	err  error
}

func (r firstRow) Scan(into ...any) error {
	if r.err != nil {
		return r.err
	}
	err := pgx.ErrNoRows
	if r.rows.Next() {
		err = r.rows.Scan(into...)
	}
	r.rows.Close()
	return cmp.Or(r.rows.Err(), err)
}
