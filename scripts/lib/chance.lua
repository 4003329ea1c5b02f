-- Rolls. Each depends on the seed, its purpose and the draw's number, and on
-- nothing that a client sends.

--use campaign

-- 100%, in millionths of a percent.
local CERTAIN = 100000000

-- A value has 13 hex digits, which a Lua number holds exactly.
local VALUES, PER_FIRST_DIGIT = 16 ^ 13, 16 ^ 12
-- The first digit settles most losses, so one hash gives it to as many draws as it has digits.
local HASH_DIGITS, HEX = 40, '0123456789abcdef'

local function hash_of(purpose, number, attempt)
  return redis.sha1hex(pack('>c0BI6B', state.seed, purpose, number, attempt))
end

-- Returns a function that rolls an integer in [0, bound) for a draw, each equally likely.
-- That returns how far the roll is past the losing ones. If it is one of those it
-- returns nil, and the number of the next draw that may not lose with the same odds.
local function die(purpose)
  local group, first_digits
  return function(number, bound, losing)
    local place, step = number % HASH_DIGITS, (VALUES - VALUES % bound) / bound
    if number - place ~= group then group, first_digits = number - place, hash_of(purpose, number - place, 0) end
    local losing_digits = math.floor(losing * step / PER_FIRST_DIGIT)
    if losing_digits > 0 then
      local _, last = first_digits:find('^[' .. HEX:sub(1, losing_digits) .. ']+', place + 1)
      if last then return nil, group + last end
    end

    local least = tonumber(first_digits:sub(place + 1, place + 1), 16) * PER_FIRST_DIGIT
    for attempt = 1, 255 do
      local value = tonumber(hash_of(purpose, number, attempt):sub(1, 13), 16)
      if attempt == 1 then value = least + value % PER_FIRST_DIGIT end
      local roll = (value - value % step) / step
      if roll < losing then return nil, number + 1 end
      if roll < bound then return roll - losing end
    end
    error('no fair roll')
  end
end

local roll_rate, roll_wheel = die(1), die(2)
