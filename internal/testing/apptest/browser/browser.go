// Package browser drives headless Chromium and Firefox for tests of the pages. It finds
// them on the PATH, unless TOMBOLA_TEST_CHROMIUM or TOMBOLA_TEST_FIREFOX names the program.
package browser

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"tombola/internal/testing/apptest"
)

// engine is what every browser can be told to do.
type engine interface {
	open(ctx context.Context, url string) error
	reload(ctx context.Context) error
	resize(ctx context.Context, screen Screen) error
	click(ctx context.Context, selector string) error
	sendKeys(ctx context.Context, selector, text string) error
	// evaluate returns the JSON of an expression's value, or of the promise that it gives.
	evaluate(ctx context.Context, expression string) ([]byte, error)
}

// Tab is a browser's tab, with an empty profile of its own.
type Tab struct {
	t      testing.TB
	ctx    context.Context
	engine engine

	mu     sync.Mutex
	errors []string
}

// lookFor returns the first of the programs that is installed, or nothing.
func lookFor(names ...string) string {
	for _, name := range names {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	return ""
}

func newTab(ctx context.Context, t testing.TB, engine engine) *Tab {
	tab := &Tab{t: t, ctx: ctx, engine: engine}
	t.Cleanup(func() {
		tab.mu.Lock()
		defer tab.mu.Unlock()
		assert.Empty(t, tab.errors, "the browser's console has errors")
	})
	return tab
}

func (tab *Tab) noteError(message string) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	tab.errors = append(tab.errors, message)
}

// ExpectError waits for a console error that contains the text, and excuses it.
func (tab *Tab) ExpectError(text string) {
	tab.t.Helper()
	apptest.Eventually(tab.t, "the console error "+text, func() bool {
		tab.mu.Lock()
		defer tab.mu.Unlock()
		before := len(tab.errors)
		tab.errors = slices.DeleteFunc(tab.errors, func(message string) bool { return strings.Contains(message, text) })
		return len(tab.errors) < before
	})
}
