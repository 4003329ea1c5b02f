package apptest

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"tombola/store/ledger"
	"tombola/store/local"
)

// The databases that tests copy.
const (
	emptyTemplate    = "template0"
	migratedTemplate = "migrated"
)

// stopPostgres ends the shared server, if a test started it.
var stopPostgres = func() {}

// sharedPostgres is the one server of a package's tests, in which each test has a database.
var sharedPostgres = sync.OnceValues(func() (*local.Postgres, error) {
	dir, err := ScratchDir()
	if err != nil {
		return nil, err
	}
	// The server never crashes, and no database lives long enough to need a vacuum.
	server, err := local.StartPostgres(context.Background(), dir, "fsync=off", "full_page_writes=off", "autovacuum=off", "max_connections=500",
		"shared_preload_libraries=plpgsql")
	if err == nil {
		stopPostgres = server.Kill
	}
	return server, err
})

// migrateTemplate runs the migrations once for all of a package's tests.
var migrateTemplate = sync.OnceValue(func() error {
	ctx := context.Background()
	url, err := copyDatabase(ctx, emptyTemplate, migratedTemplate)
	if err != nil {
		return err
	}
	migrated, err := ledger.Open(ctx, url)
	if err != nil {
		return err
	}
	migrated.Close()
	return nil
})

// NewDatabase returns the URL of a database with nothing in it, not even a schema.
func NewDatabase(t testing.TB) string { return newCopy(t, emptyTemplate) }

// NewMigratedDatabase returns the URL of a database that has tombola's schema and no data.
func NewMigratedDatabase(t testing.TB) string {
	require.NoError(t, migrateTemplate())
	return newCopy(t, migratedTemplate)
}

func newCopy(t testing.TB, template string) string {
	url, err := copyDatabase(t.Context(), template, "test_"+strings.ToLower(rand.Text()))
	require.NoError(t, err)
	return url
}

// copyDatabase makes a database on the shared server, and returns its URL.
func copyDatabase(ctx context.Context, template, name string) (string, error) {
	server, err := sharedPostgres()
	if err != nil {
		return "", err
	}
	conn, err := pgx.Connect(ctx, server.URL("postgres"))
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name+" TEMPLATE "+template+" STRATEGY file_copy")
	return server.URL(name), err
}

// DB returns a connection to the app's database.
func (a *App) DB() *pgxpool.Pool {
	pool, err := pgxpool.New(a.t.Context(), a.PostgresURL)
	require.NoError(a.t, err)
	a.t.Cleanup(pool.Close)
	return pool
}
