-- Reads a page of one of the hashes that change through the journal. It writes nothing.
--
-- ARGV[2]  the epoch that is being read
-- ARGV[3]  players, retries, old_retries or facts
-- ARGV[4]  the cursor, which is 0 at first
-- Returns the next cursor, which is 0 at the end, and the journaled fields and their values.

--use state

local PAGE, WRONG_GUESSES = 1000, 'w'

if not has_every_key() or state.epoch ~= ARGV[2] then abort('superseded') end

local function is_journaled(field)
  if field == MARK or field == SECRET or field == LAST_CHANGE then return false end
  return ARGV[3] ~= 'facts' or field:sub(1, 1) ~= WRONG_GUESSES
end

local cursor, found = unpack(redis.call('HSCAN', keys[ARGV[3]], ARGV[4], 'COUNT', PAGE))
local page = {}
for i = 1, #found, 2 do
  if is_journaled(found[i]) then
    local last = #page
    page[last + 1], page[last + 2] = found[i], found[i + 1]
  end
end
return { cursor, page }
