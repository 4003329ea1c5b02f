package draw_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/local"
)

func TestAKeyThatComesWithAnotherBodyIsRefused(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(1000))
	ann := campaign.App.Token("ann", "")
	first := campaign.DrawWith(ann, "key", `{"count": 3}`).Expect(http.StatusOK)

	check := func() {
		for _, body := range []string{"", `{"count": 2}`, `{"entry_code": "AB12"}`} {
			refusal := campaign.DrawWith(ann, "key", body).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
			require.Contains(t, refusal.Body, "Idempotency-Key")
		}
		require.Equal(t, first.Get("draws").Raw, campaign.DrawWith(ann, "key", `{"count":3}`).Get("draws").Raw)
	}
	check()
	const enoughToSpill = 20
	for range enoughToSpill {
		campaign.Draw("ann").Expect(http.StatusOK)
	}
	check()

	require.EqualValues(t, 3+enoughToSpill, campaign.Me("ann").Get("draws").Int())
}

func TestAFirstRequestIsNoRepeatWhenAConnectionBreaksUnderIt(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign, db := app.Campaign(apptest.FirstCome(1_000_000)), app.DB()
	breakers := map[string]func(){
		"PostgreSQL": func() {
			_, _ = db.Exec(t.Context(), `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
				WHERE datname = current_database() AND pid <> pg_backend_pid() AND query LIKE '%append_entries%'`)
		},
		"Redis": func() { app.Redis("CLIENT", "KILL", "TYPE", "normal") },
	}
	for store, breakConnections := range breakers {
		var (
			done    atomic.Bool
			breaker sync.WaitGroup
		)
		breaker.Go(func() {
			for ; !done.Load(); time.Sleep(15 * time.Millisecond) {
				breakConnections()
			}
		})
		replies := apptest.AtOnce(1500, func(n int) apptest.Reply {
			if n%3 == 0 {
				return campaign.Admin(http.MethodPost, "/grants", fmt.Sprintf(`{"player": "bo", "reference": "%s-%d", "draws": 1}`, store, n))
			}
			return campaign.DrawKeyed(apptest.Player(n), store)
		})
		done.Store(true)
		breaker.Wait()

		require.NotZero(t, replies.Outcomes()["win"], store)
		require.Empty(t, replies.Count("replayed"), store)
		for _, reply := range replies {
			require.Empty(t, reply.Header.Get("Idempotent-Replayed"), store)
		}
	}
}

func TestNoPlayersIDReachesRedisOrItsFiles(t *testing.T) {
	t.Parallel()
	const player = "ann.sample@example.com"
	dir := t.TempDir()
	redis, err := local.StartRedis(t.Context(), dir, "--appendonly", "yes", "--appendfsync", "always")
	require.NoError(t, err)
	t.Cleanup(redis.Kill)
	campaign := apptest.StartWith(t, apptest.Config{RedisURL: redis.URL()}).Campaign(apptest.FirstCome(10))

	campaign.Admin(http.MethodPost, "/grants", `{"player": "`+player+`", "reference": "order", "draws": 1}`).Expect(http.StatusOK)
	campaign.Draw(player).Expect(http.StatusOK)
	require.Empty(t, campaign.App.Admin(http.MethodPost, "/blocks", `{"player": "`+player+`"}`).Code())

	require.Equal(t, player, campaign.Awards()[0].Player)
	var written string
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			content, _ := os.ReadFile(path)
			written += string(content)
		}
		return err
	}))
	require.Contains(t, written, "XADD")
	require.NotContains(t, written, player)
}
