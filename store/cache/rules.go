package cache

import (
	"time"

	"tombola/lottery"
)

// never stands for no limit and no end, so that the scripts only ever compare numbers.
const never int64 = 1e15

// Rules is a definition in the form that the scripts read on every call. What a
// campaign does not use is left out, and so costs it nothing.
type Rules struct {
	// Modules lists the optional modules that the draw script must have.
	Modules string       `json:"parts"`
	Mode    lottery.Mode `json:"mode"`
	Starts  int64        `json:"starts"`
	Ends    int64        `json:"ends"`
	Zone    string       `json:"zone"`
	Waiting bool         `json:"waiting,omitempty"`
	Paused  bool         `json:"paused,omitempty"`
	Ended   bool         `json:"ended,omitempty"`

	Levels map[string]LevelRules `json:"levels"`
	// Prizes is packed apart, after the rest.
	Prizes map[string]PrizeRules `json:"-"`
	// FoldedLevels finds a level whose name is not its own folded form.
	FoldedLevels map[string]string `json:"folded_levels,omitempty"`

	// MissWeight is in millionths, of a weight or, with FixedOdds, of a percent.
	MissWeight       int64 `json:"miss_weight"`
	FixedOdds        bool  `json:"fixed_odds,omitempty"`
	EntryCodes       bool  `json:"entry_codes,omitempty"`
	LoseAfterSellOut bool  `json:"lose_after_sell_out,omitempty"`
	HasPity          bool  `json:"has_pity,omitempty"`
	HasPeriods       bool  `json:"has_periods,omitempty"`
}

// LevelRules is a level with nothing left to inherit.
type LevelRules struct {
	Name     string `json:"name"`
	Draws    int64  `json:"draws"`
	Wins     int64  `json:"wins"`
	WinRate  int64  `json:"win_rate"`
	Cooldown int64  `json:"cooldown"`
	*PeriodRules
}

// PeriodRules holds a level's limits per day, week and month.
type PeriodRules struct {
	Periodic   bool  `json:"periodic"`
	DayDraws   int64 `json:"day_draws"`
	DayWins    int64 `json:"day_wins"`
	WeekDraws  int64 `json:"week_draws"`
	WeekWins   int64 `json:"week_wins"`
	MonthDraws int64 `json:"month_draws"`
	MonthWins  int64 `json:"month_wins"`
}

// PrizeRules says who may win a prize, and how likely it is.
type PrizeRules struct {
	Name        string          `json:"name"`
	Weight      int64           `json:"weight,omitempty"`
	Codes       bool            `json:"codes,omitempty"`
	Consolation bool            `json:"consolation,omitempty"`
	Levels      map[string]bool `json:"levels,omitempty"`
	lottery.Conditions
	PitySince   int64 `json:"pity_since,omitempty"`
	ClaimWithin int64 `json:"claim_within,omitempty"`
	// Terms is their digest, which the scripts only hand on to each award.
	Terms string `json:"terms,omitempty"`
}

// pack returns the rules as the scripts read them.
func (r Rules) pack() string { return msgpack(r) + msgpack(r.Prizes) }

func compile(definition lottery.Definition, phase lottery.Phase) Rules {
	if definition.Draft { // It offers no prize, and so has no schedule, and its time never runs out.
		definition.Prizes, definition.EndsAt = nil, time.Time{}
	}
	rules := Rules{
		Modules: modulesOf(definition), Mode: definition.Mode, Starts: definition.StartsAt.UnixMilli(), Ends: never, Zone: definition.Location().String(),
		Waiting: definition.Draft || len(phase.Awaiting) > 0, Paused: !phase.PausedAt.IsZero(), Ended: phase.Ended,
		Levels: map[string]LevelRules{}, Prizes: map[string]PrizeRules{}, FoldedLevels: map[string]string{},
		EntryCodes: definition.EntryCodes, LoseAfterSellOut: definition.LoseAfterSellOut,
	}
	if !definition.EndsAt.IsZero() {
		rules.Ends = definition.EndsAt.UnixMilli()
	}
	for _, level := range definition.EffectiveLevels() {
		rules.Levels[level.Level] = compileLevel(level)
		if folded := lottery.FoldLevel(level.Level); folded != level.Level {
			rules.FoldedLevels[folded] = level.Level
		}
		rules.HasPeriods = rules.HasPeriods || rules.Levels[level.Level].PeriodRules != nil
	}

	var weights int64
	for _, prize := range definition.Prizes {
		rules.Prizes[prize.ID] = compilePrize(prize, phase)
		weights += rules.Prizes[prize.ID].Weight
		rules.HasPity = rules.HasPity || prize.Pity > 0
		rules.FixedOdds = rules.FixedOdds || prize.Chance != nil
	}
	if rules.FixedOdds {
		rules.MissWeight = int64(lottery.Certain) - weights
	} else if definition.MissWeight != nil {
		rules.MissWeight = int64(*definition.MissWeight)
	}
	return rules
}

func compileLevel(level lottery.Level) LevelRules {
	rules := LevelRules{
		Name: level.Level, Draws: bound(*level.MaxDraws), Wins: bound(*level.MaxWins),
		WinRate: int64(*level.WinRate), Cooldown: time.Duration(*level.Cooldown).Milliseconds(),
	}
	day, week, month := level.Periods[0], level.Periods[1], level.Periods[2]
	periods := PeriodRules{
		Periodic: true,
		DayDraws: bound(*day.MaxDraws), DayWins: bound(*day.MaxWins),
		WeekDraws: bound(*week.MaxDraws), WeekWins: bound(*week.MaxWins),
		MonthDraws: bound(*month.MaxDraws), MonthWins: bound(*month.MaxWins),
	}
	if min(periods.DayDraws, periods.DayWins, periods.WeekDraws, periods.WeekWins, periods.MonthDraws, periods.MonthWins) < never {
		rules.PeriodRules = &periods
	}
	return rules
}

func compilePrize(prize lottery.Prize, phase lottery.Phase) PrizeRules {
	rules := PrizeRules{
		Name: prize.Name, Codes: prize.Codes, Consolation: prize.Consolation, Levels: map[string]bool{},
		Conditions: prize.ConditionsInForce(), PitySince: phase.PitySince[prize.ID],
		ClaimWithin: time.Duration(prize.ClaimWithin).Milliseconds(), Terms: prize.Terms().Digest(),
	}
	if prize.Weight != nil {
		rules.Weight = int64(*prize.Weight)
	} else if prize.Chance != nil {
		rules.Weight = int64(*prize.Chance)
	}
	for _, level := range prize.Levels {
		rules.Levels[level] = true
	}
	return rules
}

func bound(limit lottery.Limit) int64 {
	if limit == lottery.Unlimited {
		return never
	}
	return int64(limit)
}
