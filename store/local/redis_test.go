package local_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/store/local"
)

func startRedis(t *testing.T, dir string, extraArgs ...string) *local.Redis {
	t.Helper()
	r, err := local.StartRedis(t.Context(), dir, extraArgs...)
	require.NoError(t, err)
	t.Cleanup(r.Kill)
	return r
}

func TestRedisIsDurableAndOffTheNetworkUnlessOverridden(t *testing.T) {
	settings := func(r *local.Redis) map[string]string {
		values, err := redisDo(t, r.URL(), "CONFIG", "GET", "appendonly", "maxmemory-policy", "save", "port").AsStrMap()
		require.NoError(t, err)
		return values
	}
	want := map[string]string{"appendonly": "yes", "maxmemory-policy": "noeviction", "save": "", "port": "0"}
	require.Equal(t, want, settings(startRedis(t, t.TempDir())))

	want["appendonly"] = "no"
	require.Equal(t, want, settings(startRedis(t, t.TempDir(), "--appendonly", "no")))
}

func TestRedisFoldersAreClosedToOtherUsers(t *testing.T) {
	dir := t.TempDir()
	data := filepath.Join(dir, "redis")
	require.NoError(t, os.Mkdir(data, 0o755))

	sockets := filepath.Dir(strings.TrimPrefix(startRedis(t, dir).URL(), "unix://"))

	for _, folder := range []string{data, sockets} {
		info, err := os.Stat(folder)
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o700), info.Mode().Perm(), folder)
	}
}

func TestLinkInPlaceOfTheSocketFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	r := startRedis(t, dir)
	require.NoError(t, r.Stop())
	sockets := filepath.Dir(strings.TrimPrefix(r.URL(), "unix://"))
	require.NoError(t, os.Symlink(t.TempDir(), sockets))
	defer os.Remove(sockets)

	_, err := local.StartRedis(t.Context(), dir)

	require.ErrorContains(t, err, sockets+" is not a folder of this user's")
}

func TestUnaskedExitIsReportedWithTheLog(t *testing.T) {
	r := startRedis(t, t.TempDir())
	require.NoError(t, r.Err())

	redisDo(t, r.URL(), "SHUTDOWN")
	<-r.Done()

	require.ErrorContains(t, r.Err(), "User requested shutdown")
	require.Equal(t, r.Err(), r.Stop())
}

func TestRedisCanBeASentinel(t *testing.T) {
	r := startRedis(t, t.TempDir(), "--sentinel")

	require.NoError(t, redisDo(t, r.URL(), "SENTINEL", "FLUSHCONFIG").Error())
	require.NoError(t, r.Stop())
}
