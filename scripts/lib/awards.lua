-- Takes units from the stock, and lists them for the ledger.

--use eligibility

local awards = { packed = {}, prizes = {} }

-- The draw's number, the prize's slot, and the unit's number within the prize.
local AWARD = '>I6HI6'

function awards.give(prize, number)
  local held = prize.stock
  held.won_that_day, held.last_won = won_today(held) + 1, now
  held.awarded, held.issued = held.awarded + 1, held.issued + 1
  changed.stock = true
  note_won(prize)

  awards.packed[#awards.packed + 1] = struct.pack(AWARD, number, prize.slot, held.issued)
  if not prize.described then
    prize.described = true
    awards.prizes[#awards.prizes + 1] = {
      slot = prize.slot, id = held.id, name = prize.name,
      codes = prize.codes, consolation = prize.consolation, claim_within = prize.claim_within,
    }
  end
end
