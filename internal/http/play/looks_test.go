package play_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

// look fails the test if anything runs off a screen, or axe-core finds a fault. With TOMBOLA_TEST_SCREENSHOTS set, it saves what it sees.
func look(t *testing.T, tab *browser.Tab, name ...string) {
	t.Helper()
	for width, screen := range map[string]browser.Screen{"phone": browser.SmallPhone, "desktop": browser.Desktop} {
		tab.Resize(screen)
		require.Empty(t, browser.Eval[[]string](tab, `[...document.querySelectorAll("h1, h2, p, li, button, input")]
			.filter((e) => e.getBoundingClientRect().right > innerWidth).map((e) => e.outerHTML)`), name)
		tab.Screenshot(strings.Join(append(name, width), "-"))
	}
	tab.CheckAccessibility()
}

func TestEveryGameFitsEveryScreenInEveryLanguage(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	define := func(title, page, prizes string) *apptest.Campaign {
		return app.Campaign(fmt.Sprintf(`{title: %q, page: {%s}, mode: weighted, miss_weight: 0.001, ends_at: %s,
			levels: [{level: default, max_draws: 5}], prizes: %s}`, title, page, apptest.In(80*time.Hour), prizes))
	}
	const prizes = `[{id: a, name: Headphones, total: 100, weight: 1, pity: 50}, {id: b, name: Tote bag, total: 5000, weight: 9},
		{id: c, name: Free shipping, total: 100000, weight: 30}]`
	campaigns := map[string]*apptest.Campaign{
		"wheel":   define("Spring lucky wheel", `game: wheel, rules: "Open to members over 18.\nPrizes cannot be swapped for cash."`, prizes),
		"scratch": define("Instant win", `game: scratch, color: "#ffc83d", background: "#06352f"`, prizes),
		"grid":    define("Nine lucky squares", `game: grid, color: "#7c3aed", background: "#f3efff"`, prizes),
		"box":     define("Welcome gift", `game: box, color: "#d61f45", background: "#fff4ec"`, prizes),
		"crowded": define("新春会员感恩回馈幸运大转盘", `color: "#ffd34d", background: "#b3121f"`, manyPrizes(200, "限量版无线降噪耳机礼盒")),
		"single":  define(strings.Repeat("Long", 12), `color: "#ffffff", background: "#777777"`, manyPrizes(1, strings.Repeat("Wide", 20))),
	}
	for name, campaign := range campaigns {
		for n := range 3 {
			campaign.Draw(apptest.Player(n)).Expect(http.StatusOK)
		}
		for _, lang := range []string{"en", "zh"} {
			tab.Open(pageURL(campaign) + "?lang=" + lang + "#token=" + app.Token(name+lang, ""))
			tab.Text("#left b")
			tab.Text("#prizes li")
			look(t, tab, name, "ready", lang)
			tap(tab, ready)
			if name == "scratch" {
				tab.Text(".card.armed")
				look(t, tab, name, "covered", lang)
				tap(tab, ready)
			}
			tab.Text("#result-name")
			look(t, tab, name, "result", lang)
			tap(tab, "#result-close")
			tab.Text(ready)
		}
	}
}

func TestEveryStateFitsEveryScreenInEveryLanguage(t *testing.T) {
	t.Parallel()
	app, tab := apptest.StartWith(t, apptest.Config{Shop: "    login_url: " + site(t)}), calmTab(t)
	soon := app.Campaign(`{mode: moments, starts_at: ` + apptest.In(time.Hour) + `, duration: 7d, levels: [{level: default, max_draws: unlimited}], prizes: [{id: p, name: Phone, total: 9}]}`)
	unlucky := app.Campaign(`{mode: first_come, levels: [{level: default, win_rate: 0, cooldown: 1h}, {level: gold, win_rate: 100}], prizes: [{id: p, name: Phone, total: 9}]}`)
	coded, sure := vouchersForEntryCodes(app, "en", "zh"), app.Campaign(sureWin("box"))

	for _, lang := range []string{"en", "zh"} {
		open := func(campaign *apptest.Campaign, token string) {
			tab.Open(pageURL(campaign) + "?lang=" + lang + "#token=" + token)
			tab.Text("#prizes li")
		}
		see := func(state, selector string) {
			tab.Text(selector)
			look(t, tab, "state", state, lang)
		}
		tab.Open(app.URL + "/play/shop/none?lang=" + lang)
		see("missing", "h1")
		open(sure, "")
		see("login", "#login")
		open(soon, apptest.Token(lang, ""))
		see("soon", "#countdown ol")

		open(unlucky, apptest.Token(lang, ""))
		tap(tab, ready)
		see("lost", "#result-name")
		tap(tab, "#result-close")
		see("cooldown", "#status:not(:empty)")

		open(coded, apptest.Token(lang, ""))
		tab.Text(ready)
		tab.Type("#entry-code", "wrong"+kb.Enter)
		see("entry", "#entry-code[aria-invalid=true]")
		tab.Type("#entry-code", "CAP-"+lang+kb.Enter)
		see("voucher", "#result .voucher")

		open(sure, apptest.Token(lang, ""))
		tap(tab, ready)
		tap(tab, "#result-close")
		tap(tab, "#awards .claim")
		tap(tab, "#claim-send")
		see("claim", "#claim-form [aria-invalid=true]")
		giveAddress(tab)
		tap(tab, "#claim-send")
		see("claimed", "#claim-done")
		tap(tab, "#claim-close")
		see("awards", "#awards .voucher")
	}
}

func TestPicturesShowAndASymbolStandsInForABrokenOne(t *testing.T) {
	t.Parallel()
	images := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/images/icon.svg" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "image/svg+xml")
		fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48"><circle cx="24" cy="24" r="20" fill="teal"/></svg>`)
	}))
	defer images.Close()
	app, tab := apptest.NewTenant(t), calmTab(t)
	browser.Send(tab, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})

	tab.Open(pageURL(app.Campaign(fmt.Sprintf(`{mode: first_come, levels: [{level: default, max_draws: unlimited}], page: {logo: "%s/images/icon.svg"}, prizes: [
		{id: a, total: 1, image: "%[1]s/images/icon.svg"}, {id: b, total: 1, image: "%[1]s/images/none.png"}]}`, images.URL))))

	tab.Text(".slice:nth-child(2) svg")
	require.True(t, browser.Eval[bool](tab, `document.querySelector(".slice:first-child img").decode().then(() => true)`))
	require.True(t, browser.Eval[bool](tab, `document.querySelector("#logo").decode().then(() => true)`))
	look(t, tab, "pictures")
}
