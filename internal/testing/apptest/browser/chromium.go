package browser

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

// unusedFeatures begins with the two that chromedp turns off. The others preload
// the browser's own toolbar and services, which is two thirds of the CPU of a start.
const unusedFeatures = "Translate,BlinkGenPropertyTrees," +
	"WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton," +
	"SpareRendererForSitePerProcess,OptimizationHints,MediaRouter"

// sharedChromium is the one browser of a package's tests, as a context. It ends with them.
var sharedChromium = sync.OnceValues(func() (context.Context, error) {
	profile, err := apptest.ScratchDir()
	if err != nil {
		return nil, err
	}
	var adoption error
	// chromedp itself turns the sandbox off for root, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", unusedFeatures),
		chromedp.Flag("accept-lang", "en-US"), chromedp.WSURLReadTimeout(apptest.Patience),
		chromedp.UserDataDir(profile), chromedp.Env("TMPDIR="+profile),
		chromedp.ModifyCmdFunc(func(command *exec.Cmd) { adoption = apptest.Adopt(command) }))
	// The headless shell is Chromium without its own windows and services. Without it, chromedp looks for the whole browser.
	if program := cmp.Or(os.Getenv("TOMBOLA_TEST_CHROMIUM"), lookFor("chromium-headless-shell")); program != "" {
		options = append(options, chromedp.ExecPath(program))
	}
	ctx, _ := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ = chromedp.NewContext(ctx)
	err = chromedp.Do(ctx)
	return ctx, errors.Join(adoption, err)
})

// Start opens a tab of Chromium at desktop width, and closes it with the test. It shares no cookies,
// storage or cache with any other. An exception, a console error or a breach of the page's policy fails the test.
func Start(t testing.TB) *Tab {
	t.Helper()
	ctx, err := sharedChromium()
	require.NoError(t, err, "install Chromium, or name it in TOMBOLA_TEST_CHROMIUM")
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	tab := newTab(ctx, t, chromium{})
	var watcher sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		watcher.Wait()
	})
	require.NoError(t, chromedp.Do(ctx))
	Send(tab, css.Disable, cdp.Empty{}) // chromedp turns it on, and it would parse every style sheet a second time.

	console := chromedp.Console(ctx)
	watcher.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			noteIfFault(tab, message)
		}
	})
	tab.Resize(Desktop)
	return tab
}

func noteIfFault(tab *Tab, message chromedp.ConsoleMessage) {
	// The browser logs each refusal by the API, which is no fault of the page.
	refusal := message.Source == "network" && !strings.Contains(message.URL, "/static/")
	if message.IsException() || message.Type == chromedp.ConsoleError && !refusal {
		tab.noteError(message.Text + " at " + message.URL)
	}
}

// chromium is an engine whose browser is in the context.
type chromium struct{}

func (chromium) open(ctx context.Context, url string) error {
	return chromedp.Do(ctx, chromedp.Navigate(url))
}

func (chromium) reload(ctx context.Context) error { return chromedp.Do(ctx, chromedp.Reload()) }

func (chromium) resize(ctx context.Context, screen Screen) error {
	return chromedp.Do(ctx, chromedp.EmulateViewport(screen.Width, screen.Height))
}

func (chromium) click(ctx context.Context, selector string) error {
	return chromedp.Do(ctx, chromedp.Click(chromedp.CSS(selector)))
}

func (chromium) sendKeys(ctx context.Context, selector, text string) error {
	return chromedp.Do(ctx, chromedp.SendKeys(chromedp.CSS(selector), text))
}

func (chromium) evaluate(ctx context.Context, expression string) ([]byte, error) {
	return chromedp.Run(ctx, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise))
}

// The rest of this file is for tabs of Chromium only.

// ReduceMotion makes the browser ask pages not to animate.
func (tab *Tab) ReduceMotion() {
	Send(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
	})
}

// BeforeEachPage runs a script ahead of every page's own.
func (tab *Tab) BeforeEachPage(script string) {
	Send(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// Send sends a command of the DevTools protocol.
func Send[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return Run(tab, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

// Do runs actions for which a Tab has no method.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(steps...))
}

// Run runs an action and returns its value.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, apptest.Patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	require.NoError(tab.t, err)
	return value
}

// Screenshot saves the whole page as NAME.png in the folder that
// TOMBOLA_TEST_SCREENSHOTS names. Without that setting it does nothing.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	if folder := os.Getenv("TOMBOLA_TEST_SCREENSHOTS"); folder != "" {
		const lossless = 100
		require.NoError(tab.t, os.WriteFile(filepath.Join(folder, name+".png"), Run(tab, chromedp.FullScreenshot(lossless)), 0o600))
	}
}
