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

func asBackend(campaign *apptest.Campaign, path, body string) apptest.Reply {
	return campaign.App.Call(http.MethodPost, "/v1/"+campaign.App.Tenant+"/admin/campaigns/"+campaign.ID+path, campaign.App.Own(apptest.BackendKey), body)
}

// items writes a body of n orders, each from the format and its number.
func items(n int, format string) string {
	orders := make([]string, n)
	for i := range orders {
		orders[i] = fmt.Sprintf(format, i)
	}
	return `{"items": [` + strings.Join(orders, ",") + `]}`
}

func TestABackendDrawsForManyPlayersAndABadItemFailsAlone(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign("{mode: first_come, levels: [{level: default, max_draws: 2}], prizes: [{id: gift, total: 5000}]}")
	own := campaign.DrawKeyed("9007199254740993", "order-1")

	reply := asBackend(campaign, "/draws", `{"items": [
		{"player": 9007199254740993, "key": "order-1"},
		{"player": "a\nb"}, {"player": 1.5}, {"player": "bo", "kye": "x"}, {"player": "bo", "count": 0}, 7,
		{"player": "bo", "count": 2, "level": null}, {"player": "bo"}]}`).Expect(http.StatusOK)

	require.Equal(t, own.Get("award").Raw, reply.Get("items.0.award").Raw)
	require.True(t, reply.Get("items.0.replayed").Bool())
	require.JSONEq(t, `["invalid", "invalid", "invalid", "invalid", "invalid", "draw_limit"]`, reply.Get("items.#.error.code").Raw)
	require.JSONEq(t, `["win", "win"]`, reply.Get("items.6.draws.#.outcome").Raw)
	require.Len(t, campaign.Awards(), 3)

	require.EqualValues(t, 1000, asBackend(campaign, "/draws", items(1000, `{"player": %d}`)).Get("items.#.award|#").Int())
	asBackend(campaign, "/draws", `{"player": "bo"}`).Refused(http.StatusConflict, lottery.DrawLimit)
	asBackend(campaign, "/draws", items(1001, `{"player": %d}`)).Refused(http.StatusRequestEntityTooLarge, lottery.TooLarge)
	asBackend(campaign, "/draws", items(101, `{"player": %d, "count": 100}`)).Refused(http.StatusRequestEntityTooLarge, lottery.TooLarge)
	asBackend(campaign, "/draws", `{"items": [`).Refused(http.StatusBadRequest, lottery.Malformed)
	asBackend(&apptest.Campaign{App: campaign.App, ID: "none"}, "/draws", items(2, `{"player": %d}`)).Refused(http.StatusNotFound, lottery.NotFound)
	campaign.App.Call(http.MethodPost, "/v1/"+campaign.App.Tenant+"/admin/campaigns/"+campaign.ID+"/draws", campaign.App.Own(apptest.SupportKey), `{"player": 1}`).
		Refused(http.StatusForbidden, lottery.Forbidden)
	require.EqualValues(t, 1003, campaign.Read().Stats.Draws)
}

func TestATakeBackThatComesFirstCancelsItsGrant(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign("{mode: first_come, levels: [{level: default, max_draws: 0}], prizes: [{id: gift, total: 100}]}")
	const grant, refund = `{"player": "ann", "reference": "refunded", "draws": 3}`, `{"player": "ann", "reference": "refunded"}`
	const first, repeat = `{"draws": 0, "granted": 1, "cancelled": true}`, `{"draws": 0, "granted": 1, "cancelled": true, "replayed": true}`
	asBackend(campaign, "/grants", `{"player": "ann", "reference": "kept", "draws": 1}`).Expect(http.StatusOK)

	require.JSONEq(t, first, asBackend(campaign, "/grants/take-back", refund).Body)
	app.Redis("FLUSHALL")
	asBackend(campaign, "/grants", `{"player": "bo", "reference": "refunded", "draws": 3}`).Refused(http.StatusConflict, lottery.Conflict)
	require.JSONEq(t, first, asBackend(campaign, "/grants", grant).Body)

	app.Redis("FLUSHALL")
	require.JSONEq(t, repeat, asBackend(campaign, "/grants", grant).Body)
	require.JSONEq(t, repeat, asBackend(campaign, "/grants/take-back", refund).Body)
	campaign.Draw("ann").Expect(http.StatusOK)
	campaign.Draw("ann").Refused(http.StatusConflict, lottery.DrawLimit)
}

func TestAGrantIsGivenOnceAndOnlyItsUnspentDrawsComeBack(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign("{mode: first_come, levels: [{level: default, max_draws: 0}], prizes: [{id: gift, total: 100}]}")
	const grant, refund = `{"player": "ann", "reference": 1001, "draws": 3}`, `{"player": "ann", "reference": "1001"}`
	campaign.Draw("ann").Refused(http.StatusConflict, lottery.DrawLimit)

	require.JSONEq(t, `{"draws": 3, "granted": 3}`, asBackend(campaign, "/grants", grant).Body)
	campaign.Draw("ann").Expect(http.StatusOK)
	app.Redis("FLUSHALL")
	require.JSONEq(t, `{"draws": 3, "granted": 2, "replayed": true}`, asBackend(campaign, "/grants", grant).Body)
	require.JSONEq(t, `{"draws": 2, "granted": 0}`, asBackend(campaign, "/grants/take-back", refund).Body)
	require.JSONEq(t, `{"draws": 2, "granted": 0, "replayed": true}`, asBackend(campaign, "/grants/take-back", refund).Body)
	campaign.Draw("ann").Refused(http.StatusConflict, lottery.DrawLimit)

	mixed := asBackend(campaign, "/grants", `{"items": [{"player": "bo", "reference": 1001, "draws": 3},
		{"player": "bo", "reference": "a"}, {"player": "bo", "draws": 1}, {"player": "bo", "reference": "b", "draws": 5}]}`)
	require.JSONEq(t, `["conflict", "invalid", "invalid"]`, mixed.Get("items.#.error.code").Raw)
	require.EqualValues(t, 5, campaign.Admin(http.MethodGet, "/standing?player=bo", "").Get("draws_left").Int())
	require.EqualValues(t, 1000, asBackend(campaign, "/grants", items(1000, `{"player": "cy", "reference": %d, "draws": 1}`)).Get("items.999.granted").Int())

	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	asBackend(campaign, "/grants", grant).Refused(http.StatusConflict, lottery.Ended)
}

func BenchmarkBackendDraws(b *testing.B) {
	campaign := apptest.Start(b).Campaign("{mode: weighted, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: unlimited, chance: 1%}]}")
	for n := 0; b.Loop(); n++ {
		asBackend(campaign, "/draws", items(1000, fmt.Sprintf(`{"player": "%d-%%d", "key": "k"}`, n))).Expect(http.StatusOK)
	}
	b.ReportMetric(float64(campaign.Read().Stats.Draws)/b.Elapsed().Seconds(), "draws/s")
}
