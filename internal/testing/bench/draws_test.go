package bench

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

func BenchmarkBackendAgainstBaseline(b *testing.B) {
	compare(b, backendOn(start(b).Campaign(usual)), crowdOn(startBaseline(b, 1), 1, aDraw))
}

func BenchmarkEveryRuleAgainstPlain(b *testing.B) {
	const plain = `{mode: weighted, miss_weight: 312, levels: [{level: default, max_draws: unlimited}], prizes: [%s]}`
	const ruled = `{mode: weighted, time_zone: Asia/Shanghai, lose_after_sell_out: true,
		levels: [{level: gold}, {level: default, max_draws: 1000000, max_wins: 1000000, win_rate: 99, cooldown: 1ms, periods: [
			{per: day, max_draws: 100000, max_wins: 100000}, {per: week, max_draws: 100000}, {per: month, max_wins: 100000}]}],
		prizes: [{id: thanks, consolation: true, total: unlimited, unlock_after: 30, max_per_player: 1}, %s]}`
	app := start(b)
	everyRule := app.Campaign(fmt.Sprintf(ruled,
		manyPrizes(8, "total: 1000000, chance: 0.3125%, levels: [default, gold], max_per_player: 100, max_per_day: 1000000, unlock_after: 1, pity: 1000, claim_within: 7d")))
	app.Admin(http.MethodPost, "/blocks", `{"player": "cheat"}`).Expect(http.StatusNoContent)
	subject := playersOn(everyRule)
	// Players take turns, so that the cooldown is checked and refuses nobody.
	next, tokens := inTurn(players), tokens()
	subject.request = func(to []byte, n int64) []byte { return appendDraw(to, everyRule.Path(), tokens[next()], n) }

	compare(b, subject, playersOn(start(b).Campaign(fmt.Sprintf(plain, manyPrizes(8, "total: 1000000, weight: 1")))))
}

func BenchmarkThreeProcessesAgainstOne(b *testing.B) {
	app := start(b)
	one := playersOn(app.Campaign(usual))
	three := one
	three.addresses = []string{addressOf(app), addressOf(app.Another()), addressOf(app.Another())}

	compare(b, three, one)
}

func BenchmarkOneConnection(b *testing.B) {
	app := start(b)
	alone := playersOn(app.Campaign(usual))
	alone.connections = 1
	db, commits := app.DB(), make([]time.Duration, 2000)
	_, err := db.Exec(b.Context(), "CREATE TABLE commits (n int)")
	require.NoError(b, err)
	for i := range commits {
		commits[i] = timed(func() { _, err = db.Exec(b.Context(), "INSERT INTO commits VALUES ($1)", i) })
		require.NoError(b, err)
	}

	got := alone.run(b)

	report(b, map[string]float64{"p50-ms": ms(got.p50), "p99-ms": ms(got.p99), "one-commit-ms": ms(median(commits))})
}

func BenchmarkRefusalsAgainstDraws(b *testing.B) {
	for name, definition := range map[string]string{
		"BeforeTheStart":  strings.Replace(usual, "{", "{starts_at: "+apptest.In(time.Hour)+", ", 1),
		"AfterTheSellOut": apptest.FirstCome(0),
	} {
		b.Run(name, func(b *testing.B) {
			app := start(b)
			refused := playersOn(app.Campaign(definition))
			refused.status = http.StatusConflict
			compare(b, refused, playersOn(app.Campaign(usual)))
		})
	}
}

// The reference is the usual crowd, each of whom is at one of their first draws.
func BenchmarkHundredThousandthDrawOfAPlayerAgainstTheFirst(b *testing.B) {
	const crowd = 8
	app, tokens := start(b), tokens()
	old, fresh := app.Campaign(usual), app.Campaign(usual)
	giveHistory(b, old, crowd*100_000, crowd)
	veterans, newcomers := playersOn(old), playersOn(fresh)
	veterans.request = func(to []byte, n int64) []byte { return appendDraw(to, old.Path(), tokens[n%crowd], n) }

	compare(b, veterans, newcomers)
}

func BenchmarkTwoMillisecondsAwayAgainstNear(b *testing.B) {
	config := durable(b)
	near := apptest.StartWith(b, config)
	config.RedisURL = apptest.FarRedis(b, config.RedisURL, 2*time.Millisecond)
	config.PostgresURL = apptest.FarPostgres(b, config.PostgresURL, 2*time.Millisecond)
	campaign := near.Campaign(usual)
	subject, reference := playersOn(campaign.Via(apptest.StartWith(b, config))), playersOn(campaign)
	subject.connections, reference.connections = 2000, 2000
	subject.duration, reference.duration = 2*roundTime, 2*roundTime // so many connections take a while to open

	compare(b, subject, reference)
}
