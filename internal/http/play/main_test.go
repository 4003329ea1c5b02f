package play_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"tombola/internal/http/play"
	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// ready is the button, while it can be pressed.
const ready = `#play[aria-disabled="false"]`

// sureWin defines a campaign in which each of a player's three draws wins a teapot.
func sureWin(game string) string {
	return fmt.Sprintf(`{mode: first_come, page: {game: %s}, levels: [{level: default, max_draws: 3}],
		prizes: [{id: teapot, name: Teapot, total: 100}]}`, game)
}

// vouchersForEntryCodes creates a campaign with an entry code CAP-X and a voucher 00X for each X.
func vouchersForEntryCodes(app *apptest.App, suffixes ...string) *apptest.Campaign {
	campaign := app.Campaign(`{mode: first_come, entry_codes: true, levels: [{level: default, max_draws: unlimited}], prizes: [{id: voucher, name: 5 off, codes: true, claim_within: 7d}]}`)
	for path, prefix := range map[string]string{"/prizes/voucher/codes": "00", "/entry-codes": "CAP-"} {
		campaign.Admin(http.MethodPost, path, "code\n"+prefix+strings.Join(suffixes, "\n"+prefix), "Content-Type", "text/csv").Expect(http.StatusOK)
	}
	return campaign
}

// calmTab opens a browser in which games end at once.
func calmTab(t *testing.T) *browser.Tab {
	tab := browser.Start(t)
	tab.ReduceMotion()
	return tab
}

// inEachEngine runs a test in Chromium and in Firefox.
func inEachEngine(t *testing.T, test func(*testing.T, *browser.Tab)) {
	t.Run("Chromium", func(t *testing.T) { test(t, calmTab(t)) })
	t.Run("Firefox", func(t *testing.T) { test(t, browser.StartFirefox(t)) })
}

// tap clicks as a player who means it: not so soon after a dialog's change that it could be a double tap.
func tap(tab *browser.Tab, selector string) {
	tab.Text(selector)
	awaitUnshielded(tab)
	tab.Click(selector)
}

func awaitUnshielded(tab *browser.Tab) { tab.Text("body:not(:has(.shield))") }

func has(tab *browser.Tab, selector string) bool {
	return browser.Eval[bool](tab, fmt.Sprintf(`Boolean(document.querySelector(%q)?.checkVisibility())`, selector))
}

// giveAddress fills in the usual claim.
func giveAddress(tab *browser.Tab) {
	tab.Type("[name=name]", "Ann Example")
	tab.Type("[name=phone]", "555 0100")
	tab.Type("[name=address]", "1 High Street")
}

// through returns the campaign as reached through a proxy, which has forward to pass a request on.
func through(t *testing.T, campaign *apptest.Campaign, serve func(w http.ResponseWriter, r *http.Request, forward http.Handler)) *apptest.Campaign {
	target, err := url.Parse(campaign.App.URL)
	require.NoError(t, err)
	forward := httputil.NewSingleHostReverseProxy(target)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(w, r, forward) }))
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	return campaign.Via(&apptest.App{URL: proxy.URL, Tenant: campaign.App.Tenant})
}

func pageURL(campaign *apptest.Campaign) string {
	return campaign.App.URL + play.Path(campaign.App.Tenant, campaign.ID)
}

func linkFor(campaign *apptest.Campaign, player string) string {
	return pageURL(campaign) + "#token=" + campaign.App.Token(player, "")
}

func spent(campaign *apptest.Campaign, player string) int {
	return int(campaign.Me(player).Get("draws").Int())
}

// scratchOff rubs the card from side to side with the mouse.
func scratchOff(tab *browser.Tab) {
	tab.Text(".card.armed")
	box := browser.Eval[struct{ X, Y, Width, Height float64 }](tab, `document.querySelector("canvas").getBoundingClientRect().toJSON()`)
	for row := 0.1; row < 1 && browser.Eval[bool](tab, `!!document.querySelector(".armed")`); row += 0.2 {
		y := box.Y + row*box.Height
		tab.Do(chromedp.DragAndDropXY(box.X+0.1*box.Width, y, box.X+0.9*box.Width, y, 4))
	}
}
