-- The prizes' counts, and how far their buffers reach. They lie packed in one
-- field, which store/cache/stock.go reads and writes too.

--use campaign

local STOCK = '>Bc0' .. 'I6I6I6I6I6I4' .. 'I4I6I6I6' .. 'BI4I4I6'

-- Every prize by slot, which it keeps for ever; and those that are not removed, which have rules.
local slots, prizes = {}, {}
local stock_changed = false

do
  local packed, at = state.stock, 1
  while at <= #packed do
    local id, total, awarded, issued, last_won, won_that_day, withdrawn_in, generation, count, carried, from,
      active, active_end, standby_end, due, next_at = unpack_bytes(STOCK, packed, at)
    local prize = {
      slot = #slots + 1, id = id, rules = rules.prizes[id],
      total = total, awarded = awarded, issued = issued,
      last_won = last_won, won_that_day = won_that_day, withdrawn_in = withdrawn_in,
      generation = generation, count = count, carried = carried, from = from,
      active = active, active_end = active_end, standby_end = standby_end, due = due,
    }
    slots[prize.slot], at = prize, next_at
    if prize.rules then prizes[#prizes + 1] = prize end
  end
end

local function pack_stock()
  local packed = {}
  for slot, p in ipairs(slots) do
    packed[slot] = pack(STOCK, #p.id, p.id, p.total, p.awarded, p.issued, p.last_won, p.won_that_day,
      p.withdrawn_in, p.generation, p.count, p.carried, p.from, p.active, p.active_end, p.standby_end, p.due)
  end
  return table.concat(packed)
end

local function remaining(prize)
  return prize.total - prize.awarded
end
