package award_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/service/award"
	"tombola/internal/testing/apptest"
)

func winners(campaign *apptest.Campaign) apptest.Reply {
	return campaign.App.Call(http.MethodGet, campaign.Path()+"/winners", "", "").Expect(http.StatusOK)
}

func TestWinnersLeaveOutVoidedErasedAndConsolation(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(`{mode: first_come, lose_after_sell_out: true, levels: [{level: default, max_draws: unlimited}],
		prizes: [{id: gift, name: Gift, total: 4}, {id: sticker, total: unlimited, consolation: true}]}`)
	win(campaign, "alice@example.com")
	win(campaign, "victor").step("void", `{"reason": "fraud"}`).Expect(http.StatusOK)
	win(campaign, "erica")
	win(campaign, "bo")
	require.Equal(t, "sticker", campaign.Draw("carol").Get("prize.id").String())
	app.Admin(http.MethodPost, "/players/erase", `{"player": "erica"}`).Expect(http.StatusOK)

	require.JSONEq(t, `{"items": [
		{"player": "***", "prize": {"id": "gift", "name": "Gift"}},
		{"player": "a***", "prize": {"id": "gift", "name": "Gift"}}]}`, winners(campaign).Body)
}

func TestWinnersDoNotShowThePaceOfMoments(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(`{mode: moments, duration: 24h, levels: [{level: default, max_draws: unlimited}],
		prizes: [{id: gift, total: 10000000}]}`)
	winAs := func(player string, n int) {
		for range n {
			apptest.Eventually(t, "a win", func() bool { return campaign.Draw(player).Outcome() == "win" })
		}
	}
	winAs("early", 12)
	_, err := app.DB().Exec(t.Context(), "UPDATE awards SET won_at = won_at - interval '3 hours'")
	require.NoError(t, err)
	winAs("later", 30)

	require.JSONEq(t, `["e***", "e***", "e***", "e***", "e***"]`, winners(campaign).Get("items.#.player").Raw)

	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	apptest.Eventually(t, "the latest winners", func() bool { return winners(campaign).Get("items.#").Int() == award.MaxWinners })
	require.Equal(t, "l***", winners(campaign).Get("items.0.player").String())
}

func TestExpiredAwardsLeaveTheWinners(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(gifts("total: 5, claim_within: 1h"))
	win(campaign, "claimed").claim(address).Expect(http.StatusOK)
	win(campaign, "expired")
	win(campaign, "overdue")
	win(campaign, "waiting")
	_, err := app.DB().Exec(t.Context(), `UPDATE awards
		SET claim_by = now() - interval '1 second', status = CASE player WHEN 'expired' THEN 'expired' ELSE status END WHERE player <> 'waiting'`)
	require.NoError(t, err)

	require.JSONEq(t, `["w***", "c***"]`, winners(campaign).Get("items.#.player").Raw)
}
