// Package api is tombola's HTTP interface: the routes, who may call them, and the
// one mapping from errors to statuses.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"tombola/internal/http/auth"
	"tombola/internal/http/public"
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
)

// Services is what the routes call.
type Services struct {
	Directory   *auth.Directory
	Testers     *auth.Testers
	Limiter     *auth.Limiter
	Proxies     *auth.Proxies
	Public      *public.Cache
	Draws       *draw.Service
	Admin       *admin.Service
	Blocks      *block.Service
	Awards      *award.Service
	Lookups     *lookup.Service
	Exports     *export.Service
	Codes       *codes.Service
	Odds        *odds.Service
	Proofs      *proof.Service
	Raffles     *raffle.Service
	Simulations *simulate.Service
	Webhooks    *webhook.Service
	// Ready returns why the process cannot draw at all, or else warnings of what stops some campaigns.
	Ready func(context.Context) (warnings []string, _ error)
	// ConfigStatus tells a tenant how the last reading of the config file went.
	ConfigStatus func(tenant string) ConfigStatus
}

type server struct {
	Services
	echo  *echo.Echo
	huma  huma.API
	gates gates
}

// New returns the router of the whole API.
func New(services Services, version string) *echo.Echo {
	router := echo.New()
	router.HTTPErrorHandler = writeError
	router.IPExtractor = services.Proxies.ClientAddress
	router.Use(recoverPanics, allowOtherOrigins)

	s := &server{Services: services, echo: router, huma: newDocumentedAPI(router, version), gates: newGates()}
	s.routeDraws()
	s.routePlayers()
	s.routeStanding()
	s.routeOdds()
	s.routeProof()
	s.routeRaffles()
	s.routeSimulate()
	s.routeSave()
	s.routeCampaigns()
	s.routeDrafts()
	s.routePurge()
	s.routeCache()
	s.routePacing()
	s.routeBackends()
	s.routeBlocks()
	s.routeAwards()
	s.routeLookups()
	s.routeErase()
	s.routeExports()
	s.routeCodes()
	s.routeWebhooks()
	s.routeStatus()
	return router
}

var recoverPanics = middleware.RecoverWithConfig(middleware.RecoverConfig{
	DisableStackAll: true,
	LogErrorFunc: func(c echo.Context, err error, stack []byte) error {
		slog.Error("a handler panicked", "route", c.Path(), "error", err, "stack", string(stack))
		return err
	},
})

// allowOtherOrigins opens the players' routes to any page. They use no cookies,
// so a page can act only with a token that it was given.
func allowOtherOrigins(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		// echo applies a middleware anew to each request, and a Skipper would not spare it that.
		if len(c.Request().Header["Origin"]) == 0 || !isPlayerPath(c.Request().URL.Path) {
			return next(c)
		}
		return anyOrigin(next)(c)
	}
}

var anyOrigin = middleware.CORSWithConfig(middleware.CORSConfig{
	AllowOrigins:  []string{"*"},
	AllowMethods:  []string{http.MethodGet, http.MethodPost},
	AllowHeaders:  []string{"Authorization", "Content-Type", "If-None-Match", keyHeader},
	ExposeHeaders: []string{replayedHeader, "ETag", "Retry-After"},
	MaxAge:        24 * 60 * 60,
})

func isPlayerPath(path string) bool {
	inVersion, ok := strings.CutPrefix(path, "/v1/")
	_, inTenant, _ := strings.Cut(inVersion, "/")
	section, _, _ := strings.Cut(inTenant, "/")
	return ok && (section == "campaigns" || section == "me")
}
