package chaos

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// behindProxy starts a process whose way to PostgreSQL the test controls, and returns a config that goes around it.
func behindProxy(t *testing.T) (network *proxy, app *apptest.App, direct apptest.Config) {
	direct = apptest.Config{RedisURL: apptest.NewRedis(t), PostgresURL: apptest.NewMigratedDatabase(t)}
	proxied := direct
	network, proxied.PostgresURL = proxyPostgres(t, direct.PostgresURL)
	return network, apptest.StartWith(t, proxied), direct
}

func inBackground(send func() apptest.Reply) <-chan apptest.Reply {
	reply := make(chan apptest.Reply, 1)
	go func() { reply <- send() }()
	return reply
}

func journalEnd(t *testing.T, campaign *apptest.Campaign) int64 {
	seq, err := campaign.App.Redis("HGET", keyOf(campaign.ID, "state"), "seq").AsInt64()
	require.NoError(t, err)
	return seq
}

// lockCampaigns keeps every commit waiting. To unlock, it first ends the waiting connections, so that their commits fail.
func lockCampaigns(t *testing.T, app *apptest.App) (unlock func()) {
	tx, err := app.DB().Begin(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { _ = tx.Rollback(context.WithoutCancel(t.Context())) })
	_, err = tx.Exec(t.Context(), "SELECT FROM campaigns FOR UPDATE")
	require.NoError(t, err)
	return func() {
		_, err := tx.Exec(t.Context(), `SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity
			WHERE datname = current_database() AND pid <> pg_backend_pid()`)
		require.NoError(t, err)
		require.NoError(t, tx.Rollback(t.Context()))
	}
}

func TestTheSweepCommitsForAProcessKilledAfterItsScript(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(apptest.FirstCome(2))
	before, unlock := journalEnd(t, campaign), lockCampaigns(t, app)
	lost := inBackground(func() apptest.Reply { return campaign.DrawKeyed("ann", "k") })
	apptest.Eventually(t, "the script", func() bool { return journalEnd(t, campaign) > before })

	app.Kill()
	unlock()

	require.NotEqual(t, http.StatusOK, (<-lost).Status)
	var awards int
	require.NoError(t, app.DB().QueryRow(t.Context(), "SELECT count(*) FROM awards").Scan(&awards))
	require.Zero(t, awards)

	campaign = campaign.Via(app.Another())
	apptest.Eventually(t, "the sweep", func() bool { return len(campaign.Awards()) == 1 })
	retry := campaign.DrawKeyed("ann", "k").Expect(http.StatusOK)
	require.Equal(t, "true", retry.Header.Get("Idempotent-Replayed"))
	require.Equal(t, campaign.Awards()[0].ID.String(), retry.Get("award.id").String())
}

func TestACommitThatArrivesLateSpendsNothingMore(t *testing.T) {
	t.Parallel()
	network, app, _ := behindProxy(t)
	campaign := app.Campaign(apptest.FirstCome(2))
	commit := network.catch("ann-in-the-commit")

	insist(t, func() apptest.Reply { return campaign.DrawKeyed("ann-in-the-commit", "k") }).Expect(http.StatusOK)
	<-commit.sprung
	close(commit.release)
	<-commit.answered

	require.Len(t, campaign.Awards(), 1)
	require.EqualValues(t, 1, campaign.Read().Stats.Draws)
}

func TestWhilePostgreSQLIsAwayDrawsAreRefusedUnspent(t *testing.T) {
	t.Parallel()
	network, app, _ := behindProxy(t)
	campaign := app.Campaign(apptest.FirstCome(500))
	campaign.Draw("ann").Expect(http.StatusOK)
	ready := func() int { return app.Call(http.MethodGet, "/readyz", "", "").Status }

	network.muted.Store(true)

	apptest.Eventually(t, "/readyz to fail", func() bool { return ready() == http.StatusServiceUnavailable })
	before := journalEnd(t, campaign)
	replies := apptest.AtOnce(200, func(n int) apptest.Reply { return campaign.Draw(apptest.Player(n)) })
	require.Equal(t, map[string]int{"unavailable": 200}, replies.Outcomes())
	require.NotEmpty(t, replies[0].Header.Get("Retry-After"))
	require.Equal(t, before, journalEnd(t, campaign))
	app.Call(http.MethodGet, "/healthz", "", "").Expect(http.StatusOK)

	network.muted.Store(false)

	apptest.Eventually(t, "/readyz to pass", func() bool { return ready() == http.StatusOK })
	campaign.Draw("bob").Expect(http.StatusOK)
	require.Len(t, campaign.Awards(), 2)
}

func TestAChangeCutOffBeforeItsCommitDoesNotLockTheCampaign(t *testing.T) {
	t.Parallel()
	network, app, direct := behindProxy(t)
	campaign := app.Campaign(apptest.FirstCome(0))
	commit := network.catch("commit\x00")
	saved := inBackground(func() apptest.Reply { return campaign.Save(apptest.FirstCome(1)) })
	<-commit.sprung

	app.Kill()
	<-saved

	campaign = campaign.Via(apptest.StartWith(t, direct))
	require.Equal(t, "win", insist(t, func() apptest.Reply { return campaign.DrawKeyed("ann", "k") }).Outcome())
}

func TestADrawIsNotRefusedWhileItsCallMayStillArrive(t *testing.T) {
	t.Parallel()
	network := startProxy(t, strings.TrimPrefix(apptest.NewRedis(t), "unix://"))
	campaign := apptest.StartWith(t, apptest.Config{RedisURL: "redis://" + network.addr}).Campaign(apptest.FirstCome(1))
	campaign.Draw("bob").Expect(http.StatusOK)
	// A player's id travels encrypted, so the call is known by her level.
	ann, call := apptest.Token("ann", "in-the-call"), network.catch("in-the-call")

	// The call is lost, and the next attempt finds the campaign sold out.
	campaign.DrawWith(ann, "k", "").Refused(http.StatusServiceUnavailable, lottery.OutcomeUnknown)
	campaign.Save(apptest.FirstCome(2)).Expect(http.StatusOK)
	close(call.release)
	<-call.answered

	retry := campaign.DrawWith(ann, "k", "").Expect(http.StatusOK)
	require.Equal(t, "true", retry.Header.Get("Idempotent-Replayed"))
	require.Len(t, campaign.Awards(), 2)
}
