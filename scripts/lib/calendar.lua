-- The day, week and month that hold now. Lua knows no time zones, so when the
-- stored calendar has run out, the script asks its caller for the next.

--use campaign

local calendar = cmsgpack.unpack(ARGV[6] ~= '' and ARGV[6] or state.calendar)

if calendar.zone ~= rules.zone or now < calendar.day_start or now >= calendar.day_end then
  error(redis.error_reply(string.format('CALENDAR %d %s', now, rules.zone)))
end
if ARGV[6] ~= '' then
  -- Only a convenience for the next call, so a full Redis may refuse it.
  redis.pcall('HSET', keys.state, 'calendar', ARGV[6])
end
