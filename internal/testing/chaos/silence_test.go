package chaos

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

func TestAProcessThatVanishesInAnImportDoesNotHoldUpItsRepeat(t *testing.T) {
	t.Parallel()
	for name, lastWords := range map[string]string{"between statements": "FinishStaging", "in a COPY": "PGCOPY"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			network, app, direct := behindProxy(t)
			requireImportOutlives(t, app, network.catch(lastWords), direct)
		})
	}
	t.Run("in a COPY through PgBouncer", func(t *testing.T) {
		t.Parallel()
		config := apptest.Config{RedisURL: apptest.NewRedis(t), PostgresURL: startPgBouncer(t, apptest.NewMigratedDatabase(t))}
		address, err := url.Parse(config.PostgresURL)
		require.NoError(t, err)
		network, proxied := startProxyTo(t, "tcp", address.Host), config
		proxied.PostgresURL = strings.Replace(config.PostgresURL, address.Host, network.addr, 1)
		requireImportOutlives(t, apptest.StartWith(t, proxied), network.catch("PGCOPY"), config)
	})
}

// requireImportOutlives has a process vanish when its import springs the trap, and a successor repeat the import.
func requireImportOutlives(t *testing.T, app *apptest.App, staging *trap, successor apptest.Config) {
	campaign := app.Campaign("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, codes: true}]}")
	upload := func() apptest.Reply {
		return campaign.Admin(http.MethodPost, "/prizes/gift/codes", "A-1\nA-2", "Content-Type", "text/plain")
	}
	lost := inBackground(upload)
	<-staging.sprung
	app.Kill()
	<-lost

	campaign = campaign.Via(apptest.StartWith(t, successor))

	require.EqualValues(t, 2, upload().Expect(http.StatusOK).Get("added").Int())
}

func TestAProcessThatVanishesInItsMigrationsDoesNotKeepOthersFromStarting(t *testing.T) {
	t.Parallel()
	network, app, direct := behindProxy(t)
	unlock := network.catch("rollback\x00")
	vanishing := app.Another()
	<-unlock.sprung
	vanishing.Kill()

	apptest.StartWith(t, direct).Call(http.MethodGet, "/readyz", "", "").Expect(http.StatusOK)
}

func TestATakeBackWhoseCallArrivesLateTakesNothingMore(t *testing.T) {
	t.Parallel()
	network := startProxy(t, strings.TrimPrefix(apptest.NewRedis(t), "unix://"))
	campaign := apptest.StartWith(t, apptest.Config{RedisURL: "redis://" + network.addr}).Campaign(apptest.FirstCome(1))
	takeBack := func() apptest.Reply {
		return campaign.Admin(http.MethodPost, "/grants/take-back", `{"player": "ann", "reference": "order"}`)
	}
	call := network.catch("local function take_back")

	// The call is lost, and the next attempt finds no grant.
	require.True(t, takeBack().Expect(http.StatusOK).Get("cancelled").Bool())
	campaign.Admin(http.MethodPost, "/grants", `{"player": "ann", "reference": "other", "draws": 2}`).Expect(http.StatusOK)
	campaign.Admin(http.MethodPost, "/grants", `{"player": "ann", "reference": "order", "draws": 3}`).Expect(http.StatusOK)
	close(call.release)
	<-call.answered

	require.JSONEq(t, `{"draws": 0, "granted": 2, "cancelled": true, "replayed": true}`, takeBack().Body)
}

func TestASentinelThatGoesSilentDoesNotHideAFailover(t *testing.T) {
	t.Parallel()
	redis := startSentinel(t, nil).(*sentinel)
	first, old := redis.startWatcher(), redis.primary("")
	campaign := apptest.StartWith(t, apptest.Config{RedisURL: redis.urlOf(first, redis.watcher)}).Campaign(apptest.FirstCome(100))

	first.freeze()
	redis.promote(nil)
	apptest.Eventually(t, "the new primary", func() bool { return redis.primary("") != old })
	old.Kill()

	apptest.Eventually(t, "a draw", func() bool { return campaign.Draw("ann").Outcome() == "win" })
}
