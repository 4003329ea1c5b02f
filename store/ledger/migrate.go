package ledger

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// migrate applies the migrations that the database lacks. Processes that start
// together take turns, under a transaction's lock, since a session's would not
// hold behind a transaction pooler.
func migrate(ctx context.Context, config *pgx.ConnConfig) error {
	database := stdlib.OpenDB(*config)
	defer database.Close()

	turn, err := database.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Rollback() }()
	if _, err := turn.ExecContext(ctx, "SELECT pg_advisory_xact_lock(hashtext('tombola migrations'))"); err != nil {
		return err
	}

	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, database, files, goose.WithTableName("tombola_migrations"))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	have, known, err := provider.GetVersions(ctx)
	if err == nil && have > known {
		return fmt.Errorf("its schema is at version %d and this tombola knows only %d; run the newer release", have, known)
	}
	return err
}
