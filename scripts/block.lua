-- Blocks a player, or lifts the block.
--
-- The tenant's list lies in PostgreSQL, and a load copies it. The entry is there
-- so that a Redis which forgets this call is seen to be behind.
--
-- args[1]  the player's digest
-- args[2]  1 to block, 0 to lift
-- Returns a receipt.

--use journal

journal.append('block', {})
redis.call(args[2] == '1' and 'SADD' or 'SREM', keys.blocked, args[1])
redis.call('HSET', keys.state, 'any_blocked', 1)
return journal.receipt(1)
