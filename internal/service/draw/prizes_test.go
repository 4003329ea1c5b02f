package draw_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestCampaignWithTheMostPrizesDraws(t *testing.T) {
	t.Parallel()
	prizes := make([]string, lottery.MaxPrizes)
	for i := range prizes {
		// Enough units to fill both of the prize's buffers.
		prizes[i] = fmt.Sprintf("{id: p%d, total: 1000}", i)
	}
	campaign := apptest.Start(t).Campaign("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [" + strings.Join(prizes, ", ") + "]}")

	var outcome string
	apptest.Eventually(t, "the buffers to fill", func() bool {
		outcome = campaign.Draw("ann").Outcome()
		return outcome != string(lottery.Unavailable)
	})
	require.Equal(t, "win", outcome)
}
