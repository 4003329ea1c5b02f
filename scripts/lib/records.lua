-- The hashes beside the state. Each is marked with the call that last wrote it,
-- which the state knows too: a hash from another time is never believed.
-- All but the buffers change through the journal: writes wait for the entry, and reads see them.

--use state

local records = {}

local function open_hash(name)
  return { key = keys[name], mark = name .. '_mark', values = {}, writes = {} }
end

local hashes = {
  players = open_hash('players'), retries = open_hash('retries'),
  old_retries = open_hash('old_retries'), facts = open_hash('facts'), buffers = open_hash('buffers'),
}

-- Reads many fields with one command, and returns their values, or false, in order.
function records.read(hash, fields)
  fields[#fields + 1] = MARK
  local found = redis.call('HMGET', hash.key, unpack(fields))
  table.remove(fields)
  if table.remove(found) ~= state[hash.mark] then abort('stale ' .. hash.mark) end
  hash.checked = true
  return found
end

-- Reads many fields with one command, for records.get to find.
function records.fetch(hash, fields)
  for i, value in ipairs(records.read(hash, fields)) do
    hash.values[fields[i]] = value
  end
end

-- Aborts unless the hash is from the same time as the state.
function records.check(hash)
  if not hash.checked then records.read(hash, {}) end
end

-- Returns the field's value, or false.
function records.get(hash, field)
  local value = hash.values[field]
  if value ~= nil then return value end
  if not hash.size then
    records.check(hash)
    hash.size = redis.call('HLEN', hash.key) - 1 -- without the mark
  end
  return hash.size > 0 and redis.call('HGET', hash.key, field)
end

-- A field that is set twice is written twice, and the later value stands.
local function set_record(hash, field, value)
  local writes = hash.writes
  local last = #writes
  writes[last + 1], writes[last + 2], hash.values[field] = field, value, value
end

-- Retries age in two steps, so that each lives between one and two retentions.
local function age_retries(at)
  if at - state.aged_at < RETENTION then return end
  redis.call('UNLINK', keys.old_retries)
  redis.call('RENAME', keys.retries, keys.old_retries)
  redis.call('HSET', keys.retries, MARK, state.retries_mark)
  redis.call('HSET', keys.state, 'aged_at', digits(at), 'old_retries_mark', state.retries_mark)
end

-- Writes what waits, and adds the new marks to the state's updates.
function records.flush(mark, at, updates)
  age_retries(at)
  for _, hash in pairs(hashes) do
    if hash.writes[1] then
      set_record(hash, MARK, mark)
      call_in_parts('HSET', hash.key, hash.writes)
      updates[#updates + 1] = hash.mark
      updates[#updates + 1] = mark
    end
  end
end
