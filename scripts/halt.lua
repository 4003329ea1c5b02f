-- Stops a campaign's keys from changing, until they are loaded again.
--
-- Returns 1.

--use state

if state.uid then redis.call('HSET', keys.state, 'halted', 1) end
return 1
