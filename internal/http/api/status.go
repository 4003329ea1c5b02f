package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"tombola/lottery"
)

// ConfigStatus is how the last reading of the config file went, in the process that answers.
type ConfigStatus struct {
	OK           bool            `json:"ok" doc:"Whether all of the file is in effect."`
	ReadAt       time.Time       `json:"read_at"`
	Errors       []lottery.Fault `json:"errors,omitempty" doc:"What was not applied; the last good values still serve."`
	NeedsRestart []string        `json:"needs_restart,omitempty" doc:"Changed settings that take effect at the next start."`
}

// Health is the answer of a process that can serve.
type Health struct {
	Status   string   `json:"status"`
	Warnings []string `json:"warnings,omitempty" doc:"What stops some campaigns, while the others draw."`
}

func (s *server) routeStatus() {
	probe := func(path, summary string, check func(context.Context) ([]string, error)) {
		op := huma.Operation{OperationID: path, Method: http.MethodGet, Path: "/" + path, Summary: summary, Tags: []string{"Operations"}}
		huma.Register(s.huma, op, func(ctx context.Context, _ *struct{}) (*reply[Health], error) {
			warnings, err := check(ctx)
			if err != nil {
				return nil, ProblemOf(err)
			}
			return &reply[Health]{Health{"ok", warnings}}, nil
		})
		s.echo.HEAD(op.Path, func(c echo.Context) error {
			_, err := check(c.Request().Context())
			return err
		})
	}
	probe("healthz", "The process lives", func(context.Context) ([]string, error) { return nil, nil })
	probe("readyz", "The process can draw", s.Ready)

	route(s, operation(admins, "get-config-status", "GET /admin/config", "See whether the config file is in effect"),
		func(_ context.Context, from *caller, _ *struct{}) (*reply[ConfigStatus], error) {
			return &reply[ConfigStatus]{s.ConfigStatus(from.tenant)}, nil
		})
}
