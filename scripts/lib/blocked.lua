-- The set of blocked players, which is marked like the hashes from its first player on.

--use state

local function blocked_set_is_stale()
  return state.blocked_mark and redis.call('SISMEMBER', keys.blocked, state.blocked_mark) == 0
end
