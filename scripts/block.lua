-- Blocks a player, or lifts the block, unless a later order got there first.
--
-- The tenant's list lies in PostgreSQL, and a load copies it. The entry is there
-- so that a Redis which forgets this call is seen to be behind.
--
-- args[1]  the player's digest
-- args[2]  1 to block, 0 to lift
-- args[3]  the order's revision
-- Returns a receipt.

--use journal blocked

local digest, revision = args[1], args[3]
local field = 'b' .. digest
local heard = tonumber(records.get(hashes.facts, field) or 0)
if has_ended() or tonumber(revision) <= heard then return journal.receipt(1) end

if blocked_set_is_stale() then abort('stale blocked_mark') end
set_record(hashes.facts, field, revision)
journal.append('block', {})
redis.call(args[2] == '1' and 'SADD' or 'SREM', keys.blocked, digest)
if state.blocked_mark then redis.call('SREM', keys.blocked, state.blocked_mark) end
redis.call('SADD', keys.blocked, ARGV[2])
redis.call('HSET', keys.state, 'blocked_mark', ARGV[2])
return journal.receipt(1)
