-- Opens a loaded campaign: its rules, and the time of the call.
--
-- ARGV[2]    the call's random id, which an entry that it appends will have
-- ARGV[3]    an epoch, and
-- ARGV[4]    a sequence number that the caller saw committed in it
-- ARGV[5]    the time of a rerun, or empty for Redis's clock
-- ARGV[6]    a calendar, if the last call asked for one
-- ARGV[7]    the earliest, and
-- ARGV[8]    the latest that Redis's clock may read, or empty
-- ARGV[9]    the version of the rules to follow
-- ARGV[10…]  the operation's own arguments, which are numbered from 1 in args

local server = require('server')
local state = require('state')

if not (state.is_loaded and state.has_every_key()) then server.fail('COLD', 'not loaded') end
if state.halted then server.fail('COLD', 'halted') end

local clock = ARGV[5] ~= '' and tonumber(ARGV[5]) or server.time()
if ARGV[7] ~= '' and clock < tonumber(ARGV[7]) or ARGV[8] ~= '' and clock > tonumber(ARGV[8]) then
  server.fail('CLOCK', server.digits(clock))
end

-- The prizes' rules follow the rest, and stay packed until they are needed.
local prizes_at, rules = cmsgpack.unpack_one(state.rules)

local campaign = {
  args = { unpack(ARGV, 10) },
  rules = rules,
  rules_of_prizes = function() return (select(2, cmsgpack.unpack_one(state.rules, prizes_at))) end,
  rules_version = tonumber(ARGV[9]),
  -- The campaign's time never runs backwards.
  now = math.max(clock, tonumber(state.clock)),
  has_ended = function(now) return rules.ended or now >= rules.ends end,
}

-- Moves the campaign's time on, and returns it. Only a rerun does that within a call.
function campaign.move_clock(to)
  campaign.now = math.max(campaign.now, to)
  return campaign.now
end

return campaign
