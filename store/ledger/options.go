package ledger

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// poolSize is the size of each pool, unless the URL sets pool_max_conns.
	poolSize = 8
	// application starts the name of every connection, by which [Ledger.EndStalled] knows tombola's own.
	application = "tombola"
)

func poolConfig(url string) (*pgxpool.Config, error) {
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
	params := config.ConnConfig.RuntimeParams
	params["application_name"] = strings.TrimSpace(application + " " + params["application_name"])
	return config, nil
}
