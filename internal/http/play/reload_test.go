package play_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

const blockStorage = `for (const area of ["localStorage", "sessionStorage"])
	Object.defineProperty(window, area, { get() { throw new DOMException("blocked", "SecurityError") } })`

// loseAnswers returns the campaign as reached through a proxy that delivers
// every draw, but gives the browser what the faults write, one each, in place of the first answers.
func loseAnswers(t *testing.T, campaign *apptest.Campaign, faults ...http.HandlerFunc) *apptest.Campaign {
	var draws atomic.Int64
	return through(t, campaign, func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/draws") {
			if n := int(draws.Add(1)); n <= len(faults) {
				forward.ServeHTTP(httptest.NewRecorder(), r)
				faults[n-1](w, r)
				return
			}
		}
		forward.ServeHTTP(w, r)
	})
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestReloadInMidDrawShowsTheSameResultAndSpendsOneDraw(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	for storage, script := range map[string]string{"with storage": "", "with storage blocked": blockStorage} {
		t.Run(storage, func(t *testing.T) {
			campaign, tab := app.Campaign(sureWin("scratch")), calmTab(t)
			tab.BeforeEachPage(script)
			tab.Open(linkFor(loseAnswers(t, campaign, hang), "ann"))
			tap(tab, ready)
			apptest.Eventually(t, "the draw", func() bool { return spent(campaign, "ann") == 1 })

			tab.Reload() // with no answer yet
			tab.Text(".card.armed")
			tab.Reload() // with the card not yet scratched
			tab.Text(".card.armed")
			tap(tab, ready)
			first := tab.Text("#result-id")
			tab.Reload() // with the result on show
			tab.Text(".card.armed")
			tap(tab, ready)

			require.Equal(t, first, tab.Text("#result-id"))
			require.Equal(t, 1, spent(campaign, "ann"))

			tap(tab, "#result-close")
			tab.AwaitText(ready, "Get a card")
			tab.Reload()
			tab.AwaitText(ready, "Get a card")
			tap(tab, ready)
			tab.Text(".card.armed")
			require.Equal(t, 2, spent(campaign, "ann"))
		})
	}
}

func TestLostAnswerIsAskedForAgain(t *testing.T) {
	t.Parallel()
	campaign, tab := apptest.NewTenant(t).Campaign(sureWin("box")), calmTab(t)
	drop := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	unknown := func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
		fmt.Fprint(w, `{"code": "outcome_unknown"}`)
	}
	// The browser itself may repeat a request once, on a connection that it had used before.
	tab.Open(linkFor(loseAnswers(t, campaign, drop, drop, unknown), "ann"))

	tap(tab, ready)

	tab.AwaitText("#result-name", "Teapot")
	require.Equal(t, 1, spent(campaign, "ann"))
}

func TestSavedDrawWaitsForItsOwnPlayer(t *testing.T) {
	t.Parallel()
	campaign, tab := apptest.NewTenant(t).Campaign(sureWin("box")), calmTab(t)
	switchTo := func(player string) {
		tab.Open("about:blank")
		tab.Open(linkFor(campaign, player))
	}
	switchTo("ann")
	tap(tab, ready)
	anns := tab.Text("#result-id")

	switchTo("bob")
	tab.AwaitText(ready, "Open the box")
	switchTo("ann")

	require.Equal(t, anns, tab.Text("#result-id"))
	require.Equal(t, []int{1, 0}, []int{spent(campaign, "ann"), spent(campaign, "bob")})
}
