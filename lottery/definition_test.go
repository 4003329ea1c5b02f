package lottery_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tombola/lottery"
)

// anyDefinition draws valid definitions from few ids, so that two of them overlap.
var anyDefinition = rapid.Custom(func(t *rapid.T) lottery.Definition {
	d := lottery.Definition{
		ID:         "spring",
		Title:      rapid.StringMatching(`[a-c0-9 "<&#春🎁]{0,4}`).Draw(t, "title"),
		Mode:       rapid.SampledFrom([]lottery.Mode{lottery.Moments, lottery.FirstCome, lottery.Weighted}).Draw(t, "mode"),
		TimeZone:   rapid.SampledFrom([]string{"UTC", "America/New_York"}).Draw(t, "zone"),
		EntryCodes: rapid.Bool().Draw(t, "entry codes"),
	}
	start := time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)
	if rapid.Bool().Draw(t, "has start") {
		d.StartsAt = start.Add(-time.Duration(drawDuration(t)))
	}
	if d.Duration = drawDuration(t); rapid.Bool().Draw(t, "has end") {
		d.EndsAt, d.Duration = start.Add(time.Duration(d.Duration)), 0
	}
	for _, name := range drawKeys(t, "default", "1", "金") {
		level := lottery.Level{
			Level: name, MaxDraws: drawLimit(t), MaxWins: drawLimit(t),
			WinRate:  sometimes(t, lottery.Percent(rapid.Int64Range(0, int64(lottery.Certain)).Draw(t, "rate"))),
			Cooldown: sometimes(t, drawDuration(t)),
		}
		for _, per := range drawKeys(t, lottery.PerDay, lottery.PerWeek, lottery.PerMonth)[1:] {
			level.Periods = append(level.Periods, lottery.Period{Per: per, MaxDraws: drawLimit(t)})
		}
		d.Levels = append(d.Levels, level)
	}
	byChance := rapid.Bool().Draw(t, "by chance")
	for _, id := range drawKeys(t, "phone", "007", "mug") {
		prize := lottery.Prize{ID: id, Name: rapid.StringMatching(`[ab]`).Draw(t, "name"), Conditions: lottery.Conditions{MaxPerDay: drawLimit(t)}}
		prize.Total = sometimes(t, lottery.Limit(rapid.Int64Range(0, 1000).Draw(t, "total")))
		prize.Codes = prize.Total == nil
		if rapid.Bool().Draw(t, "restricted") {
			prize.Levels = []string{d.Levels[0].Level}
		}
		switch odds := rapid.Int64Range(0, int64(lottery.Certain/3)).Draw(t, "odds"); {
		case d.Mode == lottery.Weighted && byChance:
			prize.Chance = new(lottery.Percent(odds))
		case d.Mode == lottery.Weighted:
			prize.Weight, d.MissWeight = new(lottery.Decimal(odds)), new(lottery.Decimal(odds+1))
		}
		d.Prizes = append(d.Prizes, prize)
	}
	if d.Mode == lottery.Moments {
		closing := lottery.TimeOfDay(rapid.IntRange(1, 1440).Draw(t, "closing"))
		d.Pacing = sometimes(t, lottery.Pacing{Hours: []lottery.OpeningHours{{To: closing}}, RespreadAfter: drawDuration(t)})
	}
	d.Page = sometimes(t, lottery.Page{Color: "#d4380d", Rules: "One each.\nNo staff."})
	return d
})

func sometimes[T any](t *rapid.T, value T) *T {
	return rapid.Ptr(rapid.Just(value), true).Draw(t, "optional")
}

func drawKeys[T any](t *rapid.T, keys ...T) []T {
	return rapid.Permutation(keys).Draw(t, "keys")[:rapid.IntRange(1, len(keys)).Draw(t, "count")]
}

func drawLimit(t *rapid.T) *lottery.Limit {
	return sometimes(t, lottery.Limit(rapid.Int64Range(int64(lottery.Unlimited), int64(lottery.MaxLimit)).Draw(t, "limit")))
}

func drawDuration(t *rapid.T) lottery.Duration {
	return lottery.Duration(rapid.Int64Range(1, 1e10).Draw(t, "milliseconds") * int64(time.Millisecond))
}

func TestFixedTimesHaveAStartAndAnEnd(t *testing.T) {
	saved := time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

	fixed := definitionWith(t, "duration: 7d").WithFixedTimes(saved.Add(time.Microsecond))

	require.Equal(t, saved, fixed.StartsAt)
	require.Equal(t, saved.AddDate(0, 0, 7), fixed.EndsAt)
	require.NoError(t, fixed.Validate())
	require.Equal(t, fixed, fixed.WithFixedTimes(saved.Add(time.Hour)))
}

func TestLevelsInheritEachFieldFromDefault(t *testing.T) {
	written := definitionWith(t, `
time_zone: UTC
levels:
  - {level: gold, max_wins: 0, periods: [{per: week, max_draws: 9}]}
  - {level: default, max_draws: 3, max_wins: 1, periods: [{per: week, max_draws: 2, max_wins: 1}]}`)
	spelledOut := definitionWith(t, `
time_zone: UTC
levels:
  - {level: gold, max_draws: 3, max_wins: 0, win_rate: 100, cooldown: 0s, periods: [
      {per: day, max_draws: unlimited, max_wins: unlimited},
      {per: week, max_draws: 9, max_wins: 1},
      {per: month, max_draws: unlimited, max_wins: unlimited}]}`)

	require.Equal(t, spelledOut.Levels[0], written.EffectiveLevels()[0])
}
