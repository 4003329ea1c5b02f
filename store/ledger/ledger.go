// Package ledger is tombola's PostgreSQL: the schema, and a typed method per query.
package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// ErrUnavailable is in every error that comes of PostgreSQL being out of reach.
var ErrUnavailable = lottery.Errorf(lottery.Unavailable, "the database is out of reach; try again shortly")

// poolSize is the size of each of the two pools, unless the URL sets pool_max_conns.
const poolSize = 8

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

func poolConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// Its text would repeat the URL, of which pgx hides the password only if it can find it.
		return nil, errors.New("postgres.url: cannot use it; check its options and files, and write special characters in a password as %XX")
	}
	if plain, err := pgx.ParseConfig(url); err == nil && plain.RuntimeParams["pool_max_conns"] == "" {
		config.MaxConns = poolSize
	}
	// Unnamed statements work behind a transaction pooler too.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	return config, nil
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

// outages lists the SQLSTATEs, or their classes, that say nothing against the statement: connection, login,
// rollback, resources, an operator's intervention, a primary become a standby, and a transaction left idle.
var outages = []string{"08", "28", "40", "53", "57", "25006", "25P03"}

// failed marks an error that trying again may cure with [ErrUnavailable].
func failed(err error) error {
	if code := lottery.CodeOf(err); code != lottery.Internal {
		return err
	}
	refused, ok := errors.AsType[*pgconn.PgError](err)
	if ok && !slices.Contains(outages, refused.Code) && !slices.Contains(outages, refused.Code[:2]) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// found is [failed] for a query of one row, whose absence means that there is no such thing.
func found(err error, thing string) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return lottery.Errorf(lottery.NotFound, "there is no such %s", thing)
	}
	return failed(err)
}

// orZero reads a column that may be null.
func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}

// orNull writes a zero time as null.
func orNull(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}
