package draw_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// inTwoProcesses creates a campaign, and returns a way to reach it through each of two processes in turn.
func inTwoProcesses(t *testing.T, definition string) func(n int) *apptest.Campaign {
	app := apptest.Start(t)
	campaign := app.Campaign(definition)
	routes := []*apptest.Campaign{campaign, campaign.Via(app.Another())}
	return func(n int) *apptest.Campaign { return routes[n%2] }
}

var lastUnit = map[string]string{
	"first_come": apptest.FirstCome(1),
	"weighted":   "{mode: weighted, miss_weight: 0, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 1, weight: 1}]}",
}

func TestLastUnitGoesToOnePlayer(t *testing.T) {
	t.Parallel()
	for mode, definition := range lastUnit {
		t.Run(mode, func(t *testing.T) {
			via := inTwoProcesses(t, definition)

			replies := apptest.AtOnce(64, func(n int) apptest.Reply { return via(n).Draw(apptest.Player(n)) })

			require.Equal(t, map[string]int{"win": 1, "sold_out": 63}, replies.Outcomes())
			require.Len(t, via(0).Awards(), 1)
		})
	}
}

func TestOnePlayerCannotOutrunTheWinLimit(t *testing.T) {
	t.Parallel()
	via := inTwoProcesses(t, "{mode: first_come, levels: [{level: default, max_wins: 1}], prizes: [{id: gift, total: 100}]}")

	replies := apptest.AtOnce(64, func(n int) apptest.Reply { return via(n).Draw("ann") })

	require.Equal(t, map[string]int{"win": 1, "win_limit": 63}, replies.Outcomes())
	require.Len(t, via(0).Awards(), 1)
}

func TestOneKeyIsOneDraw(t *testing.T) {
	t.Parallel()
	via := inTwoProcesses(t, apptest.FirstCome(100))

	replies := apptest.AtOnce(64, func(n int) apptest.Reply { return via(n).DrawKeyed("ann", "order-1") })

	require.Equal(t, map[string]int{"win": 64}, replies.Outcomes())
	require.Len(t, replies.Count("id"), 1)
	require.Len(t, replies.Count("award"), 1)
	firsts := 0
	for _, reply := range replies {
		if reply.Header.Get("Idempotent-Replayed") == "" {
			firsts++
		}
	}
	require.Equal(t, 1, firsts)
	require.EqualValues(t, 1, via(0).Read().Stats.Draws)
}

func TestStockManyTimesTheBuffersDrainsExactly(t *testing.T) {
	t.Parallel()
	const total, each = 50_000, 20
	via := inTwoProcesses(t, `{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: a, total: 40000}, {id: b, total: 10000}]}`)
	draw := func(n int) apptest.Reply {
		return via(n).DrawWith(apptest.Token(apptest.Player(n), ""), "", fmt.Sprintf(`{"count": %d}`, each))
	}

	replies := apptest.AtOnce(total/each, draw)

	require.Equal(t, map[string]int{"20": total / each}, replies.Count(`draws.#(outcome=="win")#|#`))
	draw(0).Refused(http.StatusConflict, lottery.SoldOut)
	won := map[string]int{}
	for _, award := range via(0).Awards() {
		won[award.Prize]++
	}
	require.Equal(t, map[string]int{"a": 40_000, "b": 10_000}, won)
}

func TestAnAnswerSurvivesItsProcessAndRedis(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign("{mode: first_come, levels: [{level: default, max_draws: unlimited, win_rate: 50}], prizes: [{id: gift, total: 500}]}")
	before := apptest.AtOnce(200, func(n int) apptest.Reply { return campaign.DrawKeyed(apptest.Player(n%4), fmt.Sprint(n)) })

	app.Kill()
	app.Redis("FLUSHALL")
	campaign = campaign.Via(app.Another())

	for n, reply := range before {
		again := campaign.DrawKeyed(apptest.Player(n%4), fmt.Sprint(n)).Expect(http.StatusOK)
		require.Equal(t, reply.Get("{id,outcome,prize,award}").Raw, again.Get("{id,outcome,prize,award}").Raw)
	}
	require.EqualValues(t, 200, campaign.Read().Stats.Draws)
}

func TestARetryIsAnsweredAfterPauseSellOutRenameAndEnd(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(1))
	first := campaign.DrawKeyed("ann", "k").Expect(http.StatusOK)
	same := func() {
		t.Helper()
		again := campaign.DrawKeyed("ann", `"k"`)
		require.Equal(t, first.Body, again.Body)
		require.Equal(t, "true", again.Header.Get("Idempotent-Replayed"))
	}

	same()
	campaign.Save(strings.Replace(apptest.FirstCome(1), "Gift", "Present", 1)).Expect(http.StatusOK)
	same()
	campaign.Admin(http.MethodPost, "/pause", "").Expect(http.StatusOK)
	same()
	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	same()
	campaign.DrawKeyed("bob", "k").Refused(http.StatusConflict, lottery.Ended)
}

func TestPlayersIDsAreKeptExactly(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign("{mode: first_come, levels: [{level: default, max_wins: 1}], prizes: [{id: gift, total: 99}]}")
	players := []string{"9007199254740992", "9007199254740993", "张三", "a:b", "{a}", "Ann", "ann", " ann", "007", "7", `'); --\`}

	for _, player := range players {
		require.Equal(t, "win", campaign.Draw(player).Outcome(), player)
	}

	var winners []string
	for _, award := range campaign.Awards() {
		winners = append(winners, award.Player)
	}
	require.Equal(t, players, winners)
}

func TestSQLUsersSeeARowPerDraw(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign("{mode: first_come, levels: [{level: default, max_draws: unlimited, win_rate: 0}, {level: gold, win_rate: 100}], prizes: [{id: gift, total: 9}]}")
	campaign.Draw("ann")
	campaign.DrawWith(apptest.Token("bob", "gold"), "", `{"count": 2}`)

	var rows string
	err := app.DB().QueryRow(t.Context(), "SELECT string_agg(concat_ws(' ', number, player, level, prize), ', ' ORDER BY number) FROM draws").Scan(&rows)

	require.NoError(t, err)
	require.Equal(t, "1 ann , 2 bob gold gift, 3 bob gold gift", rows)
}
