package play_test

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/http/play"
	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

// counted returns the campaign behind a proxy, and a function that
// returns the last part of each path asked for since its last call.
func counted(t *testing.T, campaign *apptest.Campaign) (*apptest.Campaign, func() []string) {
	var (
		mu    sync.Mutex
		asked []string
	)
	proxied := through(t, campaign, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		mu.Lock()
		asked = append(asked, path.Base(r.URL.Path))
		mu.Unlock()
		forward.ServeHTTP(w, r)
	})
	return proxied, func() (since []string) {
		mu.Lock()
		defer mu.Unlock()
		since, asked = asked, nil
		return since
	}
}

func TestVisitMakesFiveRequestsTheStartNoneAndADrawOne(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	inEachEngine(t, func(t *testing.T, tab *browser.Tab) {
		campaign, requests := counted(t, app.Campaign(fmt.Sprintf(`{mode: first_come, starts_at: %s, duration: 2d,
			levels: [{level: default, cooldown: 1h}], prizes: [{id: p, name: Teapot, total: 9}]}`, apptest.In(3*time.Second))))

		tab.Open(linkFor(campaign, "ann"))
		tab.Text(ready)
		tab.AwaitText("#prizes", "100% chance")
		require.ElementsMatch(t, []string{campaign.ID, "main.js", "main.css", "me", "awards"}, requests())

		tap(tab, ready)
		tap(tab, "#result-close")
		tab.AwaitText("#play", "Next draw in 00:59:")
		tab.AwaitText("#awards", "Teapot")
		awaitUnshielded(tab)
		require.Equal(t, []string{"draws"}, requests())
		require.Regexp(t, `^Ends in\s+01\s+days\s+23\s+hours\s+5\d`, tab.Text("#countdown"))
	})
}

func TestPagesThatWereOpenedTogetherAskAgainAtDifferentTimes(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	campaign, requests := counted(t, app.Campaign(`{mode: first_come, starts_at: `+apptest.In(time.Hour)+`,
		levels: [{level: default, max_draws: 1}], prizes: [{id: p, total: 9}]}`))
	tab.BeforeEachPage(`const clock = Date.now; window.ahead = 0
		Date.now = () => clock() + ahead
		Math.random = () => Number(location.search.slice(1))`)
	waitAMinute := func(luck string) {
		tab.Open(pageURL(campaign) + "?" + luck)
		tab.Text("#countdown ol")
		requests()
		browser.Eval[bool](tab, "ahead = 60_000, new Promise((done) => setTimeout(done, 600, true))") // two of the page's ticks
	}

	waitAMinute("0.9")
	require.Empty(t, requests())
	waitAMinute("0.1")
	apptest.Eventually(t, "the page to ask", func() bool { return len(requests()) > 0 })
}

func TestHTMLIsSmallAndLeavesLongOddsToTheScript(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	html := func(campaign *apptest.Campaign) string {
		return app.Call(http.MethodGet, play.Path(app.Tenant, campaign.ID), "", "").Expect(http.StatusOK).Body
	}
	define := func(prizes, otherLevels int) *apptest.Campaign {
		levels := "{level: default, max_draws: 1}"
		for i := range otherLevels {
			levels += fmt.Sprintf(", {level: l%d}", i)
		}
		return app.Campaign(fmt.Sprintf(`{mode: weighted, miss_weight: 0, levels: [%s], prizes: %s}`, levels, manyPrizes(prizes, "Prize")))
	}
	usual, large := define(5, 0), define(25, 20)

	apptest.Eventually(t, "the HTML to carry the odds", func() bool { return strings.Contains(html(usual), `"percent":20`) })
	require.Less(t, len(html(usual)), 3<<10)
	require.NotContains(t, html(large), "percent")
	tab := calmTab(t)
	tab.Open(pageURL(large))
	tab.AwaitText("#prizes", "4% chance")
}

func TestHTMLCarriesNoStateOlderThanItself(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(apptest.FirstCome(9))
	app.Call(http.MethodGet, campaign.Path(), "", "").Expect(http.StatusOK) // This answer is kept.

	campaign.Draw("ann").Expect(http.StatusOK)

	require.Contains(t, app.Call(http.MethodGet, play.Path(app.Tenant, campaign.ID), "", "").Body, `"remaining":8`)
}
