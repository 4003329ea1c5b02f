package cache

import "context"

var oddsScript = script("odds")

// Odds is what the next draw may bring, by level.
type Odds struct {
	SoldOut bool                 `json:"sold_out"`
	Levels  map[string]LevelOdds `json:"levels"`
}

// LevelOdds holds percents that add up to 100. A prize that cannot be won is left out.
type LevelOdds struct {
	Prizes map[string]float64 `json:"prizes"`
	Lose   float64            `json:"lose"`
}

// Odds tells the odds of a weighted or first_come campaign.
func (c *Cache) Odds(ctx context.Context, call Call) (Receipt, Odds, error) {
	var odds Odds
	receipt, result, err := c.journaled(ctx, oddsScript, call)
	if err != nil {
		return receipt, odds, err
	}
	var read reader
	read.json(read.text(result), &odds)
	return receipt, odds, read.err
}
