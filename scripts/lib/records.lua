-- The hashes beside the state. Each is marked with the call that last wrote it, and
-- the state holds the same mark, so a hash from another time is never believed.
-- Writes wait for the journal's entry, and reads see them meanwhile.

local fields = require('fields')
local keys = require('keys')
local server = require('server')
local state = require('state')

-- How long an idempotency key is remembered, in milliseconds: the promised day and an hour to spare.
local RETENTION = 25 * 3600 * 1000

-- writes alternates fields and values, as HSET takes them.
local function open(key, mark)
  return { key = key, mark = mark, writes = {}, known = false }
end

local players, retries = open(keys.players, 'players_mark'), open(keys.retries, 'retries_mark')
local grants_and_codes = open(keys.grants_and_codes, 'facts_mark')

-- Reads many fields with one command, and returns their values, or false, in order.
local function read(hash, names)
  names[#names + 1] = fields.MARK
  local found = redis.call('HMGET', hash.key, unpack(names))
  table.remove(names)
  if table.remove(found) ~= state.marks[hash.mark] then server.fail('COLD', 'stale ' .. hash.mark) end
  hash.known = hash.known or {}
  return found
end

-- Fails unless the hash is from the same time as the state.
local function check(hash)
  if not hash.known then read(hash, {}) end
end

-- Returns the field's value, or false.
local function get(hash, name)
  check(hash)
  local value = hash.known[name]
  if value ~= nil then return value end
  hash.size = hash.size or redis.call('HLEN', hash.key) - 1 -- without the mark
  return hash.size > 0 and redis.call('HGET', hash.key, name)
end

-- A field that is set twice is written twice, and the later value stands.
local function set(hash, name, value)
  check(hash)
  local writes = hash.writes
  local last = #writes
  writes[last + 1], writes[last + 2], hash.known[name] = name, value, value
end

-- Returns the hash's empty list of writes, with room for so many fields and the mark, for its caller to fill.
local function reserve(hash, count)
  hash.writes = { unpack({}, 1, 2 * count + 2) }
  return hash.writes
end

-- Writes what waits, and adds the new marks to the state's updates.
local function flush(mark, now, updates)
  -- Spilled keys age in two steps, so that each lives between one and two retentions.
  if now - state.aged_at >= RETENTION then
    redis.call('UNLINK', keys.old_retries)
    redis.call('RENAME', keys.retries, keys.old_retries)
    redis.call('HSET', keys.retries, fields.MARK, state.marks.retries_mark)
    redis.call('HSET', keys.state, 'aged_at', server.digits(now), 'old_retries_mark', state.marks.retries_mark)
  end
  for _, hash in ipairs({ players, retries, grants_and_codes }) do
    if hash.writes[1] then
      set(hash, fields.MARK, mark)
      server.call_in_parts('HSET', hash.key, hash.writes)
      server.add_field(updates, hash.mark, mark)
    end
  end
end

return {
  RETENTION = RETENTION,
  players = players, retries = retries, grants_and_codes = grants_and_codes,
  old_retries = open(keys.old_retries, 'old_retries_mark'), buffers = open(keys.buffers, 'buffers_mark'),
  read = read, check = check, get = get, set = set, reserve = reserve, flush = flush,
}
