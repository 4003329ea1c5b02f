package award_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

const (
	secrets = `shared_code: SPIN10, url: "https://shop.example/hidden-offer", metadata: {sku: secret-sku, points: 10}`
	voucher = "total: 1000, description: Ten off, " + secrets
)

func requireNoSecret(t *testing.T, where string, reply apptest.Reply) {
	t.Helper()
	for _, secret := range []string{"SPIN10", "hidden-offer", "secret-sku"} {
		require.NotContains(t, reply.Expect(http.StatusOK).Body, secret, where)
	}
}

func myAwards(app *apptest.App, player string) apptest.Reply {
	return app.Call(http.MethodGet, "/v1/"+app.Tenant+"/me/awards", app.Token(player, ""), "").Expect(http.StatusOK)
}

func TestAWinnerGetsThePrizesCodeLinkAndMetadata(t *testing.T) {
	t.Parallel()
	campaign := apptest.Start(t).Campaign(gifts(voucher))

	for _, player := range []string{"first to win", "second to win"} {
		answer := campaign.DrawKeyed(player, "key").Expect(http.StatusOK)
		require.Equal(t, "Ten off", answer.Get("prize.description").Str)
		require.Equal(t, answer.Body, campaign.DrawKeyed(player, "key").Body, "a replay")
		for _, award := range []string{answer.Get("award").Raw, myAwards(campaign.App, player).Get("items.0").Raw} {
			require.Contains(t, award, `"code":"SPIN10"`)
			require.Contains(t, award, `"url":"https://shop.example/hidden-offer"`)
			require.Contains(t, award, `"metadata":{"points":10,"sku":"secret-sku"}`)
		}
	}
	require.Contains(t, campaign.Admin(http.MethodGet, "/awards.csv", "").Body, "SPIN10")
}

func TestNobodyButWinnersAndTheOperatorSeesAPrizesSecrets(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(gifts(voucher))
	award := win(campaign, "alice")

	public := campaign.Path()
	for _, path := range []string{"/v1/" + app.Tenant + "/campaigns", public, public + "/odds", public + "/winners", "/play/" + app.Tenant + "/" + campaign.ID} {
		requireNoSecret(t, path, app.Call(http.MethodGet, path, "", ""))
	}
	require.Equal(t, "Ten off", app.Call(http.MethodGet, public, "", "").Get("prizes.0.description").Str)
	requireNoSecret(t, "another player's awards", myAwards(app, "bob"))

	asSupport := func(path string) apptest.Reply {
		return app.Call(http.MethodGet, "/v1/"+app.Tenant+"/admin"+path, app.Own(apptest.SupportKey), "")
	}
	own := "/campaigns/" + campaign.ID
	for _, path := range []string{"/campaigns", own, own + "/awards", own + "/awards.csv", own + "/draws?player=alice", "/players/awards?player=alice"} {
		requireNoSecret(t, path, asSupport(path))
	}
	require.True(t, asSupport(own+"/awards").Get("items.0.code_hidden").Bool())
	require.Equal(t, "SPIN10", asSupport(own+"/awards/"+award.id).Get("code").Str)
	asSupport(own+"/history").Refused(http.StatusForbidden, lottery.Forbidden)
	require.Equal(t, "SPIN10", campaign.Read().Definition.Prizes[0].SharedCode)

	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	requireNoSecret(t, "the proof", campaign.Admin(http.MethodGet, "/proof", ""))
}

func TestAnAwardKeepsWhatItWasWonWith(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(gifts("total: 1000"))
	other := campaign.Via(app.Another())

	codes := []string{"", "A", "B", "B", "", "A"}
	for i, code := range codes {
		campaign.Save(gifts("total: 1000, shared_code: UNWON")).Expect(http.StatusOK)
		other.Save(gifts(fmt.Sprintf("total: 1000, shared_code: %q", code))).Expect(http.StatusOK)
		if i == 3 {
			require.NoError(t, app.Redis("FLUSHALL").Error())
		}
		for j, via := range []*apptest.Campaign{campaign, other, campaign} {
			require.Equal(t, code, via.DrawKeyed(apptest.Player(i), fmt.Sprint(j)).Expect(http.StatusOK).Get("award.code").Str)
		}
	}

	for i, code := range codes {
		require.Equal(t, code, campaign.DrawKeyed(apptest.Player(i), "0").Get("award.code").Str)
		for _, award := range myAwards(app, apptest.Player(i)).Get("items").Array() {
			require.Equal(t, code, award.Get("code").Str)
		}
	}
	var stored int
	require.NoError(t, app.DB().QueryRow(t.Context(), "SELECT count(*) FROM prize_terms").Scan(&stored))
	require.Equal(t, 4, stored, "terms are stored once for all the awards that share them")
}

func TestEditsAmongDrawsGiveEachAnswerTheTermsOnRecord(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(gifts("total: 1000"))

	replies := apptest.AtOnce(400, func(n int) apptest.Reply {
		if n%40 == 0 {
			campaign.Save(gifts(fmt.Sprintf("total: 1000, shared_code: C%d", n)))
		}
		return campaign.Draw(apptest.Player(n))
	})

	onRecord := map[string]string{}
	for _, award := range campaign.Awards() {
		if award.Code != nil {
			onRecord[award.ID.String()] = *award.Code
		}
	}
	require.NotEmpty(t, onRecord)
	for _, reply := range replies {
		require.Equal(t, onRecord[reply.Expect(http.StatusOK).Get("award.id").Str], reply.Get("award.code").Str)
	}
}

func TestOnlyTheFirstWinWithNewTermsReadsThem(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	plain, withTerms := app.Campaign(gifts("total: 5")), app.Campaign(gifts(voucher))
	win(withTerms, "alice")

	lock, err := app.DB().Begin(t.Context())
	require.NoError(t, err)
	defer lock.Rollback(t.Context()) //nolint:errcheck // it only frees the connection
	_, err = lock.Exec(t.Context(), "LOCK prize_terms")
	require.NoError(t, err)

	require.Equal(t, "win", plain.Draw("bob").Outcome())
	require.Equal(t, "SPIN10", withTerms.Draw("bob").Get("award.code").Str)
}

func TestSavingTheSameMetadataAgainChangesNothing(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(gifts("total: 1"))
	const definition = `{"mode": "first_come", "levels": [{"level": "default", "max_draws": 1}], "prizes": [{"id": "gift", "total": 1, "claim": [],
		"metadata": {"zz": 1e3, "a": [-0, 9.90, 12345678901234567890123, null, true, "<é\u2028>"], "bbb": {}}}]}`

	saved := campaign.Admin(http.MethodPut, "", definition).Expect(http.StatusOK)

	require.Equal(t, saved.Get("version").Int(), campaign.Admin(http.MethodPut, "", definition).Get("version").Int())
	answer := campaign.Draw("alice")
	require.Equal(t, "12345678901234567890123", answer.Get("award.metadata.a.2").Raw)
	require.False(t, answer.Get("award.needs_claim").Bool())
}

func TestAClaimMustFillTheFieldsThatThePrizeListedWhenItWasWon(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(gifts("total: 5, claim: [email, size]"))
	award := win(campaign, "alice")
	campaign.Save(gifts("total: 5, claim: [address]")).Expect(http.StatusOK)
	require.Equal(t, `["email","size"]`, myAwards(campaign.App, "alice").Get("items.0.claim_fields").Raw)

	for body, blank := range map[string]string{
		``:                                      `["details.email","details.size"]`,
		`{"details": {"email": "a@b.example"}}`: `["details.size"]`,
		`{"details": {"email": "\u3000\u200b ", "size": "M"}}`: `["details.email"]`,
	} {
		require.Equal(t, blank, award.claim(body).Refused(http.StatusUnprocessableEntity, lottery.Invalid).Get("errors.#.field").Raw)
	}
	won{campaign, award.id, "bob"}.claim("").Refused(http.StatusNotFound, lottery.NotFound)
	require.Equal(t, "claimed", award.claim(`{"details": {"email": "a@b.example", "size": "M"}}`).Expect(http.StatusOK).Get("status").Str)
}

func TestAClaimOfOnlySpacesIsRefused(t *testing.T) {
	t.Parallel()
	award := win(apptest.NewTenant(t).Campaign(gifts("total: 1")), "alice")

	award.claim(`{"details": {"name": " ", "phone": " ", "address": "\n"}}`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	award.claim(`{"details": {"name": "Alice", "phone": ""}}`).Expect(http.StatusOK)
}

func TestStaffCorrectDetailsOnTheRecord(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(gifts("total: 5, claim: [name, address]"))
	award := win(campaign, "alice")
	award.claim(address).Expect(http.StatusOK)
	correct := func(award won, body string) apptest.Reply {
		return campaign.Admin(http.MethodPut, "/awards/"+award.id+"/details", body)
	}
	const moved = `{"details": {"name": "张伟", "address": "2 Low St"}, "reason": "ticket 7"}`

	correct(award, `{"details": {"address": "2 Low St"}}`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	app.Call(http.MethodPut, "/v1/"+app.Tenant+"/admin/campaigns/"+campaign.ID+"/awards/"+award.id+"/details", app.Own(apptest.SupportKey), moved).
		Refused(http.StatusForbidden, lottery.Forbidden)
	correct(award, moved).Expect(http.StatusOK)
	correct(award, moved).Expect(http.StatusOK)
	life := correct(award, `{"details": {"name": "Wei Zhang", "address": "2 Low St"}}`).Expect(http.StatusOK)

	require.Equal(t, "claimed", life.Get("status").Str)
	require.Equal(t, "2 Low St", life.Get("details.address").Str)
	require.Equal(t, `["claimed","corrected","corrected"]`, life.Get("steps.#.status").Raw)
	require.Equal(t, `["ops","ticket 7",["address"]]`, life.Get("steps.1.[author.name,note,fields]").Raw)

	onBehalf := correct(win(campaign, "bob"), moved).Expect(http.StatusOK)
	require.Equal(t, `["claimed","ops"]`, onBehalf.Get("[status,steps.0.author.name]").Raw)

	voided := win(campaign, "carol")
	voided.step("void", `{"reason": "refunded"}`).Expect(http.StatusOK)
	correct(voided, moved).Refused(http.StatusConflict, lottery.Conflict)

	app.Admin(http.MethodPost, "/players/erase", `{"player": "alice"}`).Expect(http.StatusOK)
	correct(award, moved).Refused(http.StatusConflict, lottery.Conflict)
	require.NotContains(t, award.life().Body, " St")
}
