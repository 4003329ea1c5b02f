package lottery

import "slices"

func (v *validation) prizes() {
	if !v.listed("prizes", len(v.Prizes), MaxPrizes, "{id: phone, total: 10}") {
		return
	}
	if len(v.Prizes) > 0 && !slices.ContainsFunc(v.Prizes, func(p Prize) bool { return !p.Consolation }) {
		v.Addf("prizes", "has only consolation prizes; add one that can be won")
	}
	levels := make(map[string]bool)
	for _, level := range v.Levels {
		levels[level.Level] = true
	}
	seen := make(map[string]bool)
	for i, prize := range v.Prizes {
		field := itemField("prizes", i)
		v.CheckID(field+".id", prize.ID)
		v.unique(field+".id", prize.ID, seen)
		v.line(field+".name", prize.Name, MaxNameLength)
		v.image(field+".image", prize.Image)
		v.stock(field, prize)
		v.prizeLevels(field+".levels", prize.Levels, levels)
		v.prizeRules(field, prize)
		v.expiry(field, prize)
	}
}

func (v *validation) stock(field string, prize Prize) {
	switch {
	case prize.Codes && prize.Listed:
		v.Addf(field+".listed", "codes is also set; keep one of total, codes and listed")
	case prize.Listed && prize.Consolation:
		v.Addf(field+".listed", "a consolation prize has no moments; give it a total or codes")
	case prize.Listed:
		v.onlyIn(Moments, field+".listed")
	}

	field += ".total"
	switch imported := prize.Imported(); {
	case imported && prize.Total != nil:
		v.Addf(field, "with codes or listed, the stock is what is imported; remove total")
	case imported:
	case prize.Total == nil:
		v.Addf(field, "is required; give the number of units, or set codes: true")
	case *prize.Total == Unlimited:
		if v.knownMode() && v.Mode != Weighted && !prize.Consolation {
			v.Addf(field, "may be unlimited only in mode weighted or for a consolation prize; give a number")
		}
	case v.Mode == Moments || v.Mode == FirstCome:
		v.count(field, int64(*prize.Total), MaxScheduledTotal)
	default:
		v.count(field, int64(*prize.Total), MaxWeightedTotal)
	}
}

func (v *validation) prizeLevels(list string, names []string, known map[string]bool) {
	seen := make(map[string]bool)
	for i, name := range names {
		if known[name] {
			v.unique(itemField(list, i), name, seen)
		} else {
			v.Addf(itemField(list, i), "%.70q is not one of the campaign's levels; add it to levels", name)
		}
	}
}

func (v *validation) prizeRules(field string, prize Prize) {
	v.limit(field+".max_per_player", prize.MaxPerPlayer)
	v.limit(field+".max_per_day", prize.MaxPerDay)
	if prize.MaxPerDay != nil {
		v.needsZone(field + ".max_per_day")
	}
	v.count(field+".unlock_after", prize.UnlockAfter, MaxLimit)
	switch {
	case prize.Pity != 0 && v.Mode == Moments:
		v.Addf(field+".pity", "would give a unit before its moment; remove it, or change the mode")
	case prize.Pity != 0 && prize.Consolation:
		v.Addf(field+".pity", "does not apply to a consolation prize; remove it")
	default:
		v.count(field+".pity", prize.Pity, MaxLimit)
	}
}

func (v *validation) expiry(field string, prize Prize) {
	v.duration(field+".claim_within", prize.ClaimWithin)
	field += ".restock_expired"
	switch {
	case !prize.RestockExpired:
	case prize.Codes:
		v.Addf(field, "a code that was shown never returns to stock; remove it")
	case prize.Listed:
		v.Addf(field, "a listed moment is never spread again; remove it")
	case prize.ClaimWithin == 0:
		v.Addf(field, "nothing expires without a deadline; set claim_within")
	}
}

// odds checks that a weighted campaign has weights or chances throughout, and any other has neither.
func (v *validation) odds() {
	if len(v.Prizes) > MaxPrizes {
		return
	}
	for i, prize := range v.Prizes {
		v.oddsAllowed(itemField("prizes", i)+".weight", prize.Weight != nil, prize.Consolation)
		v.oddsAllowed(itemField("prizes", i)+".chance", prize.Chance != nil, prize.Consolation)
	}
	v.oddsAllowed("miss_weight", v.MissWeight != nil, false)
	switch {
	case v.Mode != Weighted:
	case slices.ContainsFunc(v.Prizes, func(p Prize) bool { return p.Chance != nil && !p.Consolation }):
		v.chances()
	default:
		v.weights()
	}
}

func (v *validation) oddsAllowed(field string, given, consolation bool) {
	switch {
	case given && consolation:
		v.Addf(field, "a consolation prize goes to draws that lose, and has no odds; remove it")
	case given:
		v.onlyIn(Weighted, field)
	}
}

func (v *validation) chances() {
	if v.MissWeight != nil {
		v.Addf("miss_weight", "with chance, what is left of 100%% is the miss; remove it")
	}
	var sum Percent
	for i, prize := range v.Prizes {
		switch field := itemField("prizes", i); {
		case prize.Consolation:
		case prize.Weight != nil:
			v.Addf(field+".weight", "weights and chances do not mix; use one kind on every prize")
		case prize.Chance == nil:
			v.Addf(field+".chance", "is required, as another prize has one; write it like 0.5%%")
		case v.percent(field+".chance", prize.Chance):
			sum += *prize.Chance
		}
	}
	if sum > Certain {
		v.Addf("prizes", "the chances add up to %v; keep them within 100%%", sum)
	}
}

func (v *validation) weights() {
	var sum Decimal
	complete := true
	add := func(field string, weight *Decimal, advice string) {
		if weight == nil {
			v.Addf(field, "is required in mode weighted; %s", advice)
		}
		if weight != nil && v.decimal(field, *weight, MaxWeightSum) {
			sum += *weight
		} else {
			complete = false
		}
	}
	for i, prize := range v.Prizes {
		if !prize.Consolation {
			add(itemField("prizes", i)+".weight", prize.Weight, "give every prize a weight, or every prize a chance")
		}
	}
	add("miss_weight", v.MissWeight, "give the weight of winning nothing, or 0 if every draw wins")
	switch {
	case sum > MaxWeightSum:
		v.Addf("prizes", "the weights and miss_weight add up to %v; scale them down to %v or less", sum, MaxWeightSum)
	case sum == 0 && complete:
		v.Addf("miss_weight", "is 0, as is every weight; raise at least one")
	}
}
