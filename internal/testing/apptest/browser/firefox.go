package browser

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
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

// StartFirefox opens Firefox at desktop width, with reduced motion, and closes it with the test. An exception fails the test.
func StartFirefox(t testing.TB) *Tab {
	t.Helper()
	profile := t.TempDir()
	var lines strings.Builder
	for name, value := range preferences {
		fmt.Fprintf(&lines, "user_pref(%q, %v);\n", name, value)
	}
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(lines.String()), 0o600))

	driver := new(marionette)
	tab := newTab(context.WithoutCancel(t.Context()), t, driver)
	runFirefox(tab, profile)

	var port []byte
	apptest.Eventually(t, "Firefox's start", func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	})
	tab.must(func(ctx context.Context) error {
		return driver.connect(ctx, net.JoinHostPort("127.0.0.1", string(port)))
	})
	t.Cleanup(func() { _ = driver.connection.Close() })
	tab.Resize(Desktop)
	return tab
}

// runFirefox runs the program until the test ends, and notes the exceptions that it prints.
func runFirefox(tab *Tab, profile string) {
	program, found := lookFor(os.Getenv("TOMBOLA_TEST_FIREFOX"), "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
	require.True(tab.t, found, "install Firefox, or name it in TOMBOLA_TEST_FIREFOX")
	command := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	command.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := command.StdoutPipe()
	require.NoError(tab.t, err)
	command.Stderr = command.Stdout
	require.NoError(tab.t, command.Start())

	var watcher sync.WaitGroup
	watcher.Go(func() {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "JavaScript error: http") {
				tab.noteError(lines.Text())
			}
		}
	})
	tab.t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // with the processes that it started
		_ = command.Wait()
		watcher.Wait()
	})
}
