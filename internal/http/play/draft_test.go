package play_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/http/play"
	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

func TestDraftIsPlayedOnlyByItsLinkAndIsLabelledAsATest(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	draft := app.Campaign(`{draft: true, title: Secret plan, mode: first_come, levels: [{level: default, max_draws: 3}], prizes: [{id: p, name: Teapot, total: 9}]}`)
	link := draft.Admin(http.MethodPost, "/test-link", "{}").Expect(http.StatusOK).Get("path").Str
	for _, query := range []string{"", "?test=nonsense", "?test=" + app.Token("ann", "")} {
		page := app.Call(http.MethodGet, play.Path(app.Tenant, draft.ID)+query, "", "").Expect(http.StatusNotFound)
		require.NotContains(t, page.Body, "Secret plan")
	}

	tab.Open(app.URL + link)
	tab.AwaitText("#test", "This is a test")
	tab.Text(ready)
	look(t, tab, "draft", "ready")
	tap(tab, ready)
	tab.AwaitText("#result", "This is a test")
	look(t, tab, "draft", "result")
	tap(tab, "#result-claim")
	giveAddress(tab)
	tap(tab, "#claim-send")
	tab.Text("#claim-done")
	require.Zero(t, browser.Eval[int](tab, "sessionStorage.length"), "the tab is not signed in as the tester")

	draft.Admin(http.MethodPost, "/launch", "").Expect(http.StatusOK)
	tab.Reload()
	tab.AwaitText("h1", "This test link does not work")
	app.Call(http.MethodGet, play.Path(app.Tenant, draft.ID)+"?test="+app.Token("ann", ""), "", "").Expect(http.StatusNotFound)
	require.Empty(t, draft.Awards())
}
