package chaos

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// backups are the ways to lose commits. Each returns the function that restores it.
var backups = map[string]func(*deployment) (restore func()){
	"dump": func(d *deployment) func() {
		dump, err := exec.CommandContext(d.t.Context(), "pg_dump", "--clean", d.postgres.URL("postgres")).Output()
		require.NoError(d.t, err)
		return func() {
			apptest.Eventually(d.t, "a restore that meets no deadlock", func() bool {
				psql := exec.CommandContext(d.t.Context(), "psql", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file=-", d.postgres.URL("postgres"))
				psql.Stdin = bytes.NewReader(dump)
				return psql.Run() == nil
			})
		}
	},
	"files": func(d *deployment) func() {
		files := d.copyPostgres()
		return func() { d.replacePostgres(files) }
	},
	"lagging standby": func(d *deployment) func() {
		standby := d.startStandby()
		standby.Kill()
		return standby.promote
	},
}

// TestARestoreThatLosesOnlyAFulfilmentGivesNoPrizeTwice has no process live through the restore, so only the stores can tell.
func TestARestoreThatLosesOnlyAFulfilmentGivesNoPrizeTwice(t *testing.T) {
	t.Parallel()
	for name, backUp := range backups {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := deploy(t, startSingle(t, nil), 1, "")
			campaign := d.process(0).Campaign(strings.Replace(apptest.FirstCome(1), "total:", "claim_within: 1h, restock_expired: true, total:", 1))
			award := "/awards/" + campaign.Draw("ann").Expect(http.StatusOK).Get("award.id").Str
			step := func(verb, body string) apptest.Reply { return campaign.Admin(http.MethodPost, award+"/"+verb, body) }
			restore := backUp(d)
			insist(t, func() apptest.Reply { return step("fulfil", "") }).Expect(http.StatusOK)
			campaign.App.Kill()

			restore()
			d.sql("UPDATE awards SET claim_by = now()")

			config := campaign.App.Config
			config.Settings = apptest.WithMetrics
			app := apptest.StartWith(t, config)
			campaign = campaign.Via(app)
			apptest.Eventually(t, "the notice", func() bool { return app.Metrics()["tombola_restore_unsettled"] == 1 })
			step("fulfil", "").Refused(http.StatusServiceUnavailable, lottery.Unavailable)
			output, status := app.Audit()
			require.Equal(t, 1, status, output)
			require.Equal(t, "won", campaign.Admin(http.MethodGet, award, "").Get("status").Str)

			output, status = app.Audit("--repair")

			require.Zero(t, status, output)
			require.Contains(t, output, "in doubt: 1 unclaimed award may")
			apptest.Eventually(t, "the expiry", func() bool { return campaign.Admin(http.MethodGet, award, "").Get("status").Str == "expired" })
			require.False(t, campaign.Admin(http.MethodGet, award, "").Get("steps.0.restock").Exists())
			step("reinstate", `{"reason": "delivered before the restore"}`).Expect(http.StatusOK)
			step("fulfil", "").Expect(http.StatusOK)
			campaign.Draw("bob").Refused(http.StatusConflict, lottery.SoldOut)
			succeed(t, "audit", "--config", app.ConfigPath)
		})
	}
}

func TestAFulfilmentIsAnsweredOnlyOnceItsLossWouldBeNoticed(t *testing.T) {
	t.Parallel()
	d := deploy(t, startSingle(t, nil), 1, "")
	campaign := d.process(0).Campaign(apptest.FirstCome(1))
	fulfil := "/awards/" + campaign.Draw("ann").Expect(http.StatusOK).Get("award.id").Str + "/fulfil"
	d.sql(`CREATE FUNCTION shut_down() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE admin_shutdown; END $$;
		CREATE TRIGGER at_tick BEFORE UPDATE OF ticks ON deployment EXECUTE FUNCTION shut_down()`)

	campaign.Admin(http.MethodPost, fulfil, "").Refused(http.StatusServiceUnavailable, lottery.Unavailable)

	d.sql("DROP TRIGGER at_tick ON deployment")
	require.Equal(t, "fulfilled", campaign.Admin(http.MethodPost, fulfil, "").Expect(http.StatusOK).Get("status").Str)
}

// TestChaosOfRestores stands apart from [TestChaos], whose checker allows no answered draw to be missing.
func TestChaosOfRestores(t *testing.T) {
	t.Parallel()
	const codes, players = 20_000, 6
	rounds := 1
	if *full {
		rounds = 5
	}
	d := deploy(t, startSingle(t, nil), 2, "")
	campaign := d.process(0).Campaign("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, codes: true}]}")
	var file strings.Builder
	for n := range codes {
		fmt.Fprintf(&file, "CODE-%06d\n", n)
	}
	campaign.Admin(http.MethodPost, "/prizes/gift/codes", file.String(), "Content-Type", "text/plain").Expect(http.StatusOK)

	var (
		mu      sync.Mutex
		winners = map[string][]string{}
		playing sync.WaitGroup
	)
	load, stop := context.WithCancel(t.Context())
	defer playing.Wait()
	defer stop()
	for player := range players {
		playing.Go(func() {
			for n := 0; load.Err() == nil; n++ {
				who := fmt.Sprint(player, "-", n)
				if code := campaign.Via(d.process(n)).Draw(who).Get("award.code").Str; code != "" {
					mu.Lock()
					winners[code] = append(winners[code], who)
					mu.Unlock()
				}
				time.Sleep(backOff)
			}
		})
	}
	given := func() int {
		mu.Lock()
		defer mu.Unlock()
		return len(winners)
	}
	awaitWins := func() {
		wanted := given() + 3*players
		apptest.Eventually(t, "more wins", func() bool { return given() >= wanted })
	}

	for range rounds {
		for _, backUp := range backups {
			restore := backUp(d)
			awaitWins()
			restore()
			apptest.Eventually(t, "the halt", func() bool { return campaign.Admin(http.MethodGet, "", "").Get("state").Str == "halted" })
			succeed(t, "audit", "--repair", "--config", campaign.App.ConfigPath)
			awaitWins()
		}
	}

	stop()
	playing.Wait()
	for code, who := range winners {
		require.Len(t, who, 1, code)
	}
	succeed(t, "audit", "--config", campaign.App.ConfigPath)
}
