-- Grants players draws, or takes a grant's unspent draws back, once per reference.
--
-- args[1]  the orders, packed as ORDER
-- Returns a receipt for the results, packed as RESULT, one per order.

--use journal player

-- player, reference, draws (0 takes the grant back)
local ORDER, ORDER_SIZE = '>c12c12I4', 28
-- verdict, draws given or taken, the player's granted draws left
local RESULT = '>BI4I4'
local DONE, REPEATED, MISMATCH, UNKNOWN, TOO_MANY = 0, 1, 2, 3, 4
-- player, draws given, 1 if taken back, draws taken
local GRANT = '>c12I4BI4'

local MAX_GRANTED = 1e9

local function give(field, draws, earlier)
  if earlier then
    local owner, given = unpack_bytes(GRANT, earlier)
    return (owner == player_digest and given == draws) and REPEATED or MISMATCH, given
  end
  if player_granted + draws > MAX_GRANTED then return TOO_MANY, 0 end
  has_extras, player_granted = true, player_granted + draws
  set_record(hashes.facts, field, pack(GRANT, player_digest, draws, 0, 0))
  return DONE, draws
end

local function take_back(field, earlier)
  if not earlier then return UNKNOWN, 0 end
  local owner, given, taken_back, taken = unpack_bytes(GRANT, earlier)
  if owner ~= player_digest then return MISMATCH, 0 end
  if taken_back == 1 then return REPEATED, taken end
  taken = math.min(given, player_granted)
  player_granted = player_granted - taken
  set_record(hashes.facts, field, pack(GRANT, owner, given, 1, taken))
  return DONE, taken
end

if has_ended() then return journal.receipt('') end

local digests, fields = {}, {}
for at = 1, #args[1], ORDER_SIZE do
  local digest, reference = unpack_bytes(ORDER, args[1], at)
  digests[#digests + 1], fields[#fields + 1] = digest, 'g' .. reference
end
records.fetch(hashes.players, digests)
records.fetch(hashes.facts, fields)

local results = {}
for i, field in ipairs(fields) do
  local digest, _, draws = unpack_bytes(ORDER, args[1], (i - 1) * ORDER_SIZE + 1)
  local earlier = records.get(hashes.facts, field)
  open_player(digest, records.get(hashes.players, digest))

  local verdict, moved
  if draws > 0 then verdict, moved = give(field, draws, earlier) else verdict, moved = take_back(field, earlier) end
  if verdict == DONE then set_record(hashes.players, digest, pack_player()) end
  results[#results + 1] = pack(RESULT, verdict, moved, player_granted)
end

local packed = table.concat(results)
if hashes.facts.writes[1] then journal.append('grants', { args[1], packed }) end
return journal.receipt(packed)
