package lookup_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestSupportFindsAPlayersGrantsAndMatchesThemToOrders(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(apptest.FirstCome(1))
	order := func(path string, items ...string) {
		reply := campaign.Admin(http.MethodPost, path, `{"items": [`+strings.Join(items, ",")+`]}`).Expect(http.StatusOK)
		require.NotContains(t, reply.Body, "error")
	}
	grant := func(player, reference string, draws int) string {
		return fmt.Sprintf(`{"player": %q, "reference": %q, "draws": %d}`, player, reference, draws)
	}
	search := func(query string) apptest.Reply {
		return app.Call(http.MethodGet, "/v1/"+app.Tenant+"/admin/campaigns/"+campaign.ID+"/grants?"+query, app.Own(apptest.SupportKey), "")
	}
	found := func(query string) string {
		return search(query).Expect(http.StatusOK).Get("items.#.[status,draws]").Raw
	}
	order("/grants", grant("ann", "kept", 1), grant("bo", "bo's", 9), grant("ann", "refunded", 2), grant("ann", "kept", 1))
	order("/grants/take-back", `{"player": "ann", "reference": "refunded"}`, `{"player": "ann", "reference": "late"}`, `{"player": "ann", "reference": "never"}`)
	order("/grants", grant("ann", "late", 3))

	require.JSONEq(t, `[["cancelled"], ["cancelled", 3], ["taken_back", 2], ["given", 1]]`, found("player=ann"))
	require.JSONEq(t, `[["given", 1]]`, found("player=ann&after="+search("player=ann&limit=3").Get("next").Str))
	require.JSONEq(t, `[["taken_back", 2]]`, found("player=ann&reference=refunded"))
	require.JSONEq(t, `[]`, found("player=bo&reference=refunded"))
	require.JSONEq(t, `[]`, found("reference=unheard-of"))
	late := search("reference=late").Get("items.0")
	require.False(t, late.Get("given_at").Time().Before(late.Get("taken_back_at").Time()), late.Raw)
	require.False(t, search("reference=never").Get("items.0.given_at").Exists())
	search("").Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	require.EqualValues(t, 4, erase(app, "ann").Get("grants").Int())
	order("/grants/take-back", `{"player": "ann", "reference": "kept"}`)
	require.JSONEq(t, `[]`, found("player=ann"))
	require.JSONEq(t, `[]`, found("player=ann&reference=kept"))
	require.JSONEq(t, `[["taken_back", 1]]`, found("reference=kept"))
	require.JSONEq(t, `[["given", 9]]`, found("player=bo"))
}

func TestADeletedCampaignLeavesNoGrants(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(apptest.FirstCome(1))
	campaign.Admin(http.MethodPost, "/grants", `{"player": "ann", "reference": 1, "draws": 1}`).Expect(http.StatusOK)

	campaign.Admin(http.MethodDelete, "", "").Expect(http.StatusNoContent)

	var left int
	require.NoError(t, app.DB().QueryRow(t.Context(), "SELECT count(*) FROM grants").Scan(&left))
	require.Zero(t, left)
}
