-- Adds the next part of a load. A loader that stalled, or whose keys were lost meanwhile, writes nothing.
-- Folded idempotency keys come without a script: see store/cache/load_keys.go.
--
-- ARGV[2]   the epoch
-- ARGV[3]   the number of parts before this one
-- ARGV[4]   what the part is, and
-- ARGV[5…]  what it holds:
--   history  per entry, its time and its packed records
--   blocked  players' digests
--   ready    nothing: this last part opens the campaign
-- Returns 1.

local fields = require('fields')
local keys = require('keys')
local records = require('records')
local server = require('server')
local state = require('state')

if not state.has_every_key() or state.epoch ~= ARGV[2] or redis.call('HGET', keys.state, 'parts') ~= ARGV[3] then
  server.fail('COLD', 'superseded')
end
redis.call('HINCRBY', keys.state, 'parts', 1)

if ARGV[4] == 'history' then
  local forgotten = state.aged_at - records.RETENTION
  for i = 5, #ARGV, 2 do
    local players, retries, grants_and_codes = cmsgpack.unpack(ARGV[i + 1])
    server.call_in_parts('HSET', keys.players, players)
    server.call_in_parts('HSET', keys.grants_and_codes, grants_and_codes)
    -- Only a settlement writes a player's list here, and it has copied every key that Redis remembered.
    if tonumber(ARGV[i]) > forgotten then server.call_in_parts('HSET', keys.retries, retries) end
  end
elseif ARGV[4] == 'blocked' then
  redis.call('SADD', keys.blocked, state.epoch, unpack(ARGV, 5))
  redis.call('HSET', keys.state, 'blocked_mark', state.epoch)
else
  redis.call('HSET', keys.state, 'layout', fields.LAYOUT)
end
return 1
