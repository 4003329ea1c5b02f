-- A prize's two buffers of tokens.
--
-- The schedule's next position follows from the stock, which also says which
-- buffer is active (0 or 1), at which positions it and the standby end, and
-- when the next token is due. So a call that wins nothing reads no buffer.

--use stock records

-- A buffer lies in pages, counted from its end, so that a win reads little of it.
-- The pages of a drained buffer stay, unread, until a fill writes over them.
local PAGE, TOKEN, TOKEN_SIZE = 64, '>I6', 6

local function page_field(prize, buffer, page)
  return pack('>HBB', prize.slot, buffer, page)
end

local function position(prize)
  return prize.count - prize.total + prize.awarded
end

local function needs_refill(prize)
  return prize.standby_end < prize.count and prize.standby_end == prize.active_end
end
