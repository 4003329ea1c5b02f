package scripts_test

import (
	"fmt"
	"time"

	"pgregory.net/rapid"

	"tombola/lottery"
)

func oneOf[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

// sometimes mostly returns the zero value, so that rules meet without smothering each other.
func sometimes[T any](t *rapid.T, label string, values ...T) T {
	return oneOf(t, label, append(make([]T, 2*len(values)), values...)...)
}

func someLimit(t *rapid.T, label string, values ...lottery.Limit) *lottery.Limit {
	var limits []*lottery.Limit
	for _, value := range values {
		limits = append(limits, &value)
	}
	return sometimes(t, label, limits...)
}

// randomDefinition gives the frame random rules.
func randomDefinition(t *rapid.T, frame lottery.Definition) lottery.Definition {
	d := frame
	d.EntryCodes = oneOf(t, "entry_codes", false, false, false, false, true)
	d.LoseAfterSellOut = sometimes(t, "lose_after_sell_out", true)
	names := oneOf(t, "levels", []string{"default", "gold"}, []string{"default"}, []string{"gold", "silver"})
	for _, name := range names {
		d.Levels = append(d.Levels, randomLevel(t, name))
	}

	fixedOdds := rapid.Bool().Draw(t, "fixed odds")
	for i := range rapid.IntRange(1, 4).Draw(t, "prizes") {
		prize := lottery.Prize{
			ID: fmt.Sprint("p", i), Total: new(oneOf[lottery.Limit](t, "total", 300, 40, 300, 6, 1, 0)),
			Consolation: i > 0 && sometimes(t, "consolation", true),
			Levels:      sometimes(t, "only", names[:1], names[len(names)-1:]),
			Conditions: lottery.Conditions{
				MaxPerPlayer: someLimit(t, "max_per_player", 1, 4), MaxPerDay: someLimit(t, "max_per_day", 1, 5),
				UnlockAfter: sometimes[int64](t, "unlock_after", 1, 5),
			},
		}
		if !prize.Consolation && d.Mode != lottery.Moments {
			prize.Pity = sometimes[int64](t, "pity", 3, 6, 1)
		}
		switch {
		case prize.Consolation, d.Mode != lottery.Weighted:
		case fixedOdds:
			prize.Chance = new(oneOf[lottery.Percent](t, "chance", lottery.Certain/4, lottery.Certain/10, 0))
		default:
			prize.Weight = new(oneOf(t, "weight", lottery.One, 3*lottery.One, 0))
			d.MissWeight = new(oneOf(t, "miss_weight", 2*lottery.One, 0))
		}
		d.Prizes = append(d.Prizes, prize)
	}
	if d.Validate() != nil { // every weight is 0
		d.MissWeight = new(lottery.One)
	}
	return d
}

func randomLevel(t *rapid.T, name string) lottery.Level {
	level := lottery.Level{
		Level:    name,
		MaxDraws: someLimit(t, "max_draws", 30, 5, 0, lottery.Unlimited),
		MaxWins:  someLimit(t, "max_wins", 10, 2, lottery.Unlimited),
		WinRate:  sometimes(t, "win_rate", new(lottery.Certain/2), new(lottery.Percent(0))),
		Cooldown: sometimes(t, "cooldown", new(lottery.Duration(time.Minute)), new(lottery.Duration(0)), new(lottery.Duration(30*time.Hour))),
	}
	for _, per := range []lottery.Per{lottery.PerDay, lottery.PerWeek, lottery.PerMonth} {
		if rapid.Bool().Draw(t, "has period") {
			level.Periods = append(level.Periods, lottery.Period{
				Per: per, MaxDraws: someLimit(t, "period draws", 3, 8), MaxWins: someLimit(t, "period wins", 1, 3),
			})
		}
	}
	return level
}
