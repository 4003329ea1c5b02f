package ledger

import (
	"cmp"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// poolSize is the size of each pool, unless the URL sets pool_max_conns.
	poolSize = 8
	// lockPoolSize is two, so that an edit that waits for a long import does not block other tenants' edits.
	lockPoolSize = 2
	// application starts the name of every connection, by which [Ledger.EndStalled] knows tombola's own.
	application = "tombola"
)

// errUnverified joins an error of connecting, if [needsTLS] may be its cause.
var errUnverified = errors.New("postgres.url has no sslmode, so a server on another machine must pass verify-full; " +
	"give its authority as sslrootcert, or choose another sslmode")

// needsTLS reports whether the URL leaves TLS to the default and leads off this machine.
// The default of pgx would trust any certificate, and go on without one.
func needsTLS(url string) bool {
	config, err := pgconn.ParseConfig(url)
	if _, options, _ := strings.Cut(url, "?"); err != nil || strings.Contains(options, "sslmode=") || os.Getenv("PGSSLMODE") != "" {
		return false
	}
	return isRemote(config.Host) || slices.ContainsFunc(config.Fallbacks, func(other *pgconn.FallbackConfig) bool { return isRemote(other.Host) })
}

func isRemote(host string) bool {
	return !filepath.IsAbs(host) && host != "localhost" && !net.ParseIP(host).IsLoopback()
}

func withOption(url, option string) string {
	if url = strings.TrimRight(url, "?&"); strings.Contains(url, "?") {
		return url + "&" + option
	}
	return url + "?" + option
}

func poolConfig(url string) (*pgxpool.Config, error) {
	if needsTLS(url) {
		url = withOption(url, "sslmode=verify-full")
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// Its text would repeat the URL, of which pgx hides the password only if it can find it.
		return nil, errors.New("postgres.url: cannot use it; check its options and files, and write special characters in a password as %XX")
	}
	if plain, err := pgx.ParseConfig(url); err == nil && plain.RuntimeParams["pool_max_conns"] == "" {
		config.MaxConns = poolSize
	}
	// Unnamed statements work behind a transaction pooler too.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	// The pool pings an idle connection before lending it, and would wait on a dead one for as long as its borrower.
	config.PingTimeout = cmp.Or(config.PingTimeout, 2*time.Second)
	params := config.ConnConfig.RuntimeParams
	params["application_name"] = strings.TrimSpace(application + " " + params["application_name"])
	return config, nil
}

// atMost returns the config of a smaller pool, which keeps no connection open in reserve.
func atMost(size int32, config *pgxpool.Config) *pgxpool.Config {
	config = config.Copy()
	config.MaxConns, config.MinConns = min(config.MaxConns, size), 0
	return config
}
