package play_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

func TestRaffleIsFollowedFromItsTicketsToItsPick(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	for lang, words := range map[string]struct{ entered, held, waiting, picking, won, lost string }{
		"en": {"2 tickets", "You hold 3 tickets", "yet to be picked", "being picked", "You won", "You were not picked"},
		"zh": {"2 张奖券", "你持有 3 张奖券", "尚未开奖", "正在逐项开奖", "已中奖", "未能中奖"},
	} {
		campaign := app.Campaign(`{title: Summer raffle, mode: raffle, pick: by_hand, public_value: Friday's closing index, duration: 2d,
			levels: [{level: default, max_draws: 3}, {level: gold}],
			prizes: [{id: bike, name: Bicycle, total: 1, levels: [gold]}, {id: car, name: Car, total: 1, levels: [gold]}]}`)
		see := func(player, level, state, status string) {
			tab.Open("about:blank")
			tab.Open(pageURL(campaign) + "?lang=" + lang + "#token=" + app.Token(player+lang, level))
			tab.AwaitText("#status", status)
			look(t, tab, "raffle", state, lang)
		}
		campaign.DrawWith(app.Token("bob"+lang, "gold"), "", "").Expect(http.StatusOK)
		tab.Open(pageURL(campaign) + "?lang=" + lang + "#token=" + app.Token("ann"+lang, ""))
		tap(tab, ready)
		tap(tab, "#result-close")
		tab.Text("#several")
		look(t, tab, "raffle", "open", lang)
		tap(tab, "#several")
		tab.AwaitText("#result-name", words.entered)
		look(t, tab, "raffle", "entered", lang)
		tap(tab, "#result-close")
		tab.AwaitText("#status", words.held)

		campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
		see("ann", "", "closed", words.waiting)
		campaign.Admin(http.MethodPost, "/pick", `{"prize": "bike", "public_value": "4711.5"}`).Expect(http.StatusOK)
		see("ann", "", "picking", words.picking)
		campaign.Admin(http.MethodPost, "/pick", `{}`).Expect(http.StatusOK)
		see("ann", "", "lost", words.lost)
		see("bob", "gold", "won", words.won)
		tap(tab, ready)
		tab.AwaitText("#awards-title:focus + #awards", "Bicycle")
		require.Contains(t, tab.Text("#facts"), "4711.5")
	}
}
