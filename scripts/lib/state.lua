-- A campaign's keys, which every script declares in this order, and its state.
--
-- KEYS[1]  state (hash): position, rules, stock and marks
-- KEYS[2]  players (hash): a record per player
-- KEYS[3]  retries (hash): remembered keys that outgrew a player's record
-- KEYS[4]  old_retries (hash): the same, from the day before
-- KEYS[5]  facts (hash): grants, spent entry codes and wrong guesses
-- KEYS[6]  buffers (hash): two buffers of tokens per prize
-- KEYS[7]  blocked (set): players, and once there have been any, the state's blocked_mark
-- KEYS[8]  journal (stream)
-- ARGV[1]  tells this campaign from a deleted one of the same name

local keys = {
  state = KEYS[1], players = KEYS[2], retries = KEYS[3], old_retries = KEYS[4],
  facts = KEYS[5], buffers = KEYS[6], blocked = KEYS[7], journal = KEYS[8],
}

-- Every key holds a mark under this name, so that a lost key differs from an empty one.
local MARK = ''

-- Two facts that no rule reads. A ledger that has lost the campaign gets them back from here.
local SECRET, LAST_CHANGE = 's', 'c'

-- How long a key is remembered, in milliseconds: the promised day and an hour to spare.
local RETENTION = 25 * 3600 * 1000

local state = {}
do
  local fields = redis.call('HGETALL', keys.state)
  for i = 1, #fields, 2 do
    state[fields[i]] = fields[i + 1]
  end
end

-- Ends the script, which has written nothing, and asks for a look at the ledger.
local function abort(reason)
  error(redis.error_reply('COLD ' .. reason))
end

local function has_every_key()
  return state.uid == ARGV[1] and redis.call('EXISTS', unpack(KEYS)) == #KEYS
end

-- Runs a command on a list of any length; unpack alone fails near 8,000 values.
local function call_in_parts(command, key, list)
  for first = 1, #list, 4000 do
    redis.call(command, key, unpack(list, first, math.min(first + 3999, #list)))
  end
end

-- A number as an argument: some versions of Redis would write 100000000 as 1e+8.
local function digits(n)
  return string.format('%d', n)
end

local function redis_time()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
