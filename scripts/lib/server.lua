-- What the scripts need of Redis beside its commands.

-- Ends the script, which has written nothing, with an error that store/cache knows by its first word.
-- The semicolon separates the details from the text that Redis appends.
local function fail(word, details)
  error(redis.error_reply(word .. ' ' .. details .. ';'))
end

-- Runs a command on a list of any length; unpack alone fails near 8,000 values.
local function call_in_parts(command, key, list)
  for first = 1, #list, 4000 do
    redis.call(command, key, unpack(list, first, math.min(first + 3999, #list)))
  end
end

-- Adds a field and its value to a list for HSET.
local function add_field(list, field, value)
  local last = #list
  list[last + 1], list[last + 2] = field, value
end

-- Returns a number as an argument: some versions of Redis would write 100000000 as 1e+8.
local function digits(n)
  return string.format('%d', n)
end

-- Returns Redis's clock in Unix milliseconds.
local function time()
  local now = redis.call('TIME')
  return now[1] * 1000 + math.floor(now[2] / 1000)
end

return { fail = fail, call_in_parts = call_in_parts, add_field = add_field, digits = digits, time = time }
