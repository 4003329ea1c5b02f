// Package ledger is tombola's PostgreSQL: the schema, and a typed method per query.
package ledger

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"

	"tombola/store/ledger/internal/db"
)

// Ledger is a connection to PostgreSQL. Whatever it returns is on disk, and on any synchronous standby.
type Ledger struct {
	pool    *durablePool
	queries *db.Queries
	// What a draw waits for has a pool of its own, so that no export or import holds it up.
	drawPool    *durablePool
	drawQueries *db.Queries
	// lockPool's connections hold a lock while their borrower uses the other pools.
	// Taken from one of those, they could fill it and then all wait for one more.
	lockPool *durablePool
	watch    restoreWatch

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
	l, waiters := &Ledger{}, newWaiters()
	if l.pool, err = openPool(ctx, config, waiters); err != nil {
		return nil, err
	}
	if l.drawPool, err = openPool(ctx, config, waiters); err != nil {
		l.pool.conns.Close()
		return nil, err
	}
	if l.lockPool, err = openPool(ctx, atMost(lockPoolSize, config), waiters); err != nil {
		l.drawPool.conns.Close()
		l.pool.conns.Close()
		return nil, err
	}
	if l.Webhooks, err = openWebhooks(ctx, config, waiters); err != nil {
		l.lockPool.conns.Close()
		l.drawPool.conns.Close()
		l.pool.conns.Close()
		return nil, err
	}
	l.queries, l.drawQueries = db.New(l.pool), db.New(l.drawPool)
	return l, nil
}

// Close ends the connections.
func (l *Ledger) Close() {
	l.Webhooks.Pool.Close()
	l.lockPool.conns.Close()
	l.drawPool.conns.Close()
	l.pool.conns.Close()
}

// Reconnect drops every connection, so that none that died in an outage is used after it.
func (l *Ledger) Reconnect() {
	l.Webhooks.Pool.Reset()
	l.lockPool.conns.Reset()
	l.drawPool.conns.Reset()
	l.pool.conns.Reset()
}
