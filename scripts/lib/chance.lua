-- Rolls. Each depends on the seed, its purpose and the draw's number, and on
-- nothing that a client sends.

--use state

-- 100%, in millionths of a percent.
local CERTAIN = 100000000

local RATE_ROLL, WHEEL_ROLL = 1, 2

-- 13 hex digits, which a Lua number holds exactly.
local ROLL_RANGE = 2 ^ 52

-- Returns an integer in [0, bound), each equally likely.
local function roll(purpose, number, bound)
  local fair = ROLL_RANGE - math.fmod(ROLL_RANGE, bound)
  for attempt = 0, 255 do
    local digest = redis.sha1hex(state.seed .. struct.pack('>BI6B', purpose, number, attempt))
    local value = tonumber(string.sub(digest, 1, 13), 16)
    if value < fair then return math.fmod(value, bound) end
  end
  error('no fair roll')
end
