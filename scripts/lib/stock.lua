-- The prizes' counts, and how far their buffers reach. They lie packed in one
-- field of the state, which store/cache/stock.go reads and writes too.
--
-- Most draws lose, and unpacking every prize would be the dearest part of their call. So a batch
-- of draws that has opened the stock leaves a summary, by which later ones can lose without it.
-- Any other call that opens the stock and writes drops the summary.

local campaign = require('campaign')
local state = require('state')

local FORMAT = '>Bc0' .. 'I6I6I6I6I6I4' .. 'I4I6I6I6' .. 'BI4I4I6'

local slots, prizes, changed
-- What the call's entry makes the state's summary; nil while the stock is unopened.
local new_summary
-- Pity can give a prize on any draw, so its campaign has no use for a summary.
local was_sold_out, summary_of_chance = cmsgpack.unpack(not campaign.rules.has_pity and state.summary or '')

local stock = {
  -- What lib/queue.lua or lib/wheel.lua put in the stored summary, or nil.
  summary_of_chance = summary_of_chance,
}

-- Returns the prizes that are not removed, and so have rules, in the order of their slots;
-- and every prize by its slot, which it keeps for ever.
function stock.open()
  if slots then return prizes, slots end
  slots, prizes, new_summary = {}, {}, ''
  local packed, at, rules = state.stock, 1, campaign.rules_of_prizes()
  while at <= #packed do
    local id, total, awarded, issued, last_won, won_that_day, withdrawn_in, generation, count, carried, from,
      active, active_end, standby_end, due, next_at = struct.unpack(FORMAT, packed, at)
    local prize = {
      slot = #slots + 1, id = id, rules = rules[id],
      total = total, awarded = awarded, issued = issued,
      last_won = last_won, won_that_day = won_that_day, withdrawn_in = withdrawn_in,
      generation = generation, count = count, carried = carried, from = from,
      active = active, active_end = active_end, standby_end = standby_end, due = due,
    }
    slots[prize.slot], at = prize, next_at
    if prize.rules then prizes[#prizes + 1] = prize end
  end
  return prizes, slots
end

-- Whoever changes a prize must call this.
function stock.touch()
  changed = true
end

-- Returns what the call must store: the packed stock, and the summary. Each is nil if the stored one stands.
function stock.to_store()
  if not changed then return nil, new_summary end
  local packed = {}
  for slot, p in ipairs(slots) do
    packed[slot] = struct.pack(FORMAT, #p.id, p.id, p.total, p.awarded, p.issued, p.last_won, p.won_that_day,
      p.withdrawn_in, p.generation, p.count, p.carried, p.from, p.active, p.active_end, p.standby_end, p.due)
  end
  return table.concat(packed), new_summary
end

-- Consolation prizes do not keep a campaign going.
function stock.is_sold_out()
  if not slots and summary_of_chance then return was_sold_out end
  for _, prize in ipairs(stock.open()) do
    if prize.awarded < prize.total and not prize.rules.consolation then return false end
  end
  return true
end

-- Leaves a summary, with what summarize_chance returns, if the call has opened the stock.
function stock.summarize(summarize_chance)
  if slots then new_summary = cmsgpack.pack(stock.is_sold_out(), summarize_chance()) end
end

return stock
