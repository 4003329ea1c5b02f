// Package ledger is tombola's PostgreSQL: the schema, and a typed method per query.
package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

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
	allPools []*pgxpool.Pool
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
	open := func(config *pgxpool.Config) (pool *durablePool) {
		if err == nil {
			pool, err = openPool(ctx, config, waiters)
		}
		if err == nil {
			l.allPools = append(l.allPools, pool.conns)
		}
		return pool
	}
	l.pool, l.drawPool, l.lockPool = open(config), open(config), open(atMost(lockPoolSize, config))
	webhookPool := open(atMost(webhookPoolSize, config))
	if err != nil {
		l.Close()
		return nil, err
	}
	l.queries, l.drawQueries = db.New(l.pool), db.New(l.drawPool)
	l.Webhooks = &Webhooks{Pool: webhookPool.conns, durable: webhookPool, queries: db.New(webhookPool)}
	return l, nil
}

// Close ends the connections.
func (l *Ledger) Close() {
	for _, pool := range slices.Backward(l.allPools) {
		pool.Close()
	}
}

// Reconnect drops every connection, so that none that died in an outage is used after it.
func (l *Ledger) Reconnect() {
	for _, pool := range l.allPools {
		pool.Reset()
	}
}
