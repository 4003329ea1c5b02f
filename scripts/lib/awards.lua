-- Takes units from the stock, and lists them for the ledger.

--use eligibility

-- Per award: the draw's number, the prize's slot, and the unit's number within
-- the prize. And, once for each of those prizes, what its awards must keep of it.
local awards = { units = {}, prizes = {} }

function awards.give(prize, number)
  prize.won_that_day, prize.last_won = won_today(prize) + 1, now
  prize.awarded, prize.issued, stock_changed = prize.awarded + 1, prize.issued + 1, true
  note_won(prize)

  local units, last = awards.units, #awards.units
  units[last + 1], units[last + 2], units[last + 3] = number, prize.slot, prize.issued
  if not prize.described then
    local its = prize.rules
    prize.described = true
    awards.prizes[#awards.prizes + 1] =
      { prize.slot, prize.id, its.name, its.codes or false, its.consolation or false, its.claim_within or 0 }
  end
end
