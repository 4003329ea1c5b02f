package ledger_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/store/ledger"
)

func TestAnImportOfSeveralBatchesIsStoredWholeAndInOrder(t *testing.T) {
	t.Parallel()
	url := apptest.NewMigratedDatabase(t)
	books := open(t, url)
	shop, err := books.Reserve(t.Context(), "shop", "spring")
	require.NoError(t, err)
	rival, err := books.Reserve(t.Context(), "rival", "spring")
	require.NoError(t, err)
	codes, moments := make([]string, 45_000), make([]int64, 250_000)
	for i := range codes {
		codes[i] = fmt.Sprintf("%-250d.", i)
	}
	for i := range moments {
		moments[i] = int64(i)
	}

	staged, err := books.StageCodes(t.Context(), shop.Ref, ledger.Upload{Prize: "gift"}, func(yield func(string, error) bool) {
		for i, code := range codes { // Each is followed by a repeat, which may be of an earlier batch.
			if !yield(code, nil) || !yield(codes[i/2], nil) {
				return
			}
		}
	})
	require.NoError(t, err)
	require.Equal(t, []int64{45_000, 45_000}, []int64{staged.Count, staged.Duplicates})
	_, err = books.StageMoments(t.Context(), rival.Ref, ledger.Upload{Prize: "gift"}, moments, "hash")
	require.NoError(t, err)

	var (
		indexed, paged []string
		listed         []int64
	)
	require.NoError(t, connect(t, url).QueryRow(t.Context(), `SELECT
		ARRAY(SELECT code FROM codes ORDER BY place),
		ARRAY(SELECT code FROM code_pages, unnest(codes) WITH ORDINALITY AS c (code, n) ORDER BY first_place + n),
		ARRAY(SELECT moment FROM moment_pages, unnest(moments) WITH ORDINALITY AS m (moment, n) ORDER BY first_place + n)`,
	).Scan(&indexed, &paged, &listed))
	require.Equal(t, codes, indexed)
	require.Equal(t, codes, paged)
	require.Equal(t, moments, listed)
}
