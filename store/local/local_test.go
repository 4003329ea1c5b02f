package local_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/rueidis"
	"github.com/stretchr/testify/require"

	"tombola/store/local"
)

// server is what Redis and Postgres have in common.
type server interface {
	Stop() error
	Kill()
	Done() <-chan struct{}
	Err() error
}

// A kind lets one test run on both servers.
type kind struct {
	name  string
	start func(ctx context.Context, dir string) (s server, url string, err error)
	save  func(t *testing.T, url, text string)
	load  func(t *testing.T, url string) string
}

var kinds = []kind{
	{
		name: "redis",
		start: func(ctx context.Context, dir string) (server, string, error) {
			r, err := local.StartRedis(ctx, dir)
			if err != nil {
				return nil, "", err
			}
			return r, r.URL(), nil
		},
		save: func(t *testing.T, url, text string) {
			require.NoError(t, redisDo(t, url, "SET", "note", text).Error())
		},
		load: func(t *testing.T, url string) string {
			text, err := redisDo(t, url, "GET", "note").ToString()
			require.NoError(t, err)
			return text
		},
	},
	{
		name: "postgres",
		start: func(ctx context.Context, dir string) (server, string, error) {
			p, err := local.StartPostgres(ctx, dir, "fsync=off")
			if err != nil {
				return nil, "", err
			}
			return p, p.URL("postgres"), nil
		},
		save: func(t *testing.T, url, text string) {
			_, err := connect(t, url).Exec(t.Context(), "CREATE TABLE notes AS SELECT $1::text AS note", text)
			require.NoError(t, err)
		},
		load: func(t *testing.T, url string) string { return queryText(t, url, "SELECT note FROM notes") },
	},
}

func eachKind(t *testing.T, test func(t *testing.T, k kind)) {
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) { test(t, k) })
	}
}

func (k kind) mustStart(t *testing.T, dir string) (s server, url string) {
	t.Helper()
	s, url, err := k.start(t.Context(), dir)
	require.NoError(t, err)
	t.Cleanup(s.Kill)
	return s, url
}

func redisDo(t *testing.T, url string, command ...string) rueidis.RedisResult {
	t.Helper()
	option, err := rueidis.ParseURL(url)
	require.NoError(t, err)
	option.DisableCache = true
	client, err := rueidis.NewClient(option)
	require.NoError(t, err)
	defer client.Close()
	return client.Do(t.Context(), client.B().Arbitrary(command...).Build())
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func queryText(t *testing.T, url, query string) (text string) {
	t.Helper()
	require.NoError(t, connect(t, url).QueryRow(t.Context(), query).Scan(&text))
	return text
}

func TestDataAndURLSurviveStopsAndCrashesInAnAwkwardFolder(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		parent := t.TempDir()
		require.NoError(t, os.Chmod(parent, 0o700))
		t.Chdir(parent)
		dir := filepath.Join(`it's a "folder", 抽奖`, strings.Repeat("long ", 40))

		s, url := k.mustStart(t, dir)
		k.save(t, url, "张三")
		s.Kill()
		require.NoError(t, s.Stop())

		s, again := k.mustStart(t, dir)
		require.Equal(t, url, again)
		require.Equal(t, "张三", k.load(t, url))
		require.NoError(t, s.Stop())

		k.mustStart(t, filepath.Join(parent, dir))
		require.Equal(t, "张三", k.load(t, url))

		info, err := os.Stat(parent)
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o700), info.Mode().Perm())
	})
}

func TestSecondStartInAFolderIsRefusedAndHarmless(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		dir := t.TempDir()
		_, url := k.mustStart(t, dir)

		_, _, err := k.start(t.Context(), dir)

		require.ErrorContains(t, err, "in use by another tombola")
		k.save(t, url, "still here")
	})
}

func TestContextBoundsOnlyTheStart(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		ctx, cancel := context.WithCancel(t.Context())
		s, url, err := k.start(ctx, t.TempDir())
		cancel()
		require.NoError(t, err)
		t.Cleanup(s.Kill)
		k.save(t, url, "still here")

		_, _, err = k.start(ctx, t.TempDir())
		require.ErrorIs(t, err, context.Canceled)
	})
}
