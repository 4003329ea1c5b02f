package console_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

var loopbackHooks = apptest.Config{Settings: "webhooks: {allow_networks: [127.0.0.1/32]}"}

// receiver returns the address of a webhook receiver that always answers with the status.
func receiver(t *testing.T, status int) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
	t.Cleanup(server.Close)
	return server.URL
}

// desk is a browser on the console. It says yes to every question.
type desk struct {
	*browser.Tab
	t   *testing.T
	app *apptest.App
}

func openDesk(t *testing.T, app *apptest.App, page string) desk {
	d := desk{browser.Start(t), t, app}
	d.ReduceMotion()
	d.BeforeEachPage(`window.confirm = (question) => (localStorage.question = question, true)`)
	d.visit(page)
	d.signIn(apptest.AdminKey)
	return d
}

func (d desk) visit(page string) { d.Open(d.app.URL + "/console" + page) }

func (d desk) signIn(key string) {
	d.fill("tenant", d.app.Tenant, "key", d.app.Own(key))
	d.press(".door .primary")
}

func named(name string) string { return fmt.Sprintf("[name=%q]:not([type=hidden], button)", name) }

// fill takes pairs of an input's name and its text.
func (d desk) fill(pairs ...string) {
	d.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		d.Text(named(pairs[i]))
		browser.Eval[bool](d.Tab, fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("input", {bubbles: true}))`,
			named(pairs[i]), pairs[i+1]))
	}
}

func (d desk) value(name string) string {
	d.t.Helper()
	d.Text(named(name))
	return browser.Eval[string](d.Tab, fmt.Sprintf(`document.querySelector(%q).value`, named(name)))
}

func (d desk) has(selector string) bool {
	return browser.Eval[bool](d.Tab, fmt.Sprintf(`document.querySelector(%q) !== null`, selector))
}

// leave does something that loads another page, and waits for that page and its scripts.
func (d desk) leave(act func()) {
	d.t.Helper()
	browser.Eval[bool](d.Tab, `(document.documentElement.dataset.left = "", addEventListener("pagehide", () => delete document.documentElement.dataset.left), true)`)
	act()
	d.Text("html:not([data-left])")
	browser.Eval[bool](d.Tab, `document.readyState === "complete" || new Promise((done) => addEventListener("load", () => done(true)))`)
}

// press clicks a button or a link.
func (d desk) press(selector string) {
	d.t.Helper()
	d.leave(func() { d.Click(selector) })
}

// pressTwice sends a button's form without leaving the page, and then clicks the button.
func (d desk) pressTwice(selector string) {
	d.t.Helper()
	browser.Eval[bool](d.Tab, fmt.Sprintf(`((button) => {
		const body = new URLSearchParams(new FormData(button.form, button));
		return fetch(button.form.getAttribute("action"), {method: "POST", body, redirect: "manual"}).then(() => true);
	})(document.querySelector(%q))`, selector))
	d.press(selector)
}

func (d desk) back() {
	d.leave(func() { browser.Eval[bool](d.Tab, `(setTimeout(() => history.back()), true)`) })
}

// question returns the last one that a page asked.
func (d desk) question() string { return browser.Eval[string](d.Tab, `localStorage.question`) }

// preview chooses a file on the page of imports, and has it read.
func (d desk) preview(name, text string) {
	d.t.Helper()
	path := filepath.Join(d.t.TempDir(), name)
	require.NoError(d.t, os.WriteFile(path, []byte(text), 0o600))
	d.Do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{path}))
	d.press("#preview")
}
