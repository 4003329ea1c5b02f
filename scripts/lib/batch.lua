-- Reads a batch's requests, and packs their answers and the journal's entry.
-- A request is known by its number in the batch, and a player by their place in args[1].
-- store/cache/draw.go is the other side.
--
-- args[1]  the batch's players, as digests, each once
-- args[2]  per request: its player and its level, as indexes of two bytes, and its count
-- args[3]  the digest of each request's idempotency key, and then the fingerprint of each one's body
-- args[4]  the levels that they name, one a line
-- args[5]  the same without their case
-- args[6]  the players' ids, encrypted, and passed on to the ledger unread
-- args[7]  each request's entry code, or empty if none has one
-- args[8]  only in a rerun: each request's own time, all in the call's day

local awards = require('awards')
local blocked = require('blocked')
local campaign = require('campaign')
local effort = require('effort')
local journal = require('journal')
local limits = require('limits')
local players = require('players')

local REQUEST_SIZE, TIME_SIZE = 5, 6

local args, byte = campaign.args, string.byte
local packed, size, rerun_times = args[2], #args[2] / REQUEST_SIZE, args[8]
local keys = { struct.unpack(string.rep('c8', size), args[3]) }
local fingerprints = { struct.unpack('>' .. string.rep('I3', size), args[3], 8 * size + 1) }
local is_blocked = blocked.among(players.fetch(args[1]))

local levels, next_folded = {}, string.gmatch(args[5] .. '\n', '(.-)\n')
for name in string.gmatch(args[4] .. '\n', '(.-)\n') do
  levels[#levels + 1] = limits.level_named(name, next_folded()) or false
end

-- Per request: the draws and the wins that are left after it. The lists get their room at once.
local draws_left, wins_left = { unpack({}, 1, size) }, { unpack({}, 1, size) }
-- Per request that did not make the draws it asked for: its index, why, and two numbers that say more.
local exceptions = {}
-- Per request whose player may have to wait after it: its index, and the time of their next draw or 0.
local waits = {}
-- Per request for no draws: the player's level, draws, wins and granted draws, and a list of their pities.
local standings, NO_PITIES = {}, {}

-- An iterator of each request with its player, its level or false if that may not play, and its count.
local function requests(_, previous)
  local done = previous or 0
  if done == size then return nil end
  local at = done * REQUEST_SIZE
  local player_high, player_low, level_high, level_low, count = byte(packed, at + 1, at + REQUEST_SIZE)
  return done + 1, player_high * 256 + player_low, levels[level_high * 256 + level_low], count
end

-- Returns the request's own time, in a rerun.
local function time_of(request)
  return (struct.unpack('>I6', rerun_times, (request - 1) * TIME_SIZE + 1))
end

local function except(request, reason, first, second)
  local last = #exceptions
  exceptions[last + 1], exceptions[last + 2], exceptions[last + 3], exceptions[last + 4] =
    request, reason, first or 0, second or 0
end

-- Ends each request's answer with what its player has left, and with any wait for their next draw.
local function report(request, player, level, draws, wins)
  draws_left[request], wins_left[request] = draws, wins
  if level and (level.cooldown > 0 or level.periodic and (draws == 0 or wins == 0)) then
    local last = #waits
    waits[last + 1], waits[last + 2] = request, limits.next_draw(player, level, 1)
  end
end

local function add_standing(player, level, pities)
  local last = #standings
  standings[last + 1], standings[last + 2], standings[last + 3], standings[last + 4], standings[last + 5] =
    level.name, player.draws, player.wins, player.granted, pities or NO_PITIES
end

-- Journals the batch, if it spent any draws, and returns the script's reply.
local function finish(spent, needs_refill)
  if spent > 0 then
    local details = { spent, args[1], packed, args[4], args[6], exceptions, awards.prizes, awards.units }
    journal.append('draws', details, spent)
  end
  local doubles = '<' .. string.rep('d', size)
  return journal.receipt(cmsgpack.pack(needs_refill, effort.is_spent,
    struct.pack(doubles, unpack(draws_left)), struct.pack(doubles, unpack(wins_left)), exceptions, waits, standings))
end

return {
  is_rerun = rerun_times ~= nil, keys = keys, fingerprints = fingerprints, entry_codes = args[7],
  is_blocked = is_blocked, requests = requests, time_of = time_of,
  except = except, report = report, add_standing = add_standing, finish = finish,
}
