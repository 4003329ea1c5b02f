package odds_test

import (
	"fmt"
	"math"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/service/odds"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

const lose = ""

func read(campaign *apptest.Campaign) apptest.Reply {
	return campaign.App.Call(http.MethodGet, campaign.Path()+"/odds", "", "").Expect(http.StatusOK)
}

func outwaitKeptAnswer() { time.Sleep(time.Second) }

// published returns a level's percents by prize.
func published(campaign *apptest.Campaign, level string) map[string]float64 {
	var all odds.Odds
	read(campaign).Into(&all)
	percents := map[string]float64{}
	for _, shown := range all.Levels {
		if shown.Level == level {
			percents[lose] = *shown.Lose
			for _, prize := range shown.Prizes {
				percents[prize.ID] = *prize.Percent
			}
		}
	}
	return percents
}

// requireOdds checks the published odds against want, and then against 4,000 draws.
func requireOdds(t *testing.T, campaign *apptest.Campaign, level string, want map[string]float64) {
	t.Helper()
	const requests, draws = 40, 40 * lottery.MaxCount
	require.InDeltaMapValues(t, want, published(campaign, level), 1e-9)

	counts := map[string]float64{}
	for _, reply := range apptest.AtOnce(requests, func(n int) apptest.Reply {
		return campaign.DrawWith(campaign.App.Token(apptest.Player(n), level), "", `{"count": 100}`)
	}) {
		for _, draw := range reply.Expect(http.StatusOK).Get("draws").Array() {
			counts[draw.Get("prize.id").String()]++
		}
	}
	for prize, percent := range want {
		p := percent / 100
		require.InDelta(t, p*draws, counts[prize], 6*math.Sqrt(draws*p*(1-p)), "prize %q", prize)
	}
}

func sellOut(t *testing.T, campaign *apptest.Campaign) {
	apptest.Eventually(t, "the first prize to go", func() bool {
		campaign.DrawWith(campaign.App.Token("early", ""), "", `{"count": 100}`)
		return *campaign.Read().Stats.Prizes[0].Remaining == 0
	})
	outwaitKeptAnswer()
}

func TestPublishedOddsAreTheOddsDrawn(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)

	t.Run("weights, before and after a sell-out", func(t *testing.T) {
		campaign := app.Campaign(`{mode: weighted, miss_weight: 2, levels: [{level: default, max_draws: unlimited, win_rate: 50}, {level: gold, win_rate: 100}], prizes: [
			{id: rare, total: 1, weight: 4}, {id: pen, total: unlimited, weight: 1}, {id: vip, total: unlimited, weight: 1, levels: [gold]}]}`)
		require.Equal(t, map[string]float64{"rare": 25, "pen": 6.25, lose: 68.75}, published(campaign, "default"))

		sellOut(t, campaign)

		requireOdds(t, campaign, "default", map[string]float64{"rare": 0, "pen": 12.5, lose: 87.5})
		requireOdds(t, campaign, "gold", map[string]float64{"rare": 0, "pen": 25, "vip": 25, lose: 50})
	})
	t.Run("fixed odds with a consolation prize", func(t *testing.T) {
		campaign := app.Campaign(`{mode: weighted, levels: [{level: default, max_draws: unlimited}], prizes: [{id: rare, total: 1, chance: 50%},
			{id: pen, total: unlimited, chance: 10%}, {id: thanks, total: unlimited, consolation: true}]}`)

		sellOut(t, campaign)

		requireOdds(t, campaign, "default", map[string]float64{"rare": 0, "pen": 10, "thanks": 90, lose: 0})
	})
	t.Run("first come", func(t *testing.T) {
		campaign := app.Campaign(`{mode: first_come, levels: [{level: default, max_draws: unlimited, win_rate: 80}], prizes: [{id: a, total: 100000}, {id: b, total: 300000}]}`)

		requireOdds(t, campaign, "default", map[string]float64{"a": 20, "b": 60, lose: 20})
	})
	t.Run("a day's cap that is reached, and a level that may not win", func(t *testing.T) {
		campaign := app.Campaign(`{mode: first_come, time_zone: UTC, levels: [{level: default, max_draws: unlimited}, {level: staff, max_wins: 0}],
			prizes: [{id: a, total: 10, max_per_day: 0}, {id: b, total: 5000}]}`)

		require.Equal(t, map[string]float64{"a": 0, "b": 0, lose: 100}, published(campaign, "staff"))
		requireOdds(t, campaign, "default", map[string]float64{"a": 0, "b": 100, lose: 0})
	})
	t.Run("everything sold out", func(t *testing.T) {
		campaign := app.Campaign(apptest.FirstCome(1))

		sellOut(t, campaign)

		require.True(t, read(campaign).Get("sold_out").Bool())
		require.Equal(t, map[string]float64{"gift": 0, lose: 100}, published(campaign, "default"))
	})
	t.Run("rules for each player are named", func(t *testing.T) {
		campaign := app.Campaign(`{mode: weighted, miss_weight: 1, levels: [{level: default, max_draws: unlimited}],
			prizes: [{id: a, total: 9, weight: 1, pity: 7, unlock_after: 2, max_per_player: 1}]}`)

		require.JSONEq(t, `{"id": "a", "name": "a", "total": 9, "pity": 7, "unlock_after": 2, "max_per_player": 1}`, read(campaign).Get("prizes.0").Raw)
		require.Equal(t, map[string]float64{"a": 50, lose: 50}, published(campaign, "default"))
	})
}

func TestOddsOfMomentsDoNotChangeAsPrizesGo(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(`{mode: moments, duration: 1h, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 100000}]}`)
	before := read(campaign)

	apptest.Eventually(t, "a win", func() bool { return campaign.Draw("ann").Outcome() == "win" })
	outwaitKeptAnswer()

	require.Equal(t, before.Body, read(campaign).Body)
	require.EqualValues(t, 100000, before.Get("prizes.0.total").Int())
	require.True(t, before.Get("ends_at").Exists())
	require.NotContains(t, before.Body, "percent")
}

func TestFirstComeGivesNoPercentsWhereUnitsGatherAtTheFront(t *testing.T) {
	t.Parallel()
	const frame = `{mode: first_come, levels: [{level: default, max_draws: unlimited}, {level: gold}], prizes: [
		{id: pen, total: 30000}, {id: mug, total: 10000}, {id: car, total: 10000%s}]}`
	campaign := apptest.NewTenant(t).Campaign(fmt.Sprintf(frame, ", levels: [gold]"))

	require.NotContains(t, read(campaign).Get(`levels.#(level=="gold")`).Raw, "percent")
	requireOdds(t, campaign, "default", map[string]float64{"pen": 75, "mug": 25, lose: 0})

	campaign.Save(fmt.Sprintf(frame, "")).Expect(http.StatusOK)
	requireOdds(t, campaign, "gold", published(campaign, "gold"))

	campaign.Save(fmt.Sprintf(frame, ", unlock_after: 5")).Expect(http.StatusOK)
	require.NotContains(t, read(campaign).Body, "percent")
}

func TestAChanceIsPublishedAsItWasWritten(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(`{mode: weighted, levels: [{level: default, max_draws: 1}],
		prizes: [{id: pen, total: 9, chance: 7%}, {id: car, total: 9, chance: 0.0001%}]}`)

	require.Equal(t, map[string]float64{"pen": 7, "car": 0.0001, lose: 92.9999}, published(campaign, "default"))
}

func TestOverallOddsIncludePity(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	const frame = "{mode: weighted, levels: [{level: default, max_draws: unlimited}], prizes: [%s]}"

	gacha := app.Campaign(fmt.Sprintf(frame, "{id: hero, total: unlimited, chance: 0.6%, pity: 90}"))
	require.InDelta(t, 0.6, read(gacha).Get("levels.0.prizes.0.percent").Float(), 1e-9)
	require.InDelta(t, 1.43, read(gacha).Get("levels.0.prizes.0.overall_percent").Float(), 0.005)

	campaign := app.Campaign(fmt.Sprintf(frame, "{id: hero, total: unlimited, chance: 10%, pity: 3}, {id: pen, total: unlimited, chance: 50%}"))
	const requests = 40
	won := map[string]float64{}
	for range requests {
		for _, draw := range campaign.DrawWith(app.Token("ann", ""), "", `{"count": 100}`).Get("draws").Array() {
			won[draw.Get("prize.id").Str] += 1.0 / requests
		}
	}
	for _, prize := range read(campaign).Get("levels.0.prizes").Array() {
		require.InDelta(t, won[prize.Get("id").Str], prize.Get("overall_percent").Float(), 4, prize.Raw)
	}

	impossible := app.Campaign(fmt.Sprintf(frame, "{id: a, total: 9, chance: 1%, pity: 1}, {id: b, total: 9, chance: 1%, pity: 5}"))
	require.NotContains(t, read(impossible).Body, "pity")
	require.NotContains(t, read(impossible).Body, "overall")
}
