-- Rolls. Each depends on the seed, its purpose and the draw's number, and on
-- nothing that a client sends.

--use campaign

-- 100%, in millionths of a percent.
local CERTAIN = 100000000

-- 13 hex digits, which a Lua number holds exactly. One hash has enough for three draws.
local ROLL_DIGITS, ROLL_RANGE, ROLLS_PER_HASH = 13, 2 ^ 52, 3

-- Returns a function that gives a draw an integer in [0, bound), each equally likely.
local function die(purpose)
  local key, hashed, hex = state.seed .. string.char(purpose), nil, nil
  local sha1hex, sub, tonumber = redis.sha1hex, string.sub, tonumber
  return function(number, bound)
    local share = number % ROLLS_PER_HASH
    for input = (number - share) * 256, ROLL_RANGE do -- its last byte counts the attempts
      if input ~= hashed then hashed, hex = input, sha1hex(key .. pack('>I7', input)) end
      local value = tonumber(sub(hex, share * ROLL_DIGITS + 1, (share + 1) * ROLL_DIGITS), 16)
      local point = value % bound
      -- The last, short run of the range would favour the low points.
      if value - point + bound <= ROLL_RANGE then return point end
    end
  end
end

local roll_rate, roll_wheel = die(1), die(2)
