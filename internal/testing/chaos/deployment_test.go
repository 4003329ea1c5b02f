package chaos

import (
	"os"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/store/local"
)

// deployment is processes and stores that a test is free to break.
type deployment struct {
	t           *testing.T
	redis       topology
	postgres    *local.Postgres
	postgresDir string
	// network lies between the processes and PostgreSQL.
	network   *proxy
	processes []atomic.Pointer[apptest.App]
}

// deploy starts so many processes of the program, or of this tombola if that is empty.
func deploy(t *testing.T, redis topology, processes int, program string) *deployment {
	d := &deployment{t: t, redis: redis, postgresDir: scratchDir(t), processes: make([]atomic.Pointer[apptest.App], processes)}
	d.startPostgres()
	t.Cleanup(func() { d.postgres.Kill() })

	config := apptest.Config{RedisURL: redis.url(), Program: program}
	d.network, config.PostgresURL = proxyPostgres(t, d.postgres.URL("postgres"))
	for i := range d.processes {
		d.processes[i].Store(apptest.StartWith(t, config))
	}
	return d
}

// scratchDir is a quicker [testing.T.TempDir], for the files of a PostgreSQL.
func scratchDir(t *testing.T) string {
	dir, err := apptest.ScratchDir()
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// startPostgres does without fsync, since only servers crash here and never the machine.
func (d *deployment) startPostgres() {
	server, err := local.StartPostgres(d.t.Context(), d.postgresDir, "fsync=off", "max_connections=300", "shared_preload_libraries=plpgsql")
	require.NoError(d.t, err)
	d.postgres = server
}

// process returns one of the processes, for any n.
func (d *deployment) process(n int) *apptest.App { return d.processes[n%len(d.processes)].Load() }

// proxyPostgres puts a proxy before a private server's database, and returns the URL that leads through it.
func proxyPostgres(t *testing.T, direct string) (network *proxy, proxied string) {
	proxied = apptest.PostgresThrough(t, direct, func(socket string) string {
		network = startProxy(t, socket)
		return network.addr
	})
	return network, proxied
}

func keyOf(campaign, name string) string { return "tombola:{shop:" + campaign + "}:" + name }
