-- Clears a campaign's keys and starts loading them, unless a later epoch got there first.
--
-- ARGV[2]   the epoch
-- ARGV[3]   the campaign's secret
-- ARGV[4]   its version, definition and phase, as a change (JSON)
-- ARGV[5…]  the rest of the state, as fields and values
-- Returns 1.

--use state

local epoch = ARGV[2]
if state.uid == ARGV[1] and tonumber(state.epoch) >= tonumber(epoch) then abort('superseded') end

-- Redis checks its memory at a script's first write only, and never for UNLINK.
redis.call('HSET', keys.buffers, MARK, epoch)
redis.call('UNLINK', unpack(KEYS))

redis.call('HSET', keys.state, 'uid', ARGV[1], 'epoch', epoch, 'parts', 0,
  'calendar', cmsgpack.pack({}), unpack(ARGV, 5))
redis.call('HSET', keys.facts, SECRET, ARGV[3], LAST_CHANGE, ARGV[4])
for _, name in ipairs({ 'players', 'retries', 'old_retries', 'facts', 'buffers' }) do
  redis.call('HSET', keys[name], MARK, epoch)
  redis.call('HSET', keys.state, name .. '_mark', epoch)
end
redis.call('SADD', keys.blocked, MARK)
redis.call('XADD', keys.journal, 'MAXLEN', 0, '0-1', MARK, epoch)
return 1
