package lookup_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/service/lookup"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func activityOf(campaign *apptest.Campaign, buckets int) (activity lookup.Activity) {
	campaign.Admin(http.MethodGet, fmt.Sprint("/activity?buckets=", buckets), "").Into(&activity)
	return activity
}

func TestActivityAgreesWithCountingRows(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign, db := app.CampaignWith(apptest.Past{Draws: 20_001, PerEntry: 3, Players: 100, WinEvery: 7}), app.DB()

	for _, buckets := range []int{1, 4, 60} {
		activity := activityOf(campaign, buckets)
		require.LessOrEqual(t, len(activity.Buckets), buckets)
		var allDraws, allWins int64
		for i, bucket := range activity.Buckets {
			want := lookup.Bucket{At: bucket.At}
			require.NoError(t, db.QueryRow(t.Context(), `
				SELECT (SELECT coalesce(sum(length(spent) / 17), 0) FROM journal WHERE at >= $1 AND at < $2),
				       (SELECT count(*) FROM awards WHERE won_at >= $1 AND won_at < $2)`,
				bucket.At, bucket.At.Add(time.Duration(activity.Seconds)*time.Second)).Scan(&want.Draws, &want.Wins))
			require.Equal(t, want, bucket)
			allDraws, allWins = allDraws+want.Draws, allWins+want.Wins
			require.Equal(t, allWins, activity.Prizes[0].Awards[i])
		}
		require.EqualValues(t, 20_001, allDraws)
	}
}

func TestActivityFollowsALiveCampaign(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(`{mode: first_come, starts_at: ` + apptest.In(-210*time.Minute) + `, lose_after_sell_out: true,
		levels: [{level: default, max_draws: unlimited}], prizes: [{id: pen, total: 2}, {id: mug, total: 3}]}`)
	require.Equal(t, []int64{0, 0, 0, 0}, activityOf(campaign, 4).Prizes[0].Awards)

	apptest.AtOnce(9, func(n int) apptest.Reply { return campaign.Draw(apptest.Player(n)) })

	activity := activityOf(campaign, 4)
	require.EqualValues(t, 3600, activity.Seconds)
	require.Equal(t, lookup.Bucket{At: activity.Buckets[0].At.Add(3 * time.Hour), Draws: 9, Wins: 5}, activity.Buckets[3])
	require.Equal(t, []int64{0, 0, 0, 2}, activity.Prizes[0].Awards)
	require.Equal(t, []int64{0, 0, 0, 3}, activity.Prizes[1].Awards)
	campaign.Admin(http.MethodGet, "/activity?buckets=501", "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
}

func TestStatsCountEachPlayerWhoDrewOnce(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(`{mode: first_come, lose_after_sell_out: true,
		levels: [{level: default, max_draws: 5}, {level: barred, max_draws: 0}], prizes: [{id: gift, total: 9}]}`)
	campaign.Admin(http.MethodPost, "/grants", `{"items": [
		{"player": "never draws", "reference": 1, "draws": 1}, {"player": "player-1", "reference": 2, "draws": 1}]}`).Expect(http.StatusOK)
	campaign.DrawWith(apptest.Token("refused", "barred"), "", "").Refused(http.StatusConflict, lottery.DrawLimit)
	crowd := func(players int) {
		apptest.AtOnce(3*players, func(n int) apptest.Reply {
			return campaign.DrawWith(apptest.Token(apptest.Player(n/3), ""), "", fmt.Sprintf(`{"count": %d}`, 1+n%2))
		})
	}

	crowd(40)
	require.EqualValues(t, 40, campaign.Read().Stats.Players)

	app.Redis("FLUSHALL")
	erase(app, apptest.Player(0))
	crowd(70)
	require.EqualValues(t, 70, campaign.Read().Stats.Players)
}

func TestDaysFollowTheCampaignsZoneThroughAChangeOfTheClocks(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign, db := app.CampaignWith(apptest.Past{Draws: 60, PerEntry: 1, Players: 7, WinEvery: 2}), app.DB()
	// Draw n is made n hours after 21:30 on 23 October in Berlin. The 25th has 25 hours there.
	_, err := db.Exec(t.Context(), `
		UPDATE versions SET change = jsonb_set(change, '{definition}',
			change -> 'definition' || '{"time_zone": "Europe/Berlin", "starts_at": "2020-10-23T19:30:00Z"}');
		UPDATE journal SET at = '2020-10-23T19:30:00Z'::timestamptz + draws * interval '1 hour';
		UPDATE awards SET won_at = '2020-10-23T19:30:00Z'::timestamptz + draw * interval '1 hour';
		UPDATE campaigns SET clock = j.at, ended_at = j.at,
			stock = jsonb_set(stock::jsonb, '{0,last_won}', to_jsonb((extract(epoch FROM j.at) * 1000)::bigint))::text
		FROM (SELECT max(at) AS at FROM journal) j`)
	require.NoError(t, err)
	days := func(query string) apptest.Reply { return campaign.Admin(http.MethodGet, "/daily?"+query, "") }
	const figures = "items.#.[date,at,draws,wins,prizes.0.awards]"

	require.JSONEq(t, `[["2020-10-23", "2020-10-22T22:00:00Z", 2, 1, 1], ["2020-10-24", "2020-10-23T22:00:00Z", 24, 12, 12]]`,
		days("limit=2").Get(figures).Raw)
	rest := days("after=" + days("limit=2").Get("next").Str)
	require.JSONEq(t, `[["2020-10-25", "2020-10-24T22:00:00Z", 25, 12, 12], ["2020-10-26", "2020-10-25T23:00:00Z", 9, 5, 5]]`, rest.Get(figures).Raw)
	require.Equal(t, "null", rest.Get("next").Raw)
	require.Equal(t, "\ufeffdate,draws,wins,consolations,prize.gift\r\n"+
		"2020-10-23,2,1,0,1\r\n2020-10-24,24,12,0,12\r\n2020-10-25,25,12,0,12\r\n2020-10-26,9,5,0,5\r\n",
		campaign.Admin(http.MethodGet, "/daily.csv", "").Body)
	days("after=yesterday").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
}
