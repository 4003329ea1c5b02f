package play_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"

	"tombola/internal/http/auth"
	"tombola/internal/http/play"
	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
	"tombola/lottery"
)

// site serves a page of an operator's site, with the HTML that its query gives.
func site(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<!doctype html><body>"+r.URL.Query().Get("html"))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func showing(html string, values ...any) string {
	return "/?html=" + url.QueryEscape(fmt.Sprintf(html, values...))
}

func TestPlayerWithoutAValidTokenIsLedToLogin(t *testing.T) {
	t.Parallel()
	login := site(t) + showing("<h1>Shop login</h1>")
	app, tab := apptest.StartWith(t, apptest.Config{Shop: "    login_url: " + login}), calmTab(t)
	campaign := app.Campaign(sureWin("wheel"))
	expired, err := auth.Sign(apptest.PlayerSecret, lottery.Player{ID: "ann"}, time.Now().Add(-time.Hour))
	require.NoError(t, err)

	for _, fragment := range []string{"", "#token=nonsense", "#token=" + expired} {
		tab.Open(pageURL(campaign) + fragment)
		tab.AwaitText("#prizes", "Teapot")
		tap(tab, "#login")

		tab.AwaitText("h1", "Shop login")
		require.Equal(t, pageURL(campaign), browser.Eval[string](tab, `new URLSearchParams(location.search).get("return_to")`))
	}
}

func TestTokenLeavesTheAddressAndOutlivesAReloadWithTheResult(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	inEachEngine(t, func(t *testing.T, tab *browser.Tab) {
		campaign := app.Campaign(sureWin("scratch"))
		tab.Open(linkFor(campaign, "ann"))
		tap(tab, ready)
		tab.Text(".card.armed")
		require.Equal(t, pageURL(campaign), tab.URL())

		tab.Reload()
		tab.Text(".card.armed")
		tap(tab, ready)

		tab.AwaitText("#result-name", "Teapot")
		tab.AwaitText("#left", "2 draws left")
	})
}

func TestNothingOfOnePlayersIsLeftForTheNext(t *testing.T) {
	t.Parallel()
	app, tab := apptest.Start(t), calmTab(t)
	var expired atomic.Bool
	campaign := through(t, app.Campaign(sureWin("box")), func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if expired.Load() {
			r.Header.Set("Authorization", "Bearer expired")
		}
		forward.ServeHTTP(w, r)
	})
	// As numbers in JavaScript, the two players' ids would be the same.
	signIn := func(id int64) {
		token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": id, "exp": time.Now().Add(time.Hour).Unix()}).SignedString([]byte(apptest.PlayerSecret))
		require.NoError(t, err)
		browser.Eval[string](tab, fmt.Sprintf(`location.hash = "token=%s"`, token))
	}
	const ann, bob = 1<<60 + 1, 1<<60 + 2
	const everything = `document.body.textContent + [...document.querySelectorAll("input, textarea")].map((field) => field.value)`
	vouchersForEntryCodes(app, "7781").DrawWith(apptest.Token(fmt.Sprint(ann), ""), "", `{"entry_code": "CAP-7781"}`).Expect(http.StatusOK)
	tab.Open(pageURL(campaign))
	signIn(ann)
	tab.AwaitText("#awards", "007781")
	tap(tab, ready)
	tap(tab, "#result-claim")
	giveAddress(tab)

	expired.Store(true)
	tap(tab, "#claim-send")
	tab.AwaitText("#play", "Sign in")
	require.NotRegexp(t, "007781|Ann|High Street", browser.Eval[string](tab, everything))

	expired.Store(false)
	signIn(ann)
	tap(tab, "#awards .claim")
	tab.Text("#claim-form")
	require.Contains(t, browser.Eval[string](tab, everything), "High Street", "the same player keeps what they typed")

	signIn(bob)
	tab.AwaitText("#left", "3 draws left")
	tap(tab, ready)
	tap(tab, "#result-claim")
	tab.Text("#claim-form")
	require.NotRegexp(t, "007781|Ann|High Street", browser.Eval[string](tab, everything))
}

func TestResultIsPostedToAListedParentOnly(t *testing.T) {
	t.Parallel()
	listed, other := site(t), site(t)
	app, tab := apptest.StartWith(t, apptest.Config{Shop: "    frame_origins: [" + listed + "]"}), calmTab(t)
	// Behind a proxy that drops the policy, any site could frame the page.
	campaign := through(t, app.Campaign(sureWin("box")), func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		answer := httptest.NewRecorder()
		forward.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		w.Header().Del("Content-Security-Policy")
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	})
	// In the frame this draws, and tells the parent once the result is on show.
	tab.BeforeEachPage(`if (parent !== window) setInterval(() => {
		document.querySelector('` + ready + `')?.click()
		if (document.querySelector("#result")) parent.postMessage({type: "shown"}, "*")
	}, 50)`)
	heardAt := func(origin, player string) string {
		tab.Open(origin + showing(`<p id="heard"></p><script>onmessage = ({data}) => heard.append([data.type, data.prize?.name].join(" "))</script>
			<iframe src=%q></iframe>`, linkFor(campaign, player)))
		return tab.AwaitText("#heard", "shown")
	}

	require.Contains(t, heardAt(listed, "ann"), "tombola:result Teapot")
	require.NotContains(t, heardAt(other, "bob"), "tombola:result")
}

func TestOnlyAListedOriginMayFrameThePage(t *testing.T) {
	t.Parallel()
	listed, other := site(t), site(t)
	app, tab := apptest.StartWith(t, apptest.Config{Shop: "    frame_origins: [" + listed + "]"}), calmTab(t)
	host := showing(`<p id="heard"></p><script>onmessage = ({data, source, origin}) => {
		heard.append(data.type + " ")
		if (data.type === "tombola:ready") source.postMessage({type: "tombola:token", token: %q}, origin)
	}</script><iframe src=%q></iframe>`, apptest.Token("ann", "")+"x", pageURL(app.Campaign(sureWin("wheel"))))

	// The page can only call the token bad if it was framed, and was given it.
	tab.Open(listed + host)
	tab.AwaitText("#heard", "tombola:ready tombola:expired")
	tab.Open(other + host)
	tab.ExpectError("frame-ancestors")

	app.WriteConfig(strings.Replace(app.Text(), listed, other, 1))
	apptest.Eventually(t, "the reload", func() bool {
		return strings.Contains(app.Call(http.MethodGet, play.Path("shop", "any"), "", "").Header.Get("Content-Security-Policy"), other)
	})
	tab.Open(other + host)
	tab.AwaitText("#heard", "tombola:ready tombola:expired")
	tab.Open(listed + host)
	tab.ExpectError("frame-ancestors")
}

func TestOnlyAListedOriginMaySendAToken(t *testing.T) {
	t.Parallel()
	listed, other := site(t), site(t)
	app, tab := apptest.StartWith(t, apptest.Config{Shop: "    frame_origins: [" + listed + "]"}), calmTab(t)
	campaign := app.Campaign(sureWin("wheel"))
	tab.Open(pageURL(campaign))
	tab.AwaitText("#play", "Sign in")
	sendFrom := func(origin string) {
		sender := origin + showing(`<script>opener.postMessage({type: "tombola:token", token: %q}, "*"); close()</script>`, apptest.Token("ann", ""))
		browser.Eval[bool](tab, fmt.Sprintf(`new Promise((heard) => { onmessage = () => heard(true); open(%q) })`, sender))
	}

	sendFrom(other)
	require.Zero(t, browser.Eval[int](tab, "sessionStorage.length"))

	sendFrom(listed)
	tap(tab, ready)
	tab.AwaitText("#result-name", "Teapot")
	require.Equal(t, 1, spent(campaign, "ann"))
}

func TestNobodyMayFrameThePageByDefault(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(sureWin("wheel"))

	page := app.Call(http.MethodGet, play.Path(app.Tenant, campaign.ID), "", "").Expect(http.StatusOK)

	require.Contains(t, page.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
}

func TestUnknownCampaignGetsAPageThatSaysSo(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(sureWin("wheel"))
	for _, path := range []string{play.Path("shop", "none"), play.Path("shop", "%00%ff"), play.Path("rival", campaign.ID), play.Path("nobody", campaign.ID)} {
		require.Contains(t, app.Call(http.MethodGet, path, "", "").Expect(http.StatusNotFound).Body, "There is no draw here", path)
	}
}

func TestLinkThatDevPrintsPlaysAtOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	command := apptest.Command("dev", "--dir", dir, "--listen", "127.0.0.1:0")
	command.Dir = dir
	dev, tab := apptest.Spawn(t, command), calmTab(t)
	defer dev.Stop()

	tab.Open(dev.Await(`(http://\S+/play/\S+)\n`))
	tab.AwaitText("h1", "Lucky wheel")
	tap(tab, ready)

	tab.Text("#result-id")
	tab.AwaitText("#left", "19 draws left")
}
