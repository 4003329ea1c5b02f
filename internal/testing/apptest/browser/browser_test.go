package browser_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func TestBreachOfPolicyIsNoticed(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'")
		fmt.Fprint(w, `<!doctype html><p style="color: red">Hello`)
	}))
	defer site.Close()
	tab := browser.Start(t)

	tab.Open(site.URL)

	tab.ExpectError("Content Security Policy")
}

func TestAPIDocsRenderUnderTheirPolicy(t *testing.T) {
	t.Parallel()
	app, tab := apptest.Start(t), browser.Start(t)

	tab.Open(app.URL + "/docs")
	tab.Click("#operations-Players-draw button")

	tab.AwaitText("#operations-Players-draw", "Idempotency-Key")
}

func TestATabFindsNothingThatAnEarlierOneStored(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>") }))
	defer site.Close()
	for name, start := range map[string]func(testing.TB) *browser.Tab{"Chromium": browser.Start, "Firefox": browser.StartFirefox} {
		for range 2 {
			t.Run(name, func(t *testing.T) {
				tab := start(t)
				tab.Open(site.URL)
				const stored = `document.cookie + (localStorage.note ?? "")`
				require.Empty(t, browser.Eval[string](tab, stored))
				require.Equal(t, "a=1b", browser.Eval[string](tab, `(document.cookie = "a=1", localStorage.note = "b", `+stored+`)`))
			})
		}
	}
}

// complaints is a test that notes its failures instead of failing.
type complaints struct {
	testing.TB
	text string
}

func (c *complaints) Errorf(format string, values ...any) { c.text += fmt.Sprintf(format, values...) }

func TestInaccessiblePageIsNoticed(t *testing.T) {
	t.Parallel()
	heard := &complaints{TB: t}
	tab := browser.Start(heard)
	tab.Open("data:text/html,<button></button>")

	tab.CheckAccessibility()

	require.Contains(t, heard.text, "button-name")
}

func TestFirefoxNoticesAnException(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><script>missing()</script>`)
	}))
	defer site.Close()
	tab := browser.StartFirefox(t)

	tab.Open(site.URL)

	tab.ExpectError("missing is not defined")
}
