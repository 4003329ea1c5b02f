-- Rolls. Each depends on the seed, its purpose and the draw's number, and on
-- nothing that a client sends.

--use state

-- 100%, in millionths of a percent.
local CERTAIN = 100000000

local RATE_ROLL, WHEEL_ROLL = 1, 2

-- 13 hex digits, which a Lua number holds exactly.
local ROLL_RANGE = 2 ^ 52

local seed, sha1hex, fmod = state.seed, redis.sha1hex, math.fmod

-- Returns an integer in [0, bound), each equally likely.
local function roll(purpose, number, bound)
  for attempt = 0, 255 do
    local value = tonumber(sha1hex(struct.pack('>c0BI6B', seed, purpose, number, attempt)):sub(1, 13), 16)
    local point = fmod(value, bound)
    -- The last, short run of the range would favour the low points.
    if value - point + bound <= ROLL_RANGE then return point end
  end
  error('no fair roll')
end
