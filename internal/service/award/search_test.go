package award_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestAwardsAreSearchedAndCounted(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(gifts("total: 4"))
	claimed := win(campaign, "ann")
	claimed.claim(address).Expect(http.StatusOK)
	win(campaign, "bob")
	win(campaign, "ann")
	get := func(path string) apptest.Reply { return campaign.Admin(http.MethodGet, path, "") }

	require.JSONEq(t, `["claimed", "won"]`, get("/awards?search=ann").Get("items.#.status").Raw)
	require.JSONEq(t, `["won"]`, get("/awards?search=ann&status=won").Get("items.#.status").Raw)
	require.JSONEq(t, `["ann"]`, get("/awards?search="+claimed.id).Get("items.#.player").Raw)
	require.JSONEq(t, `[]`, get("/awards?prize=other").Get("items").Raw)
	require.JSONEq(t, `{"total": 3, "by_status": {"won": 2, "claimed": 1}}`, get("/award-counts").Get("@this").Raw)
	require.EqualValues(t, 1, get("/award-counts?search=bob").Get("total").Int())
	get("/awards?search=%00").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	require.Equal(t, campaign.ID, app.Admin(http.MethodGet, "/players/campaigns?player=bob", "").Get("campaigns.0").Str)
	require.JSONEq(t, `[]`, app.Admin(http.MethodGet, "/players/campaigns?player=bob%20", "").Get("campaigns").Raw)
}

func TestARepeatedStepSaysThatItsNoteWasNotKept(t *testing.T) {
	t.Parallel()
	gift := win(apptest.NewTenant(t).Campaign(gifts("total: 1")), "ann")

	first, second := gift.step("fulfil", `{"note": "parcel 1"}`), gift.step("fulfil", `{"note": "parcel 2"}`).Expect(http.StatusOK)

	require.False(t, first.Get("unchanged").Exists())
	require.True(t, second.Get("unchanged").Bool())
	require.JSONEq(t, `["parcel 1"]`, second.Get("steps.#.note").Raw)
}
