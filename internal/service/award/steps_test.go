package award_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/service/award"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestAnAwardRemembersEachStep(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(gifts("total: 3, claim_within: 1h"))
	gift := win(campaign, "alice")
	require.Equal(t, "won", gift.life().Get("status").String())
	require.Equal(t, "1h0m0s", gift.life().Get("claim_by").Time().Sub(gift.life().Get("won_at").Time()).String())

	require.Equal(t, "claimed", gift.claim(address).Expect(http.StatusOK).Get("status").String())
	gift.step("fulfil", `{"note": "parcel 7"}`).Expect(http.StatusOK)
	gift.step("void", `{"reason": "refunded"}`).Expect(http.StatusOK)

	life := gift.life()
	require.JSONEq(t, `["claimed", "fulfilled", "voided"]`, life.Get("steps.#.status").Raw)
	require.JSONEq(t, `["player", "ops", "ops"]`, life.Get("steps.#.author.name").Raw)
	require.JSONEq(t, `["parcel 7", "refunded"]`, life.Get("steps.#.note").Raw)
	require.True(t, life.Get("steps.2.at").Time().After(life.Get("won_at").Time()))
	require.Equal(t, "张伟", life.Get("details.name").String())
	require.EqualValues(t, 2, remaining(campaign))

	gift.claim(address).Refused(http.StatusConflict, lottery.Conflict)
	gift.step("fulfil", "").Refused(http.StatusConflict, lottery.Conflict)
}

func TestTheFirstClaimStands(t *testing.T) {
	t.Parallel()
	gift := win(apptest.NewTenant(t).Campaign(gifts("total: 1")), "alice")

	replies := apptest.AtOnce(16, func(int) apptest.Reply { return gift.claim(address) })

	require.Equal(t, map[string]int{"claimed": 16}, replies.Count("status"))
	gift.claim(`{"details": {"name": "Mallory"}}`).Refused(http.StatusConflict, lottery.Conflict)
	gift.step("fulfil", "").Expect(http.StatusOK)
	gift.step("fulfil", "").Expect(http.StatusOK)
	require.Equal(t, "fulfilled", gift.claim(address).Expect(http.StatusOK).Get("status").String())
	require.EqualValues(t, 2, gift.life().Get("steps.#").Int())
}

func TestOnlyTheRightPeopleReachAnAward(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(gifts("total: 2"))
	draw := campaign.Draw("alice")
	gift := won{campaign, draw.Get("award.id").String(), "alice"}
	other := app.Campaign(gifts("total: 1"))
	win(other, "alice")

	won{campaign, gift.id, "bob"}.claim(address).Refused(http.StatusNotFound, lottery.NotFound)
	won{other, gift.id, "alice"}.claim(address).Refused(http.StatusNotFound, lottery.NotFound)
	won{campaign, draw.Get("id").String(), "alice"}.claim(address).Refused(http.StatusNotFound, lottery.NotFound)
	won{campaign, "nonsense", "alice"}.claim(address).Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	path := "/admin/campaigns/" + campaign.ID + "/awards/" + gift.id
	app.Call(http.MethodGet, "/v1/rival"+path, apptest.RivalKey, "").Refused(http.StatusNotFound, lottery.NotFound)
	app.Call(http.MethodGet, "/v1/shop"+path, apptest.SupportKey, "").Expect(http.StatusOK)
	app.Call(http.MethodPost, "/v1/shop"+path+"/void", apptest.SupportKey, `{"reason": "x"}`).Refused(http.StatusForbidden, lottery.Forbidden)
	app.Call(http.MethodPost, "/v1/shop"+path+"/fulfil", apptest.BackendKey, "").Expect(http.StatusOK)
}

func TestDetailsAreBoundedText(t *testing.T) {
	t.Parallel()
	gift := win(apptest.NewTenant(t).Campaign(gifts("total: 1")), "alice")
	var many []string
	for n := range lottery.MaxDetails + 1 {
		many = append(many, fmt.Sprintf(`"field%d": ""`, n))
	}

	for _, details := range []string{
		strings.Join(many, ","), `"": "x"`, `"name": 7`, `"name": "a\u0000"`, `"a\u0000": "x"`,
		`"name": "` + strings.Repeat("伟", award.MaxTextLength+1) + `"`,
	} {
		gift.claim(`{"details": {`+details+`}}`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	}
	gift.step("void", `{"reason": " "}`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	require.Equal(t, "claimed", gift.claim("").Expect(http.StatusOK).Get("status").String())
	gift.claim(`{"details": {}}`).Expect(http.StatusOK)
}

func TestTheListFiltersByStatus(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(gifts("total: 4"))
	win(campaign, "ann").claim(address).Expect(http.StatusOK)
	win(campaign, "bob")
	win(campaign, "cat").claim(address).Expect(http.StatusOK)
	list := func(query string) apptest.Reply { return campaign.Admin(http.MethodGet, "/awards?"+query, "") }

	require.JSONEq(t, `["bob"]`, list("status=won").Get("items.#.player").Raw)
	require.JSONEq(t, `[]`, list("status=voided").Get("items").Raw)
	first := list("status=claimed&limit=1")
	require.JSONEq(t, `["ann"]`, first.Get("items.#.player").Raw)
	require.JSONEq(t, `["cat"]`, list("status=claimed&after="+first.Get("next").String()).Get("items.#.player").Raw)
	list("status=lost").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
}
