-- Remembers which draws each idempotency key spent. A player's latest keys lie in
-- their record and cost no command. When they fill it they spill into a hash, so
-- that the record, and with it the cost of a draw, stays bounded.

local batch = require('batch')
local players = require('players')
local records = require('records')

local find, unpack_bytes, save = string.find, struct.unpack, players.save
local keys, fingerprints = batch.keys, batch.fingerprints

-- A key is followed by its spend: the first draw's number, a tally, and the fingerprint of the request's body.
local SPEND, KEPT_SIZE, MAX_KEPT = '>I5BI3', 17, 14
-- A tally is the count of draws made, plus this if any of them got a prize.
local GOT_A_PRIZE = 128
-- Version 1 kept no fingerprints. No list of its shorter spends has a length that KEPT_SIZE divides.
local NO_FINGERPRINT = '\0\0\0'

local function with_fingerprints(kept)
  if #kept % KEPT_SIZE == 0 then return kept end
  return (kept:gsub(string.rep('.', KEPT_SIZE - #NO_FINGERPRINT), '%0' .. NO_FINGERPRINT))
end

-- Returns the key's spend, with whatever follows it in the list; or nothing.
local function spend_in(list, key)
  local _, key_end = find(list or '', key, 1, true)
  return key_end and list:sub(key_end + 1)
end

-- A spilled key lies alone, or after a rebuild in its player's list: see store/cache/keylists.go.
local function spilled_spend(hash, key)
  local digest = players.digest()
  return records.get(hash, digest .. key) or spend_in(records.get(hash, digest), key)
end

local function spend_of(player, key)
  return spend_in(with_fingerprints(player.keys), key)
    or spilled_spend(records.retries, key) or spilled_spend(records.old_retries, key)
end

-- Answers a request whose key has spent draws before, whatever has happened since. Returns whether it did.
local function replay(request, player)
  -- A key is a keyed 64-bit digest, which no other bytes will match by chance or design.
  local key = keys[request]
  local spend = (player.spilled == 1 or find(player.keys, key, 1, true)) and spend_of(player, key)
  if not spend then return false end
  local first, tally, fingerprint = unpack_bytes(SPEND, spend .. NO_FINGERPRINT)
  local same_body = fingerprint == fingerprints[request] or fingerprint == 0
  batch.except(request, same_body and 'replayed' or 'key_reused', first, tally)
  return true
end

local function make_room(player)
  local kept = with_fingerprints(player.keys)
  if #kept < MAX_KEPT * KEPT_SIZE then
    player.keys = kept
    return
  end
  for at = 1, #kept, KEPT_SIZE do
    local key, spend = unpack_bytes('c8c9', kept, at)
    records.set(records.retries, players.digest() .. key, spend)
  end
  player.keys, player.spilled = '', 1
end

-- Saves the player, with what the request's key has spent.
local function save_with_key(request, player, first, made, got_a_prize)
  local size = #player.keys
  if size >= MAX_KEPT * KEPT_SIZE or size % KEPT_SIZE ~= 0 then make_room(player) end
  return save(player, keys[request], first, got_a_prize and made + GOT_A_PRIZE or made, fingerprints[request])
end

return { replay = replay, save_with_key = save_with_key }
