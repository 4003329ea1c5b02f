package admin_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// busyMoments defines a campaign with about 1,000 moments a second.
func busyMoments(pacing string) string {
	return fmt.Sprintf("{mode: moments, duration: 1000s, pacing: {%s}, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 1000000}]}", pacing)
}

func backlogOf(campaign *apptest.Campaign) int64 {
	return campaign.Admin(http.MethodGet, "/backlog", "").Get("prizes.0.overdue").Int()
}

func awaitBacklog(t *testing.T, campaign *apptest.Campaign, atLeast int64) {
	require.Eventually(t, func() bool { return backlogOf(campaign) >= atLeast }, apptest.Patience, 20*time.Millisecond)
}

// requireFreshBacklog allows, beside those carried over, twice the moments that fall on average after the given time.
func requireFreshBacklog(t *testing.T, campaign *apptest.Campaign, carried int64, since time.Time) {
	t.Helper()
	backlog := backlogOf(campaign)
	require.GreaterOrEqual(t, backlog, carried)
	require.LessOrEqual(t, backlog, carried+2*time.Since(since).Milliseconds()+20)
}

func TestAnAdminSeesTheBacklogAndSpreadsItAgain(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(busyMoments(""))
	awaitBacklog(t, campaign, 1500)

	asked := time.Now()
	campaign.Admin(http.MethodPost, "/respread", "").Expect(http.StatusOK)

	requireFreshBacklog(t, campaign, 0, asked)
	require.EqualValues(t, 1_000_000, *campaign.Read().Stats.Prizes[0].Remaining)
	app.Call(http.MethodGet, "/v1/"+app.Tenant+"/admin/campaigns/"+campaign.ID+"/backlog", app.Own(apptest.SupportKey), "").Refused(http.StatusForbidden, lottery.Forbidden)
	app.Campaign(apptest.FirstCome(1)).Admin(http.MethodPost, "/respread", "").Refused(http.StatusConflict, lottery.Conflict)
}

func TestOnlyMomentsOverdueForLongAreSpreadAgainByThemselves(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	patient, eager := app.Campaign(busyMoments("respread_after: 1h")), app.Campaign(busyMoments("respread_after: 1s"))

	require.Eventually(t, func() bool { return eager.Read().Version > 1 }, apptest.Patience, 100*time.Millisecond)

	require.Equal(t, "respread", eager.Admin(http.MethodGet, "/history", "").Get("items.1.action").String())
	require.Less(t, backlogOf(eager), backlogOf(patient))
	require.EqualValues(t, 1, patient.Read().Version)
}

func TestResumeSpreadsThePausesMomentsAndLeavesEarlierOnesDue(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(busyMoments(""))
	awaitBacklog(t, campaign, 500)
	before := backlogOf(campaign)
	campaign.Admin(http.MethodPost, "/pause", "").Expect(http.StatusOK)
	after := backlogOf(campaign)
	awaitBacklog(t, campaign, after+1500)

	asked := time.Now()
	campaign.Admin(http.MethodPost, "/resume", "").Expect(http.StatusOK)

	carried := campaign.Admin(http.MethodGet, "/history", "").Get(`items.#(action=="resume").moves.0.carried`).Int()
	require.GreaterOrEqual(t, carried, before)
	require.LessOrEqual(t, carried, after)
	requireFreshBacklog(t, campaign, carried, asked)
}

func TestListedMomentsAreCountedAndNeverSpreadAgain(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign("{mode: moments, duration: 2h, levels: [{level: default, max_draws: unlimited}], prizes: [{id: car, listed: true}]}")
	soon := time.Now().Add(2 * time.Second).UTC()
	list := fmt.Sprintf("%s\n%[1]s\n%s\n", soon.Format(time.RFC3339), soon.Add(time.Hour).Format(time.RFC3339))
	campaign.Admin(http.MethodPut, "/prizes/car/moments", list, "Content-Type", "text/plain").Expect(http.StatusOK)
	awaitBacklog(t, campaign, 2)
	require.Equal(t, "win", campaign.Draw("ann").Outcome())
	version := campaign.Read().Version

	campaign.Admin(http.MethodPost, "/respread", "").Expect(http.StatusOK)

	require.EqualValues(t, 1, backlogOf(campaign))
	require.Equal(t, version, campaign.Read().Version)
}

func TestPollingTheBacklogIsOneLookInTheHistory(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(busyMoments(""))
	poll := func(times int) {
		for range times {
			campaign.Admin(http.MethodGet, "/backlog", "").Expect(http.StatusOK)
		}
	}

	poll(4)
	_, err := app.DB().Exec(t.Context(), "UPDATE looks SET last_at = last_at - interval '1 hour'")
	require.NoError(t, err)
	poll(2)
	campaign.Admin(http.MethodPost, "/pause", "").Expect(http.StatusOK)
	poll(1)

	require.JSONEq(t, `[["create"], ["look", "backlog", 3], ["look", "backlog", 1], ["pause"], ["look", "backlog"]]`,
		campaign.Admin(http.MethodGet, "/history", "").Get("items.#.[action,subject,repeats]").Raw)
}
