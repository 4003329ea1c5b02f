package api_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func sign(t *testing.T, method jwt.SigningMethod, secret any, claims jwt.MapClaims) string {
	token, err := jwt.NewWithClaims(method, claims).SignedString(secret)
	require.NoError(t, err)
	return token
}

func TestOnlyTheTenantsOwnLiveTokensDraw(t *testing.T) {
	t.Parallel()
	campaign := apptest.Start(t).Campaign(apptest.FirstCome(9))
	secret, later := []byte(apptest.PlayerSecret), time.Now().Add(time.Hour).Unix()

	for _, token := range []string{
		"",
		apptest.AdminKey,
		sign(t, jwt.SigningMethodHS256, secret, jwt.MapClaims{"sub": "ann", "exp": time.Now().Add(-time.Second).Unix()}),
		sign(t, jwt.SigningMethodHS256, secret, jwt.MapClaims{"sub": "ann"}),
		sign(t, jwt.SigningMethodHS256, secret, jwt.MapClaims{"sub": "a\nb", "exp": later}),
		sign(t, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, jwt.MapClaims{"sub": "ann", "exp": later}),
		sign(t, jwt.SigningMethodHS256, []byte(apptest.RivalSecret), jwt.MapClaims{"sub": "ann", "exp": later}),
	} {
		campaign.DrawWith(token, "", "").Refused(http.StatusUnauthorized, lottery.Unauthorized)
	}
	for _, sub := range []int64{9007199254740992, 9007199254740993} {
		campaign.DrawWith(sign(t, jwt.SigningMethodHS256, secret, jwt.MapClaims{"sub": sub, "exp": later}), "", "").Expect(http.StatusOK)
	}
	require.JSONEq(t, `["9007199254740992", "9007199254740993"]`, campaign.Admin(http.MethodGet, "/awards", "").Get("items.#.player").Raw)
}

func TestTenantsShareNothingButNames(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(apptest.FirstCome(1))
	rivals := "/v1/rival/admin/campaigns/" + campaign.ID
	token := sign(t, jwt.SigningMethodHS256, []byte(apptest.RivalSecret), jwt.MapClaims{"sub": "ann", "exp": time.Now().Add(time.Hour).Unix()})
	ours := campaign.DrawKeyed("ann", "k").Expect(http.StatusOK)

	app.Call(http.MethodGet, rivals, apptest.RivalKey, "").Refused(http.StatusNotFound, lottery.NotFound)
	app.Call(http.MethodGet, rivals, apptest.AdminKey, "").Refused(http.StatusUnauthorized, lottery.Unauthorized)
	require.Equal(t, "[]", app.Call(http.MethodGet, "/v1/rival/me/awards", token, "").Get("items").Raw)

	app.Call(http.MethodPut, rivals, apptest.RivalKey, campaign.Admin(http.MethodGet, "", "").Get("definition").Raw).Expect(http.StatusCreated)
	theirs := app.Call(http.MethodPost, "/v1/rival/campaigns/"+campaign.ID+"/draws", token, "", "Idempotency-Key", "k")
	require.Equal(t, "win", theirs.Outcome())
	require.NotEqual(t, ours.Get("id").Str, theirs.Get("id").Str)
}

func TestEveryDocumentedAdminRouteNeedsAKey(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	fill := strings.NewReplacer("{tenant}", "shop", "{", "", "}", "")
	guarded := 0

	for path, methods := range app.Call(http.MethodGet, "/openapi.json", "", "").Get("paths").Map() {
		for method := range methods.Map() {
			if strings.Contains(path, "/admin/") {
				app.Call(strings.ToUpper(method), fill.Replace(path), apptest.Token("ann", ""), "").Refused(http.StatusUnauthorized, lottery.Unauthorized)
				guarded++
			}
		}
	}
	require.Greater(t, guarded, 10)
}

func TestSupportNeverSeesTheScheduleOrChangesACampaign(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	path := "/v1/" + app.Tenant + "/admin/campaigns/" + app.Campaign(apptest.FirstCome(1)).ID

	for _, key := range []string{app.Own(apptest.SupportKey), app.Own(apptest.BackendKey)} {
		app.Call(http.MethodGet, path+"/awards", key, "").Expect(http.StatusOK)
		app.Call(http.MethodGet, path+"/cache", key, "").Refused(http.StatusForbidden, lottery.Forbidden)
		app.Call(http.MethodPost, path+"/end", key, "").Refused(http.StatusForbidden, lottery.Forbidden)
		app.Call(http.MethodPut, path, key, "{}").Refused(http.StatusForbidden, lottery.Forbidden)
	}
}

func TestAMonitorMayProbeWithHEAD(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)

	for _, path := range []string{"/healthz", "/readyz", "/", "/console", "/docs"} {
		app.Call(http.MethodHead, path, "", "").Expect(http.StatusOK)
	}
}

func TestAWrongMethodIsToldTheRightOnes(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(1))

	reply := campaign.Admin(http.MethodGet, "/end", "").Refused(http.StatusMethodNotAllowed, lottery.Malformed)

	require.Equal(t, "this route takes only OPTIONS, POST", reply.Get("detail").Str)
}

func TestOnlyPlayerRoutesAnswerOtherOrigins(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(apptest.FirstCome(1))
	fromPage := func(method, path string) http.Header {
		return app.Call(method, path, "", "", "Origin", "https://shop.example", "Access-Control-Request-Method", "POST").Header
	}

	require.Contains(t, fromPage(http.MethodOptions, campaign.Path()+"/draws").Get("Access-Control-Allow-Headers"), "If-None-Match,Idempotency-Key")
	for _, path := range []string{campaign.Path() + "/draws", "/v1/shop/campaigns/none/nowhere"} {
		require.Equal(t, "*", fromPage(http.MethodPost, path).Get("Access-Control-Allow-Origin"))
	}
	for _, method := range []string{http.MethodOptions, http.MethodGet} {
		require.Empty(t, fromPage(method, "/v1/shop/admin/campaigns").Get("Access-Control-Allow-Origin"))
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(apptest.FirstCome(9))
	token := apptest.Token("ann", "")

	invalid := campaign.Save("{mode: bingo, colour: red, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: -1}]}")
	invalid.Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	require.Subset(t, invalid.Get("errors.#.field").Value(), []any{"mode", "colour", "prizes[0].total"})
	campaign.Admin(http.MethodPut, "", "{").Refused(http.StatusBadRequest, lottery.Malformed)
	campaign.Admin(http.MethodGet, "/awards?limit=1001", "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	campaign.Admin(http.MethodGet, "/awards?after=x", "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	campaign.DrawWith(token, "", "count=2").Refused(http.StatusBadRequest, lottery.Malformed)
	campaign.DrawWith(token, "", `{"count": 0}`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	campaign.DrawWith(token, "", strings.Repeat(" ", 5000)).Refused(http.StatusRequestEntityTooLarge, lottery.TooLarge)
	campaign.DrawWith(token, strings.Repeat("k", 256), "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	for _, path := range []string{"/nowhere", "/v1/none/campaigns", "/v1/shop/campaigns/%00"} {
		app.Call(http.MethodGet, path, "", "").Refused(http.StatusNotFound, lottery.NotFound)
	}
	require.Zero(t, campaign.Read().Stats.Draws)
}

func TestThePublicSeesNoLiveCountOfMoments(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign("{mode: moments, duration: 1h, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 1000000}]}")
	before := app.Call(http.MethodGet, campaign.Path(), "", "").Expect(http.StatusOK)

	apptest.Eventually(t, "a win", func() bool { return campaign.Draw("ann").Outcome() == "win" })
	time.Sleep(time.Second) // The kept answer runs out.

	after := app.Call(http.MethodGet, campaign.Path(), "", "")
	require.Equal(t, before.Body, after.Body)
	before.Header.Del("Date")
	after.Header.Del("Date")
	require.Equal(t, before.Header, after.Header)
}

func TestAPlayersAwardsComeInPagesTheLatestFirst(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	token := app.Token("ann", "")
	var won, listed []any
	for range 2 {
		for _, id := range app.Campaign(apptest.FirstCome(9)).DrawWith(token, "", `{"count": 3}`).Get("draws.#.award.id").Array() {
			won = append([]any{id.Str}, won...)
		}
	}

	for next := gjson.Parse(`""`); next.Type != gjson.Null; {
		page := app.Call(http.MethodGet, "/v1/"+app.Tenant+"/me/awards?limit=2&after="+next.Str, token, "").Expect(http.StatusOK)
		listed, next = append(listed, page.Get("items.#.id").Value().([]any)...), page.Get("next")
	}

	require.Equal(t, won, listed)
}

func TestTheDocsPageNeedsNoInternet(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)

	page := app.Call(http.MethodGet, "/docs", "", "").Expect(http.StatusOK)

	require.Contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'self'")
	for _, asset := range []string{"/docs/start.js", "/docs/ui/swagger-ui.css", "/docs/ui/swagger-ui-bundle.js"} {
		require.Contains(t, page.Body, asset)
		app.Call(http.MethodGet, asset, "", "").Expect(http.StatusOK)
	}
	paths := app.Call(http.MethodGet, "/openapi.json", "", "").Get("paths").Map()
	require.True(t, paths["/v1/{tenant}/campaigns/{id}/draws"].Get("post.responses.200").Exists())
	require.True(t, paths["/v1/{tenant}/admin/campaigns/{id}"].Get("put.requestBody").Exists())
}

func TestBodiesAreJSONWhateverTheyAreCalledAndAnIntegerIsAPlayer(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(apptest.FirstCome(9))
	award := campaign.Draw("9007199254740993").Get("award.id").Str
	asCurlSends := []string{"Content-Type", "application/x-www-form-urlencoded"}

	campaign.Admin(http.MethodPost, "/awards/"+award+"/void", `{"reason": "test"}`, asCurlSends...).Expect(http.StatusOK)
	erased := app.Admin(http.MethodPost, "/players/erase", `{"player": 9007199254740993}`, asCurlSends...).Expect(http.StatusOK)

	require.EqualValues(t, 1, erased.Get("awards").Int())
}

func TestACampaignThatWaitsForCodesSaysSo(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: voucher, codes: true}]}")

	require.Contains(t, campaign.Draw("ann").Refused(http.StatusConflict, lottery.NotStarted).Get("detail").Str, "imported")
	require.Contains(t, campaign.Read().Notice, "voucher")
}
