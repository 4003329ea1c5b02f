package lottery

// Conditions is the rules by which one draw may win a prize and another of the same level
// may not. They are part of a [Definition], and reach the draw script and the odds as they are.
type Conditions struct {
	MaxPerPlayer *Limit `json:"max_per_player,omitempty"`
	MaxPerDay    *Limit `json:"max_per_day,omitempty" doc:"Over all players." needs:"time_zone"`
	UnlockAfter  int64  `json:"unlock_after,omitempty" doc:"Draws that a player must have made before they may win it."`
	Pity         int64  `json:"pity,omitempty" doc:"A player wins it by this many draws without it."`
}

// ConditionsInForce returns the prize's conditions, without those that are unlimited.
func (p Prize) ConditionsInForce() Conditions {
	p.MaxPerPlayer, p.MaxPerDay = ifLimited(p.MaxPerPlayer), ifLimited(p.MaxPerDay)
	return p.Conditions
}

// HasConditions reports whether any is in force.
func (p Prize) HasConditions() bool { return p.ConditionsInForce() != Conditions{} }

func ifLimited(limit *Limit) *Limit {
	if limit == nil || *limit == Unlimited {
		return nil
	}
	return limit
}
