package raffle

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"tombola/lottery"
)

func TestATenantsLongPicksHoldUpNoOtherTenant(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		workers, finish, begun := newWorkers(), make(chan struct{}), make(chan string, 100)
		work := func(_ context.Context, ref lottery.Ref) error {
			if begun <- ref.Owner(); ref.Owner() == "big" {
				<-finish
			}
			return nil
		}
		due := append(slices.Repeat([]lottery.Ref{{Tenant: "big"}}, 2*maxAtOnce), lottery.Ref{Tenant: "big~draft"})
		require.NoError(t, workers.start(t.Context(), due, work))
		synctest.Wait()

		require.NoError(t, workers.start(t.Context(), append(due, lottery.Ref{Tenant: "small"}), work))
		synctest.Wait()

		require.Len(t, begun, 2)
		require.Equal(t, []string{"big", "small"}, []string{<-begun, <-begun})
		close(finish)
	})
}

func TestAPickThatPanicsOnlyFails(t *testing.T) {
	t.Parallel()
	workers, due := newWorkers(), slices.Repeat([]lottery.Ref{{Tenant: "shop", Name: "summer"}}, maxAtOnce+1)

	err := workers.run(t.Context(), due, func(context.Context, lottery.Ref) error { panic("a fault") })

	require.ErrorContains(t, err, "raffle summer of shop: panic: a fault")
}

func TestAFailedPickIsReportedWhileItsRaffleIsDue(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		workers, due := newWorkers(), []lottery.Ref{{Tenant: "shop", Name: "summer"}}
		fail := func(context.Context, lottery.Ref) error { return errors.New("no luck") }
		require.NoError(t, workers.start(t.Context(), due, fail))
		synctest.Wait()

		require.EqualError(t, workers.start(t.Context(), due, fail), "raffle summer of shop: no luck")
		require.NoError(t, workers.start(t.Context(), nil, fail))
	})
}
