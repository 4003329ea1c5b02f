// Package ledger is tombola's PostgreSQL: the schema, and a typed method per query.
package ledger

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"tombola/store/ledger/internal/db"
)

// Ledger is a connection to PostgreSQL.
type Ledger struct {
	pool    *pgxpool.Pool
	queries *db.Queries
	// What a draw waits for has a pool of its own, so that no export or import holds it up.
	drawPool    *pgxpool.Pool
	drawQueries *db.Queries

	Webhooks *Webhooks
}

// Open connects to the PostgreSQL at the URL and brings its schema up to date.
func Open(ctx context.Context, url string) (*Ledger, error) {
	config, err := poolConfig(url)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, config); err != nil {
		if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting && needsTLS(url) {
			err = errors.Join(err, errUnverified)
		}
		return nil, fmt.Errorf("prepare PostgreSQL: %w", err)
	}
	l := &Ledger{}
	if l.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	if l.drawPool, err = pgxpool.NewWithConfig(ctx, config.Copy()); err != nil {
		l.pool.Close()
		return nil, err
	}
	if l.Webhooks, err = openWebhooks(ctx, config.Copy()); err != nil {
		l.drawPool.Close()
		l.pool.Close()
		return nil, err
	}
	l.queries, l.drawQueries = db.New(l.pool), db.New(l.drawPool)
	return l, nil
}

// Close ends the connections.
func (l *Ledger) Close() {
	l.Webhooks.Pool.Close()
	l.drawPool.Close()
	l.pool.Close()
}

// Ping reports whether PostgreSQL answers.
func (l *Ledger) Ping(ctx context.Context) error { return failed(l.drawPool.Ping(ctx)) }

// Reconnect drops every connection, so that none that died in an outage is used after it.
func (l *Ledger) Reconnect() {
	l.Webhooks.Pool.Reset()
	l.drawPool.Reset()
	l.pool.Reset()
}
