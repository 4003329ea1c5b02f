-- Adds the next part of a load. A loader that stalled, or whose keys were lost meanwhile, writes nothing.
--
-- ARGV[2]   the epoch
-- ARGV[3]   the number of parts before this one
-- ARGV[4]   what the part is, and
-- ARGV[5…]  what it holds:
--   history  per entry, its time and its packed records
--   blocked  players' digests
--   ready    nothing: this last part opens the campaign
-- Returns 1.

--use state

if not has_every_key() or state.epoch ~= ARGV[2] or state.parts ~= ARGV[3] then abort('superseded') end
redis.call('HINCRBY', keys.state, 'parts', 1)

if ARGV[4] == 'history' then
  local forgotten = state.aged_at - RETENTION
  for i = 5, #ARGV, 2 do
    local players, retries, facts = cmsgpack.unpack(ARGV[i + 1])
    call_in_parts('HSET', keys.players, players)
    call_in_parts('HSET', keys.facts, facts)
    if tonumber(ARGV[i]) > forgotten then call_in_parts('HSET', keys.retries, retries) end
  end
elseif ARGV[4] == 'blocked' then
  redis.call('SADD', keys.blocked, state.epoch, unpack(ARGV, 5))
  redis.call('HSET', keys.state, 'blocked_mark', state.epoch)
else
  redis.call('HSET', keys.state, 'ready', 1)
end
return 1
