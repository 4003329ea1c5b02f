package local

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// install makes a folder with a program that only prints a version.
func install(t *testing.T, name, version string) string {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\necho '"+version+"'\n"), 0o700))
	return folder
}

func TestPostgresVersionFollowsTheData(t *testing.T) {
	v14 := install(t, "postgres", "postgres (PostgreSQL) 14.9 (Homebrew)")
	v15 := install(t, "postgres", "postgres (PostgreSQL) 15.4")
	v18 := install(t, "postgres", "postgres (PostgreSQL) 18beta1")
	clientOnly := t.TempDir()
	folders := []string{clientOnly, v14, v15, v18}

	for dataVersion, want := range map[string]string{"": v15, "15": v15, "18": v18} {
		folder, err := findPostgres(t.Context(), folders, dataVersion)
		require.NoError(t, err)
		require.Equal(t, want, folder)
	}

	_, err := findPostgres(t.Context(), folders, "16")
	require.ErrorContains(t, err, "opens only with version 16")
	require.Regexp(t, "install postgresql[-@]16", err.Error())

	_, err = findPostgres(t.Context(), []string{v14}, "")
	require.ErrorContains(t, err, "postgres is version 14")
}

func TestOldRedisIsPassedOverOrNamed(t *testing.T) {
	old := install(t, "redis-server", "Redis server v=6.0.16 sha=00000000:0")
	valkey := install(t, "valkey-server", "Valkey server v=8.1.1 sha=00000000:0")

	t.Setenv("PATH", old+":"+valkey)
	program, err := findRedis(t.Context())
	require.NoError(t, err)
	require.Equal(t, filepath.Join(valkey, "valkey-server"), program)

	t.Setenv("PATH", old)
	_, err = findRedis(t.Context())
	require.ErrorContains(t, err, "redis-server is version 6")

	t.Setenv("PATH", t.TempDir())
	_, err = findRedis(t.Context())
	require.ErrorContains(t, err, "install redis")
}
