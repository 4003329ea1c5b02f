-- Players' records. One player is open at a time: open fills the same table again, since a
-- new table for each draw would cost more than the draw's rules. Whoever changes it must save it.

local calendar = require('calendar')
local campaign = require('campaign')
local records = require('records')

local pack, unpack_bytes = struct.pack, struct.unpack

-- draws, last_draw, keys. The record of a player who has only lost ends there.
local RECORD = '>I4I6Bc0'
-- wins, granted, granted_spent, spilled, periods, prizes. The rest of the record is pity_starts.
local EXTRAS = '>I4I4I4BBc0Hc0'
-- A record that ends its keys with a new one, as lib/retries.lua lays it out.
local RECORD_WITH_KEY, KEY_SIZE = RECORD .. 'c8I5BI3', 17
local PERIODS = '>I4I4I4I4I4I4'
local NEWCOMER, NO_PERIODS = '\0\0\0\0\0\0\0\0\0\0\0', string.rep('\0', 24)

local player = {
  draws = 0, last_draw = 0, wins = 0,
  -- Granted draws that are left, and those that are spent.
  granted = 0, granted_spent = 0,
  -- Free draws and wins from before the present day, week and month; see open_periods.
  before = {}, periods = '',
  -- These belong to lib/retries.lua, lib/prizes_won.lua and lib/pity.lua, which pack them.
  keys = '', spilled = 0, prizes = '', pity_starts = '',
}

local digests, stored, writes, write_at
-- The open player's place among the digests, and whether their record has the extras.
local index, has_extras = 0, false
local day_start, has_periods = calendar.day_start, campaign.rules.has_periods

local function open_periods()
  local b = player.before
  b.day_draws, b.day_wins, b.week_draws, b.week_wins, b.month_draws, b.month_wins =
    unpack_bytes(PERIODS, player.periods == '' and NO_PERIODS or player.periods)
end

local function begin_day()
  open_periods()
  local b, draws, wins = player.before, player.draws - player.granted_spent, player.wins
  b.day_draws, b.day_wins = draws, wins
  if player.last_draw < calendar.week_start then b.week_draws, b.week_wins = draws, wins end
  if player.last_draw < calendar.month_start then b.month_draws, b.month_wins = draws, wins end
  player.periods = pack(PERIODS, b.day_draws, b.day_wins, b.week_draws, b.week_wins, b.month_draws, b.month_wins)
  has_extras = true
  if campaign.now - player.last_draw > records.RETENTION then player.spilled, player.keys = 0, '' end
end

-- Reads the records of the call's players, whose digests lie packed together, each once. Returns the digests.
local function fetch(packed)
  local count = #packed / 12
  digests = { unpack_bytes(string.rep('c12', count), packed) }
  digests[count + 1] = nil -- unpack ends with the position that it reached
  stored = records.read(records.players, digests)
  -- These lists get their room at once, which is cheaper than growing.
  write_at, writes = { unpack({}, 1, count) }, records.reserve(records.players, count)
  return digests
end

-- Opens the player at that place among the fetched ones.
local function open(place)
  local p, record, at = player, stored[place] or NEWCOMER
  local draws, last_draw
  draws, last_draw, p.keys, at = unpack_bytes(RECORD, record)
  index, p.draws, p.last_draw = place, draws, last_draw
  if at <= #record then
    p.wins, p.granted, p.granted_spent, p.spilled, p.periods, p.prizes, at = unpack_bytes(EXTRAS, record, at)
    has_extras, p.pity_starts = true, at <= #record and record:sub(at) or ''
  elseif has_extras then
    p.wins, p.granted, p.granted_spent, p.spilled, p.periods, p.prizes, p.pity_starts = 0, 0, 0, 0, '', '', ''
    has_extras = false
  end

  if last_draw < day_start and draws > 0 then
    begin_day()
  elseif has_periods then
    open_periods()
  end
  return p
end

-- Returns the digest that names the open player.
local function digest()
  return digests[index]
end

local written = 0

-- Keeps the changes to the open player, and adds a key with its spend if one is given.
-- However often a player is saved, the call writes their record once.
local function save(p, key, first, tally, fingerprint)
  local keys = p.keys
  local record = pack(key and RECORD_WITH_KEY or RECORD,
    p.draws, p.last_draw, key and #keys + KEY_SIZE or #keys, keys, key, first, tally, fingerprint)
  has_extras = has_extras or p.prizes ~= '' or p.pity_starts ~= '' or p.granted + p.spilled > 0
  if has_extras then
    record = record .. pack(EXTRAS, p.wins, p.granted, p.granted_spent, p.spilled,
      #p.periods, p.periods, #p.prizes, p.prizes) .. p.pity_starts
  end

  local at = write_at[index]
  if not at then
    at = written + 2
    written, write_at[index], writes[at - 1] = at, at, digests[index]
  end
  stored[index], writes[at] = record, record
end

return { fetch = fetch, open = open, digest = digest, save = save }
