-- Takes units from the stock, and lists them for the ledger.

local campaign = require('campaign')
local eligibility = require('eligibility')
local prizes_won = require('prizes_won')
local stock = require('stock')

-- Per award: the draw's number, the prize's slot, and the unit's number within the prize.
local units = {}
-- Once for each of those prizes: what its awards must keep of it.
local prizes = {}

local function give(player, prize, number)
  prize.won_that_day, prize.last_won = eligibility.won_today(prize) + 1, campaign.now
  prize.awarded, prize.issued = prize.awarded + 1, prize.issued + 1
  prizes_won.add(player, prize)

  local last = #units
  units[last + 1], units[last + 2], units[last + 3] = number, prize.slot, prize.issued
  if not prize.is_listed then
    local rules = prize.rules
    prize.is_listed = true
    stock.touch()
    prizes[#prizes + 1] = {
      prize.slot, prize.id, rules.name, rules.codes or false, rules.consolation or false, rules.claim_within or 0,
      rules.terms, -- last, since most prizes have none
    }
  end
end

return { give = give, units = units, prizes = prizes }
