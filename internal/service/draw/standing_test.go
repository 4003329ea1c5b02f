package draw_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

func TestSeveralDrawsLeadWithAWinBeforeAConsolation(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(`{mode: first_come, levels: [{level: default, max_draws: 9}, {level: gold}], prizes: [
		{id: phone, total: 5, unlock_after: 2, pity: 7}, {id: points, total: unlimited, consolation: true}]}`)
	ann := campaign.App.Token("ann", "Gold")

	require.Equal(t, "points", campaign.DrawWith(ann, "", `{"count": 1}`).Get("prize.id").Str)
	require.Equal(t, "phone", campaign.DrawWith(ann, "", `{"count": 2}`).Get("prize.id").Str)

	require.JSONEq(t, `{"level": "gold", "draws": 3, "wins": 1, "draws_left": 6, "wins_left": null, "granted": 0,
		"pity": [{"prize": "phone", "draws": 0, "pity": 7}]}`, campaign.App.Call(http.MethodGet, campaign.Path()+"/me", ann, "").Body)
}

func TestPlayersWhoAskTogetherEachSeeTheirOwnLastDraw(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign, other := app.Campaign(apptest.FirstCome(10_000)), app.Another()

	seen := make([][2]string, 200)
	apptest.AtOnce(len(seen), func(n int) apptest.Reply {
		token, count := app.Token(apptest.Player(n), ""), n%5+1
		drawn := campaign.DrawWith(token, "", fmt.Sprintf(`{"count": %d}`, count))
		me, awards := other.Call(http.MethodGet, campaign.Path()+"/me", token, ""), other.Call(http.MethodGet, "/v1/"+app.Tenant+"/me/awards", token, "")
		seen[n] = [2]string{
			fmt.Sprintln(count, count, apptest.Player(n)),
			fmt.Sprintln(me.Get("draws"), awards.Get("items.#"), awards.Get("items.0.player")),
		}
		return drawn
	})

	for _, pair := range seen {
		require.Equal(t, pair[0], pair[1])
	}
}

func TestDrawTellsWhenTheNextMayBeMade(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(`{mode: first_come, time_zone: UTC, prizes: [{id: p, total: 9}], levels: [
		{level: default, periods: [{per: month, max_draws: 2}]}, {level: slow, cooldown: 1h}]}`)
	nextAfterADraw := func(level string) string {
		token := campaign.App.Token("of-"+level, level)
		next := campaign.DrawWith(token, "", "").Expect(http.StatusOK).Get("next_draw_at").Str
		require.Equal(t, campaign.App.Call(http.MethodGet, campaign.Path()+"/me", token, "").Get("next_draw_at").Str, next)
		return next
	}

	require.Empty(t, nextAfterADraw("default"))
	require.Contains(t, nextAfterADraw("default"), "-01T00:00:00Z")
	require.NotEmpty(t, nextAfterADraw("slow"))
}
