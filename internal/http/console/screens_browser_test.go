package console_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

func TestARafflesStageRevealsWinnersAndRedrawsForAnAbsentee(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	earlier := app.Campaign(apptest.FirstCome(1))
	earlier.Draw("dan").Expect(http.StatusOK)
	earlier.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	raffle := app.Campaign(`{title: Party, mode: raffle, public_value: Saturday's lottery, levels: [{level: default, max_wins: 1}],
		prizes: [{id: trip, name: Trip, total: 1}, {id: mug, name: Mug, total: 2}]}`)
	winners := func(prize string) []string {
		var names []string
		for _, winner := range raffle.Admin(http.MethodGet, "/winners?prize="+prize, "").Get("items").Array() {
			names = append(names, winner.Get("entrant").Str+winner.Get("player").Str)
		}
		return names
	}
	d := openDesk(t, app, "/campaigns/"+raffle.ID+"/imports")

	d.preview("wrong.csv", "id\neve\nfay\n")
	d.press("#import")
	d.press(".imports .danger")
	require.Contains(t, d.question(), "entrants of wrong.csv")
	d.AwaitText("#notice.good", "Withdrew 2")
	d.preview("staff.csv", "id,name\nann,Ann Lee\nbob,Bob Ray\ncat,Cat Wu\n")
	if d.has("#question") {
		d.press(`#question [value="column=1"]`)
	}
	d.press("#import")
	d.AwaitText("#notice", "Imported 3")
	d.fill("from", earlier.ID, "who", "all")
	d.press("#count")
	d.AwaitText("#would-add", "1")
	d.press("#import")

	d.press(`.tabs [href$="stage"]`)
	d.AwaitText(".counts", "Tickets: 4")
	d.press("#end")
	d.press("#pick")
	d.AwaitText(named("public_value")+" + .fault", "Give the value that was announced")
	d.CheckAccessibility()
	d.fill("public_value", "4 8 15 16 23 42")
	d.press("#pick")
	require.Equal(t, 2, browser.Eval[int](d.Tab, `document.querySelectorAll("#winners li").length`))
	require.Empty(t, winners("trip"), "only the prize on the stage is picked")

	d.press("#ids")
	d.Click("#full-screen")
	d.Text(":fullscreen")
	d.Click(`footer [href$="trip"]`)
	d.Click("#pick")
	absent := d.Text("#winners b")
	d.Click("#winners summary")
	d.Click("#winners button")
	notice := d.AwaitText("#notice.good", absent+" is absent, so ")
	reserve := d.Text("#winners li:last-child b")
	require.Contains(t, notice, reserve+" wins")
	require.True(t, strings.HasPrefix(winners("trip")[1], reserve))
	require.True(t, d.has(":fullscreen"))
	d.Click("#winners summary")
	d.Click("#winners button")
	d.AwaitText("#notice.warning", "no ticket is left")

	d.visit("/players/erase?player=ann")
	d.press("#confirm")
	d.AwaitText("#notice.good", "Erased ann")
}

func TestSupportLooksUpCorrectsAndReinstates(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(`{mode: first_come, entry_codes: true, levels: [{level: default}],
		prizes: [{id: pot, name: Pot, total: 5, claim: [name, address], claim_within: 1ms}]}`)
	campaign.Admin(http.MethodPost, "/entry-codes", "PACK-K41\nPACK-Q72\n").Expect(http.StatusOK)
	award := "/awards/" + campaign.DrawWith(app.Token("ann", ""), "", `{"entry_code": "PACK-K41"}`).Get("award.id").Str
	campaign.Admin(http.MethodPost, "/grants", `{"player": "ann", "draws": 2, "reference": "order-7"}`).Expect(http.StatusOK)
	apptest.Eventually(t, "the award to expire", func() bool { return campaign.Admin(http.MethodGet, award, "").Get("status").Str == "expired" })
	d := openDesk(t, app, "/campaigns/"+campaign.ID+"/look-ups")

	d.fill("reference", "order-7 ")
	d.press("#grant button")
	d.AwaitText("#grants", "Given")
	d.fill("draw", "nonsense")
	d.press("#draw button")
	d.AwaitText("#draw", "no such draw")
	d.fill("entry_code", "pack k41")
	d.press("#entry-code button")
	require.Regexp(t, `(?s)has been used.*ann.*Pot\s+Expired`, d.Text(".answer"))
	require.NotContains(t, d.URL(), "k41")
	d.CheckAccessibility()

	d.press(`.answer [href*="awards"]`)
	d.fill("reason", "our mail never arrived")
	d.press("#reinstate")
	d.AwaitText("#notice.good", "is back with ann")

	d.Click("#details summary")
	d.fill("details.address", "1 High Street\nLeeds")
	d.press("#correct")
	d.AwaitText(named("details.name")+" + .fault", "Fill this in")
	d.CheckAccessibility()
	d.fill("details.name", "Ann")
	d.press("#correct")
	d.AwaitText("#details dl", "Leeds")

	d.Click("#details summary")
	d.fill("details.name", "Anne")
	campaign.Admin(http.MethodPut, award+"/details", `{"details": {"name": "Ann", "address": "2 Low Road"}}`).Expect(http.StatusOK)
	d.press("#correct")
	require.JSONEq(t, `{"name": "Anne", "address": "2 Low Road"}`, campaign.Admin(http.MethodGet, award, "").Get("details").Raw)
}
