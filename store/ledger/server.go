package ledger

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
)

const oldestPostgres = 15

// checkServer refuses a PostgreSQL that is too old or cannot hold every text, and warns of one that may forget a commit.
func checkServer(ctx context.Context, database *sql.DB) error {
	const settings = "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'), current_setting('fsync')::boolean"
	var (
		version  int
		encoding string
		fsync    bool
	)
	if err := database.QueryRowContext(ctx, settings).Scan(&version, &encoding, &fsync); err != nil {
		return err
	}
	if version < oldestPostgres {
		return fmt.Errorf("it is version %d, and tombola needs %d or later", version, oldestPostgres)
	}
	if encoding != "UTF8" {
		return fmt.Errorf("the database's encoding is %s; create it with ENCODING 'UTF8'", encoding)
	}
	if !fsync {
		slog.Warn("PostgreSQL runs with fsync off, so a power cut can lose draws that were answered; set fsync = on")
	}
	return nil
}
