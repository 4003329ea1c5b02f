package chaos

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/store/local"
)

const postgresPassword = "postgres/hunter2@"

func serve(t *testing.T, config apptest.Config) *apptest.Process {
	path := filepath.Join(t.TempDir(), "config.yaml")
	require.NoError(t, os.WriteFile(path, []byte(config.Text()), 0o600))
	return apptest.Spawn(t, apptest.Command("serve", "--config", path))
}

// requireRefusal starts a process that must fail for the reason, and keep its passwords to itself.
func requireRefusal(t *testing.T, config apptest.Config, reason string) {
	t.Helper()
	process := serve(t, config)
	process.Await(reason)
	process.Stop()
	require.NotContains(t, process.Output(), "hunter2")
}

func requireSellsOut(t *testing.T, app *apptest.App) *apptest.Campaign {
	t.Helper()
	campaign := app.Campaign(apptest.FirstCome(20))
	replies := apptest.AtOnce(30, func(n int) apptest.Reply { return campaign.Draw(apptest.Player(n)) })
	require.Equal(t, map[string]int{"win": 20, "sold_out": 10}, replies.Outcomes())
	require.Len(t, campaign.Awards(), 20)
	return campaign
}

func TestEachTopologyWorksWithTLSAndPasswords(t *testing.T) {
	t.Parallel()
	for name, start := range topologies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			certificate := newCertificate(t)
			app := apptest.StartWith(t, apptest.Config{RedisURL: start(t, certificate).url()})

			requireSellsOut(t, app)

			require.NotContains(t, app.Output(), "hunter2")
			for reason, change := range map[string][2]string{
				"WRONGPASS":         {redisPassword, "wrong-hunter2"},
				"unknown authority": {"ca_file=" + url.QueryEscape(certificate.file), "client_name=stranger"},
			} {
				config := app.Config
				config.RedisURL = strings.Replace(config.RedisURL, change[0], change[1], 1)
				requireRefusal(t, config, reason)
			}
		})
	}
}

func TestCampaignsSpreadOverShardsAndOutliveAnotherShard(t *testing.T) {
	t.Parallel()
	redis := startCluster(t, nil).(*cluster)
	app := apptest.StartWith(t, apptest.Config{RedisURL: redis.url()})
	byShard := map[*node]*apptest.Campaign{}
	for n := range 9 {
		campaign := &apptest.Campaign{App: app, ID: fmt.Sprint("campaign-", n)}
		campaign.Save(apptest.FirstCome(5)).Expect(http.StatusCreated)
		byShard[redis.primary(keyOf(campaign.ID, "state"))] = campaign
	}
	require.Len(t, byShard, shards)

	lost := redis.replica(keyOf("campaign-0", "state"))
	lost.Kill()
	redis.partner(lost).Kill()
	delete(byShard, redis.partner(lost))

	for _, campaign := range byShard {
		require.Equal(t, "win", campaign.Draw("ann").Outcome())
	}
	for range 20 {
		app.Call(http.MethodGet, "/readyz", "", "").Expect(http.StatusOK)
	}
}

func TestProcessesMayStartAtOnceOnAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	for name, reach := range map[string]func(*testing.T, string) string{
		"directly":          func(_ *testing.T, direct string) string { return direct },
		"through PgBouncer": startPgBouncer,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := apptest.Config{
				RedisURL: apptest.NewRedis(t), PostgresURL: reach(t, apptest.NewDatabase(t)),
				Shop: "    campaigns: [{id: spring, mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 3}]}]",
			}

			for _, process := range []*apptest.Process{serve(t, config), serve(t, config), serve(t, config), serve(t, config)} {
				process.Await(`"msg":"serving"`)
				require.Contains(t, process.Output(), "config applied")
			}

			app := apptest.StartWith(t, config)
			spring := &apptest.Campaign{App: app, ID: "spring"}
			require.EqualValues(t, 1, spring.Read().Version)
			require.Equal(t, "win", spring.Draw("ann").Outcome())
			campaign := requireSellsOut(t, app)
			app.Redis("FLUSHALL")
			require.Equal(t, "sold_out", campaign.Draw("ann").Outcome())
		})
	}
}

// startPgBouncer pools a private server's database by transaction, and returns the URL that leads through it.
func startPgBouncer(t *testing.T, direct string) string {
	// The server's socket is for this user alone, and PgBouncer will not run as root.
	_, proxied := proxyPostgres(t, direct)
	server, err := pgx.ParseConfig(proxied)
	require.NoError(t, err)
	port, file := freePort(), filepath.Join(t.TempDir(), "pgbouncer.ini")
	require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, `[databases]
pooled = host=%[1]s port=%d dbname=%s user=%s
[pgbouncer]
listen_addr = %[1]s
listen_port = %[5]s
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 8
server_round_robin = 1
`, loopback, server.Port, server.Database, server.User, port), 0o600))

	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer" // off the PATH of Debian's ordinary users
	}
	args := []string{file}
	if os.Geteuid() == 0 {
		args = append(args, "--user", "nobody")
	}
	pooler := apptest.Spawn(t, exec.Command(program, args...))
	pooler.Await("process up")

	// PgBouncer 1.18 can crash if PostgreSQL dies while a query is being cancelled. Its service would then be restarted.
	var supervisor sync.WaitGroup
	t.Cleanup(supervisor.Wait)
	supervisor.Go(func() {
		for t.Context().Err() == nil {
			select {
			case <-pooler.Exited():
				pooler = apptest.Spawn(t, exec.Command(program, args...))
			case <-t.Context().Done():
			}
		}
	})
	return "postgres://tombola@" + net.JoinHostPort(loopback, port) + "/pooled?sslmode=disable"
}

func TestPostgreSQLWorksWithTLSAndAPassword(t *testing.T) {
	t.Parallel()
	certificate := newCertificate(t)
	address := url.URL{
		Scheme: "postgres", User: url.UserPassword("tombola", postgresPassword), Host: startSecurePostgres(t, certificate), Path: "/postgres",
		RawQuery: url.Values{"sslmode": {"verify-full"}, "sslrootcert": {certificate.file}}.Encode(),
	}
	app := apptest.StartWith(t, apptest.Config{PostgresURL: address.String()})

	requireSellsOut(t, app)

	require.NotContains(t, app.Output(), "hunter2")
	wrong, stranger := address, address
	wrong.User, stranger.RawQuery = url.UserPassword("tombola", "wrong-hunter2"), "sslmode=verify-full"
	requireRefusal(t, apptest.Config{RedisURL: app.RedisURL, PostgresURL: wrong.String()}, "password authentication failed")
	requireRefusal(t, apptest.Config{RedisURL: app.RedisURL, PostgresURL: stranger.String()}, "unknown authority")
}

func TestPostgreSQLOffTheLoopbackAddressNeedsTLSByDefault(t *testing.T) {
	t.Parallel()
	_, proxied := proxyPostgres(t, apptest.NewMigratedDatabase(t))
	// This reaches the same proxy, by an address that is not a loopback one.
	config := apptest.Config{RedisURL: apptest.NewRedis(t), PostgresURL: strings.Replace(proxied, loopback, "0.0.0.0", 1)}
	apptest.StartWith(t, config)

	config.PostgresURL = strings.TrimSuffix(config.PostgresURL, "?sslmode=disable")

	requireRefusal(t, config, "choose another sslmode")
}

// startSecurePostgres returns the address of a server that lets in only those with TLS and the password.
func startSecurePostgres(t *testing.T, certificate *certificate) string {
	dir, port, quick := t.TempDir(), freePort(), []string{"fsync=off"}
	server, err := local.StartPostgres(t.Context(), dir, quick...)
	require.NoError(t, err)
	conn, err := pgx.Connect(t.Context(), server.URL("postgres"))
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), "ALTER ROLE tombola PASSWORD '"+postgresPassword+"'")
	require.NoError(t, err)
	require.NoError(t, conn.Close(t.Context()))
	require.NoError(t, server.Stop())

	data := filepath.Join(dir, "postgres", "data")
	require.NoError(t, os.WriteFile(filepath.Join(data, "pg_hba.conf"), []byte("hostssl all all 127.0.0.1/32 scram-sha-256\n"), 0o600))
	require.NoError(t, os.Link(certificate.file, filepath.Join(data, "server.crt")))
	require.NoError(t, os.Link(certificate.keyFile, filepath.Join(data, "server.key")))
	server, err = local.StartPostgres(t.Context(), dir, slices.Concat(quick, []string{"ssl=on", "listen_addresses=" + loopback, "port=" + port})...)
	require.NoError(t, err)
	t.Cleanup(server.Kill)
	return net.JoinHostPort(loopback, port)
}
