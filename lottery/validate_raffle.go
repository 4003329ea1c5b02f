package lottery

import (
	"reflect"

	"tombola/lottery/schema"
)

// raffle refuses the rules that decide a draw when it is made, since a ticket is decided only after the end.
func (v *validation) raffle() {
	if v.Mode != Raffle {
		return
	}
	if v.Pick != "" && v.Pick != AtEnd && v.Pick != ByHand {
		v.faults.Add("pick", "not_listed", "must be at_end or by_hand")
	}
	v.line("public_value", v.PublicValue, MaxPublicValueLength)

	refuse := func(field string, given bool) {
		if given {
			v.faults.Add(field, "other_mode", "does not apply in mode raffle, where every ticket is equally likely; remove it")
		}
	}
	refuse("lose_after_sell_out", v.LoseAfterSellOut)
	for i, level := range v.Levels {
		refuse(schema.ItemPath("levels", i)+".win_rate", level.WinRate != nil && *level.WinRate != Certain)
	}
	var units Limit
	for i, prize := range v.Prizes {
		if total := ifLimited(prize.Total); total != nil {
			units += min(*total, MaxWeightedTotal)
		}
		field := schema.ItemPath("prizes", i)
		refuse(field+".consolation", prize.Consolation)
		conditions := prize.ConditionsInForce()
		conditions.MaxPerPlayer = nil // The pick applies this one.
		values := reflect.ValueOf(conditions)
		for _, condition := range schema.Fields(values.Type()) {
			refuse(schema.Path(field, condition.Name), !condition.Of(values).IsZero())
		}
	}
	v.faults.checkRaffleUnits(units)
}

// RaffleSizeFaults refuses a change that would leave a raffle too many units, counting the voucher codes in its stock.
func (c *Change) RaffleSizeFaults(stock Stocks) (faults Faults) {
	if c.Definition.Mode != Raffle {
		return nil
	}
	var units Limit
	for _, prize := range c.Definition.Prizes {
		total := stock.Of(prize.ID).Total
		for i := range c.Moves {
			if move := &c.Moves[i]; move.Prize == prize.ID {
				total = move.TotalAfter(total)
			}
		}
		units += Limit(total)
	}
	faults.checkRaffleUnits(units)
	return faults
}

func (f *Faults) checkRaffleUnits(units Limit) {
	if units > MaxRaffleUnits {
		f.Add("prizes", "raffle_too_large", "the totals add up to %v; a raffle gives at most %v units, voucher codes included", units, MaxRaffleUnits)
	}
}
