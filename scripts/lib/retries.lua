-- Remembers which draws each idempotency key spent. A player's latest keys ride
-- in their record and cost no command. When those fill it they spill into a
-- hash, so that the record, and with it the cost of a draw, stays bounded.

--use player

local retries = {}

local MAX_KEPT = 16 * KEPT_SIZE

-- Returns the number of the key's first draw and its summary, or nothing.
function retries.recall(key)
  -- A key is a keyed 64-bit digest, which no other bytes will match by chance or design.
  local _, key_end = string.find(player.keys, key, 1, true)
  if key_end then return struct.unpack(MEMO, player.keys, key_end + 1) end
  if player.spilled == 0 then return end

  local field = player.digest .. key
  local memo = records.get(hashes.retries, field) or records.get(hashes.old_retries, field)
  if memo then return struct.unpack(MEMO, memo) end
end

local function spill()
  for at = 1, #player.keys, KEPT_SIZE do
    local key, memo = struct.unpack('c8c6', player.keys, at)
    records.set(hashes.retries, player.digest .. key, memo)
  end
  player.spilled, player.keys = 1, ''
end

-- Saves the open player, remembering what the key spent.
function retries.save(key, first, summary)
  if #player.keys >= MAX_KEPT then spill() end
  save_player(key, first, summary)
end
