// Package app wires one tombola process together: stores, features, routes,
// background jobs and the config file.
package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"os"

	"golang.org/x/sync/errgroup"

	"tombola/internal/app/stores"
	"tombola/internal/config"
	"tombola/internal/http/api"
	"tombola/internal/http/auth"
	"tombola/internal/http/console"
	"tombola/internal/http/play"
	"tombola/internal/http/public"
	"tombola/internal/http/server"
	"tombola/internal/metrics"
	"tombola/internal/service/admin"
	"tombola/internal/service/award"
	"tombola/internal/service/block"
	"tombola/internal/service/codes"
	"tombola/internal/service/draw"
	"tombola/internal/service/export"
	"tombola/internal/service/lookup"
	"tombola/internal/service/odds"
	"tombola/internal/service/proof"
	"tombola/internal/service/raffle"
	"tombola/internal/service/simulate"
	"tombola/internal/service/webhook"
	"tombola/lottery"
)

// Options is what the command line decides beside the config file.
type Options struct {
	Version string
	// LogLevel follows the config file.
	LogLevel *slog.LevelVar
	// Reload asks for the config file to be read at once.
	Reload <-chan os.Signal
}

// App is one process of the service.
type App struct {
	options  Options
	stores   *stores.Stores
	services api.Services
	play     *play.Page
	console  *console.Console
	reloader *reloader
	metrics  *metrics.Metrics
	ports    ports
}

// OpenStores connects to the servers that the config names, and migrates the schema.
func OpenStores(ctx context.Context, cfg *config.Config) (*stores.Stores, error) {
	if err := cfg.RequireStores(); err != nil {
		return nil, err
	}
	return stores.Open(ctx, cfg.Redis.URL, cfg.Postgres.URL)
}

// Start connects to the stores, applies the config file and opens the port. The caller must then call [App.Run].
func Start(ctx context.Context, cfg *config.Config, options Options) (*App, error) {
	ports, err := openPorts(ctx, cfg)
	if err != nil {
		return nil, err
	}
	stores, err := OpenStores(ctx, cfg)
	if err != nil {
		return nil, errors.Join(err, ports.close())
	}

	a := &App{options: options, stores: stores, ports: ports, metrics: metrics.New(stores.Ledger, stores.Journal)}
	a.services = api.Services{
		Directory:   auth.NewDirectory(),
		Limiter:     auth.NewLimiter(),
		Proxies:     auth.NewProxies(),
		Public:      new(public.Cache),
		Draws:       draw.NewService(stores.Cache, stores.Ledger, stores.Runner, stores.Keeper),
		Admin:       admin.NewService(stores.Cache, stores.Ledger, stores.Runner, stores.Keeper, play.Messages()),
		Blocks:      block.NewService(stores.Cache, stores.Ledger, stores.Runner),
		Odds:        odds.NewService(stores.Cache, stores.Ledger, stores.Runner),
		Lookups:     lookup.NewService(stores.Ledger),
		Exports:     export.NewService(stores.Ledger),
		Simulations: simulate.NewService(),
		Ready:       a.ready,
	}
	a.services.Codes = codes.NewService(stores.Cache, stores.Ledger, stores.Runner, a.services.Admin)
	a.services.Raffles = raffle.NewService(stores.Ledger, a.services.Admin, a.services.Codes)
	a.services.Testers = auth.NewTesters(a.services.Admin)
	a.services.Awards = award.NewService(stores.Ledger, a.services.Admin, a.services.Raffles)
	stores.Keeper.Watch(a.metrics)
	stores.Runner.WatchLag(a.metrics.Awaited)
	a.services.Admin.WatchChanges(func(ref lottery.Ref) { a.services.Public.Forget(ref.Tenant) })
	a.services.Draws.Watch(a.metrics)
	a.services.Proofs = proof.NewService(stores.Ledger, a.services.Admin)
	if a.services.Webhooks, err = webhook.NewService(stores.Ledger.Webhooks); err != nil {
		stores.Close()
		return nil, errors.Join(err, ports.close())
	}
	a.play, a.console = play.New(a.services.Admin, a.services.Public), console.New(a.services.Directory, stores.Ledger)
	a.reloader = newReloader(cfg, a.services.Admin, a.metrics, a.applySettings)
	a.services.ConfigStatus = a.reloader.status
	a.reloader.reload(ctx, cfg, nil)
	return a, nil
}

// Addr returns the address that the process listens on.
func (a *App) Addr() net.Addr { return a.ports.api.Addr() }

// Run serves until ctx ends, answers the requests under way, and closes everything.
func (a *App) Run(ctx context.Context) error {
	defer a.stores.Close()
	defer a.services.Directory.Close()
	defer a.services.Webhooks.Close()

	router := api.New(a.services, a.options.Version)
	a.play.Mount(router)
	a.console.Mount(router)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return server.Serve(ctx, a.ports.api, router, limits(maxConnections)) })
	if a.ports.metrics != nil {
		group.Go(func() error {
			return server.Serve(ctx, a.ports.metrics, a.metrics.Handler(), limits(maxMetricsConnections))
		})
		slog.Info("serving metrics", "address", a.ports.metrics.Addr().String())
	}
	group.Go(func() error { return runJobs(ctx, a.jobs()) })
	group.Go(func() error {
		config.Watch(ctx, a.reloader.started, a.options.Reload, func(next *config.Config, err error) { a.reloader.reload(ctx, next, err) })
		return nil
	})
	slog.Info("serving", "address", a.Addr().String(), "version", a.options.Version)
	return group.Wait()
}

// applySettings puts into effect everything in a config but its campaigns.
func (a *App) applySettings(cfg *config.Config) {
	tenants := make([]auth.Tenant, len(cfg.Tenants))
	sites := make(map[string]play.Tenant, len(cfg.Tenants))
	for i, tenant := range cfg.Tenants {
		tenants[i] = tenant.Tenant
		sites[tenant.ID] = play.Tenant{LoginURL: tenant.LoginURL, FrameOrigins: tenant.FrameOrigins}
	}
	a.services.Directory.Set(tenants)
	a.play.SetTenants(sites)
	a.console.SetTenants(tenants)
	a.services.Limiter.Set(cfg.RateLimit.PerSecond, cfg.RateLimit.Burst)
	a.services.Proxies.Trust(cfg.TrustedProxies)
	a.services.Webhooks.AllowNetworks(cfg.Webhooks.AllowNetworks)
	a.options.LogLevel.Set(cfg.LogLevel)
}
