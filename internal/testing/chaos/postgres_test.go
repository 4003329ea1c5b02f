package chaos

import (
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/store/local"
)

// waitingForStandby selects the backends whose commit waits for the standby.
const waitingForStandby = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"

func dataOf(dir string) string { return filepath.Join(dir, "postgres", "data") }

// sql runs a statement on the primary, past the network, and returns its count of rows.
func (d *deployment) sql(statement string) int64 {
	d.t.Helper()
	conn, err := pgx.Connect(d.t.Context(), d.postgres.URL("postgres"))
	require.NoError(d.t, err)
	defer conn.Close(d.t.Context())
	tag, err := conn.Exec(d.t.Context(), statement)
	require.NoError(d.t, err)
	return tag.RowsAffected()
}

// copyPostgres stops the server for as long as it takes to copy its files, and returns the folder of the copy.
func (d *deployment) copyPostgres() (dir string) {
	dir = scratchDir(d.t)
	require.NoError(d.t, d.postgres.Stop())
	require.NoError(d.t, os.CopyFS(dataOf(dir), os.DirFS(dataOf(d.postgresDir))))
	require.NoError(d.t, os.Chmod(dataOf(dir), 0o700))
	d.startPostgres()
	return dir
}

// replacePostgres crashes the server, and starts one at its address on the files in the folder.
func (d *deployment) replacePostgres(dir string) {
	d.postgres.Kill()
	require.NoError(d.t, os.RemoveAll(dataOf(d.postgresDir)))
	require.NoError(d.t, os.Rename(dataOf(dir), dataOf(d.postgresDir)))
	d.startPostgres()
}

// standby is a streaming replica of the deployment's PostgreSQL. Killing it makes it absent.
type standby struct {
	*local.Postgres
	primary *deployment
	dir     string
}

// startStandby returns once the standby streams.
func (d *deployment) startStandby() *standby {
	d.sql("ALTER SYSTEM SET wal_keep_size = '64MB'")
	s := &standby{primary: d, dir: d.copyPostgres()}
	require.NoError(d.t, os.WriteFile(filepath.Join(dataOf(s.dir), "standby.signal"), nil, 0o600))
	s.start()
	d.t.Cleanup(func() { s.Kill() })
	return s
}

func (s *standby) start() {
	d := s.primary
	network, _ := proxyPostgres(d.t, d.postgres.URL("postgres"))
	host, port, err := net.SplitHostPort(network.addr)
	require.NoError(d.t, err)
	s.Postgres, err = local.StartPostgres(d.t.Context(), s.dir, "fsync=off", "max_connections=300", "wal_retrieve_retry_interval=100ms",
		fmt.Sprintf("primary_conninfo=host=%s port=%s user=tombola sslmode=disable", host, port))
	require.NoError(d.t, err)
	apptest.Eventually(d.t, "the standby to stream", func() bool { return d.sql("SELECT FROM pg_stat_replication WHERE state = 'streaming'") > 0 })
}

// makeSynchronous returns once the standby has all that the primary has answered or will.
func (s *standby) makeSynchronous() {
	d := s.primary
	d.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
	d.sql("SELECT pg_reload_conf()")
	apptest.Eventually(d.t, "the standby to count", func() bool { return d.sql("SELECT FROM pg_stat_replication WHERE sync_state = 'sync'") > 0 })
	d.sql("CHECKPOINT") // the process that makes it is the one that tells commits to wait
	d.sql("CREATE TEMPORARY TABLE awaited ()")
}

// promote puts the standby in the primary's place, with no more than it has received.
func (s *standby) promote() {
	s.Kill()
	s.primary.replacePostgres(s.dir)
	// A query that waited would hold a snapshot, which can block the very replay that it waits for.
	s.primary.sql("SELECT pg_promote(wait => false)")
	apptest.Eventually(s.primary.t, "the promotion", func() bool { return s.primary.sql("SELECT WHERE NOT pg_is_in_recovery()") > 0 })
}

// promoteStandby has a synchronous standby go absent, shows the commits that it lacks, and then promotes it.
func (in *incident) promoteStandby() {
	standby := in.startStandby()
	standby.makeSynchronous()
	standby.Kill()
	apptest.Eventually(in.t, "a commit to wait", func() bool { return in.sql("SELECT "+waitingForStandby) > 0 })
	in.sql("SELECT " + pick(in.random, "pg_cancel_backend", "pg_terminate_backend") + "(pid) " + waitingForStandby)
	in.meanwhile()
	standby.promote()
}
