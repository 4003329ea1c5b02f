package ledger_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/ledger"
)

func open(t *testing.T, url string) *ledger.Ledger {
	t.Helper()
	books, err := ledger.Open(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(books.Close)
	return books
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.WithoutCancel(t.Context())) })
	return conn
}

func execute(t *testing.T, conn *pgx.Conn, statement string) {
	t.Helper()
	_, err := conn.Exec(t.Context(), statement)
	require.NoError(t, err)
}

func TestABugIsNotCalledAnOutage(t *testing.T) {
	t.Parallel()
	url := apptest.NewMigratedDatabase(t)
	books := open(t, url)
	execute(t, connect(t, url), "ALTER TABLE campaigns ALTER halted DROP NOT NULL, ALTER halted DROP DEFAULT")

	_, unscannable := books.Reserve(t.Context(), "shop", "spring")
	_, refused := books.Reserve(t.Context(), "shop", "\x00")

	require.ErrorContains(t, unscannable, "cannot scan NULL")
	require.Equal(t, lottery.Internal, lottery.CodeOf(unscannable))
	require.Equal(t, lottery.Internal, lottery.CodeOf(refused))
}

func TestEachKindOfOutageIsCalledOne(t *testing.T) {
	t.Parallel()
	url := apptest.NewMigratedDatabase(t)
	books, admin := open(t, url), connect(t, apptest.NewDatabase(t))
	requireOutage := func(ctx context.Context, cause string) {
		t.Helper()
		_, err := books.Campaigns(ctx, "shop", "", 1)
		require.ErrorIs(t, err, ledger.ErrUnavailable)
		require.Contains(t, strings.ToLower(err.Error()), cause)
	}

	locker := connect(t, url)
	execute(t, locker, "BEGIN; LOCK campaigns")
	brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	requireOutage(brief, "deadline")

	given, giveUp := context.WithCancel(t.Context())
	giveUp()
	requireOutage(given, "canceled")

	execute(t, admin, "DROP DATABASE "+locker.Config().Database+" WITH (FORCE)")
	books.Reconnect()
	requireOutage(t.Context(), "does not exist")

	books.Close()
	requireOutage(t.Context(), "closed pool")
}
