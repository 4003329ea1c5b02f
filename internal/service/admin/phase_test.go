package admin_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestPauseResumeAndAFinalEnd(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(9))
	do := func(verb string) apptest.Reply { return campaign.Admin(http.MethodPost, "/"+verb, "") }

	require.Equal(t, "paused", do("pause").Get("state").Str)
	campaign.Draw("ann").Refused(http.StatusConflict, lottery.Paused)
	require.Equal(t, "paused", campaign.Save(apptest.FirstCome(10)).Get("state").Str)
	require.Equal(t, "running", do("resume").Get("state").Str)
	campaign.Draw("ann").Expect(http.StatusOK)
	require.False(t, campaign.Admin(http.MethodGet, "", "").Get("ended_at").Exists())
	ended := do("end")
	require.Equal(t, "ended", ended.Get("state").Str)
	require.Equal(t, campaign.Admin(http.MethodGet, "/history", "").Get(`items.#(action=="end").at`).Str, ended.Get("ended_at").Str)

	do("end").Expect(http.StatusOK)
	for _, refused := range []apptest.Reply{campaign.Draw("ann"), do("resume"), do("pause"), campaign.Save(apptest.FirstCome(11))} {
		refused.Refused(http.StatusConflict, lottery.Ended)
	}
}

func TestHistorySaysWhoDidWhatAndWhoLooked(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(9))
	campaign.Cache()
	campaign.Save(apptest.FirstCome(12)).Expect(http.StatusOK)

	first := campaign.Admin(http.MethodGet, "/history?limit=2", "")
	last := campaign.Admin(http.MethodGet, "/history?after="+first.Get("next").Str, "")

	require.JSONEq(t, `["create", "look"]`, first.Get("items.#.action").Raw)
	require.JSONEq(t, `[2, {"name": "ops", "source": "api", "address": "127.0.0.1"}, [{"field": "prizes[gift].total", "from": 9, "to": 12}]]`,
		last.Get("items.0.[version,author,differences]").Raw)
	require.Equal(t, "null", last.Get("next").Raw)
}

func TestTheEndOfItsTimeIsACampaignsFinalEntry(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(strings.Replace(apptest.FirstCome(9), "{", "{duration: 1s, ", 1))

	apptest.Eventually(t, "the final entry", func() bool {
		return campaign.Admin(http.MethodGet, "/history", "").Get("items.1.action").Str == "expire"
	})

	campaign.Draw("ann").Refused(http.StatusConflict, lottery.Ended)
	ended := campaign.Read()
	require.WithinDuration(t, ended.Definition.EndsAt, *ended.EndedAt, 0)
}

func TestADeletedCampaignsNameIsFreeInEveryProcess(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(apptest.FirstCome(0))
	other := campaign.Via(app.Another())
	other.Draw("ann").Refused(http.StatusConflict, lottery.SoldOut)

	campaign.Admin(http.MethodDelete, "", "").Expect(http.StatusNoContent)
	campaign.Draw("ann").Refused(http.StatusNotFound, lottery.NotFound)
	campaign.Save(apptest.FirstCome(1)).Expect(http.StatusCreated)

	require.Equal(t, "win", other.Draw("ann").Outcome())
}

func TestADeleteThatWasCutShortIsFinished(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign, ended := app.Campaign(apptest.FirstCome(1)), app.Campaign(apptest.FirstCome(1))
	ended.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	_, err := app.DB().Exec(t.Context(), "CREATE TABLE obstacles AS SELECT id FROM campaigns; ALTER TABLE obstacles ADD FOREIGN KEY (id) REFERENCES campaigns")
	require.NoError(t, err)
	campaign.Admin(http.MethodDelete, "", "").Expect(http.StatusInternalServerError)
	_, err = app.DB().Exec(t.Context(), "DROP TABLE obstacles; UPDATE versions SET at = at - interval '1 hour'")
	require.NoError(t, err)

	app.Another()

	apptest.Eventually(t, "the removal", func() bool { return campaign.Admin(http.MethodGet, "", "").Status == http.StatusNotFound })
	require.Equal(t, lottery.StateEnded, ended.Read().State)
}

func TestThePublicListHasOnlyCampaignsThatHaveStarted(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	create := func(id string, start time.Duration, stock string) *apptest.Campaign {
		campaign := &apptest.Campaign{App: app, ID: id}
		campaign.Save(`{mode: first_come, starts_at: ` + apptest.In(start) + `, levels: [{level: default, max_draws: 1}],
			prizes: [{id: gift, ` + stock + `}]}`).Expect(http.StatusCreated)
		return campaign
	}
	create("a-coming", time.Hour, "total: 1")
	create("b-running", -time.Hour, "total: 1")
	create("c-awaiting-codes", -time.Hour, "codes: true")
	create("d-called-off", time.Hour, "total: 1").Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	create("e-ended", -time.Hour, "total: 1").Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	create("f-coming", time.Hour, "total: 1")
	page := func(after string) string {
		return app.Call(http.MethodGet, "/v1/"+app.Tenant+"/campaigns?limit=1&after="+after, "", "").Get("[items.#.id,next]").Raw
	}

	require.JSONEq(t, `[["b-running"], "b-running"]`, page(""))
	require.JSONEq(t, `[["e-ended"], null]`, page("b-running"))
	require.EqualValues(t, 6, app.Admin(http.MethodGet, "/campaigns", "").Get("items.#").Int())
}
