-- Rolls. Each depends on the seed, its purpose and the draw's number, and on
-- nothing that a client sends.

--use campaign

-- 100%, in millionths of a percent.
local CERTAIN = 100000000

-- A value has 13 hex digits, which a Lua number holds exactly.
local VALUES, PER_FIRST_DIGIT = 16 ^ 13, 16 ^ 12
-- The first digit settles most losses, so one hash gives it to as many draws as it has digits.
local HASH_DIGITS, DIGIT_0, DIGIT_A = 40, ('0'):byte(), ('a'):byte()

local function hash_of(purpose, number, attempt)
  return redis.sha1hex(pack('>c0BI6B', state.seed, purpose, number, attempt))
end

-- Returns a function that rolls an integer in [0, bound) for a draw, each equally
-- likely. That returns how far the roll is past the losing ones, or nothing if it is one.
local function die(purpose)
  local byte, group, first_digits = string.byte, nil, nil
  return function(number, bound, losing)
    local place, step = number % HASH_DIGITS, (VALUES - VALUES % bound) / bound
    if number - place ~= group then group, first_digits = number - place, hash_of(purpose, number - place, 0) end
    local digit = byte(first_digits, place + 1)
    local least = (digit < DIGIT_A and digit - DIGIT_0 or digit - DIGIT_A + 10) * PER_FIRST_DIGIT
    if least + PER_FIRST_DIGIT <= losing * step then return end

    for attempt = 1, 255 do
      local value = tonumber(hash_of(purpose, number, attempt):sub(1, 13), 16)
      if attempt == 1 then value = least + value % PER_FIRST_DIGIT end
      local roll = (value - value % step) / step
      if roll < losing then return end
      if roll < bound then return roll - losing end
    end
    error('no fair roll')
  end
end

local roll_rate, roll_wheel = die(1), die(2)
