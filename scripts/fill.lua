-- Fills free buffers. Tokens that are late, repeated or from another schedule are dropped.
--
-- args[1]   the epoch that the tokens were made for
-- args[2…]  per buffer: the prize's slot, the generation, the position of the first token, the packed tokens
-- Returns 1.

--use buffers

if args[1] ~= state.epoch then return 1 end

local mark = ARGV[2]
local writes = { MARK, mark }

local function fill(prize, packed)
  local buffer, ends = 1 - prize.active, prize.standby_end + #packed / TOKEN_SIZE
  if position(prize) == prize.standby_end then
    prize.active, prize.active_end, prize.due = buffer, ends, unpack_bytes(TOKEN, packed)
  end
  prize.standby_end, stock_changed = ends, true

  local size = PAGE * TOKEN_SIZE
  for page = 0, (#packed - 1) / size do
    writes[#writes + 1] = page_field(prize, buffer, page)
    writes[#writes + 1] = packed:sub(-(page + 1) * size, -page * size - 1)
  end
end

for i = 2, #args, 4 do
  local prize, generation, first = slots[tonumber(args[i])], tonumber(args[i + 1]), tonumber(args[i + 2])
  if prize and prize.generation == generation and needs_refill(prize) and prize.standby_end == first then
    fill(prize, args[i + 3])
  end
end
if stock_changed then
  records.check(hashes.buffers)
  call_in_parts('HSET', keys.buffers, writes)
  redis.call('HSET', keys.state, 'stock', pack_stock(), hashes.buffers.mark, mark)
end
return 1
