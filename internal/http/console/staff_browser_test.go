package console_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
	"tombola/lottery"
)

func TestAMessageOfSuccessIsTrueAndNamesWhomItIsAbout(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(`{title: Spring, mode: first_come, levels: [{level: default, max_draws: 9}], prizes: [{id: pot, name: "<b>Pot</b>", total: 9}]}`)
	awardOf := func(player string) string { return "/awards/" + campaign.Draw(player).Get("award.id").Str }
	base, anns, bobs, cats := "/campaigns/"+campaign.ID, awardOf("ann"), awardOf("bob"), awardOf("cat")
	d := openDesk(t, app, base+"/awards")

	d.fill("search", " ann\u00a0")
	d.press("#find")
	d.AwaitText(".chips", "All 1")
	d.press("td a")
	d.fill("note", "parcel 2")
	app.Call(http.MethodPost, "/v1/"+app.Tenant+"/admin"+base+anns+"/fulfil", app.Own(apptest.BackendKey), `{"note": "parcel 1"}`).Expect(http.StatusOK)
	d.press("#fulfil")
	d.AwaitText("#notice.warning", "had already fulfilled the “<b>Pot</b>” of ann. Do not send it again. Your note was not kept: parcel 2")

	d.press("#void")
	d.AwaitText(named("reason")+" + .fault", "Fill this in")
	d.fill("reason", "returned")
	d.Click("[name=restock]")
	d.press("#void")
	require.Contains(t, d.question(), "that ann won")
	d.AwaitText("#notice.good", "Its unit is back in stock")

	d.visit("/players")
	d.fill("player", "bob ")
	d.press("#find")
	require.Regexp(t, `Spring\s+Won`, d.Text("#found tbody"))
	d.press("#block")
	d.AwaitText("#notice.good", "bob is blocked")
	campaign.Draw("bob").Refused(http.StatusForbidden, lottery.Blocked)
	d.visit("/players/blocked")
	d.fill("player", "Bob")
	d.press("#block")
	d.AwaitText("#notice.warning", "nobody has drawn under it")
	d.press(`#blocks [value="bob"]`)
	d.AwaitText("#notice.good", "bob may draw again")

	d.visit("/players?player=bob")
	d.press("#erase")
	d.AwaitText("#question", "Erase the personal data of bob?")
	d.AwaitText("#question", "Awards not yet fulfilled: 1")
	d.press("#confirm")
	d.AwaitText("#notice.good", "Erased bob. Draws: 1. Awards: 1.")
	require.Empty(t, campaign.Admin(http.MethodGet, bobs, "").Get("player").Str)
	d.visit("/players/erase?player=bob")
	d.press("#confirm")
	d.AwaitText("#notice.warning", "Nothing was erased")

	d.visit(base + cats)
	d.fill("reason", "fraud")
	d.Click("[name=restock]")
	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	d.press("#void")
	d.AwaitText("#notice.warning", "It was not restocked, as the campaign has ended")
}

func TestAnImportShowsWhatItReadAsksAndCanBeUndone(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(`{mode: first_come, levels: [{level: default, max_draws: 1}],
		prizes: [{id: five, name: 5 off, codes: true}, {id: hundred, name: 100 off, codes: true}]}`)
	totals := func() string { return campaign.Admin(http.MethodGet, "", "").Get("stats.prizes.#.total").Raw }
	d := openDesk(t, app, "/campaigns/"+campaign.ID+"/imports")
	require.Empty(t, d.value("target"), "no prize is chosen for the visitor")

	d.fill("target", "codes hundred")
	d.preview("rounded.csv", "code\n1.2345E+19\n")
	d.AwaitText("#refusal", "Line 2")
	d.press("#another")
	require.Equal(t, "codes hundred", d.value("target"))

	d.preview("cards.csv", "card,pin\nGC-48213,7741\nGC-90577,1038\nGC-13904,5562\n")
	d.AwaitText("#question", "Which column is meant?")
	d.CheckAccessibility()
	d.press(`#question [value="column=1+2"]`)
	d.AwaitText("#would-add", "3")
	d.AwaitText("#waiting", "GC-13904")
	d.CheckAccessibility()
	require.JSONEq(t, "[0, 0]", totals())
	d.pressTwice("#import")
	d.AwaitText("#notice.good", "Imported 3 from cards.csv: Voucher codes for 100 off")
	require.JSONEq(t, "[0, 3]", totals())

	d.press(".imports .danger")
	require.Contains(t, d.question(), "cards.csv")
	d.AwaitText("#notice.good", "Withdrew 3")
	require.JSONEq(t, "[0, 0]", totals())
}

func TestTheOverviewIsLiveOrSaysThatItIsNot(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(apptest.FirstCome(7))
	overview := "/campaigns/" + campaign.ID
	d := openDesk(t, app, overview)

	d.press("#pause")
	d.AwaitText("#notice", "is paused")
	campaign.Admin(http.MethodPost, "/resume", "").Expect(http.StatusOK)
	campaign.DrawWith(apptest.Token("ann", ""), "", `{"count": 7}`).Expect(http.StatusOK)
	d.AwaitText("#draws", "7")
	d.AwaitText("h1", "Sold out")
	require.True(t, d.has("#pause"))
	require.False(t, d.has("#notice"))

	browser.Eval[bool](d.Tab, `fetch("/console/sign-out", {method: "POST"}).then((answer) => answer.ok)`)
	d.AwaitText("#stale-session", "Your session has ended")
	d.press("#stale-session a")
	d.signIn(apptest.AdminKey)

	d.Open("data:text/html," + url.PathEscape(`<a href="`+app.URL+"/console"+overview+`">From another site</a>`))
	d.press("a")
	d.AwaitText("#draws", "7")
	app.Kill()
	d.AwaitText("#stale-server", "out of date")
}

func TestAWebhookIsAddedOnceAndItsFailuresNameTheirAwards(t *testing.T) {
	t.Parallel()
	app := apptest.StartWith(t, loopbackHooks)
	d := openDesk(t, app, "/webhooks")

	d.fill("url", "shop.example")
	d.press("#add")
	d.AwaitText(named("url")+" + .fault", "Give an address like")
	d.fill("url", receiver(t, http.StatusInternalServerError))
	d.press("#add")
	secret := d.Text("#secret code")
	d.Reload()
	require.Equal(t, secret, d.Text("#secret code"))
	endpoints := app.Admin(http.MethodGet, "/webhooks", "").Get("items").Array()
	require.Len(t, endpoints, 1)

	award := app.Campaign(apptest.FirstCome(2)).Draw("ann").Get("award.id").Str
	apptest.Eventually(t, "a failed attempt", func() bool {
		log := app.Admin(http.MethodGet, "/webhooks/"+endpoints[0].Get("id").Str+"/deliveries?state=retrying", "")
		return log.Get(`items.#(type=="award.won")`).Exists()
	})
	d.press(`#log [href*="delivered"]`)
	d.AwaitText("#log", "No deliveries")
	d.press(`#log [href*="retrying"]`)
	d.press("#language")
	d.AwaitText("#log", "接收方返回 500")
	d.press("#log td a")
	d.AwaitText("#steps", award)
}
