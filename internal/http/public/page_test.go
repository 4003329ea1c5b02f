package public_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tombola/internal/http/play"
	"tombola/internal/http/public"
	"tombola/lottery"
)

// stuckShop is a ledger that fails the tenant shop, and only once it is told to.
type stuckShop struct {
	waiting atomic.Int64
	asked   func()
	fail    chan struct{}
}

func (s *stuckShop) Campaign(_ context.Context, tenant, _ string) (*lottery.Campaign, error) {
	if tenant != "shop" {
		return &lottery.Campaign{}, nil
	}
	s.waiting.Add(1)
	s.asked()
	<-s.fail
	return nil, lottery.Refusal(lottery.Unavailable)
}

func TestACrowdAtOneTenantsPageLeavesTheLedgerToOthers(t *testing.T) {
	t.Parallel()
	stuck, asked := context.WithCancel(t.Context())
	ledger, router := &stuckShop{asked: asked, fail: make(chan struct{})}, echo.New()
	page := play.New(ledger, new(public.Cache))
	page.SetTenants(map[string]play.Tenant{"shop": {}, "rival": {}})
	page.Mount(router)
	router.GET("/v1/*", func(c echo.Context) error { return c.JSON(http.StatusOK, struct{}{}) })
	visit := func(tenant string) int {
		reply := httptest.NewRecorder()
		router.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodGet, play.Path(tenant, "spring"), nil))
		return reply.Code
	}

	var crowd sync.WaitGroup
	for range 100 {
		crowd.Go(func() { assert.Equal(t, http.StatusServiceUnavailable, visit("shop")) })
	}
	<-stuck.Done()

	require.Equal(t, http.StatusOK, visit("rival"))
	require.Equal(t, http.StatusNotFound, visit("nobody"))
	require.EqualValues(t, 1, ledger.waiting.Load())
	close(ledger.fail)
	crowd.Wait()
}
