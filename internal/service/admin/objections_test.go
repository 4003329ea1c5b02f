package admin_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

func TestADryRunMeetsTheObjectionsOfASaveAndChangesNothing(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(10))
	drawTimes(campaign, 3)
	edit := func(query, prize string, total int, start time.Duration) apptest.Reply {
		return campaign.Admin(http.MethodPut, query, fmt.Sprintf(
			`{"mode": "first_come", "starts_at": %s, "levels": [{"level": "default", "max_draws": "unlimited"}], "prizes": [{"id": %q, "total": %d}]}`,
			apptest.In(start), prize, total))
	}

	for objection, try := range map[string]func(query string) apptest.Reply{
		"below the 3 already awarded": func(query string) apptest.Reply { return edit(query, "gift", 2, -time.Hour) },
		"cannot be removed":           func(query string) apptest.Reply { return edit(query, "other", 9, -time.Hour) },
		"cannot move into the future": func(query string) apptest.Reply { return edit(query, "gift", 9, time.Hour) },
	} {
		foreseen := try("?dry_run=true")
		require.Contains(t, foreseen.Body, objection)
		require.Equal(t, try("").Get("detail").Str, foreseen.Get("detail").Str)
	}
	edit("?dry_run=true", "gift", 3, -time.Hour).Expect(http.StatusOK)

	campaign.Draw("ann").Expect(http.StatusOK)
	require.EqualValues(t, 1, campaign.Read().Version)
}
