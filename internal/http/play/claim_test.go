package play_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

func TestClaimAsksForItsPrizesFieldsRefusesBlanksAndIsConfirmed(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	inEachEngine(t, func(t *testing.T, tab *browser.Tab) {
		campaign := app.Campaign(`{mode: first_come, page: {text: {field.size: Shirt size}}, levels: [{level: default, max_draws: 1}], prizes: [
			{id: shirt, name: Shirt, total: 9, description: Pure cotton, url: "https://shop.example.com/shirt", shared_code: SPIN10, claim: [email, size]}]}`)
		tab.Open(linkFor(campaign, "ann"))
		require.NotContains(t, tab.AwaitText("#prizes", "Pure cotton"), "SPIN10")
		tap(tab, ready)
		tab.AwaitText("#result", "Pure cotton")
		tab.AwaitText("#result .voucher", "SPIN10")
		tab.Text(`#result a[href="https://shop.example.com/shirt"]`)
		tap(tab, "#result-claim")

		tab.Type("[name=email]", "ann")
		tab.Type("[name=size]", " ")
		tap(tab, "#claim-send")
		require.Regexp(t, `(?s)Email.*Write it like.*Shirt size.*Fill this in`, tab.AwaitText("#claim-form", "Fill this in"))
		tab.Text("[name=email]:focus")
		require.EqualValues(t, "won", campaign.Awards()[0].Status)

		tab.Type("[name=email]", "ann@example.com")
		tab.Type("[name=size]", " M ")
		tap(tab, "#claim-send")
		tab.AwaitText("#claim-done", "ann@example.com")
		award := campaign.Admin(http.MethodGet, "/awards/"+campaign.Awards()[0].ID.String(), "")
		require.JSONEq(t, `{"email": "ann@example.com", "size": "M"}`, award.Get("details").Raw)
	})
}

func TestSlowClaimShowsInTheListAndLeavesAnotherFormAlone(t *testing.T) {
	t.Parallel()
	direct, tab, release := apptest.NewTenant(t).Campaign(sureWin("box")), calmTab(t), make(chan struct{})
	campaign := through(t, direct, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/claim") {
			select {
			case <-release:
			case <-t.Context().Done():
			}
		}
		forward.ServeHTTP(w, r)
	})
	direct.DrawWith(campaign.App.Token("ann", ""), "", `{"count": 2}`).Expect(http.StatusOK)
	tab.Open(linkFor(campaign, "ann"))
	tap(tab, "#awards .claim")
	giveAddress(tab)
	tap(tab, "#claim-send")
	tap(tab, "#claim-cancel")
	tab.AwaitText("#awards li:first-child .tag", "Claiming…")
	tap(tab, "#awards .claim")
	tab.Text("#claim-form")

	close(release)

	tab.AwaitText("#awards li:first-child .tag", "Claimed")
	require.True(t, has(tab, "#claim-form"))
}

func TestSecondTapOfADoubleTapDoesNothing(t *testing.T) {
	t.Parallel()
	campaign, tab := apptest.NewTenant(t).Campaign(`{mode: first_come, levels: [{level: default, max_draws: 9}], prizes: [{id: p, total: 9}]}`), calmTab(t)
	tab.Resize(browser.SmallPhone)
	// The page's timers stand still until they are let go, so that the second tap is in time on a busy machine.
	tab.BeforeEachPage(`const later = setTimeout; window.held = null
		setTimeout = (call, ms) => held ? -held.push(call) : later(call, ms)`)
	tab.Open(linkFor(campaign, "ann"))
	twice := func(selector string, press func(x, y float64) chromedp.Action[chromedp.Void]) {
		tab.Text(selector)
		awaitUnshielded(tab)
		at := browser.Eval[struct{ X, Y float64 }](tab, fmt.Sprintf(`held = [], document.querySelector(%q).getBoundingClientRect().toJSON()`, selector))
		tab.Do(press(at.X+100, at.Y+20), press(at.X+100, at.Y+20))
		browser.Eval[bool](tab, `held.forEach((call) => call()), held = null, true`)
	}
	click := func(x, y float64) chromedp.Action[chromedp.Void] { return chromedp.MouseClickXY(x, y) }
	enter := func(_, _ float64) chromedp.Action[chromedp.Void] { return chromedp.KeyEvent(kb.Enter) }

	tap(tab, ready)
	twice("#result-close", click)
	tab.AwaitText(ready, "Spin")

	tap(tab, ready)
	twice("#result-claim", click)
	require.False(t, has(tab, "#claim-form [aria-invalid=true]"), "the form was sent")
	twice("#claim-cancel", click)
	tab.AwaitText(ready, "Spin")

	tap(tab, ready)
	tab.Text("#result-claim:focus")
	tab.Do(chromedp.KeyEvent(kb.Tab))
	twice("#result-close", enter)
	tab.AwaitText(ready, "Spin")
	require.Equal(t, 3, spent(campaign, "ann"))
}
