package api_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// publicPaths lists all that is the same for everybody.
func publicPaths(campaign *apptest.Campaign) []string {
	return []string{"/play/shop/" + campaign.ID, "/v1/shop/campaigns", campaign.Path(), campaign.Path() + "/odds", campaign.Path() + "/winners"}
}

func TestAChangeShowsAtOnceWhereItWasMadeAndWithinASecondElsewhere(t *testing.T) {
	t.Parallel()
	const definition = "{title: %s, mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [{id: gift, name: %[1]s, total: 9}]}"
	here := apptest.Start(t)
	elsewhere, campaign := here.Another(), here.Campaign(fmt.Sprintf(definition, "Before"))
	requireShown := func(app *apptest.App, text string) {
		for _, path := range publicPaths(campaign)[:4] {
			require.Contains(t, app.Call(http.MethodGet, path, "", "").Body, text, path)
		}
	}
	requireShown(here, "Before")
	requireShown(elsewhere, "Before")

	campaign.Save(fmt.Sprintf(definition, "After")).Expect(http.StatusOK)
	requireShown(here, "After")
	time.Sleep(time.Second)
	requireShown(elsewhere, "After")

	campaign.Admin(http.MethodDelete, "", "").Expect(http.StatusNoContent)
	here.Call(http.MethodGet, campaign.Path(), "", "").Refused(http.StatusNotFound, lottery.NotFound)
	campaign.Save(fmt.Sprintf(definition, "Again")).Expect(http.StatusCreated)
	requireShown(here, "Again")
}

func TestOnlyWhatIsTheSameForEverybodyMayBeCached(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(apptest.FirstCome(9))

	for _, path := range publicPaths(campaign) {
		require.Contains(t, app.Call(http.MethodHead, path, "", "").Expect(http.StatusOK).Header.Get("Cache-Control"), "public", path)
	}
	for _, path := range publicPaths(campaign)[1:] {
		first := app.Call(http.MethodGet, path, "", "")
		require.Equal(t, "*", first.Header.Get("Access-Control-Allow-Origin"))
		app.Call(http.MethodGet, path, "", "", "If-None-Match", first.Header.Get("ETag")).Expect(http.StatusNotModified)
	}
	for _, path := range []string{campaign.Path() + "/me", "/v1/shop/me/awards", "/v1/shop/campaigns/none/me"} {
		for _, token := range []string{apptest.Token("ann", ""), ""} {
			require.Equal(t, "no-store", app.Call(http.MethodGet, path, token, "").Header.Get("Cache-Control"), path)
		}
	}
}

func TestThePageIsKeptForEachLanguage(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	path := "/play/" + app.Tenant + "/" + app.Campaign(apptest.FirstCome(9)).ID

	for _, ask := range []struct{ query, accepted, want string }{{"", "", "en"}, {"", "zh-CN", "zh-Hans"}, {"?lang=en", "zh-CN", "en"}} {
		page := app.Call(http.MethodGet, path+ask.query, "", "", "Accept-Language", ask.accepted)
		require.Contains(t, page.Body, `lang="`+ask.want+`"`)
		require.Equal(t, ask.want, page.Header.Get("Content-Language"))
		require.Contains(t, page.Header.Get("Vary"), "Accept-Language")
	}
}

func TestAQueryChoosesAPageAndNothingElse(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	app.Campaign(apptest.FirstCome(9))
	app.Campaign(apptest.FirstCome(9))
	list := func(query string) apptest.Reply {
		return app.Call(http.MethodGet, "/v1/"+app.Tenant+"/campaigns?"+query, "", "")
	}

	first := list("limit=1&utm=1")
	second := list("after=" + first.Get("next").Str + "&limit=01")

	require.Equal(t, []any{first.Get("items.0.id").Str, second.Get("items.0.id").Str}, list("utm=2").Get("items.#.id").Value())
	for _, query := range []string{"limit=0", "limit=1001", "limit=x", "after=%00"} {
		list(query).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
		app.Call(http.MethodGet, "/v1/"+app.Tenant+"/me/awards?"+query, app.Token("ann", ""), "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	}
}

func TestTheRoutesOfAVisitAreDocumented(t *testing.T) {
	t.Parallel()
	paths := apptest.NewTenant(t).Call(http.MethodGet, "/openapi.json", "", "").Get("paths").Map()

	for _, path := range []string{"/campaigns", "/campaigns/{id}", "/campaigns/{id}/odds", "/campaigns/{id}/winners", "/campaigns/{id}/me", "/me/awards"} {
		responses := paths["/v1/{tenant}"+path].Get("get.responses")
		require.Contains(t, responses.Get("200.content").Raw, "#/components/schemas/", path)
		require.Contains(t, responses.Get("4XX").Raw, "Problem", path)
	}
}
