-- Shows what Redis holds under a campaign's name, whichever campaign's it is. It writes nothing.
--
-- Returns the state as fields and values, with the secret, the last change and
-- the time among them, and 'whole' if no key is missing or from another time.

--use state records

local whole = state.ready and redis.call('EXISTS', unpack(KEYS)) == #KEYS
for _, hash in pairs(hashes) do
  whole = whole and redis.call('HGET', hash.key, MARK) == state[hash.mark]
end
state.secret, state.change = unpack(redis.call('HMGET', keys.facts, SECRET, LAST_CHANGE))
state.whole = whole and state.secret and state.change and '1'
state.now = tostring(math.max(redis_time(), tonumber(state.clock or 0)))

local shown = {}
for field, value in pairs(state) do
  if value then
    shown[#shown + 1] = field
    shown[#shown + 1] = value
  end
end
return shown
