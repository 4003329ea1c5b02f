package cli

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"tombola/internal/app"
	"tombola/internal/config"
)

func serveCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use:   "serve --config FILE",
		Short: "Serve on the Redis and PostgreSQL that the config file names",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			cfg, err := config.Load(path, os.LookupEnv)
			if err != nil {
				return err
			}
			level := new(slog.LevelVar)
			slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level})))
			service, err := start(command.Context(), cfg, app.Options{LogLevel: level})
			if err != nil {
				return err
			}
			return service.Run(command.Context())
		},
	}
	command.Flags().StringVar(&path, "config", "config.yaml", "the config file")
	return command
}

// ballast makes the collector wait for 32 MB more of garbage. A quiet process has
// so small a heap that a burst would start a collection every few hundred draws,
// and a higher GOGC would multiply a busy one's memory too. It is never touched,
// so it takes no memory itself. Whoever sets GOGC gets none.
var ballast []byte //nolint:unused // only the collector reads it

// start starts the service, which reads its config again on SIGHUP.
func start(ctx context.Context, cfg *config.Config, options app.Options) (*app.App, error) {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 32<<20)
	}
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	options.Version, options.Reload = buildVersion(), hangups
	return app.Start(ctx, cfg, options)
}
