package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"golang.org/x/net/netutil"

	"tombola/internal/config"
)

// A connection carries one request at a time, so these bound the process's
// memory. Further clients wait in the kernel's queue for one to close.
const (
	maxConnections        = 10_000
	maxMetricsConnections = 64
)

// ports is where the process listens. metrics is nil unless the config asks for it.
type ports struct{ api, metrics net.Listener }

func openPorts(ctx context.Context, cfg *config.Config) (p ports, err error) {
	if p.api, err = listen(ctx, "listen", cfg.Listen, maxConnections); err != nil || cfg.MetricsListen == "" {
		return p, err
	}
	if p.metrics, err = listen(ctx, "metrics_listen", cfg.MetricsListen, maxMetricsConnections); err != nil {
		return p, errors.Join(err, p.close())
	}
	return p, nil
}

func listen(ctx context.Context, setting, address string, connections int) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s in the config, or TOMBOLA_%s", err, setting, strings.ToUpper(setting))
	}
	return netutil.LimitListener(listener, connections), nil
}

func (p ports) close() error {
	if p.metrics == nil {
		return p.api.Close()
	}
	return errors.Join(p.api.Close(), p.metrics.Close())
}
