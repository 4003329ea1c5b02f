package console_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/http/play"
	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

func TestACampaignGoesFromATemplateThroughATestToItsFirstParcel(t *testing.T) {
	t.Parallel()
	const prize = "<script>alert(1)</script>"
	app := apptest.NewTenant(t)
	campaign := &apptest.Campaign{App: app, ID: "spring"}
	d := openDesk(t, app, "/new")

	d.press(`[href$="template=wheel"]`)
	require.Equal(t, "1", d.value("levels[0].day.max_draws"), "what the template needs is in view")
	d.fill("id", "spring", "title", "Spring", "prizes[0].name", prize, "prizes[0].chance", "100%")
	d.press("#add-prizes")
	d.Text(named("prizes[2].id") + ":focus")
	d.press(`[value="remove prizes[2]."]`)
	d.press(`[value="remove prizes[1]."]`)
	d.press("#review")
	require.False(t, d.has("#changes del"), "a new campaign had no values before")
	d.press("#save")
	d.AwaitText("h1", "Draft")
	d.Text("#qr")
	d.CheckAccessibility()
	campaign.Draw("ann").Expect(http.StatusNotFound)

	d.Open(browser.Eval[string](d.Tab, `document.getElementById("test-link").href`))
	d.AwaitText("h1", "Spring")
	d.visit("/campaigns/spring")
	d.press("#launch")
	d.AwaitText("#notice", "“Spring” is running")

	d.Open(app.URL + play.Path(app.Tenant, "spring") + "#token=" + app.Token("ann", ""))
	d.Click(`#play[aria-disabled="false"]`)
	d.AwaitText("#result-name", prize)
	const takesTaps = "body:not(:has(.shield))" // the page ignores what could be a double tap
	d.Text(takesTaps)
	d.Click("#result-claim")
	d.fill("name", "Ann", "phone", "555 0100", "address", "1 High Street")
	d.Text(takesTaps)
	d.Click("#claim-send")
	d.AwaitText("#awards", "Claimed")

	d.visit("/campaigns/spring/awards?status=claimed")
	d.press("td a")
	require.Regexp(t, `(?s)Ann.*555 0100.*1 High Street`, d.Text("#details dl"), "in the order of the claim")
	d.press("#fulfil")
	d.AwaitText("#notice.good", "Marked the “"+prize+"” of ann as fulfilled")
	require.False(t, d.has("body script"))
	require.Equal(t, "console", campaign.Admin(http.MethodGet, "/history", "").Get("items.0.author.source").Str)
}
