package play_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

func TestStockAndOddsAreToldTruly(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	open := func(definition string) { tab.Open(linkFor(app.Campaign(definition), "ann")) }

	open(`{mode: first_come, starts_at: ` + apptest.In(time.Hour) + `, levels: [{level: default, max_draws: 1}], prizes: [{id: p, codes: true}]}`)
	require.NotRegexp(t, "All won|0 in all|0%", tab.AwaitText("#prizes", "Coming soon"))

	open(`{mode: weighted, levels: [{level: default, max_draws: 1}], prizes: [{id: p, total: 9, chance: 0.001%}]}`)
	tab.AwaitText("#prizes", "0.001% chance")
	tab.AwaitText("#odds-note", "no prize is 99.999%")

	open(`{mode: first_come, levels: [{level: default, max_draws: 5, max_wins: 0}, {level: gold, max_wins: 1}], prizes: [{id: p, total: 9}]}`)
	tab.AwaitText("#status", "not open to your membership level")

	open(`{mode: first_come, levels: [{level: default, max_draws: 5}], prizes: [{id: a, total: 9, unlock_after: 2}, {id: b, total: 9}]}`)
	require.NotContains(t, tab.AwaitText("#prizes", "Unlocks after 2 draws"), "%", "the server states no odds")
}

func TestPlayerSeesTheirLevelsOddsAndTheirWayToPity(t *testing.T) {
	t.Parallel()
	campaign, tab := apptest.NewTenant(t).Campaign(`{mode: weighted, levels: [{level: default, max_draws: 9, win_rate: 50}, {level: gold, win_rate: 100}],
		prizes: [{id: p, name: Sword, total: 99, chance: 0.0001%, pity: 3, claim: []}]}`), calmTab(t)
	tab.Open(pageURL(campaign) + "#token=" + campaign.App.Token("ann", "GOLD"))

	tab.AwaitText("#odds-note", "the level “gold”")
	require.Regexp(t, `(?s)0\.0001% chance.*33\.3% in the long run`, tab.Text("#prizes"))
	look(t, tab, "pity")
	for _, left := range []string{"3 more draws", "2 more draws", "1 more draw"} {
		tab.AwaitText(".pity", "Yours within "+left)
		tap(tab, ready)
		tap(tab, "#result-close")
	}
	tab.AwaitText("#awards", "Sword")
	tab.AwaitText(".pity", "Yours within 3 more draws")
}

func TestPlayerIsWarnedOutsideTheHoursInWhichPrizesComeUp(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	require.NoError(t, err)
	open := func(from, to time.Duration) string {
		clock := func(offset time.Duration) string { return time.Now().Add(offset).In(tokyo).Format("15:04") }
		first, last := clock(from), clock(to)
		tab.Open(linkFor(app.Campaign(fmt.Sprintf(`{mode: moments, duration: 7d, time_zone: Asia/Tokyo, pacing: {hours: [{from: "%s", to: "%s"}]},
			levels: [{level: default, max_draws: 1}], prizes: [{id: p, total: 9}]}`, first, last)), "ann"))
		tab.Text(ready)
		return first + "–" + last + " (Japan Standard Time)"
	}

	hours := open(time.Hour, 23*time.Hour)
	require.Contains(t, tab.AwaitText("#status", "unlikely to win"), hours)
	look(t, tab, "hours")

	hours = open(-time.Hour, time.Hour)
	tab.AwaitText("#facts", hours)
	require.Empty(t, browser.Eval[string](tab, `document.querySelector("#status").textContent`))
}

func TestOperatorsTextGivesThePageAnyLanguage(t *testing.T) {
	t.Parallel()
	campaign, tab := apptest.NewTenant(t).Campaign(`{mode: first_come, levels: [{level: default, max_draws: 3}], prizes: [{id: p, total: 12345}],
		page: {terms_url: "https://shop.example.com/terms", text: {lang: pl, wheel.play: "<b>Zakręć</b> {who}",
			left: "Zostało {count} losowań", left.few: "Zostały {count} losowania", prize.total: "Razem {count}"}}}`), calmTab(t)
	tab.Open(linkFor(campaign, "ann"))

	tab.AwaitText(ready, "<b>Zakręć</b> {who}")
	tab.AwaitText("#left", "Zostały 3 losowania")
	tab.AwaitText("#prizes", "Razem 12\u00a0345")
	tab.Text(`html[lang=pl] #terms-link a[href="https://shop.example.com/terms"]`)
	require.False(t, has(tab, "#language"), "the other language would mix with the operator's")

	campaign.DrawWith(campaign.App.Token("ann", ""), "", `{"count": 2}`).Expect(http.StatusOK)
	tab.Reload()
	tab.AwaitText("#left", "Zostało 1 losowań")
}
