package preheat

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestOneTenantsBacklogLeavesPermitsForOthers(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		permits := newPermits(1)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		for range 10 * permitsInAll {
			go func() { _, _ = permits.take(ctx, "busy") }()
		}
		synctest.Wait()

		_, err := permits.take(ctx, "quiet")

		require.NoError(t, err)
	})
}

func TestAPartWaitsForAnotherOnlyWhileThatMayBeInRedis(t *testing.T) {
	t.Parallel()
	for takes, waits := range map[time.Duration]time.Duration{time.Millisecond: time.Millisecond, time.Hour: longestPart} {
		synctest.Test(t, func(t *testing.T) {
			permits, began := newPermits(1), time.Now()
			go func() { _ = permits.send(t.Context(), func() error { time.Sleep(takes); return nil }) }()
			synctest.Wait()

			require.NoError(t, permits.send(t.Context(), func() error { return nil }))

			require.Equal(t, waits, time.Since(began))
			time.Sleep(takes)
			synctest.Wait()
		})
	}
}
