package ledger_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/store/ledger"
)

func TestAPanicOnEitherSideOfAReadAheadOnlyFailsIt(t *testing.T) {
	t.Parallel()
	endless := func(yield func(int, error) bool) {
		for page := 0; yield(page, nil); {
			page++
		}
	}
	broken := func(func(int, error) bool) { panic("in the read") }

	require.EqualError(t, ledger.ReadAhead(t.Context(), broken, func(int) error { return nil }), "panic: in the read")
	require.EqualError(t, ledger.ReadAhead(t.Context(), endless, func(int) error { panic("in the use") }), "panic: in the use")
}
