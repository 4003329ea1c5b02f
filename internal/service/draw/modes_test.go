package draw_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestNoMomentIsWonEarly(t *testing.T) {
	t.Parallel()
	const units = 40
	campaign := apptest.NewTenant(t).Campaign(fmt.Sprintf(
		"{mode: moments, starts_at: %s, duration: 4s, levels: [{level: default, max_draws: unlimited}], prizes: [{id: a, total: 20}, {id: b, total: 20}]}",
		apptest.In(2*time.Second)))
	tokens := campaign.Cache().Tokens
	require.Len(t, tokens, units)

	apptest.Eventually(t, "the end", func() bool {
		outcomes := apptest.AtOnce(8, func(n int) apptest.Reply { return campaign.Draw(apptest.Player(n)) }).Outcomes()
		return outcomes["ended"]+outcomes["sold_out"] > 0
	})

	awards := campaign.Awards()
	require.NotEmpty(t, awards)
	for i, award := range awards {
		require.Equal(t, tokens[i].Prize, award.Prize)
		require.False(t, award.WonAt.Before(tokens[i].DueAt), "won at %s, due at %s", award.WonAt, tokens[i].DueAt)
	}
}

func TestAMomentThatIsNotDueIsPushedBack(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign("{mode: moments, duration: 36000d, levels: [{level: default, max_draws: unlimited}], prizes: [{id: car, total: 3}]}")
	before := campaign.Cache().Tokens

	replies := apptest.AtOnce(200, func(n int) apptest.Reply { return campaign.Draw(apptest.Player(n)) })

	require.Equal(t, map[string]int{"lose": 200}, replies.Outcomes())
	require.Len(t, before, 3)
	require.Equal(t, before, campaign.Cache().Tokens)
}

func TestFirstComeIsShuffled(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: a, total: 50}, {id: b, total: 50}]}")

	order := campaign.DrawWith(campaign.App.Token("ann", ""), "", `{"count": 100}`).Get("draws.#.prize.id").Array()

	require.Len(t, order, 100)
	runs := len(slices.CompactFunc(order, func(a, b gjson.Result) bool { return a.Str == b.Str }))
	require.Greater(t, runs, 15)
}

func TestASoldOutPrizeLeavesTheWheel(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(`{mode: weighted, miss_weight: 0, levels: [{level: default, max_draws: unlimited}],
		prizes: [{id: common, total: 5, weight: 1000}, {id: rare, total: 45, weight: 0.001}]}`)

	replies := apptest.AtOnce(60, func(n int) apptest.Reply { return campaign.Draw(apptest.Player(n)) })

	require.Equal(t, map[string]int{"common": 5, "rare": 45}, replies.Count("prize.id"))
	require.Equal(t, map[string]int{"win": 50, "sold_out": 10}, replies.Outcomes())
	prize := campaign.Cache().Prizes[1]
	require.Equal(t, []int64{1000, 45, 0}, []int64{int64(prize.Weight), prize.Hits, *prize.Remaining})
}

func TestLimitsBelongToTheLevelAndCountsToThePlayer(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(`{mode: first_come, prizes: [{id: gift, total: 99}],
		levels: [{level: default, max_draws: 2, win_rate: 0}, {level: gold, max_draws: 5, max_wins: 1, win_rate: 100}, {level: banned, max_draws: 0}]}`)
	as := func(level string) apptest.Reply { return campaign.DrawWith(campaign.App.Token("ann", level), "", "") }

	require.JSONEq(t, `["lose", 1, null]`, as("").Get("[outcome,draws_left,wins_left]").Raw)
	require.JSONEq(t, `["lose", 0, null]`, as("unlisted").Get("[outcome,draws_left,wins_left]").Raw)
	as("").Refused(http.StatusConflict, lottery.DrawLimit)
	require.JSONEq(t, `["win", 2, 0]`, as("gold").Get("[outcome,draws_left,wins_left]").Raw)
	as("gold").Refused(http.StatusConflict, lottery.WinLimit)
	as("banned").Refused(http.StatusConflict, lottery.DrawLimit)
	require.JSONEq(t, `[3, 1, 0, null]`, campaign.Me("ann").Get("[draws,wins,draws_left,wins_left]").Raw)
}

func TestALevelThatIsNotListedIsRefusedWithoutADefault(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign("{mode: first_come, levels: [{level: gold, max_draws: unlimited}], prizes: [{id: gift, total: 9}]}")

	campaign.Draw("ann").Refused(http.StatusForbidden, lottery.LevelNotAllowed)
	campaign.Me("ann").Refused(http.StatusForbidden, lottery.LevelNotAllowed)
	require.Zero(t, campaign.Read().Stats.Draws)
}

func TestAProcessJoinsAWeightedCampaignThatAnotherHasDrawnIn(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign("{mode: weighted, miss_weight: 0, levels: [{level: default, max_draws: 1}], prizes: [{id: pen, total: 9, weight: 1}]}")
	require.Equal(t, "win", campaign.Draw("alice").Outcome())

	require.Equal(t, "win", campaign.Via(app.Another()).Draw("bob").Outcome())
}
