package apptest

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// tenantsPerProcess is how many tests one shared process serves before another is started.
const tenantsPerProcess = 48

var shared struct {
	sync.Mutex
	app *App
	// second starts another process on the stores of app, when a test first asks for one.
	second   func() *App
	tenants  int
	cleanups []func()
}

// NewTenant returns a tenant of the test's own, in a process that the package's tests share. That
// is far cheaper than [Start], but gives no process to stop, no stores and no config file.
// The shop's keys and tokens are not valid for it: use [App.Own] and [App.Token].
// Imports are numbered across tenants, so its first need not have the id 1.
func NewTenant(t testing.TB) *App {
	shared.Lock()
	defer shared.Unlock()
	n := shared.tenants % tenantsPerProcess
	if n == 0 {
		shared.app = StartWith(wholePackage{t}, Config{Shop: sharedTenants()})
		shared.second = sync.OnceValue(shared.app.Another)
	}
	shared.tenants++
	app, second := tenantIn(t, shared.app, sharedTenant(n)), shared.second
	app.another = func() *App {
		shared.Lock()
		defer shared.Unlock()
		return tenantIn(t, second(), app.Tenant)
	}
	return app
}

func tenantIn(t testing.TB, host *App, tenant string) *App {
	t.Cleanup(func() { host.review(t) })
	return &App{t: t, URL: host.URL, Tenant: tenant}
}

func sharedTenant(n int) string { return fmt.Sprint(shop, "-", n) }

// sharedTenants continues the config file's list of tenants.
func sharedTenants() string {
	var text strings.Builder
	for n := range tenantsPerProcess {
		text.WriteString((&App{Tenant: sharedTenant(n)}).tenantText())
	}
	return text.String()
}

// stopShared ends the shared processes, once every test has ended.
func stopShared() {
	for _, cleanup := range slices.Backward(shared.cleanups) {
		cleanup()
	}
}

// wholePackage is a test whose servers and files last until [stopShared]. Its failure ends all tests.
type wholePackage struct{ testing.TB }

func (wholePackage) Cleanup(cleanup func())              { shared.cleanups = append(shared.cleanups, cleanup) }
func (wholePackage) Context() context.Context            { return context.Background() }
func (wholePackage) Errorf(format string, values ...any) { log.Fatalf(format, values...) }
func (wholePackage) Failed() bool                        { return false }

func (p wholePackage) TempDir() string {
	dir, err := ScratchDir()
	require.NoError(p, err)
	return dir
}
