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
