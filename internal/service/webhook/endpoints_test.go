package webhook_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/service/webhook"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestEndpointsAreCheckedLimitedAndKeepTheirSecret(t *testing.T) {
	t.Parallel()
	app := start(t)
	rec := subscribe(t, app, accept)

	require.True(t, strings.HasPrefix(rec.endpoint.Secret, "whsec_"))
	list := app.Admin(http.MethodGet, "/webhooks", "")
	require.Equal(t, rec.URL, list.Get("items.0.url").String())
	require.NotContains(t, list.Body, "secret")
	app.Call(http.MethodGet, "/v1/shop/admin/webhooks", apptest.SupportKey, "").Refused(http.StatusForbidden, lottery.Forbidden)

	faulty := app.Admin(http.MethodPost, "/webhooks", `{"url": "hooks", "events": ["award.won", "award.lost"]}`)
	faulty.Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	require.Contains(t, faulty.Body, `"url"`)
	require.Contains(t, faulty.Body, `"events[1]"`)

	replies := apptest.AtOnce(2*webhook.MaxEndpoints, func(int) apptest.Reply { return app.Admin(http.MethodPost, "/webhooks", rec.definition()) })
	require.Equal(t, map[string]int{rec.URL: webhook.MaxEndpoints - 1}, replies.Count("url"))
	require.Equal(t, map[string]int{"conflict": webhook.MaxEndpoints + 1}, replies.Count("code"))
}

func TestEndpointsArePagedPastOneThatWasDeleted(t *testing.T) {
	t.Parallel()
	app := start(t)
	first, second, third := subscribe(t, app, accept), subscribe(t, app, accept), subscribe(t, app, accept)

	page := app.Admin(http.MethodGet, "/webhooks?limit=2", "")
	app.Admin(http.MethodDelete, second.path(), "").Expect(http.StatusNoContent)
	last := app.Admin(http.MethodGet, "/webhooks?limit=2&after="+page.Get("next").String(), "")

	require.JSONEq(t, fmt.Sprintf("[%q, %q]", first.URL, second.URL), page.Get("items.#.url").Raw)
	require.JSONEq(t, fmt.Sprintf("[%q]", third.URL), last.Get("items.#.url").Raw)
	require.Equal(t, "null", last.Get("next").Raw)
}

func TestTenantsSeeNothingOfEachOther(t *testing.T) {
	t.Parallel()
	app := start(t)
	asRival := func(method, path, body string) apptest.Reply {
		return app.Call(method, "/v1/rival/admin"+path, apptest.RivalKey, body)
	}
	theirs := "/webhooks/" + asRival(http.MethodPost, "/webhooks", newReceiver(t, accept).definition()).Expect(http.StatusCreated).Get("id").String()
	count := rows(t, app)
	campaign := app.Campaign(apptest.FirstCome(5))

	campaign.Draw("ada").Expect(http.StatusOK)
	require.Zero(t, count("webhook_outbox")+count("webhook_deliveries")+count("webhook_starts"), "the shop has no endpoint")

	ours := subscribe(t, app, accept)
	campaign.Draw("bob").Expect(http.StatusOK)
	redeliver := fmt.Sprintf("/deliveries/%s/redeliver", ours.awaitState(app, lottery.DeliveryDelivered).ID)

	require.JSONEq(t, `{"items": [], "next": null}`, asRival(http.MethodGet, theirs+"/deliveries", "").Body)
	require.EqualValues(t, 1, asRival(http.MethodGet, "/webhooks", "").Get("items.#").Int())
	asRival(http.MethodGet, ours.path()+"/deliveries", "").Refused(http.StatusNotFound, lottery.NotFound)
	asRival(http.MethodPost, ours.path()+redeliver, "").Refused(http.StatusNotFound, lottery.NotFound)
	asRival(http.MethodPost, theirs+redeliver, "").Refused(http.StatusNotFound, lottery.NotFound)
	asRival(http.MethodDelete, ours.path(), "").Refused(http.StatusNotFound, lottery.NotFound)
}

func TestOwnNetworkIsRefusedOnceTheConfigStopsAllowingIt(t *testing.T) {
	t.Parallel()
	app := start(t)
	rec := subscribe(t, app, accept, "award.won")
	campaign := app.Campaign(apptest.FirstCome(5))
	campaign.Draw("ada").Expect(http.StatusOK)
	rec.awaitState(app, lottery.DeliveryDelivered)

	app.Settings = ""
	app.WriteConfig(app.Text())
	apptest.Eventually(t, "the address to be refused", func() bool {
		return strings.Contains(app.Admin(http.MethodPost, "/webhooks", rec.definition("unknown")).Body, "webhooks.allow_networks")
	})
	app.Admin(http.MethodPost, "/webhooks", rec.definition()).Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	campaign.Draw("bob").Expect(http.StatusOK)
	refused := rec.awaitState(app, lottery.DeliveryRetrying)
	require.Contains(t, refused.Failure, "webhooks.allow_networks")
	require.Equal(t, "url_private", refused.Cause.Key)
	require.Len(t, rec.received(), 1)
}

func TestOldLogAndDeletedEndpointsArePruned(t *testing.T) {
	t.Parallel()
	app := start(t)
	kept, deleted := subscribe(t, app, accept), subscribe(t, app, refuse)
	app.Campaign(apptest.FirstCome(5)).Draw("ada").Expect(http.StatusOK)
	apptest.Eventually(t, "both deliveries", func() bool { return len(kept.log(app, "state=delivered")) == 2 })
	deleted.awaitState(app, lottery.DeliveryRetrying)

	app.Admin(http.MethodDelete, deleted.path(), "").Expect(http.StatusNoContent)
	app.Admin(http.MethodGet, deleted.path()+"/deliveries", "").Refused(http.StatusNotFound, lottery.NotFound)
	execute(t, app, `UPDATE webhook_endpoints SET deleted_at = deleted_at - interval '1 hour';
		UPDATE webhook_deliveries SET attempted_at = attempted_at - interval '31 days' WHERE type = 'campaign.started'`)

	count := rows(t, app)
	apptest.Eventually(t, "the endpoint to go", func() bool { return count("webhook_endpoints") == 1 })
	require.Equal(t, events{"award.won"}, kept.events(app))
	require.Equal(t, 1, count("webhook_deliveries"))
	require.Zero(t, count(fmt.Sprintf("river_job WHERE queue = '%s'", deleted.endpoint.ID)))
}
