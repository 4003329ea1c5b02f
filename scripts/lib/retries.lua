-- Remembers which draws each idempotency key spent. A player's latest keys ride
-- in their record and cost no command. When those fill it they spill into a
-- hash, so that the record, and with it the cost of a draw, stays bounded.

--use player

local find = string.find
local MAX_KEPT = 16 * KEPT_SIZE

-- Returns the number of the key's first draw and its summary, or nothing.
local function recall(key)
  -- A key is a keyed 64-bit digest, which no other bytes will match by chance or design.
  local _, key_end = find(player_keys, key, 1, true)
  if key_end then return unpack_bytes(MEMO, player_keys, key_end + 1) end
  if player_spilled == 0 then return end

  local field = player_digest .. key
  local memo = records.get(hashes.retries, field) or records.get(hashes.old_retries, field)
  if memo then return unpack_bytes(MEMO, memo) end
end

-- Makes room in a record that holds MAX_KEPT bytes of keys.
local function spill()
  for at = 1, #player_keys, KEPT_SIZE do
    local key, memo = unpack_bytes('c8c6', player_keys, at)
    set_record(hashes.retries, player_digest .. key, memo)
  end
  has_extras, player_spilled, player_keys = true, 1, ''
end
