package journal_test

import (
	"fmt"
	"math"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

const (
	day       = 24 * time.Hour
	unlimited = "levels: [{level: default, max_draws: unlimited}]"
	// A unit is due about every eight hours, so a draw in the first minutes all but surely loses.
	twoDays = "{mode: moments, duration: 2d, " + unlimited + ", prizes: [{id: gift, total: 6}]}"
)

// skewed is an app whose stores' clocks a test can set.
type skewed struct {
	*apptest.App
	redis       *apptest.RedisClock
	setPostgres func(time.Duration)
}

func startSkewed(t *testing.T) skewed {
	redis, database := apptest.NewRedisClock(t, apptest.NewRedis(t)), apptest.NewMigratedDatabase(t)
	setPostgres := apptest.NewPostgresClock(t, database)
	return skewed{apptest.StartWith(t, apptest.Config{Settings: apptest.WithMetrics, RedisURL: redis.URL, PostgresURL: database}), redis, setPostgres}
}

// setProcess puts the process's clock so far ahead, by putting both of the others behind.
func (s skewed) setProcess(ahead time.Duration) {
	s.redis.Set(-ahead)
	s.setPostgres(-ahead)
}

func awaitReadiness(t *testing.T, app *apptest.App, status int) (reply apptest.Reply) {
	t.Helper()
	apptest.Eventually(t, fmt.Sprint("/readyz to answer ", status), func() bool {
		reply = app.Call(http.MethodGet, "/readyz", "", "")
		return reply.Status == status
	})
	return reply
}

// requireDatedTruly fails if any of the ledger's entries is dated ahead.
func requireDatedTruly(t *testing.T, app *apptest.App) {
	t.Helper()
	var latest time.Time
	require.NoError(t, app.DB().QueryRow(t.Context(), "SELECT max(at) FROM journal").Scan(&latest))
	require.WithinRange(t, latest, time.Now().Add(-apptest.Patience), time.Now())
}

func TestOneWrongReadingOfRedisClockLeavesNoTrace(t *testing.T) {
	t.Parallel()
	app := startSkewed(t)
	campaign := app.Campaign(twoDays)
	first := campaign.DrawWith(apptest.Token("ann", ""), "key", "").Expect(http.StatusOK)

	for n, skew := range []time.Duration{8 * time.Hour, 30 * day, -30 * day} {
		app.redis.Blip(skew, "blip")

		campaign.DrawWith(apptest.Token("ann", "blip"), "", "").Expect(http.StatusOK)

		require.InDelta(t, n+1, app.Metrics()["tombola_clock_refusals_total"], 0)
	}
	requireDatedTruly(t, app.App)
	require.Equal(t, first.Get("id").String(), campaign.DrawKeyed("ann", "key").Get("id").String())
	require.EqualValues(t, 4, campaign.Read().Stats.Draws)
	require.Contains(t, app.Output(), "Redis's clock gave a wrong reading")
}

func TestWhileAnyClockIsWrongNothingIsSpentOrChanged(t *testing.T) {
	t.Parallel()
	for name, wrong := range map[string]struct {
		set          func(skewed, time.Duration)
		says, metric string
		seconds      float64
	}{
		"Redis's":       {func(s skewed, by time.Duration) { s.redis.Set(by) }, "Redis's clock is 8h0m0s ahead of", "redis", 8 * 3600},
		"PostgreSQL's":  {func(s skewed, by time.Duration) { s.setPostgres(by) }, "PostgreSQL's clock is 8h0m0s ahead of", "postgres", 8 * 3600},
		"the process's": {skewed.setProcess, "clock is 8h0m0s behind", "redis", -8 * 3600},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app := startSkewed(t)
			campaign := app.Campaign(twoDays)

			wrong.set(app, 8*time.Hour)

			require.Contains(t, awaitReadiness(t, app.App, http.StatusServiceUnavailable).Body, wrong.says)
			app.Await(wrong.says)
			apptest.Eventually(t, "the skew in the metrics", func() bool {
				return math.Abs(wrong.seconds-app.Metrics()[`tombola_clock_skew_seconds{server="`+wrong.metric+`"}`]) < 5
			})
			campaign.Draw("ann").Refused(http.StatusServiceUnavailable, lottery.Unavailable)
			late := &apptest.Campaign{App: app.App, ID: "late"}
			late.Save(twoDays).Refused(http.StatusServiceUnavailable, lottery.Unavailable)

			wrong.set(app, 0)

			awaitReadiness(t, app.App, http.StatusOK)
			campaign.Draw("ann").Expect(http.StatusOK)
			require.EqualValues(t, 1, campaign.Read().Stats.Draws)
			late.Save(twoDays).Expect(http.StatusCreated)
			requireDatedTruly(t, app.App)
		})
	}
}

func TestSmallSteadySkewKeepsWorking(t *testing.T) {
	t.Parallel()
	app := startSkewed(t)
	campaign := app.Campaign(fmt.Sprintf("{mode: first_come, starts_at: %s, %s, prizes: [{id: gift, total: 9}]}", apptest.In(-time.Hour), unlimited))

	for _, skew := range []time.Duration{-45 * time.Second, 45 * time.Second} {
		app.redis.Set(skew)
		app.setPostgres(-skew)
		apptest.Eventually(t, "both probes", func() bool {
			series := app.Metrics()
			return series[`tombola_clock_skew_seconds{server="redis"}`]/skew.Seconds() > 0.9 &&
				series[`tombola_clock_skew_seconds{server="postgres"}`]/skew.Seconds() < -0.9
		})

		require.Equal(t, "win", campaign.Draw("ann").Outcome())
		app.Call(http.MethodGet, "/readyz", "", "").Expect(http.StatusOK)
	}
}

func TestPostgreSQLsClockAloneExpiresNoAward(t *testing.T) {
	t.Parallel()
	app := startSkewed(t)
	campaign := app.Campaign("{mode: first_come, " + unlimited + ", prizes: [{id: gift, total: 1, claim_within: 1h}]}")
	award := "/awards/" + campaign.Draw("ann").Get("award.id").String()

	app.setPostgres(30 * day)

	overdue, err := app.Stores().Ledger.OverdueAwards(t.Context(), 10)
	require.NoError(t, err)
	require.Empty(t, overdue)
	campaign.Admin(http.MethodPost, award+"/fulfil", "{}").Refused(http.StatusServiceUnavailable, lottery.Unavailable)
	app.setPostgres(0)
	campaign.Admin(http.MethodPost, award+"/fulfil", "{}").Expect(http.StatusOK)
}

func TestAProcessWhoseClockIsAheadRetiresNothing(t *testing.T) {
	t.Parallel()
	app := startSkewed(t)
	campaign := app.Campaign(apptest.FirstCome(1))
	first := campaign.DrawKeyed("ann", "key").Expect(http.StatusOK)
	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	app.setProcess(30 * day)
	awaitReadiness(t, app.App, http.StatusServiceUnavailable)
	// To a process that is a month ahead, what has just happened is a month old.
	age := func(by time.Duration) {
		_, err := app.DB().Exec(t.Context(), "UPDATE campaigns SET ended_at = ended_at - $1::interval, loaded_at = loaded_at - $1::interval", by)
		require.NoError(t, err)
	}

	age(30 * day)
	newcomer := app.Another() // it runs every job as it starts
	require.Never(t, func() bool { return campaign.Via(newcomer).Cache().Epoch == 0 }, 1500*time.Millisecond, 250*time.Millisecond)

	age(-30 * day)
	app.setProcess(0)
	awaitReadiness(t, app.App, http.StatusOK)
	require.Equal(t, first.Body, campaign.DrawKeyed("ann", "key").Body)
}
