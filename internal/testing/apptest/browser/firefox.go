package browser

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

// preferences keep Firefox off the network and small. It looks up no name, so it reaches only the addresses that a test gives it.
var preferences = map[string]any{
	"marionette.port":                        0,
	"network.dns.disabled":                   true,
	"network.trr.mode":                       5, // no DNS over HTTPS
	"network.proxy.type":                     0,
	"network.captive-portal-service.enabled": false,
	"network.connectivity-service.enabled":   false,
	"browser.region.network.url":             `""`,
	"browser.startup.page":                   0,
	"browser.newtabpage.enabled":             false,
	"dom.ipc.processPrelaunch.enabled":       false,
	"fission.autostart":                      false,
	"devtools.console.stdout.content":        true,
	"intl.accept_languages":                  `"en-US"`,
	"ui.prefersReducedMotion":                1,
}

// firefox is the one Firefox of a package's tests. They take turns, since it obeys in one window at a time.
var firefox struct {
	turn   sync.Mutex
	driver *marionette
	// tab is that of the test whose turn it is.
	tab atomic.Pointer[Tab]
}

// StartFirefox opens a private window of Firefox at desktop width, with reduced motion, and closes
// it with the test. It waits until no other test has one. An exception fails the test.
func StartFirefox(t testing.TB) *Tab {
	t.Helper()
	firefox.turn.Lock()
	t.Cleanup(firefox.turn.Unlock)
	if firefox.driver == nil {
		firefox.driver = runFirefox(t)
	}
	tab := newTab(context.WithoutCancel(t.Context()), t, firefox.driver)
	firefox.tab.Store(tab)
	tab.must(firefox.driver.openPrivateWindow)
	t.Cleanup(func() { tab.must(firefox.driver.closeWindow) })
	tab.Resize(Desktop)
	return tab
}

// runFirefox runs the program until the package's tests end, and notes the exceptions that it prints.
func runFirefox(t testing.TB) *marionette {
	program := cmp.Or(os.Getenv("TOMBOLA_TEST_FIREFOX"), lookFor("firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"), "firefox")
	profile := newProfile(t)
	command := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	command.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	require.NoError(t, apptest.Adopt(command))
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	command.Stderr = command.Stdout
	require.NoError(t, command.Start(), "install Firefox, or name it in TOMBOLA_TEST_FIREFOX")
	go func() {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "JavaScript error: http") {
				firefox.tab.Load().noteError(lines.Text())
			}
		}
	}()

	var port []byte
	apptest.Eventually(t, "Firefox's start", func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	})
	ctx, cancel := context.WithTimeout(t.Context(), apptest.Patience)
	defer cancel()
	driver := new(marionette)
	require.NoError(t, driver.connect(ctx, net.JoinHostPort("127.0.0.1", string(port))))
	return driver
}

func newProfile(t testing.TB) (dir string) {
	dir, err := apptest.ScratchDir()
	require.NoError(t, err)
	var lines strings.Builder
	for name, value := range preferences {
		fmt.Fprintf(&lines, "user_pref(%q, %v);\n", name, value)
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "user.js"), []byte(lines.String()), 0o600))
	return dir
}
