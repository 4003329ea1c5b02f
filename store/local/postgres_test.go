package local_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/store/local"
)

func startPostgres(t *testing.T, dir string) *local.Postgres {
	t.Helper()
	p, err := local.StartPostgres(t.Context(), dir, "fsync=off")
	require.NoError(t, err)
	t.Cleanup(p.Kill)
	return p
}

func TestPostgresIsUTF8AndOffTheNetworkWhateverTheEnvironment(t *testing.T) {
	t.Setenv("PGPORT", "1")
	t.Setenv("LC_ALL", "xx_XX.ISO-8859-1")

	url := startPostgres(t, t.TempDir()).URL("postgres")

	require.Equal(t, "UTF8", queryText(t, url, "SHOW server_encoding"))
	require.Empty(t, queryText(t, url, "SHOW listen_addresses"))
	require.Equal(t, "off", queryText(t, url, "SHOW fsync"))
}

func TestStartWorksAfterAnInterruptedInitdb(t *testing.T) {
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	failure := make(chan error, 1)
	go func() {
		_, err := local.StartPostgres(ctx, dir, "fsync=off")
		failure <- err
	}()
	halfMade := filepath.Join(dir, "postgres", "data.new", "PG_VERSION")
	require.Eventually(t, func() bool {
		_, err := os.Stat(halfMade)
		return err == nil
	}, time.Minute, time.Millisecond)
	interrupt()
	require.ErrorIs(t, <-failure, context.Canceled)
	// A power cut would leave what initdb has just tidied away.
	require.NoError(t, os.WriteFile(halfMade, []byte("15\n"), 0o600))

	require.Equal(t, "postgres", queryText(t, startPostgres(t, dir).URL("postgres"), "SELECT current_database()"))
}

func TestStalePidFileOfALiveProcessIsIgnored(t *testing.T) {
	dir, other := t.TempDir(), startPostgres(t, t.TempDir())
	require.NoError(t, startPostgres(t, dir).Stop())
	pid := queryText(t, other.URL("postgres"), "SELECT pg_backend_pid()::text")
	pidFile := filepath.Join(dir, "postgres", "data", "postmaster.pid")
	require.NoError(t, os.WriteFile(pidFile, fmt.Appendln(nil, pid), 0o644))

	require.Equal(t, "postgres", queryText(t, startPostgres(t, dir).URL("postgres"), "SELECT current_database()"))
}

func TestFailedStartQuotesTheLogAndFreesTheFolder(t *testing.T) {
	dir := t.TempDir()

	_, err := local.StartPostgres(t.Context(), dir, "fsync=off", "no_such_setting=1")

	require.ErrorContains(t, err, `unrecognized configuration parameter "no_such_setting"`)
	require.NoError(t, startPostgres(t, dir).Stop())
}
