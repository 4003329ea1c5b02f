package ledger_test

import (
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestAnAdminsOrderIsOnDiskWhateverTheServersDefault(t *testing.T) {
	t.Parallel()
	app := apptest.StartWith(t, apptest.Config{PostgresURL: apptest.NewMigratedDatabase(t) + "&synchronous_commit=off"})
	campaign := app.Campaign(apptest.FirstCome(1))
	_, err := app.DB().Exec(t.Context(), `
		ALTER TABLE award_steps ADD CHECK (current_setting('synchronous_commit') = 'on');
		ALTER TABLE looks ADD CHECK (current_setting('synchronous_commit') = 'on');
		ALTER TABLE blocks ADD CHECK (current_setting('synchronous_commit') = 'on' OR NOT pending)`)
	require.NoError(t, err)
	award := campaign.Draw("ann").Get("award.id").Str

	campaign.Admin(http.MethodPost, "/awards/"+award+"/void", `{"reason": "fraud"}`).Expect(http.StatusOK)
	campaign.Admin(http.MethodGet, "/cache", "").Expect(http.StatusOK)
	require.Empty(t, app.Admin(http.MethodPost, "/blocks", `{"player": "ann"}`).Code())
}

func TestATransactionSeesOthersCommitsWhateverTheServersDefault(t *testing.T) {
	t.Parallel()
	url := apptest.NewMigratedDatabase(t)
	books := open(t, url+"&default_transaction_isolation=serializable")
	execute(t, connect(t, url), "ALTER TABLE webhook_endpoints ADD CHECK (current_setting('transaction_isolation') = 'read committed')")

	added, err := books.Webhooks.AddEndpoint(t.Context(), "shop", &lottery.Endpoint{Events: lottery.EventTypes}, 1)

	require.NoError(t, err)
	require.True(t, added)
}

func TestOnlyTombolasOwnStalledCopyIsEnded(t *testing.T) {
	t.Parallel()
	url := apptest.NewMigratedDatabase(t)
	books := open(t, url)
	execute(t, connect(t, url), "CREATE TABLE notes (note text)")
	stall := func(application string) (resume func() error) {
		conn := connect(t, url+"&application_name="+application)
		execute(t, conn, "BEGIN; INSERT INTO notes VALUES ('first')")
		rows, feed := io.Pipe()
		done := make(chan error, 1)
		go func() {
			_, err := conn.PgConn().CopyFrom(t.Context(), rows, "COPY notes FROM STDIN")
			done <- err
		}()
		_, err := io.WriteString(feed, "second\n")
		require.NoError(t, err)
		return func() error { return errors.Join(feed.Close(), <-done) }
	}
	operators, ours := stall("psql"), stall("tombola")

	watcher := connect(t, url)
	apptest.Eventually(t, "a copy to end", func() bool {
		require.NoError(t, books.EndStalled(t.Context()))
		var left int
		require.NoError(t, watcher.QueryRow(t.Context(),
			"SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'COPY%'").Scan(&left))
		return left < 2
	})

	require.Error(t, ours())
	require.NoError(t, operators())
}
