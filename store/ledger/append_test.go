package ledger_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/ledger"
)

func TestASecondRunOfACampaignDoesNotRideOnTheFirst(t *testing.T) {
	t.Parallel()
	books, err := ledger.Open(t.Context(), apptest.NewMigratedDatabase(t))
	require.NoError(t, err)
	defer books.Close()
	campaign, err := books.Reserve(t.Context(), "shop", "spring")
	require.NoError(t, err)
	run := func(seq int64) ledger.Run {
		entry := &lottery.Entry{Position: lottery.Position{Seq: seq, EntryID: seq}, Previous: seq - 1, Kind: lottery.KindBlock, At: time.Now()}
		return ledger.Run{Ref: campaign.Ref, Entries: []*lottery.Entry{entry}}
	}

	taken, err := books.AppendShared(t.Context(), []ledger.Run{run(1), run(2)})

	require.NoError(t, err)
	continued, err := books.Append(t.Context(), run(2))
	require.NoError(t, err)
	require.True(t, continued)
	require.Equal(t, []bool{true, false}, taken)
}
