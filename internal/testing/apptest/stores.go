package apptest

import (
	"github.com/stretchr/testify/require"

	"tombola/internal/app/stores"
)

// Stores opens the app's stores in the test's own process, where no job runs on them.
func (a *App) Stores() *stores.Stores {
	opened, err := stores.Open(a.t.Context(), a.RedisURL, a.PostgresURL)
	require.NoError(a.t, err)
	a.t.Cleanup(opened.Close)
	return opened
}
