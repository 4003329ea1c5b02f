package preheat_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/apptest"
)

func TestBuffersFromAnEarlierTimeAreReplaced(t *testing.T) {
	app := apptest.Start(t)
	for name, meanwhile := range map[string]func(*apptest.Campaign){
		"an edit": func(campaign *apptest.Campaign) { campaign.Save(apptest.FirstCome(9)).Expect(http.StatusOK) },
		"a wipe":  func(*apptest.Campaign) { app.Redis("FLUSHALL") },
	} {
		campaign := app.Campaign(apptest.FirstCome(5))
		require.Equal(t, "win", campaign.Draw("ann").Outcome(), name)
		rollBack := snapshot(t, app, "tombola:{shop:"+campaign.ID+"}:buffers")
		meanwhile(campaign)
		require.Equal(t, "win", campaign.Draw("bo").Outcome(), name)
		epoch := campaign.Cache().Epoch

		rollBack()

		require.Equal(t, "win", campaign.Draw("cy").Expect(http.StatusOK).Outcome(), name)
		require.Greater(t, campaign.Cache().Epoch, epoch, name)
	}
}
