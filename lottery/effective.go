package lottery

import (
	"cmp"
	"slices"
	"time"
)

// WithFixedTimes returns the definition with fixed times: an omitted start becomes
// start, and a duration becomes an end. A draft's start stays omitted until its launch.
func (d Definition) WithFixedTimes(start time.Time) Definition {
	if d.StartsAt.IsZero() {
		if d.Draft {
			return d
		}
		d.StartsAt = start.UTC().Truncate(time.Millisecond)
	}
	if d.Duration != 0 {
		d.EndsAt, d.Duration = d.StartsAt.Add(time.Duration(d.Duration)), 0
	}
	return d
}

// Location returns the campaign's time zone, or UTC if it has none.
func (d Definition) Location() *time.Location {
	if zone, ok := LoadZone(d.TimeZone); ok {
		return zone
	}
	return time.UTC
}

// Prize returns the prize with the given id.
func (d Definition) Prize(id string) (Prize, bool) { return findByKey(d.Prizes, id) }

// HasListedPrizes reports whether any prize takes its moments from a list.
func (d Definition) HasListedPrizes() bool {
	return slices.ContainsFunc(d.Prizes, func(prize Prize) bool { return prize.Listed })
}

// EffectiveLevels returns the levels with no nil field, each with the periods
// day, week and month in that order. A gap is filled from [DefaultLevel], and
// failing that sets no limit, except that a raffle's level with no bound at all has no free draws.
func (d Definition) EffectiveLevels() []Level {
	fallback, _ := findByKey(d.Levels, DefaultLevel)
	levels := make([]Level, len(d.Levels))
	for i, level := range d.Levels {
		levels[i] = Level{
			Level:    level.Level,
			MaxDraws: inherited(level.MaxDraws, fallback.MaxDraws, Unlimited),
			MaxWins:  inherited(level.MaxWins, fallback.MaxWins, Unlimited),
			WinRate:  inherited(level.WinRate, fallback.WinRate, Certain),
			Cooldown: inherited(level.Cooldown, fallback.Cooldown, 0),
		}
		if d.Mode == Raffle && !d.EntryCodes && !level.statesBound(fallback) {
			levels[i].MaxDraws = new(Limit) // Its tickets are imported or granted.
		}
		for _, per := range everyPer {
			own, _ := findByKey(level.Periods, string(per))
			shared, _ := findByKey(fallback.Periods, string(per))
			levels[i].Periods = append(levels[i].Periods, Period{
				Per:      per,
				MaxDraws: inherited(own.MaxDraws, shared.MaxDraws, Unlimited),
				MaxWins:  inherited(own.MaxWins, shared.MaxWins, Unlimited),
			})
		}
	}
	return levels
}

var everyPer = []Per{PerDay, PerWeek, PerMonth}

func inherited[T any](own, fallback *T, otherwise T) *T {
	return new(*cmp.Or(own, fallback, &otherwise))
}
