// Package apptest runs tombola for tests as its users do: real processes on a
// real Redis and PostgreSQL, driven over HTTP.
package apptest

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"testing"

	"github.com/redis/rueidis"
	"github.com/stretchr/testify/require"

	"tombola/store/local"
)

// Main must be called from the TestMain of every package that uses this one.
func Main(m *testing.M) {
	actAsTombola()
	// Tests mostly wait, so more than one a core may run. The cap keeps them within
	// PostgreSQL's connections. A -parallel flag is parsed later, and overrides this.
	_ = flag.Set("test.parallel", strconv.Itoa(min(2*runtime.GOMAXPROCS(0), 8)))
	status := m.Run()
	stopShared()
	stopPostgres()
	dismissWatchdog()
	os.Exit(status)
}

// NewRedis returns the URL of an empty Redis of the test's own.
func NewRedis(t testing.TB) string {
	redis, err := local.StartRedis(t.Context(), t.TempDir(), "--appendonly", "no")
	require.NoError(t, err)
	t.Cleanup(redis.Kill)
	return redis.URL()
}

// Redis runs a command on the app's Redis.
func (a *App) Redis(command ...string) rueidis.RedisResult {
	options := rueidis.MustParseURL(a.RedisURL)
	options.DisableCache = true
	client, err := rueidis.NewClient(options)
	require.NoError(a.t, err)
	defer client.Close()
	result := client.Do(a.t.Context(), client.B().Arbitrary(command...).Build())
	if !rueidis.IsRedisNil(result.Error()) {
		require.NoError(a.t, result.Error(), fmt.Sprint(command))
	}
	return result
}
