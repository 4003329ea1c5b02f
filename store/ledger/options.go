package ledger

import (
	"cmp"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// poolSize is the size of each pool, unless the URL sets pool_max_conns.
const poolSize = 8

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
	return config, nil
}
