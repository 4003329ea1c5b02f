package odds

import (
	"time"

	"tombola/lottery"
	"tombola/store/cache"
)

// Odds is what anybody may know of their chances in a campaign.
type Odds struct {
	Mode     lottery.Mode  `json:"mode"`
	State    lottery.State `json:"state" enum:"scheduled,running,paused,halted,ended"`
	StartsAt time.Time     `json:"starts_at"`
	EndsAt   *time.Time    `json:"ends_at" doc:"Null if it runs until it is sold out."`
	SoldOut  bool          `json:"sold_out,omitempty" doc:"Never in moments."`
	Tickets  *int64        `json:"tickets,omitempty" doc:"In a raffle whose list is frozen. Every ticket is equally likely."`
	Prizes   []PrizeTerms  `json:"prizes" nullable:"false"`
	Levels   []LevelOdds   `json:"levels" nullable:"false"`
}

// PrizeTerms is a prize, with the rules that make one player's odds differ from their level's.
type PrizeTerms struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Total       *int64 `json:"total" doc:"Null if it is unlimited."`
	Consolation bool   `json:"consolation,omitempty" doc:"Given to draws that would lose."`
	lottery.Conditions
}

// LevelOdds is the odds of a player of one level who has unlocked every prize,
// reached no cap and is owed no pity.
type LevelOdds struct {
	Level   string      `json:"level"`
	WinRate float64     `json:"win_rate" doc:"Percent of draws that may win. The prizes' percents allow for it."`
	Prizes  []PrizeOdds `json:"prizes" nullable:"false" doc:"The prizes that are open to the level."`
	Lose    *float64    `json:"lose_percent,omitempty" doc:"Absent in moments, in a raffle, after the end, and where no true figure can be given."`
}

// PrizeOdds is how likely the next draw is to win one prize.
type PrizeOdds struct {
	ID      string   `json:"id"`
	Percent *float64 `json:"percent,omitempty" doc:"Absent in moments, in a raffle, after the end, and where no true figure can be given."`
	Overall *float64 `json:"overall_percent,omitempty" doc:"Its share of very many draws by one player, pity included. Given where one prize has pity."`
}

// describe joins a campaign's terms with the script's odds, which may be nil.
func describe(campaign *lottery.Campaign, state lottery.State, live *cache.Odds) *Odds {
	definition := campaign.Definition
	odds := &Odds{Mode: definition.Mode, State: state, StartsAt: definition.StartsAt, SoldOut: live != nil && live.SoldOut}
	if !definition.EndsAt.IsZero() {
		odds.EndsAt = &definition.EndsAt
	}
	if picks := campaign.Phase.Picks; picks != nil {
		odds.Tickets = &picks.Tickets
	}
	pityHolds := pityHolds(definition.Prizes)
	for _, prize := range definition.Prizes {
		terms := termsOf(prize, campaign.Stock.Of(prize.ID))
		if !pityHolds {
			terms.Pity = 0
		}
		odds.Prizes = append(odds.Prizes, terms)
	}
	table := newTable(definition, live)
	for _, level := range definition.EffectiveLevels() {
		odds.Levels = append(odds.Levels, table.levelOdds(level))
	}
	return odds
}

func termsOf(prize lottery.Prize, stock lottery.Stock) PrizeTerms {
	terms := PrizeTerms{ID: prize.ID, Name: prize.Name, Consolation: prize.Consolation, Conditions: prize.ConditionsInForce()}
	if stock.Total != lottery.Endless {
		terms.Total = &stock.Total
	}
	return terms
}

func (t table) levelOdds(level lottery.Level) LevelOdds {
	odds := LevelOdds{Level: level.Level, WinRate: percentOf(level), Prizes: []PrizeOdds{}}
	var next, overall *percents
	if t.live != nil {
		next = t.next(level)
	}
	if next != nil {
		odds.Lose, overall = &next.lose, t.overall(level, next)
	}
	for _, prize := range t.definition.Prizes {
		if isOpenTo(prize, level) {
			odds.Prizes = append(odds.Prizes, PrizeOdds{ID: prize.ID, Percent: next.of(prize.ID), Overall: overall.of(prize.ID)})
		}
	}
	return odds
}
